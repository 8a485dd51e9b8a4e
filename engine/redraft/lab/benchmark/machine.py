"""What this machine can do, and so the least time that a pass of a model could take."""

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

from redraft.models.corrector import WIDTH

ROWS, COLUMNS = 1024, 4 * WIDTH
BEYOND_CACHES = 1 << 29
TRIES = 15


@dataclass(frozen=True, slots=True)
class Machine:
    float_rate: float
    """Operations a second, with a multiplication and its addition counted as two."""
    integer_rate: float
    read_rate: float
    """Bytes a second."""

    def floor(self, weights: int, products: int) -> float:
        """Seconds for a pass that reads that many int8 weights once, and multiplies that many times."""
        return max(weights / self.read_rate, 2 * products / self.integer_rate)


def measure_machine(threads: int) -> Machine:
    parts = np.split(np.ones(BEYOND_CACHES // 8 // threads * threads, dtype=np.int64), threads)
    with ThreadPoolExecutor(threads) as pool:
        reading = _least_seconds(lambda: list(pool.map(np.max, parts)))
    floats, integers = np.ones((ROWS, WIDTH), np.float32), np.ones((ROWS, WIDTH), np.uint8)
    return Machine(
        _product_rate("MatMul", floats, np.float32, TensorProto.FLOAT, threads),
        _product_rate("MatMulInteger", integers, np.int8, TensorProto.INT32, threads),
        BEYOND_CACHES / reading,
    )


def is_intel() -> bool:
    processor = next(one for one in onnxruntime.get_ep_devices() if one.ep_name == "CPUExecutionProvider")
    return "Intel" in processor.device.vendor


def _product_rate(operator: str, states: NDArray[Any], weight: type, result: int, threads: int) -> float:
    graph = helper.make_graph(
        [helper.make_node(operator, ["states", "weight"], ["out"])],
        operator,
        [helper.make_tensor_value_info("states", helper.np_dtype_to_tensor_dtype(states.dtype), None)],
        [helper.make_tensor_value_info("out", result, None)],
        [numpy_helper.from_array(np.ones((WIDTH, COLUMNS), weight), "weight")],
    )
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 20)], ir_version=10)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    session = onnxruntime.InferenceSession(model.SerializeToString(), options, ["CPUExecutionProvider"])
    return 2 * ROWS * WIDTH * COLUMNS / _least_seconds(lambda: session.run(None, {"states": states}))


def _least_seconds(act: Callable[[], object]) -> float:
    return min(seconds_of(act) for _ in range(TRIES))


def seconds_of(act: Callable[[], object]) -> float:
    start = time.perf_counter()
    act()
    return time.perf_counter() - start
