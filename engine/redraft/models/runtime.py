"""Runs prepared graphs through ONNX Runtime, on the GPU or the CPU."""

import logging
import os
import sys
import threading
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import onnxruntime

from redraft.errors import RedraftError
from redraft.interruption import stop_if_asked
from redraft.models.gpu import Cache, GpuGraph, find_gpu
from redraft.models.spec import FIRST_GRAPH, GRAPHS
from redraft.text.options import Device

MOST_THREADS = 4
"""A sentence is too little work to share among more."""
SLOW_FUSION = "SkipLayerNormFusion"
"""On the CPU its operator takes three times as long as the sum and the norm apart."""
GPU_FAILED = "The graphics card (GPU) failed, so Redraft is using the processor (CPU) instead."
GPU_ADVICE = "Choose the device auto or cpu."


class CachesLost(Exception):
    """Some inputs were on a GPU that has failed. Compute them again, and they will be on the CPU."""


class Runtime:
    """Loads each graph of a prepared folder when it is first needed. Any thread may call it."""

    def __init__(self, folder: Path, device: Device, threads: int | None = None) -> None:
        """With "auto" it takes any GPU that starts. `trial.choose_device` knows if that is worth it."""
        onnxruntime.disable_telemetry_events()  # In case a program imported it before we could tell it.
        self.folder = folder
        self.threads = threads or usable_threads()
        self.notice = ""
        """Why the device changed, if it did."""
        self._loading = threading.Lock()
        self._on_cpu: dict[str, Any] = {}
        self._on_gpu: dict[str, GpuGraph] = {}
        self._gpu = None if device == "cpu" else find_gpu()
        if device == "gpu" and self._gpu is None:
            raise RedraftError(f"Redraft found no GPU that it can use on this computer. {GPU_ADVICE}")
        # Only loading a graph shows whether the GPU has a driver.
        try:
            self._gpu_graph(FIRST_GRAPH)
        except Exception as error:
            if device == "gpu":
                raise RedraftError(f"The GPU cannot be used ({_cause(error)}). {GPU_ADVICE}") from error
            self._leave_gpu(error)

    @property
    def device(self) -> str:
        loaded = self._on_gpu.get(FIRST_GRAPH)
        return loaded.device if loaded else "CPU"

    @property
    def at_once(self) -> int:
        """How many passes are best run side by side. A GPU takes its work in turn."""
        return max(1, usable_threads() // self.threads) if self.device == "CPU" else 1

    def load(self, *graphs: str) -> None:
        """Load these graphs now, or all if none is named, so that no later sentence waits for them."""
        for graph in graphs or GRAPHS:
            try:
                if self._gpu_graph(graph):
                    continue
            except Exception as error:
                self._leave_gpu(error)
            self._cpu_graph(graph)

    def run(self, graph: str, inputs: Mapping[str, Any]) -> list[Any]:
        """The graph's outputs, in order. Attention caches are only good for passing back as inputs."""
        stop_if_asked()
        try:
            if loaded := self._gpu_graph(graph):
                return loaded.run(inputs)
        except Exception as error:  # ONNX Runtime's errors share no narrower base.
            self._leave_gpu(error)
        if self.notice and any(isinstance(value, Cache) for value in inputs.values()):
            raise CachesLost
        outputs: list[Any] = self._cpu_graph(graph).run(None, inputs)
        return outputs

    def _gpu_graph(self, graph: str) -> GpuGraph | None:
        if self._gpu and graph not in self._on_gpu:
            with self._loading:
                if self._gpu and graph not in self._on_gpu:
                    self._on_gpu[graph] = GpuGraph(self._gpu, self.folder / f"{graph}.onnx", self._options())
        return self._on_gpu.get(graph)

    def _cpu_graph(self, graph: str) -> Any:
        if graph not in self._on_cpu:
            with self._loading:
                if graph not in self._on_cpu:
                    options = self._options()
                    options.add_session_config_entry("optimization.disable_specified_optimizers", SLOW_FUSION)
                    self._on_cpu[graph] = onnxruntime.InferenceSession(
                        self.folder / f"{graph}.onnx", options, ["CPUExecutionProvider"]
                    )
        return self._on_cpu[graph]

    def _options(self) -> Any:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = self.threads
        options.enable_mem_pattern = False  # It keeps a plan for every shape that it has seen.
        options.add_session_config_entry("session.force_spinning_stop", "1")
        return options

    def _leave_gpu(self, error: Exception) -> None:
        with self._loading:
            if self._gpu:
                self.notice = GPU_FAILED
                self._gpu, self._on_gpu = None, {}
                logging.getLogger(__name__).warning("%s (%s)", GPU_FAILED, _cause(error))


def usable_threads() -> int:
    """A container or `taskset` may allow fewer cores than the machine has."""
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count()
    return min(MOST_THREADS, cores or 1)


def _cause(error: Exception) -> str:
    """ONNX Runtime puts its source files and C++ signatures first, and the reason last."""
    return " ".join(str(error).split()).rpartition(". ")[2][-200:].rstrip(".") or type(error).__name__
