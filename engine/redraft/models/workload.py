"""The passes that one 20-word sentence costs, for timing a device and for seeing that it is right."""

import statistics
import time
from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from redraft.models import subwords as sw
from redraft.models.bert import Bert
from redraft.models.corrector import CorrectorModel, Extend, Step
from redraft.models.judge import Judge
from redraft.models.runtime import Runtime

SENTENCE = (
    "Last summer my brother and me goes to the mountains, where we have stayed in a small house near lake."
)
MASKS = 4
NODES = (25, 5, 1)
"""The whole source as a draft, a step of five beams, and a step with no draft."""

Pass = Callable[[], ArrayLike]
"""Returns probabilities, which any two devices should agree on."""


class Workload:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime, self._bert, self._corrector = runtime, Bert(runtime), CorrectorModel(runtime)
        self._subwords = self._bert.vocabulary.encode(SENTENCE).ids
        self._source = self._corrector.vocabulary.encode(SENTENCE).ids
        self._judge = Judge(runtime)
        self._extend: Extend
        self._scored = 0
        self.passes: dict[str, Pass] = {
            "tagger": self._tag,
            "judge": lambda: self._judge.run([[sw.BART_BEGIN, *self._source, sw.BART_END]])[0],
            f"{MASKS} masked subwords": self._mask,
            "encoder, and decoder's 2 nodes": self._start,
            **{f"decoder, {count} more": partial(self._decode, count) for count in NODES},
        }
        """To be run in order."""

    def probabilities(self) -> dict[str, ArrayLike]:
        return {name: run() for name, run in self.passes.items()}

    def seconds(self, rounds: int) -> dict[str, float]:
        """Each pass's median. Call `probabilities` first: a GPU compiles its programs on first use."""
        times: dict[str, list[float]] = {name: [] for name in self.passes}
        for _ in range(rounds):
            for name, run in self.passes.items():
                start = time.perf_counter()
                run()
                times[name].append(time.perf_counter() - start)
        return {name: statistics.median(seconds) for name, seconds in times.items()}

    def _tag(self) -> ArrayLike:
        embedded = self._bert.embed([sw.BERT_CLS, *self._subwords, sw.BERT_SEP])
        return np.asarray(self._runtime.run("tagger", {"embedded": embedded})[0])

    def _mask(self) -> ArrayLike:
        return np.exp(self._bert.masked_scores(self._subwords, range(MASKS)))

    def _start(self) -> ArrayLike:
        # A GPU returns from the encoder before it has finished, so that pass cannot be timed alone.
        self._extend, self._scored = self._corrector.start(self._source, 2), 0
        return np.asarray(self._decode(2))[1:]  # Training never reads the root's scores.

    def _decode(self, count: int) -> ArrayLike:
        """The next nodes of a copy of the source. On reaching its end, branch off and copy it again."""
        copy = [*sw.DECODER_START, *self._source, sw.BART_END]
        steps = []
        for number in range(self._scored, self._scored + count):
            depth = (number - 1) % (len(copy) - 2) + 1 if number else 0
            parent = None if depth == 0 else 0 if depth == 1 else number - 1
            steps.append(Step(parent, copy[depth], copy[depth + 1] if depth else sw.BART_END))
        self._scored += count
        return np.exp([(choices.scores[0], choices.watched) for choices in self._extend(steps)])


def difference(first: ArrayLike, second: ArrayLike) -> float:
    return float(np.abs(np.subtract(first, second)).mean())
