"""A base model's embedding tables, which all its graphs share."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file

Floats = NDArray[np.float32]


class Embeddings:
    def __init__(self, path: Path) -> None:
        self.tables = load_file(path)

    def centred(self, ids: Sequence[int]) -> Floats:
        """The subwords' embeddings less their common part, as the output layer holds them."""
        index = np.array(ids, dtype=np.int64)
        rows: Floats = self.tables["rows"][index] * self.tables["scales"][index]
        return rows

    def embed(self, ids: Sequence[int], positions: str, places: Sequence[int] | None = None) -> Floats:
        """One sequence, with the batch's axis in front."""
        where = np.arange(len(ids)) if places is None else np.array(places)
        embedded: Floats = self.centred(ids) + self.tables["centre"] + self.tables[positions][where]
        return embedded[None]
