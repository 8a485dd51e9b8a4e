"""Runs each part of the benchmark in a fresh process, and reports the results as Markdown."""

import multiprocessing
import platform
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from importlib.metadata import version
from itertools import accumulate
from pathlib import Path
from typing import ParamSpec, TypeVar

from redraft.errors import RedraftError
from redraft.lab.benchmark import ours
from redraft.lab.benchmark.conversion import convert, peers_folder
from redraft.lab.benchmark.machine import Machine, is_intel, measure_machine
from redraft.lab.benchmark.peers import Job, Timed, time_ctranslate2, time_transformers
from redraft.lab.benchmark.window import window_rows
from redraft.lab.scoring.sets import load
from redraft.models.install.store import ready_models
from redraft.models.runtime import Runtime
from redraft.models.spec import GRAPHS

P = ParamSpec("P")
T = TypeVar("T")
Rows = Iterator[Sequence[str]]

FULL_RUN = 40
"""With fewer sentences than this, the window's essay shrinks in proportion."""
ESSAY_WORDS, TYPED_SENTENCES, TYPED_WORDS = 10_000, 10, 20
TASKS = ours.ONE, ours.FIVE, ours.ESSAY
TARGETS = {ours.ONE + ours.ALONE: "10 ×", ours.ONE: "3.3 ×", ours.FIVE: "2.8 ×", ours.ESSAY: "0.7 ×"}
PEERS = ("CTranslate2", "transformers")


def run(corpora: Path, work: Path, sentences: int, report: Callable[[str], None]) -> None:
    corpus = list(dict.fromkeys(example.text for example in load(corpora, "conll13")))
    if not 1 <= sentences <= len(corpus):
        raise RedraftError(f"The number of sentences must be from 1 to {len(corpus)}, not {sentences}.")
    models, folder = ready_models(), peers_folder(work)
    threads, texts = Runtime(models, "cpu").threads, by_length(corpus, sentences)
    if not folder.exists():
        _apart(convert, folder)

    def show(rows: Iterable[Sequence[str]]) -> None:
        report("")
        for number, row in enumerate(rows):
            report(f"| {' | '.join(row)} |")
            if number == 0:
                report("|---" * len(row) + "|")

    libraries = ", ".join(f"{name} {version(name)}" for name in ("onnxruntime", *PEERS, "torch"))
    words = sum(len(text.split()) for text in texts) / len(texts)
    report(f"{len(texts)} sentences of CoNLL-13, of {words:.1f} words on average. {threads} threads.")
    report(f"{platform.system()} on {platform.machine()}; {libraries}.")
    machine = _apart(measure_machine, threads)
    report(
        f"Matrix products: {machine.float_rate / 1e9:.0f} G operations a second in fp32, and "
        f"{machine.integer_rate / 1e9:.0f} G in int8. Reading memory: {machine.read_rate / 1e9:.1f} GB/s."
    )
    engine = _apart(ours.time_ours, texts, machine)
    show(_engine_rows(engine, len(texts)))

    job = Job(
        folder, [ours.plain_reading(text).text for text in texts], int(ours.DEGREE), ours.BEAMS, threads
    )
    # CTranslate2 uses MKL only on Intel's processors. Forced on an AMD one, it was far slower.
    tries = [_apart(time_ctranslate2, job, mkl) for mkl in sorted({False, is_intel()})]
    fastest = [min(task, key=lambda timed: timed.seconds) for task in zip(*tries, strict=True)]
    peers = [fastest, _apart(time_transformers, job)]
    show(_peer_rows(engine, peers))
    show(_ratio_rows(engine, peers))

    long = by_length(corpus, min(len(corpus), 10 * max(1, sentences // 4)))
    show(_size_rows(["\n".join(by_length(long, len(long) // 10)), "\n".join(long)], machine, models))

    share = min(1, sentences / FULL_RUN)
    totals = accumulate(len(text.split()) for text in corpus)
    essay = corpus[: 1 + sum(total < ESSAY_WORDS * share for total in totals)]
    rest = sorted(corpus[len(essay) :], key=lambda text: abs(len(text.split()) - TYPED_WORDS))
    show(window_rows(essay, rest[: max(2, round(TYPED_SENTENCES * share))], models))


def by_length(texts: Sequence[str], count: int) -> list[str]:
    """A sample with the same spread of lengths as the whole, in the order of the whole."""
    ranked = sorted(range(len(texts)), key=lambda place: len(texts[place]))
    chosen = (ranked[(2 * part + 1) * len(texts) // (2 * count)] for part in range(count))
    return [texts[place] for place in sorted(chosen)]


def _apart(function: Callable[P, T], *arguments: P.args, **named: P.kwargs) -> T:
    """One library's idle threads and memory must not count against another."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(function, *arguments, **named).result()


def _engine_rows(engine: ours.Ours, count: int) -> Rows:
    yield "Redraft, for each sentence", "Time", *(f"{graph} (passes)" for graph in GRAPHS), "Floor", "Over it"
    for name, task in engine.tasks.items():
        by_graph = ([one.seconds for one in task.passes if one.graph == graph] for graph in GRAPHS)
        spent = [f"{_ms(sum(each) / count)} ({len(each) / count:.1f})" if each else "" for each in by_graph]
        total, floor = sum(task.seconds), sum(one.floor for one in task.passes)
        yield name, _ms(total / count), *spent, _ms(floor / count), f"{total / floor:.1f} ×" if floor else ""


def _peer_rows(engine: ours.Ours, peers: Sequence[Sequence[Timed]]) -> Rows:
    yield "Peer", "Task", "For each sentence", "Best setting", "Same output as our greedy search"
    for peer, results in zip(PEERS, peers, strict=True):
        for task, timed in zip(TASKS, results, strict=True):
            same = sum(theirs == own for theirs, own in zip(timed.outputs, engine.outputs, strict=True))
            count = len(timed.outputs)
            yield peer, task, _ms(timed.seconds / count), timed.setting, f"{same} of {count}"


def _ratio_rows(engine: ours.Ours, peers: Sequence[Sequence[Timed]]) -> Rows:
    seconds = {name: sum(task.seconds) for name, task in engine.tasks.items()}
    yield "Redraft's speed", "Target", *(f"Against {peer}" for peer in PEERS)
    for task, *results in zip(TASKS, *peers, strict=True):
        for name in (name for name in seconds if name.startswith(task)):
            gains = (f"{timed.seconds / seconds[name]:.2f} ×" for timed in results)
            yield name, TARGETS.get(name, ""), *gains
    gain = seconds[ours.MASK_ALL] / seconds[ours.CHECK]
    yield f"{ours.CHECK}, against masking every subword: {gain:.2f} ×", "", "", ""


def _size_rows(essays: Sequence[str], machine: Machine, models: Path) -> Rows:
    yield "Size", "Measured", "Target"
    on_disk = sum(path.stat().st_size for path in models.rglob("*") if path.is_file())
    yield "Prepared models on disk", f"{on_disk / 1e6:,.0f} MB", "900 MB"
    costs, words = _apart(ours.time_growth, essays, machine), [len(essay.split()) for essay in essays]
    for count, (seconds, memory) in zip(words, costs, strict=True):
        yield f"Checking {count:,} words", f"{seconds:.2f} s, peak memory {memory / 1e6:,.0f} MB", "1,500 MB"
    yield f"{words[1] / words[0]:.1f} times the text", f"{costs[1][0] / costs[0][0]:.1f} times the time", "10"


def _ms(seconds: float) -> str:
    return f"{seconds * 1000:.1f} ms"
