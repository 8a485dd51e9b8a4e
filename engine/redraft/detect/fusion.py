"""Joins the signals about each word into one calibrated probability that it is an error.

Each array has an entry for each word, and last for the gap at the end.
"""

from pathlib import Path

import msgspec
import numpy as np
from numpy.typing import ArrayLike

from redraft.correct.clues import Clues
from redraft.correct.guards import words_of
from redraft.correct.proposals import Proposal
from redraft.models.logistic import Numbers, logit, predicted, sigmoid
from redraft.text.spelling import is_foreign, is_name
from redraft_assets import ASSETS

FUSION = ASSETS / "models" / "fusion.json"
UNDECIDED = (0.54, 0.61)
"""Masking costs a pass of BERT for each subword, so only words with a score in this range are masked."""
LARGEST_MARGIN = 8.0
MISSPELT, AT_EASE = 0.6, 0.15
"""The least score of a non-word, since the models see no letters, unless they give it less than `AT_EASE`."""
MISSPACED = 0.94
"""The score of wrong spacing: the share of it that the annotators of held-out W&I marked."""


class Fusion(msgspec.Struct, frozen=True):
    """Logistic regressions, fitted on the tuning sets by `redraft lab train fusion`."""

    weights: dict[str, float]
    """By feature."""
    with_margin: tuple[float, float]
    """What the dictionary adds to an undecided word's logit: a constant, and the margin's weight."""
    margin_alone: tuple[float, float]
    """The same two for the dictionary detector's `score`."""

    @staticmethod
    def load(path: Path = FUSION) -> "Fusion":
        return msgspec.json.decode(path.read_bytes(), type=Fusion)

    def scores(self, clues: Clues, proposal: Proposal) -> Numbers:
        scores = weighed(self.weights, features(clues, proposal))
        scores[list(clues.misspaced)] = MISSPACED
        return scores

    def refined(self, scores: ArrayLike, margins: ArrayLike) -> Numbers:
        return sigmoid(logit(scores) + self.with_margin[0] + self.with_margin[1] * clipped(margins))

    def of_margins(self, margins: ArrayLike) -> Numbers:
        return sigmoid(self.margin_alone[0] + self.margin_alone[1] * clipped(margins))


def features(clues: Clues, proposal: Proposal) -> dict[str, Numbers]:
    confidence = np.zeros(len(clues.misspelt))
    for edit, probability in proposal.edits.items():
        words = list(words_of(clues.reading, edit))
        confidence[words] = np.maximum(confidence[words], probability)
    return {
        "bias": np.ones_like(confidence),
        "context": logit(clues.tags.errors),
        "misspelt": np.array(clues.misspelt, dtype=np.float64),
        "doubt": logit(proposal.doubts),
        "edited": np.sign(confidence),
        "edit": np.sign(confidence) * logit(confidence),
    }


def weighed(weights: dict[str, float], features: dict[str, Numbers]) -> Numbers:
    scores = predicted(weights, features)
    least = MISSPELT * features["misspelt"] * (scores >= AT_EASE) if "misspelt" in weights else 0
    return np.maximum(scores, least)


def judged(clues: Clues, proposal: Proposal) -> list[bool]:
    """False for protected spans, names and foreign words, unless a harmless edit is made there."""
    reading = clues.reading
    edited = {word for edit in proposal.edits for word in words_of(reading, edit)}
    return [
        number in edited
        or not (
            any(map(word.overlaps, reading.protected)) or is_foreign(reading, word) or is_name(reading, word)
        )
        for number, word in enumerate(reading.words)
    ] + [reading.sentence.closes or len(reading.words) in edited]


def undecided(clues: Clues, scores: Numbers) -> list[int]:
    """The words whose verdict the dictionary could change. The gap at the end has nothing to mask."""
    return [
        word
        for word, score in enumerate(scores[:-1])
        if UNDECIDED[0] <= score <= UNDECIDED[1] and not clues.misspelt[word]
    ]


def clipped(margins: ArrayLike) -> Numbers:
    bounded: Numbers = np.clip(np.asarray(margins, dtype=np.float64), -LARGEST_MARGIN, LARGEST_MARGIN)
    return bounded
