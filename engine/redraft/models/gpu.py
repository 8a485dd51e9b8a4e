"""Finds a GPU, and runs graphs on it."""

import atexit
import functools
import gc
import sys
import threading
from collections.abc import Mapping
from contextlib import redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime

CUDA, WEBGPU = "CUDAExecutionProvider", "WebGpuExecutionProvider"
NAMES = {CUDA: "GPU (CUDA)", WEBGPU: "GPU (WebGPU)"}
MEMORIES = {CUDA: "cuda", WEBGPU: "webgpu"}
CACHES = ("source_", "present_")
"""Outputs with these names are only ever fed to the decoder, so they stay on the device."""
MICROSOFT = 0x1414
"""The vendor of the adapters that Windows emulates."""

_turn = threading.Lock()
"""A process's WebGPU sessions share one queue and one pool of buffers."""
_unwanted: list[Any] = []
_sessions: set[Any] = set()
"""Those that have made a `Cache`. They stay, since freeing a tensor after its session ends the process."""


@dataclass(frozen=True, slots=True)
class Gpu:
    provider: str
    identity: str
    """Changes with the hardware and with the libraries that drive it."""
    is_software: bool = False
    adapter: Any = None


class Cache:
    """A tensor in the GPU's memory."""

    def __init__(self, value: Any) -> None:
        self.value = value

    def __del__(self) -> None:
        # Any thread may drop it, but only the one whose turn it is may free it.
        _unwanted.append(self.value)


def _free_tensors() -> None:
    """As Python ends, it may free a session before its tensors, and then the process aborts."""
    gc.collect()
    with _turn:
        _unwanted.clear()


def find_gpu() -> Gpu | None:
    """What the system lists. Nothing is started, so it may yet lack a driver."""
    with _turn:
        plug_in = _register_plug_in()
    devices = onnxruntime.get_ep_devices()
    cards = sorted({(one.device.vendor_id, one.device.device_id) for one in devices if _is_card(one)})
    identity = f"{cards} {onnxruntime.__version__}"
    if CUDA in onnxruntime.get_available_providers():
        return Gpu(CUDA, f"{CUDA} {identity}")
    adapters = [one for one in devices if plug_in and one.ep_name == WEBGPU]
    if adapter := max(adapters, key=_is_card, default=None):
        version = adapter.ep_metadata.get("version")
        return Gpu(WEBGPU, f"{WEBGPU} {version} {identity}", not _is_card(adapter), adapter)
    return None


def _is_card(adapter: Any) -> bool:
    device = adapter.device
    return bool(device.type == onnxruntime.OrtHardwareDeviceType.GPU and device.vendor_id != MICROSOFT)


@functools.cache
def _register_plug_in() -> bool:
    try:
        import onnxruntime_ep_webgpu

        onnxruntime.register_execution_provider_library("webgpu", onnxruntime_ep_webgpu.get_library_path())
    except Exception:  # Not every platform has it. ONNX Runtime's errors share no narrower base.
        return False
    return True


class GpuGraph:
    def __init__(self, gpu: Gpu, path: Path, options: Any) -> None:
        from redraft.models.gpu_operators import for_gpu  # A run on the CPU has no need of onnx.

        options.log_severity_level = 3  # It warns of every node that it leaves to the CPU.
        options.add_session_config_entry(
            "session.model_external_initializers_file_folder_path", str(path.parent)
        )
        providers = None
        if gpu.provider == CUDA:
            with redirect_stdout(sys.stderr):
                onnxruntime.preload_dlls()
            providers = [CUDA, "CPUExecutionProvider"]
        else:
            options.add_provider_for_devices([gpu.adapter], {})
        model = for_gpu(path)
        with _turn:
            self.session = onnxruntime.InferenceSession(model, options, providers, enable_fallback=False)
        provider = self.session.get_providers()[0]
        if provider != gpu.provider:
            raise RuntimeError(f"{gpu.provider} did not start.")
        atexit.unregister(_free_tensors)
        atexit.register(_free_tensors)
        self.device = NAMES[provider]
        self._memories = {
            output.name: MEMORIES[provider] if output.name.startswith(CACHES) else "cpu"
            for output in self.session.get_outputs()
        }

    def run(self, inputs: Mapping[str, Any]) -> list[Any]:
        with _turn:
            _unwanted.clear()
            outputs = self._run(inputs)
        if any(isinstance(output, np.ndarray) and np.isnan(output).any() for output in outputs):
            raise ArithmeticError("The results are not numbers.")
        return outputs

    def _run(self, inputs: Mapping[str, Any]) -> list[Any]:
        binding = self.session.io_binding()
        for name, value in inputs.items():
            if isinstance(value, Cache):
                binding.bind_ortvalue_input(name, value.value)
            else:
                binding.bind_cpu_input(name, value)
        for name, memory in self._memories.items():
            binding.bind_output(name, memory)
        self.session.run_with_iobinding(binding)
        if set(self._memories.values()) != {"cpu"}:
            _sessions.add(self.session)
        return [
            value.numpy().copy() if memory == "cpu" else Cache(value)
            for memory, value in zip(self._memories.values(), binding.get_outputs(), strict=True)
        ]
