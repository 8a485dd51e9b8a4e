"""BART as a decoder of trees: one pass scores any number of new nodes, on any number of branches."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from redraft.models import subwords as sw
from redraft.models.embeddings import Embeddings
from redraft.models.runtime import CachesLost, Runtime

LAYERS, HEADS, HEAD_SIZE = 6, 12, 64
WIDTH = HEADS * HEAD_SIZE
CHOICES = 22
"""Enough for the widest beam."""
HIDDEN = -1e9
SOURCES, PASSES = 3, 12
"""How many are remembered: about those of one sentence."""
MOST_REMEMBERED = 120
"""Nodes in a pass's caches. Each takes 37 kB."""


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


@dataclass(frozen=True, slots=True, eq=False)
class _Source:
    """What every pass over one source at one degree needs."""

    inputs: Mapping[str, Any]
    subwords: NDArray[np.int64]
    """Of the output layer: those seen in training, and then the source's others, so that it can be copied."""
    rare_places: Mapping[int, int]


@dataclass(frozen=True, slots=True, eq=False)
class _State:
    """The caches after some passes. They only grow: no branch is ever copied or reordered."""

    source: _Source
    past: Sequence[Any]
    paths: Sequence[Sequence[int]]
    """Each node's ancestors, and itself."""


class CorrectorModel:
    """On the CPU it remembers its last passes, so a longer list goes on from the first candidate's."""

    def __init__(self, runtime: Runtime) -> None:
        self.runtime = runtime
        self.vocabulary = sw.bart_vocabulary(runtime.folder / "bart.json")
        self.embeddings = Embeddings(runtime.folder / "bart.safetensors")
        self.shortlist = self.embeddings.tables["shortlist"]
        self.places = {subword: place for place, subword in enumerate(self.shortlist.tolist())}
        self._encoded, self._decoded = lru_cache(SOURCES)(self._encode), lru_cache(PASSES)(self._decode)

    def start(self, source: Sequence[int], degree: int | None, context: Sequence[int] = ()) -> Extend:
        question = tuple(source), tuple(sw.encoder_input(source, degree, context))
        # A GPU's tensors are not kept, since they are lost if it fails.
        remembers = self.runtime.device == "CPU"
        state, asked = (self._encoded if remembers else self._encode)(*question), list[Step]()

        def extend(steps: Sequence[Step]) -> list[Choices]:
            nonlocal state
            asked.extend(steps)
            decode = self._decoded if remembers and len(asked) <= MOST_REMEMBERED else self._decode
            try:
                state, choices = decode(state, tuple(steps))
            except CachesLost:
                state, choices = self._decode(self._encode(*question), asked)
            return choices[-len(steps) :]

        return extend

    def _encode(self, source: Sequence[int], encoded: Sequence[int]) -> _State:
        rare = sorted(set(source) - self.places.keys())
        caches = self.runtime.run(
            "encoder", {"embedded": self.embeddings.embed(encoded, "encoder_positions")}
        )
        inputs = {f"source_{number}": value for number, value in enumerate(caches)}
        inputs["rare"] = np.ascontiguousarray(self.embeddings.centred(rare).T)
        subwords = np.concatenate([self.shortlist, np.array(rare, dtype=np.int64)])
        rare_places = {subword: place for place, subword in enumerate(rare, len(self.shortlist))}
        empty = np.zeros((1, HEADS, 0, HEAD_SIZE), dtype=np.float32)
        return _State(_Source(inputs, subwords, rare_places), [empty] * (2 * LAYERS), [])

    def _decode(self, state: _State, steps: Sequence[Step]) -> tuple[_State, list[Choices]]:
        source, paths = state.source, list(state.paths)
        for step in steps:
            paths.append([*([] if step.parent is None else paths[step.parent]), len(paths)])
        new = paths[-len(steps) :]
        mask = np.full((1, 1, len(steps), len(paths)), HIDDEN, dtype=np.float32)
        for row, path in enumerate(new):
            mask[0, 0, row, path] = 0
        depths = [len(path) - 1 for path in new]
        watch = [source.rare_places.get(step.watch) or self.places[step.watch] for step in steps]
        inputs = {
            "embedded": self.embeddings.embed([step.subword for step in steps], "decoder_positions", depths),
            "mask": mask,
            "watch": np.array(watch, dtype=np.int64)[:, None],
            **{f"past_{number}": value for number, value in enumerate(state.past)},
        }
        *past, scores, places, watched = self.runtime.run("decoder", {**source.inputs, **inputs})
        choices = map(Choices, source.subwords[places].tolist(), scores.tolist(), watched[:, 0].tolist())
        return _State(source, past, paths), list(choices)
