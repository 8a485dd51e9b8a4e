"""Decides once whether this computer's GPU is worth using, and remembers the verdict."""

import time
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from redraft import storage
from redraft.errors import RedraftError
from redraft.models.gpu import Gpu
from redraft.models.runtime import Runtime
from redraft.models.workload import Workload, difference

LEAST_GAIN = 1.3
"""The GPU takes longer to load and needs more memory, so it must win clearly."""
MOST_DIFFERENCE = 0.05
"""In a pass's mean probability. Only the CPU rounds activations, so the two never agree exactly."""
PATIENCE_SECONDS = 20
ROUNDS = 3


class Verdict(Struct, frozen=True):
    version: int = 1
    setup: str = ""
    gpu_is_faster: bool = False


def is_faster(gpu: Gpu, folder: Path, threads: int) -> bool:
    path, setup = storage.cache_dir() / "device.json", f"{gpu.identity}, {threads} threads"
    try:
        verdict = storage.load(path, Verdict)
        if verdict and verdict.setup == setup:
            return verdict.gpu_is_faster
        # Written first, so that a driver that crashes or hangs the process does so only once.
        storage.store(path, Verdict(setup=setup))
    except RedraftError:
        return False  # With nowhere to keep a verdict, every start would pay for a trial.
    with suppress(RedraftError):
        if wins(Runtime(folder, "gpu", threads), Runtime(folder, "cpu", threads)):
            storage.store(path, Verdict(setup=setup, gpu_is_faster=True))
            return True
    return False


def wins(challenger: Runtime, holder: Runtime) -> bool:
    """Whether the challenger gives the same answers, clearly sooner."""
    new, old = Workload(challenger), Workload(holder)
    deadline = time.monotonic() + PATIENCE_SECONDS
    for name, run in new.passes.items():
        agrees = difference(run(), old.passes[name]()) <= MOST_DIFFERENCE
        if not agrees or challenger.notice or time.monotonic() > deadline:
            return False
    gain = sum(old.seconds(ROUNDS).values()) / sum(new.seconds(ROUNDS).values())
    return gain >= LEAST_GAIN and not challenger.notice
