"""Joins the signals about each word into one calibrated probability that it is an error.

Each array has an entry for each word, and last for the gap at the end.
"""

import msgspec
import numpy as np
from numpy.typing import ArrayLike

from redraft.lexicon.spelling import is_foreign, is_name
from redraft.models.logistic import Numbers, logit, predicted, sigmoid
from redraft.pipeline.calibration import Calibration
from redraft.pipeline.guards import words_of
from redraft.pipeline.values import Clues, Proposal

LARGEST_MARGIN = 8.0


class Fusion(msgspec.Struct, frozen=True):
    """Logistic regressions, fitted on the tuning sets by `redraft lab train fusion`."""

    weights: dict[str, float]
    """By feature."""
    with_margin: tuple[float, float]
    """What the dictionary adds to an undecided word's logit: a constant, and the margin's weight."""
    margin_alone: tuple[float, float]
    """The same two for the dictionary detector's `score`."""

    def refined(self, scores: ArrayLike, margins: ArrayLike) -> Numbers:
        return sigmoid(logit(scores) + self.with_margin[0] + self.with_margin[1] * clipped(margins))

    def of_margins(self, margins: ArrayLike) -> Numbers:
        return sigmoid(self.margin_alone[0] + self.margin_alone[1] * clipped(margins))


def features(clues: Clues, proposal: Proposal) -> dict[str, Numbers]:
    confidence = np.zeros(len(clues.misspelt))
    for edit, probability in zip(proposal.edits, proposal.confidences, strict=True):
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


def weighed(weights: dict[str, float], features: dict[str, Numbers], calibration: Calibration) -> Numbers:
    scores = predicted(weights, features)
    least = calibration.misspelt_score * features["misspelt"] * (scores >= calibration.at_ease)
    return np.maximum(scores, least if "misspelt" in weights else 0)


def may_be_flagged(clues: Clues, proposal: Proposal) -> list[bool]:
    """False for protected spans, names and foreign words, unless a harmless edit is made there."""
    reading = clues.reading
    edited = {word for edit in proposal.edits for word in words_of(reading, edit)}
    return [
        number in edited
        or not (reading.is_protected(word) or is_foreign(reading, word) or is_name(reading, word))
        for number, word in enumerate(reading.words)
    ] + [reading.sentence.closes or len(reading.words) in edited]


def clipped(margins: ArrayLike) -> Numbers:
    bounded: Numbers = np.clip(np.asarray(margins, dtype=np.float64), -LARGEST_MARGIN, LARGEST_MARGIN)
    return bounded
