"""How fast the engine is, beside other engines and beside what the machine can do."""

from collections.abc import Callable
from pathlib import Path


def benchmark(corpora: Path, work: Path, sentences: int, report: Callable[[str], None]) -> None:
    """Time that many CoNLL-13 sentences, and report lines of Markdown. `work` keeps the peers' weights."""
    # Imported here, so that `devices` runs on a machine that has only ONNX Runtime.
    from redraft.lab.benchmark.table import run

    run(corpora, work, sentences, report)
