"""Fits the fusion's weights on the tuning sets, and measures what each signal adds."""

from collections.abc import Iterator, Sequence

import numpy as np

from redraft.lab.evaluation.bench import TUNING, Bench, Table
from redraft.lab.evaluation.words import Flags, Words, margins, word_table
from redraft.lab.fitting.regression import regression
from redraft.lab.scoring.sets import Example
from redraft.models.logistic import Numbers, logit
from redraft.pipeline.calibration import CALIBRATION
from redraft.pipeline.fusion import Fusion, clipped, weighed

DICTIONARY_SAMPLE = 1500
"""Words that are masked to calibrate the dictionary detector's score."""
FITTED = (0.35, 0.75)
"""The margin's weight is fitted on words with these scores. The undecided ones alone are too few."""
SIGNALS = {
    "The tagger": ("bias", "context"),
    "+ the judge": ("judge",),
    "+ word list": ("misspelt",),
    "+ the corrector's doubt": ("doubt",),
    "+ the judged corrections": ("edited", "edit", "rival", "residual"),
}


def fit_fusion(bench: Bench) -> Fusion:
    words = word_table(bench, _examples(bench))
    weights = _weights(words, list(words.features))
    scores = _scores(words, weights)
    masked = _within(FITTED, words, scores)
    with_margin = _margin_weights(
        margins(bench, [words.places[row] for row in masked]), words.wrong[masked], scores[masked]
    )
    rows = bench.sample(_maskable(words), DICTIONARY_SAMPLE)
    alone = _margin_weights(
        margins(bench, [words.places[row] for row in rows]), words.wrong[rows], np.full(len(rows), 0.5)
    )
    return Fusion(weights, with_margin, alone)


def signals(bench: Bench) -> Iterator[Table]:
    """Each row is fitted on the tuning sets, and scored on the bench's FCE set."""
    tuning, scored = word_table(bench, _examples(bench)), word_table(bench, bench.examples(bench.split.fce))
    rows, names = [], list[str]()

    def add_row(name: str, scores: Numbers) -> None:
        loss = -np.log(np.where(scored.wrong, scores, 1 - scores)).mean()
        rows.append((name, scored.counts(scores >= CALIBRATION.underline["normal"]), f"{loss:.4f}"))

    for name, more in SIGNALS.items():
        weights = _weights(tuning, names := [*names, *more])
        add_row(name, _scores(scored, weights))
    known, scores = _scores(tuning, weights), _scores(scored, weights)
    fitted, masked = _within(FITTED, tuning, known), _within(CALIBRATION.undecided, scored, scores)
    for name, by_part in {"+ the dictionary": False, "+ parts of speech": True}.items():
        found = margins(bench, [tuning.places[row] for row in fitted], by_part)
        fusion = Fusion(weights, _margin_weights(found, tuning.wrong[fitted], known[fitted]), (0, 0))
        refined = scores.copy()
        refined[masked] = fusion.refined(
            scores[masked], margins(bench, [scored.places[row] for row in masked], by_part)
        )
        add_row(name, refined)
    yield f"What each signal adds: {bench.split.fce}", ("Signals", "Word P / R / F0.5", "Log loss"), rows


def _examples(bench: Bench) -> list[Example]:
    """Learners' text, and as much clean text as keeps the fit from expecting an error in every sentence."""
    clean = [Example(sentence.text, (), (), "spacy") for sentence in bench.native(TUNING.native)]
    return [*bench.examples(TUNING.fce), *bench.examples(TUNING.wi), *clean]


def _weights(words: Words, names: Sequence[str]) -> dict[str, float]:
    fitted = regression(np.stack([words.features[name] for name in names], 1), words.wrong)
    return dict(zip(names, fitted, strict=True))


def _scores(words: Words, weights: dict[str, float]) -> Numbers:
    return weighed(weights, words.features, CALIBRATION)


def _maskable(words: Words) -> list[int]:
    return [row for row, (reading, word) in enumerate(words.places) if word < len(reading.words)]


def _within(bounds: tuple[float, float], words: Words, scores: Numbers) -> list[int]:
    return [
        row
        for row in _maskable(words)
        if bounds[0] <= scores[row] <= bounds[1] and not words.features["misspelt"][row]
    ]


def _margin_weights(found: Numbers, wrong: Flags, scores: Numbers) -> tuple[float, float]:
    constant, weight = regression(np.stack([np.ones_like(found), clipped(found)], 1), wrong, logit(scores))
    return constant, weight
