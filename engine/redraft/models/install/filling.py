"""Puts weights into a graph that was exported without them."""

from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import helper, numpy_helper

from redraft.models.embeddings import Floats
from redraft.models.install.weights import Weights

WEIGHT = "weight:"
LARGEST_WEIGHT = 63
"""Seven bits: with eight, the sums of products saturate on processors that have AVX2 and no VNNI."""
SMALL = 100_000
"""A matrix with fewer numbers than this, such as a classifier's head, stays in fp32."""
PAGE = 65_536


def fill(graph: Path, weights: Weights, target: Path, quantise: bool = True) -> None:
    """Write `target` (a .onnx file) and the .data file that it reads."""
    model = onnx.load(graph)
    wanted = {value.name for value in model.graph.input if value.name.startswith(WEIGHT)}
    inputs = [value for value in model.graph.input if value.name not in wanted]
    nodes = []
    with target.with_suffix(".data").open("wb") as data:
        tensors = [numpy_helper.from_array(value, name) for name, value in _CONSTANTS.items() if quantise]
        for node in model.graph.node:
            made = [node]
            for name in sorted(wanted.intersection(node.input)):
                value = weights[name.removeprefix(WEIGHT)].T
                if quantise and node.op_type == "MatMul" and value.size > SMALL:
                    value, scales = quantised(value, LARGEST_WEIGHT, axis=0)
                    tensors.append(_stored(f"{name}/scales", scales[0], data))
                    made = _integer_product(node)
                tensors.append(_stored(name, value, data))
            nodes += made
    filled = helper.make_graph(nodes, model.graph.name, inputs, model.graph.output, tensors)
    onnx.save(
        helper.make_model(filled, opset_imports=model.opset_import, ir_version=model.ir_version), target
    )


def quantised(matrix: Floats, largest: int, axis: int) -> tuple[NDArray[Any], Floats]:
    """Whole numbers up to `largest`, and the scales along `axis` that turn them back."""
    scales = np.maximum(np.abs(matrix).max(axis, keepdims=True), 1e-12) / largest
    return np.round(matrix / scales).astype(np.int8), scales.astype(np.float32)


_CONSTANTS: dict[str, NDArray[Any]] = {
    "last_axis": np.array([-1]),
    "step": np.array(1 / 127, dtype=np.float32),
    "zero": np.array(128, dtype=np.uint8),
}


def _integer_product(node: onnx.NodeProto) -> list[onnx.NodeProto]:
    """The same product in int8, with a scale for each row of activations.

    ONNX Runtime's own dynamic quantisation has one scale for the batch, so a token's result would depend
    on the tokens beside it. `gpu_operators` relies on the number and order of these nodes.
    """
    (states, weight), out = node.input, node.output[0]
    return [
        helper.make_node("Abs", [states], [f"{out}/size"]),
        helper.make_node("ReduceMax", [f"{out}/size", "last_axis"], [f"{out}/largest"]),
        helper.make_node("Div", [states, f"{out}/largest"], [f"{out}/unit"]),
        helper.make_node("QuantizeLinear", [f"{out}/unit", "step", "zero"], [f"{out}/bytes"]),
        helper.make_node(
            "MatMulIntegerToFloat",
            [f"{out}/bytes", weight, "step", f"{weight}/scales", "zero"],
            [f"{out}/product"],
            domain="com.microsoft",
        ),
        helper.make_node("Mul", [f"{out}/product", f"{out}/largest"], [out]),
    ]


def _stored(name: str, value: NDArray[Any], data: BinaryIO) -> onnx.TensorProto:
    if value.size < SMALL:
        return numpy_helper.from_array(value, name)
    data.write(bytes(-data.tell() % PAGE))  # Aligned, it can be mapped into memory.
    place = {"location": Path(data.name).name, "offset": data.tell(), "length": value.nbytes}
    data.write(value.tobytes())
    return onnx.TensorProto(
        name=name,
        data_type=helper.np_dtype_to_tensor_dtype(value.dtype),
        dims=value.shape,
        data_location=onnx.TensorProto.EXTERNAL,
        external_data=[onnx.StringStringEntryProto(key=key, value=str(part)) for key, part in place.items()],
    )
