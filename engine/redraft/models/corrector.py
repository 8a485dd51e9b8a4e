"""BART as a decoder of trees: one pass scores any number of new nodes, on any number of branches."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from redraft.models import subwords as sw
from redraft.models.embeddings import Embeddings
from redraft.models.runtime import CachesLost, Runtime

LAYERS, HEADS, HEAD_SIZE = 6, 12, 64
WIDTH = HEADS * HEAD_SIZE
CHOICES = 22
"""Enough for the widest beam."""
HIDDEN = -1e9


@dataclass(frozen=True, slots=True)
class Step:
    """A node to score. Nodes are numbered in the order given, from 0, and the root's parent is None."""

    parent: int | None
    subword: int
    watch: int
    """A subword whose log probability is wanted, however low it is."""


@dataclass(frozen=True, slots=True)
class Choices:
    """What may follow a node, the likeliest first, with log probabilities."""

    subwords: Sequence[int]
    scores: Sequence[float]
    watched: float


Extend = Callable[[Sequence[Step]], list[Choices]]
"""Scores new nodes in one pass. A parent may be one of them, if it comes before its child."""


class CorrectorModel:
    def __init__(self, runtime: Runtime) -> None:
        self.runtime = runtime
        self.vocabulary = sw.bart_vocabulary(runtime.folder / "bart.json")
        self.embeddings = Embeddings(runtime.folder / "bart.safetensors")
        self.shortlist = self.embeddings.tables["shortlist"]
        self.places = {subword: place for place, subword in enumerate(self.shortlist.tolist())}

    def start(self, source: Sequence[int], degree: int | None, context: Sequence[int] = ()) -> Extend:
        return _Caches(self, source, sw.encoder_input(source, degree, context)).extend


class _Caches:
    """The caches of one source at one degree. They only grow: no branch is ever copied or reordered."""

    def __init__(self, model: CorrectorModel, source: Sequence[int], encoded: Sequence[int]) -> None:
        self._model = model
        self._embedded = model.embeddings.embed(encoded, "encoder_positions")
        # The output layer knows the subwords seen in training. The source's others join it, to be copied.
        rare = sorted(set(source) - model.places.keys())
        self._subwords = np.concatenate([model.shortlist, np.array(rare, dtype=np.int64)])
        self._rare_places = {subword: len(model.shortlist) + number for number, subword in enumerate(rare)}
        self._inputs = {"rare": np.ascontiguousarray(model.embeddings.centred(rare).T)}
        self._steps: list[Step] = []
        self._encode()

    def extend(self, steps: Sequence[Step]) -> list[Choices]:
        self._steps += steps
        try:
            return self._decode(steps)
        except CachesLost:
            self._encode()
            return self._decode(self._steps)[-len(steps) :]

    def _encode(self) -> None:
        encoded = self._model.runtime.run("encoder", {"embedded": self._embedded})
        self._inputs |= {f"source_{number}": value for number, value in enumerate(encoded)}
        self._past = [np.zeros((1, HEADS, 0, HEAD_SIZE), dtype=np.float32)] * (2 * LAYERS)
        self._paths: list[list[int]] = []

    def _decode(self, steps: Sequence[Step]) -> list[Choices]:
        for step in steps:
            self._paths.append([*([] if step.parent is None else self._paths[step.parent]), len(self._paths)])
        paths = self._paths[-len(steps) :]
        mask = np.full((1, 1, len(steps), len(self._paths)), HIDDEN, dtype=np.float32)
        for row, path in enumerate(paths):
            mask[0, 0, row, path] = 0
        model = self._model
        depths = [len(path) - 1 for path in paths]
        inputs = {
            "embedded": model.embeddings.embed([step.subword for step in steps], "decoder_positions", depths),
            "mask": mask,
            "watch": np.array([[self._place(step.watch)] for step in steps], dtype=np.int64),
            **{f"past_{number}": value for number, value in enumerate(self._past)},
        }
        *self._past, scores, places, watched = model.runtime.run("decoder", self._inputs | inputs)
        return list(map(Choices, self._subwords[places].tolist(), scores.tolist(), watched[:, 0].tolist()))

    def _place(self, subword: int) -> int:
        return self._rare_places[subword] if subword in self._rare_places else self._model.places[subword]
