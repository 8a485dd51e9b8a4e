"""RoBERTa with our adapter: says what is wrong in a sentence, after the sentences before it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import safe_open

from redraft.models import subwords as sw
from redraft.models.corrector import HIDDEN
from redraft.models.embeddings import Embeddings, Floats
from redraft.models.labels import Label
from redraft.models.runtime import Runtime
from redraft.models.spec import JUDGE_LAYERS, MODELS
from redraft.text.spans import Span

ADAPTER = MODELS / "judge.safetensors"
WIDTH, HEAD_SIZE = 1024, 64
CONTEXT = 40
"""The most subwords of context. The earlier of two sentences is read only if both fit."""
Version = tuple[str, tuple[Span, ...]]
"""A text and its words."""


@dataclass(frozen=True, slots=True)
class Verdict:
    words: Floats
    """Each `Label`'s probability for each word, and last for the gap at the end."""
    wrong: float
    """The probability that anything at all is wrong."""

    @property
    def errors(self) -> Floats:
        return 1 - self.words[:, Label.CORRECT]


def kept_features(path: Path = ADAPTER) -> dict[str, int]:
    """How many `.rows` or `.columns` each pruned layer of an adapter has."""
    adapter: Any = safe_open(path, "np")
    names = [name for name in adapter.keys() if name.endswith((".rows", ".columns"))]  # noqa: SIM118
    return {name: adapter.get_slice(name).get_shape()[0] for name in names}


def heads_by_layer(path: Path = ADAPTER) -> list[int]:
    kept, names = kept_features(path), (f"encoder.layer.{number}" for number in range(JUDGE_LAYERS))
    return [kept.get(f"{layer}.attention.self.key.rows", WIDTH) // HEAD_SIZE for layer in names]


class Judge:
    """A sentence sees those before it and they do not see it, so one reading of a context serves them all."""

    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._embeddings = Embeddings(runtime.folder / "roberta.safetensors")
        self.vocabulary = sw.bart_vocabulary(runtime.folder / "roberta.json")
        empty = (np.zeros((1, heads, 0, HEAD_SIZE), dtype=np.float32) for heads in heads_by_layer())
        self._no_past = [cache for keys in empty for cache in (keys, keys)]
        self._context = lru_cache(6)(self._read_context)
        # A question's list holds its verdict, once there is one.
        self._known = lru_cache(512)(lambda *_: list[Verdict]())

    def verdict(self, text: str, words: tuple[Span, ...], context: tuple[str, ...]) -> Verdict:
        return self.verdicts([(text, words)], context)[0]

    def verdicts(self, versions: Sequence[Version], context: tuple[str, ...]) -> list[Verdict]:
        """A short pass spends much of its time fetching the weights, so all the new versions share one."""
        known = {one: self._known(one, context) for one in versions}
        if new := [one for one, found in known.items() if not found]:
            for one, verdict in zip(new, self._verdicts(new, context), strict=True):
                known[one].append(verdict)
        return [known[one][0] for one in versions]

    def run(self, rows: Sequence[Sequence[int]], past: Sequence[Floats] = ()) -> list[Floats]:
        """Each subword's labels, and then each layer's keys and values, to be the next sentence's `past`."""
        past = past or self._no_past
        before, longest = past[0].shape[2], max(map(len, rows))
        embedded = np.zeros((len(rows), longest, WIDTH), dtype=np.float32)
        mask = np.zeros((len(rows), 1, longest, before + longest), dtype=np.float32)
        for row, ids in enumerate(rows):
            places = range(before, before + len(ids))
            embedded[row, : len(ids)] = self._embeddings.embed(ids, "positions", places)
            mask[row, :, :, places.stop :] = HIDDEN
        embedded += self._embeddings.tables["segments"][0]
        inputs = {f"past_{number}": value.repeat(len(rows), axis=0) for number, value in enumerate(past)}
        return self._runtime.run("judge", {"embedded": embedded, "mask": mask, **inputs})

    def _verdicts(self, versions: Sequence[Version], context: tuple[str, ...]) -> list[Verdict]:
        inputs = [sw.judge_input(self.vocabulary.encode(text), words) for text, words in versions]
        labels = self.run([ids for ids, _ in inputs], self._context(context))[0]
        return [
            Verdict(row[places], float(1 - row[0, Label.CORRECT]))
            for row, (_, places) in zip(labels, inputs, strict=True)
        ]

    def _read_context(self, context: tuple[str, ...]) -> list[Floats]:
        if not context:
            return []
        sentences = [self.vocabulary.encode(text).ids[-CONTEXT:] for text in context]
        if sum(map(len, sentences)) > CONTEXT:
            return self._context(context[-1:])
        return self.run([[sw.BART_BEGIN, *sentences[-1], sw.BART_END]], self._context(context[:-1]))[1:]
