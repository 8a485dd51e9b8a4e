"""RoBERTa with our adapter: says what is wrong in a sentence, after the sentences before it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from redraft.models import subwords as sw
from redraft.models.embeddings import Embeddings, Floats
from redraft.models.labels import Label
from redraft.models.runtime import Runtime
from redraft.models.spec import JUDGE_LAYERS
from redraft.text.spans import Span

HEADS, HEAD_SIZE = 16, 64
WIDTH = HEADS * HEAD_SIZE
CONTEXT = 40
"""The most subwords of context. The earlier of two sentences is read only if both fit."""


@dataclass(frozen=True, slots=True)
class Verdict:
    words: Floats
    """Each `Label`'s probability for each word, and last for the gap at the end."""
    wrong: float
    """The probability that anything at all is wrong."""

    @property
    def errors(self) -> Floats:
        return 1 - self.words[:, Label.CORRECT]


class Judge:
    """A sentence sees those before it and they do not see it, so one reading of a context serves them all."""

    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._embeddings = Embeddings(runtime.folder / "roberta.safetensors")
        self.vocabulary = sw.bart_vocabulary(runtime.folder / "roberta.json")
        self._context = lru_cache(4)(self._read_context)
        self.verdict = lru_cache(512)(self._verdict)

    def _verdict(self, text: str, words: tuple[Span, ...], context: tuple[str, ...]) -> Verdict:
        ids, places = sw.judge_input(self.vocabulary.encode(text), words)
        labels = self.run(ids, self._context(context))[0][0]
        return Verdict(labels[places], float(1 - labels[0, Label.CORRECT]))

    def run(self, ids: Sequence[int], past: Sequence[Floats] = ()) -> list[Floats]:
        """Each subword's labels, and then each layer's keys and values, to be the next sentence's `past`."""
        past = past or [np.zeros((1, HEADS, 0, HEAD_SIZE), dtype=np.float32)] * (2 * JUDGE_LAYERS)
        places = range(past[0].shape[2], past[0].shape[2] + len(ids))
        embedded = self._embeddings.embed(ids, "positions", places) + self._embeddings.tables["segments"][0]
        inputs = {f"past_{number}": value for number, value in enumerate(past)}
        return self._runtime.run("judge", {"embedded": embedded, **inputs})

    def _read_context(self, context: tuple[str, ...]) -> list[Floats]:
        sentences = [self.vocabulary.encode(text).ids[-CONTEXT:] for text in context]
        past: list[Floats] = []
        for ids in sentences if sum(map(len, sentences)) <= CONTEXT else sentences[-1:]:
            past = self.run([sw.BART_BEGIN, *ids, sw.BART_END], past)[1:]
        return past
