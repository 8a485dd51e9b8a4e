"""Decides once whether this computer's GPU is worth using, and remembers the verdict."""

import time
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from redraft import storage
from redraft.errors import RedraftError
from redraft.models.gpu import find_gpu
from redraft.models.runtime import Runtime, usable_threads
from redraft.models.workload import Workload, difference
from redraft.text.options import Device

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


def choose_device(asked: Device, folder: Path) -> Device:
    """Narrows "auto" to "cpu", unless a real GPU has won its trial."""
    if asked != "auto":
        return asked
    gpu = find_gpu()
    if gpu is None or gpu.is_software:
        return "cpu"
    path, setup = storage.cache_dir() / "device.json", f"{gpu.identity}, {usable_threads()} threads"
    try:
        verdict = storage.load(path, Verdict)
        if verdict and verdict.setup == setup:
            return "auto" if verdict.gpu_is_faster else "cpu"
        # Written first, so that a driver that crashes or hangs the process does so only once.
        storage.store(path, Verdict(setup=setup))
    except RedraftError:
        return "cpu"  # With nowhere to keep a verdict, every start would pay for a trial.
    with suppress(RedraftError):
        if wins(Runtime(folder, "gpu"), Runtime(folder, "cpu")):
            storage.store(path, Verdict(setup=setup, gpu_is_faster=True))
            return "auto"
    return "cpu"


def wins(gpu: Runtime, cpu: Runtime) -> bool:
    """Whether the GPU gives the same answers, clearly sooner."""
    on_gpu, on_cpu = Workload(gpu), Workload(cpu)
    deadline = time.monotonic() + PATIENCE_SECONDS
    for name, run in on_gpu.passes.items():
        agrees = difference(run(), on_cpu.passes[name]()) <= MOST_DIFFERENCE
        if not agrees or gpu.notice or time.monotonic() > deadline:
            return False
    gain = sum(on_cpu.seconds(ROUNDS).values()) / sum(on_gpu.seconds(ROUNDS).values())
    return gain >= LEAST_GAIN and not gpu.notice
