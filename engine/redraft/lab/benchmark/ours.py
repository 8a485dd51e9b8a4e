"""Times Redraft's engine, and counts the passes that it makes."""

import gc
import sys
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

import numpy as np
import psutil

from redraft.checker import ESSAY_SENTENCES, Checker
from redraft.errors import NotChecked
from redraft.lab.benchmark.machine import Machine, seconds_of
from redraft.models.spec import GRAPHS
from redraft.models.workload import SENTENCE
from redraft.pipeline.calibration import CALIBRATION
from redraft.pipeline.decoding import Decoding
from redraft.pipeline.searchers import searcher_named
from redraft.text.options import Degree
from redraft.text.reading import Reading, reading_of
from redraft.text.spans import Sentence

DEGREE: Degree = 2
BEAMS = 5
ONE, FIVE, ESSAY = "One sentence, n = 1", f"One sentence, n = {BEAMS}", "A whole essay, n = 1"
CHECK, MASK_ALL = "Checking an essay", "Masking every subword"
AUTO, ALONE, CHECKED = ", Auto", ", the search alone", ", already checked"


@dataclass(frozen=True, slots=True)
class Pass:
    graph: str
    seconds: float
    floor: float


@dataclass(frozen=True, slots=True)
class Task:
    seconds: list[float]
    passes: list[Pass]


@dataclass(frozen=True, slots=True)
class Ours:
    tasks: dict[str, Task]
    outputs: list[str]
    """What greedy search writes, to show that the peers run the same model."""


class Stopwatch:
    """The public `Checker`, with its answers forgotten before each timing and its passes recorded."""

    def __init__(self, machine: Machine, sentences: int) -> None:
        """It warms up on that many sentences, which sets its threads as a user's first text would."""
        self.checker = Checker("cpu")
        self.checker.correct("\n".join([SENTENCE] * sentences), DEGREE, BEAMS, lines=True)
        self.engine = self.checker._sentences
        self._machine, self._passes = machine, list[Pass]()
        runtime = self.engine.runtime
        self._weights = {graph: (runtime.folder / f"{graph}.data").stat().st_size for graph in GRAPHS}
        self._memories = _bounded_caches()
        self._run, runtime.run = runtime.run, self._record  # type: ignore[method-assign]

    def time(self, texts: Sequence[str], act: Callable[[str], object], checked: bool = False) -> Task:
        task = Task([], [])
        for text in texts:
            for memory in self._memories:
                memory.cache_clear()
            if checked:
                self.checker.check(text, lines=True)
            self._passes.clear()
            task.seconds.append(seconds_of(partial(act, text)))
            task.passes.extend(self._passes)
        return task

    def correct(self, degree: Degree, n: int) -> Callable[[str], object]:
        return partial(self.checker.correct, degree=degree, n=n, lines=True)

    def mask_all(self, text: str) -> object:
        dictionary = self.engine.run.toolkit.dictionary

        def mask(reading: Reading) -> object:
            return dictionary.surprises(reading, range(len(reading.words)))

        with ThreadPoolExecutor(self.engine.runtime.at_once) as pool:
            return list(pool.map(mask, map(plain_reading, text.splitlines())))

    def _record(self, graph: str, inputs: Mapping[str, Any]) -> list[Any]:
        outputs: list[Any] = []
        seconds = seconds_of(lambda: outputs.extend(self._run(graph, inputs)))
        (batch, length, _), weights = inputs["embedded"].shape, self._weights[graph]
        # The two graphs have the same layers, and the rest of `masked` runs only at the masks.
        at_every_subword = self._weights["tagger"] if graph == "masked" else weights
        products = batch * (length * at_every_subword + weights - at_every_subword)
        self._passes.append(Pass(graph, seconds, self._machine.floor(weights, products)))
        return outputs


def _bounded_caches() -> list[Any]:
    """Those of the stages, parses and near words. The unbounded ones hold what was loaded at the start."""
    kind = type(lru_cache(print))
    caches: list[Any] = [one for one in gc.get_objects() if type(one) is kind]
    return [
        one for one in caches if one.cache_info().maxsize and one.__module__.startswith(("redraft", "spacy"))
    ]


def plain_reading(text: str) -> Reading:
    return reading_of(Sentence(0, text))


def time_ours(texts: Sequence[str], machine: Machine) -> Ours:
    watch, essay, outputs = Stopwatch(machine, 1), ["\n".join(texts)], list[str]()
    models, correct = watch.engine.run.toolkit.models, watch.correct

    def start(text: str) -> Decoding:
        return Decoding(models.corrector, plain_reading(text), int(DEGREE))

    def greedy(text: str) -> None:
        try:
            outputs.append(models.corrector.vocabulary.decode(start(text).best().node.output))
        except NotChecked:
            outputs.append("")

    def beams(text: str) -> object:
        decoding = start(text)
        found = searcher_named("local", CALIBRATION)(
            decoding, np.zeros(len(decoding.positions)), BEAMS, CALIBRATION.wide_reach
        )
        return [decoding.edits(beam) for beam in found]

    tasks = {}
    for name, n, search in ((ONE, 1, greedy), (FIVE, BEAMS, beams)):
        tasks[name] = watch.time(texts, correct(DEGREE, n))
        tasks[name + AUTO] = watch.time(texts, correct("auto", n))
        tasks[name + CHECKED] = watch.time(texts, correct(DEGREE, n), checked=True)
        tasks[name + ALONE] = watch.time(texts, search)
    apart = Stopwatch(machine, ESSAY_SENTENCES)
    tasks[ESSAY] = apart.time(essay, apart.correct(DEGREE, 1))
    tasks[ESSAY + AUTO] = apart.time(essay, apart.correct("auto", 1))
    tasks[CHECK] = apart.time(essay, partial(apart.checker.check, lines=True))
    masking = (one.time(essay, one.mask_all) for one in (watch, apart))
    tasks[MASK_ALL] = min(masking, key=lambda task: task.seconds)
    return Ours(tasks, outputs)


def time_growth(essays: Sequence[str], machine: Machine) -> list[tuple[float, int]]:
    """For each essay in turn, the seconds to check it and the process's peak memory so far."""
    watch = Stopwatch(machine, ESSAY_SENTENCES)
    check = partial(watch.checker.check, lines=True)
    return [(watch.time([essay], check).seconds[0], peak_memory()) for essay in essays]


def peak_memory() -> int:
    """In bytes. Linux's `getrusage` would start from the peak of this process's parent."""
    if sys.platform == "linux":
        return int(Path("/proc/self/status").read_text("ascii").split("VmHWM:")[1].split()[0]) * 1024
    memory = psutil.Process().memory_info()
    return int(getattr(memory, "peak_wset", memory.rss))
