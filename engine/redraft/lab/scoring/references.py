"""Checks each scorer against a figure that is known for a published output."""

from pathlib import Path

from spacy.language import Language

from redraft.lab.scoring.diversity import c_score
from redraft.lab.scoring.errant_score import ErrantScorer
from redraft.lab.scoring.gleu import gleu
from redraft.lab.scoring.m2 import read_tokenised
from redraft.lab.scoring.maxmatch import maxmatch
from redraft.lab.scoring.sets import load


def check_scorers(corpora: Path, nlp: Language) -> list[tuple[str, float, float]]:
    """Rows of a name, our score, and the known one."""
    conll, jfleg = load(corpora, "conll14"), load(corpora, "jfleg-dev")
    camb, amu, gector = (
        read_tokenised(corpora / f"outputs/conll14.{system}.txt") for system in ("CAMB", "AMU", "GECToR-2024")
    )
    return [
        ("M² F0.5, CoNLL-14, CAMB", maxmatch(conll, camb).f05, 37.33),
        ("M² F0.5, CoNLL-14, AMU", maxmatch(conll, amu).f05, 35.01),
        ("ERRANT F0.5, CoNLL-14, GECToR-2024", ErrantScorer(nlp).score(conll, gector).total.f05, 61.6),
        ("GLEU, JFLEG dev, unchanged", gleu(jfleg, [example.tokens for example in jfleg]), 38.21),
        ("C-score, CoNLL-14, unchanged", c_score(conll, [[example.tokens] for example in conll]), 17.64),
    ]
