"""Rewrites a prepared graph in the operators that a GPU has."""

from pathlib import Path

import onnx
from onnx import helper


def for_gpu(prepared: Path) -> bytes:
    """The result reads the same .data file."""
    model = onnx.load(prepared, load_external_data=False)
    nodes = list(model.graph.node)
    for place, node in reversed(list(enumerate(nodes))):
        if node.op_type == "MatMulIntegerToFloat":
            product = slice(place - 4, place + 2)  # The six nodes of one product in `install.filling`.
            nodes[product] = _float_product(nodes[product])
        elif node.op_type == "LogSoftmax":
            nodes[place : place + 1] = _log_softmax(node)
    used = {name for node in nodes for name in node.input}
    tensors = [tensor for tensor in model.graph.initializer if tensor.name in used]
    graph = helper.make_graph(nodes, model.graph.name, model.graph.input, model.graph.output, tensors)
    changed = helper.make_model(graph, opset_imports=model.opset_import, ir_version=model.ir_version)
    return bytes(changed.SerializeToString())


def _float_product(integer_product: list[onnx.NodeProto]) -> list[onnx.NodeProto]:
    """ONNX Runtime scales the weight back to floats once, while loading. Activations are not rounded."""
    first, *_, product, last = integer_product
    weight = product.input[1]
    return [
        helper.make_node("Cast", [weight], [f"{weight}/steps"], to=onnx.TensorProto.FLOAT),
        helper.make_node("Mul", [f"{weight}/steps", f"{weight}/scales"], [f"{weight}/floats"]),
        helper.make_node("MatMul", [first.input[0], f"{weight}/floats"], last.output),
    ]


def _log_softmax(node: onnx.NodeProto) -> list[onnx.NodeProto]:
    """WebGPU lacks the operator, and would send every logit to the CPU and back."""
    logits, out = node.input[0], node.output[0]
    return [
        helper.make_node("Constant", [], [f"{out}/axis"], value_ints=[-1]),
        helper.make_node("ReduceMax", [logits, f"{out}/axis"], [f"{out}/largest"]),
        helper.make_node("Sub", [logits, f"{out}/largest"], [f"{out}/shifted"]),
        helper.make_node("ReduceLogSumExp", [f"{out}/shifted", f"{out}/axis"], [f"{out}/total"]),
        helper.make_node("Sub", [f"{out}/shifted", f"{out}/total"], [out]),
    ]
