"""The searches that `--search` names."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from redraft.pipeline.calibration import Calibration
from redraft.pipeline.decoding import Decoding
from redraft.pipeline.search import Beam, global_search, is_copying, local_search
from redraft.text.options import Search

Searcher = Callable[[Decoding, NDArray[np.float64], int, float], list[Beam]]
"""Given the detector's score for each word, a width, and how far behind the best a beam may fall."""


def by_alignment(strength: float) -> Searcher:
    """The thesis's search: a beam pays more to branch where the corrector is copying."""
    return lambda decoding, _, width, reach: local_search(decoding.tree, width, strength, is_copying, reach)


def by_detector(strength: float) -> Searcher:
    """A beam pays more to branch where the detector takes the source's next word for correct."""

    def search(decoding: Decoding, scores: NDArray[np.float64], width: int, reach: float) -> list[Beam]:
        errors = decoding.by_subword(scores.tolist())
        return local_search(
            decoding.tree, width, strength, lambda _, node: 1 - errors.get(node.cursor, 0), reach
        )

    return search


def searcher_named(search: Search | Searcher, calibration: Calibration) -> Searcher:
    if not isinstance(search, str):
        return search
    if search == "global":
        return lambda decoding, _, width, __: global_search(decoding.tree, width)
    return by_detector(calibration.local_strength) if search == "local" else by_alignment(0)
