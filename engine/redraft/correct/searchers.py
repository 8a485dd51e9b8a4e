"""The searches that `--search` names."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from redraft.correct.corrector import Correcting
from redraft.correct.search import Beam, global_search, is_copying, local_search
from redraft.text.options import Search

Searcher = Callable[[Correcting, NDArray[np.float64], int, float], list[Beam]]
"""Given the detector's score for each word, a width, and how far behind the best a beam may fall."""


def by_alignment(strength: float) -> Searcher:
    """The thesis's search: a beam pays more to branch where the corrector is copying."""
    return lambda correcting, _, width, reach: local_search(
        correcting.tree, width, strength, is_copying, reach
    )


def by_detector(strength: float) -> Searcher:
    """A beam pays more to branch where the detector takes the source's next word for correct."""

    def search(correcting: Correcting, scores: NDArray[np.float64], width: int, reach: float) -> list[Beam]:
        errors = correcting.by_subword(scores.tolist())
        return local_search(
            correcting.tree, width, strength, lambda _, node: 1 - errors.get(node.cursor, 0), reach
        )

    return search


SEARCHERS: dict[Search, Searcher] = {
    "local": by_detector(0.5),
    "plain": by_alignment(0),
    "global": lambda correcting, _, width, __: global_search(correcting.tree, width),
}
