"""Fits a logistic regression."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from redraft.models.logistic import Numbers, sigmoid


def regression(features: Numbers, labels: NDArray[np.bool_], offsets: ArrayLike = 0) -> list[float]:
    """By Newton's method, with a slight pull towards zero."""
    weights, pull = np.zeros(features.shape[1]), np.eye(features.shape[1]) * 0.1
    for _ in range(25):
        predicted = sigmoid(features @ weights + np.asarray(offsets))
        curvature = (features.T * (predicted * (1 - predicted))) @ features + pull
        weights -= np.linalg.solve(curvature, features.T @ (predicted - labels) + pull @ weights)
    return [round(weight, 4) for weight in weights.tolist()]
