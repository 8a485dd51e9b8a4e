"""Logistic regression over named features."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike, NDArray

Numbers = NDArray[np.float64]


def predicted(weights: Mapping[str, float], features: Mapping[str, ArrayLike]) -> Numbers:
    return sigmoid(np.sum([weight * np.asarray(features[name]) for name, weight in weights.items()], axis=0))


def logit(probabilities: ArrayLike) -> Numbers:
    bounded = np.clip(np.asarray(probabilities, dtype=np.float64), 1e-3, 1 - 1e-3)
    return np.log(bounded / (1 - bounded))


def sigmoid(logits: ArrayLike) -> Numbers:
    probabilities: Numbers = 1 / (1 + np.exp(-np.asarray(logits, dtype=np.float64)))
    return probabilities
