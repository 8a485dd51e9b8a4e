"""How an unfiltered list under Auto uses the estimated degree. Class 0 is "nothing to change"."""

from collections.abc import Sequence
from itertools import accumulate

from redraft.text.options import DEGREES

HIGHEST = 3
"""Degree 4 restructures, so only the writer may choose it."""


def chosen_degree(probabilities: Sequence[float], quantile: float) -> int:
    """The degree at a quantile of the estimate, given that something is to be changed."""
    totals = list(accumulate(probabilities[1:]))
    reached = (
        degree for degree, total in zip(DEGREES, totals, strict=True) if total >= quantile * totals[-1]
    )
    return min(next(reached), HIGHEST)


def places(probabilities: Sequence[float], n: int) -> dict[int, int]:
    """Each degree's `round(n · p)` places in a list of n, the likeliest first. Class 0 takes one at most."""
    likeliest = sorted(range(len(probabilities)), key=lambda degree: -probabilities[degree])
    return {degree: min(round(n * probabilities[degree]), n if degree else 1) for degree in likeliest}
