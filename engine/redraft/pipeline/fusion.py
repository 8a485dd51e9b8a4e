"""Joins the signals about each word into one calibrated probability that it is an error.

Each array has an entry for each word, and last for the gap at the end.
"""

from collections.abc import Sequence

import msgspec
import numpy as np
from numpy.typing import ArrayLike

from redraft.lexicon.spelling import is_foreign, is_name
from redraft.models.logistic import Numbers, logit, predicted, sigmoid
from redraft.pipeline.calibration import Calibration
from redraft.pipeline.guards import is_fixed
from redraft.pipeline.places import edited_words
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


def features(clues: Clues, corrections: Sequence[Proposal]) -> dict[str, Numbers]:
    best = corrections[0]
    own, any_trust = (_trusts(clues, some) for some in ([best], corrections))
    edited = np.sign(own)
    return {
        "bias": np.ones_like(own),
        "context": logit(clues.tags.errors),
        "judge": logit(clues.verdict.errors),
        "misspelt": np.array(clues.misspelt, dtype=np.float64),
        "doubt": logit(best.doubts),
        "edited": edited,
        "edit": edited * logit(own),
        "rival": (1 - edited) * any_trust,
        # A word that looks right once its neighbours are corrected was not the error.
        "residual": (1 - edited) * (logit(best.residuals) - logit(clues.verdict.errors)),
    }


def _trusts(clues: Clues, proposals: Sequence[Proposal]) -> Numbers:
    trusts = np.zeros(len(clues.misspelt))
    for group in (group for proposal in proposals for group in proposal.groups):
        words = edited_words(clues.reading, group.edits)
        trusts[words] = np.maximum(trusts[words], group.trust)
    return trusts


def weighed(weights: dict[str, float], features: dict[str, Numbers], calibration: Calibration) -> Numbers:
    scores = predicted(weights, features)
    least = calibration.misspelt_score * features["misspelt"] * (scores >= calibration.at_ease)
    return np.maximum(scores, least if "misspelt" in weights else 0)


def may_be_flagged(clues: Clues, proposal: Proposal) -> list[bool]:
    """False for protected spans, names, and foreign or fixed words, unless a harmless edit is made there."""
    reading = clues.reading
    edited = {*edited_words(reading, proposal.edits), *clues.cures}
    return [
        number in edited
        or not (
            reading.is_protected(word)
            or is_foreign(reading, word)
            or is_name(reading, word)
            or is_fixed(reading, word)
        )
        for number, word in enumerate(reading.words)
    ] + [reading.sentence.closes or len(reading.words) in edited]


def clipped(margins: ArrayLike) -> Numbers:
    bounded: Numbers = np.clip(np.asarray(margins, dtype=np.float64), -LARGEST_MARGIN, LARGEST_MARGIN)
    return bounded
