"""Joins the signals about each word into one calibrated probability that it is an error."""

from dataclasses import dataclass
from pathlib import Path

import msgspec
import numpy as np
from numpy.typing import ArrayLike, NDArray

from redraft_assets import ASSETS

FUSION = ASSETS / "models" / "fusion.json"
Numbers = NDArray[np.float64]

QUIET = 0.12
"""Where no word's context score reaches this and none is misspelt, the other models are not asked."""
UNDECIDED = (0.35, 0.85)
"""Masking costs a pass of BERT for each subword, so only words with a score in this range are masked."""
LARGEST_MARGIN = 8.0


@dataclass(frozen=True, slots=True)
class Signals:
    """One number for each word, and last for the gap at the end."""

    context: ArrayLike
    """The context detector's probability of an error."""
    doubt: ArrayLike
    """The corrector's probability of not copying the word."""
    edit: ArrayLike
    """Its confidence in the edit that it makes there, or 0 where it makes none."""
    misspelt: ArrayLike

    def features(self) -> dict[str, Numbers]:
        edited, misspelt = np.asarray(self.edit) > 0, np.asarray(self.misspelt, dtype=np.float64)
        return {
            "bias": np.ones_like(misspelt),
            "context": logit(self.context),
            "doubt": logit(self.doubt),
            "edited": edited.astype(np.float64),
            "edit": edited * logit(self.edit),
            "misspelt": misspelt,
        }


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

    def scores(self, signals: Signals) -> Numbers:
        features = signals.features()
        return sigmoid(np.sum([weight * features[name] for name, weight in self.weights.items()], axis=0))

    def refined(self, scores: ArrayLike, margins: ArrayLike) -> Numbers:
        return sigmoid(logit(scores) + self.with_margin[0] + self.with_margin[1] * clipped(margins))

    def of_margins(self, margins: ArrayLike) -> Numbers:
        return sigmoid(self.margin_alone[0] + self.margin_alone[1] * clipped(margins))


def undecided(scores: Numbers) -> list[int]:
    """The words whose verdict the dictionary could change. The gap at the end has nothing to mask."""
    return [word for word, score in enumerate(scores[:-1]) if UNDECIDED[0] <= score <= UNDECIDED[1]]


def clipped(margins: ArrayLike) -> Numbers:
    bounded: Numbers = np.clip(np.asarray(margins, dtype=np.float64), -LARGEST_MARGIN, LARGEST_MARGIN)
    return bounded


def logit(probabilities: ArrayLike) -> Numbers:
    bounded = np.clip(np.asarray(probabilities, dtype=np.float64), 1e-3, 1 - 1e-3)
    return np.log(bounded / (1 - bounded))


def sigmoid(logits: ArrayLike) -> Numbers:
    probabilities: Numbers = 1 / (1 + np.exp(-np.asarray(logits, dtype=np.float64)))
    return probabilities
