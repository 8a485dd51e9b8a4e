"""Runs prepared graphs through ONNX Runtime."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # Read once, at import.

import onnxruntime

from redraft.errors import RedraftError
from redraft.text.options import Device

MOST_THREADS = 4
"""A sentence is too little work to share among more."""


class Runtime:
    """Loads each graph of a prepared folder when it is first needed."""

    def __init__(self, folder: Path, device: Device = "auto", threads: int | None = None) -> None:
        if device == "gpu":
            raise RedraftError("This version of Redraft runs on the CPU only.")
        self.folder = folder
        self.device = "CPU"
        self.notice = ""
        self._threads = threads or min(MOST_THREADS, os.cpu_count() or 1)
        self._sessions: dict[str, onnxruntime.InferenceSession] = {}

    def run(self, graph: str, inputs: Mapping[str, Any]) -> list[Any]:
        """The graph's outputs, in order."""
        if graph not in self._sessions:
            self._sessions[graph] = self._load(graph)
        outputs: list[Any] = self._sessions[graph].run(None, inputs)
        return outputs

    def _load(self, graph: str) -> onnxruntime.InferenceSession:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = self._threads
        options.enable_mem_pattern = False  # It keeps a plan for every shape that it has seen.
        options.add_session_config_entry("session.force_spinning_stop", "1")
        return onnxruntime.InferenceSession(self.folder / f"{graph}.onnx", options, ["CPUExecutionProvider"])
