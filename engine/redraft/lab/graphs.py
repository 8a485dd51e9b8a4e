"""The five ONNX graphs, without weights.

A graph input named `weight:NAME` stands for a parameter, which `models.install.filling` supplies.
Embeddings are looked up outside the graphs, so that one table serves several of them.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from redraft.models import judge as roberta
from redraft.models.corrector import CHOICES, HEAD_SIZE, HEADS, LAYERS, WIDTH
from redraft.models.install.filling import WEIGHT

BERT_LAYERS = 12
FLOAT, INTEGER = TensorProto.FLOAT, TensorProto.INT64
Shape = Sequence[int | str]


def export_graphs(folder: Path) -> None:
    """The judge's graph fits the adapter in that folder, or else the shipped one."""
    for build in (encoder, decoder, tagger, masked):
        onnx.save(build(), folder / f"{build.__name__}.onnx")
    adapter = folder / roberta.ADAPTER.name
    onnx.save(judge(adapter if adapter.exists() else roberta.ADAPTER), folder / "judge.onnx")


def encoder() -> onnx.ModelProto:
    """BART's encoder, ending in each decoder layer's keys and values for the source."""
    graph = _Graph(epsilon=1e-5)
    states = graph.norm(graph.input("embedded", [1, "source", WIDTH]), "encoder.layernorm_embedding")
    for layer in (f"encoder.layers.{number}" for number in range(LAYERS)):
        attended = graph.attend(graph.linears(states, [f"{layer}.self_attn.{p}_proj" for p in "qkv"]))
        states = graph.residual(
            states, attended, f"{layer}.self_attn.out_proj", f"{layer}.self_attn_layer_norm"
        )
        states = graph.feed_forward(states, f"{layer}.fc1", f"{layer}.fc2", f"{layer}.final_layer_norm")
    names = [f"decoder.layers.{number}.encoder_attn.{p}_proj" for number in range(LAYERS) for p in "kv"]
    for number, projected in enumerate(graph.linears(states, names)):
        heads = graph.op("Reshape", projected, graph.constant([1, -1, HEADS, HEAD_SIZE]))
        graph.output(graph.op("Transpose", heads, perm=[0, 2, 1, 3]), f"source_{number}", _cache("source"))
    return graph.model()


def decoder() -> onnx.ModelProto:
    """BART's decoder over new nodes of a tree of outputs. `mask` lets each node see only its ancestors."""
    graph = _Graph(epsilon=1e-5)
    states = graph.norm(graph.input("embedded", [1, "new", WIDTH]), "decoder.layernorm_embedding")
    mask = graph.input("mask", [1, 1, "new", "all"])
    for number in range(LAYERS):
        layer, pair = f"decoder.layers.{number}", (2 * number, 2 * number + 1)
        past = [graph.input(f"past_{index}", _cache("past")) for index in pair]
        source = [graph.input(f"source_{index}", _cache("source")) for index in pair]
        projected = graph.linears(states, [f"{layer}.self_attn.{p}_proj" for p in "qkv"])
        attended, *present = graph.ops(
            3, "MultiHeadAttention", *projected, "", "", mask, *past, domain=_FUSED, num_heads=HEADS
        )
        for index, value in zip(pair, present, strict=True):
            graph.output(value, f"present_{index}", _cache("all"))
        states = graph.residual(
            states, attended, f"{layer}.self_attn.out_proj", f"{layer}.self_attn_layer_norm"
        )
        attended = graph.attend([graph.linear(states, f"{layer}.encoder_attn.q_proj"), *source])
        states = graph.residual(
            states, attended, f"{layer}.encoder_attn.out_proj", f"{layer}.encoder_attn_layer_norm"
        )
        states = graph.feed_forward(states, f"{layer}.fc1", f"{layer}.fc2", f"{layer}.final_layer_norm")
    states = graph.op("Squeeze", states, graph.constant([0]))
    rare = graph.op("MatMul", states, graph.input("rare", [WIDTH, "rare_subwords"]))
    scores = graph.op("LogSoftmax", graph.op("Concat", graph.product(states, "output"), rare, axis=1))
    best, places = graph.ops(2, "TopK", scores, graph.constant([CHOICES]))
    graph.output(best, "scores", ["new", CHOICES])
    graph.output(places, "places", ["new", CHOICES], INTEGER)
    watched = graph.op("GatherElements", scores, graph.input("watch", ["new", 1], INTEGER), axis=1)
    graph.output(watched, "watched", ["new", 1])
    return graph.model()


def tagger() -> onnx.ModelProto:
    graph = _Graph(epsilon=1e-12)
    states = _bert(graph)
    first = graph.op("Gather", states, graph.constant(0), axis=1)
    graph.output(
        graph.op("Softmax", graph.linear(states, "word_head")), "words", ["batch", "length", "labels"]
    )
    graph.output(graph.op("Softmax", graph.linear(first, "sentence_head")), "sentence", ["batch", "classes"])
    return graph.model()


def masked() -> onnx.ModelProto:
    """BERT's log probability of some subwords at each row's mask. The output layer runs only there."""
    graph = _Graph(epsilon=1e-12)
    states = graph.op("GatherND", _bert(graph), graph.input("places", ["batch", 2], INTEGER))
    states = graph.op("Gelu", graph.linear(states, "cls.predictions.transform.dense"))
    states = graph.norm(states, "cls.predictions.transform.LayerNorm")
    logits = graph.op("Add", graph.product(states, "output"), graph.weight("cls.predictions.bias"))
    originals = graph.input("originals", ["batch", "wanted"], INTEGER)
    scores = graph.op("GatherElements", graph.op("LogSoftmax", logits), originals, axis=1)
    graph.output(scores, "scores", ["batch", "wanted"])
    return graph.model()


def judge(adapter: Path) -> onnx.ModelProto:
    """RoBERTa's first layers over versions of a sentence, which also attend to the `past` of those before it.

    Its few very large features are turned down before each product, or rounding would drown the rest.
    """
    graph = _Graph(epsilon=1e-5)
    loudness = graph.op("Identity", graph.weight("loudness"))
    states = graph.norm(graph.input("embedded", ["batch", "new", roberta.WIDTH]), "embeddings.LayerNorm")
    mask, kept = graph.input("mask", ["batch", 1, "new", "all"]), []
    for number, heads in enumerate(roberta.heads_by_layer(adapter)):
        layer, pair = f"encoder.layer.{number}", (2 * number, 2 * number + 1)
        past = [graph.input(f"past_{index}", _cache("past", heads, "batch")) for index in pair]
        names = [f"{layer}.attention.self.{part}" for part in ("query", "key", "value")]
        projected = graph.linears(graph.op("Div", states, loudness), names, "*loudness")
        attended, *present = graph.ops(
            3, "MultiHeadAttention", *projected, "", "", mask, *past, domain=_FUSED, num_heads=heads
        )
        kept += [(value, heads) for value in present]
        states = graph.residual(
            states, attended, f"{layer}.attention.output.dense", f"{layer}.attention.output.LayerNorm"
        )
        wide = f"{layer}.intermediate.dense"
        product = graph.product(graph.op("Div", states, loudness), f"{wide}.weight*loudness")
        inner = graph.op("BiasGelu", product, graph.weight(f"{wide}.bias"), domain=_FUSED)
        states = graph.residual(states, inner, f"{layer}.output.dense", f"{layer}.output.LayerNorm")
    labels = graph.op("Softmax", graph.linear(graph.op("Div", states, loudness), "word_head"))
    graph.output(labels, "words", ["batch", "new", "labels"])
    for index, (value, heads) in enumerate(kept):
        graph.output(value, f"kept_{index}", _cache("all", heads, "batch"))
    return graph.model()


def _bert(graph: "_Graph") -> str:
    states = graph.norm(graph.input("embedded", ["batch", "length", WIDTH]), "embeddings.LayerNorm")
    for layer in (f"encoder.layer.{number}" for number in range(BERT_LAYERS)):
        names = [f"{layer}.attention.self.{part}" for part in ("query", "key", "value")]
        attended = graph.attend(graph.linears(states, names))
        states = graph.residual(
            states, attended, f"{layer}.attention.output.dense", f"{layer}.attention.output.LayerNorm"
        )
        states = graph.feed_forward(
            states, f"{layer}.intermediate.dense", f"{layer}.output.dense", f"{layer}.output.LayerNorm"
        )
    return states


def _cache(length: str, heads: int = HEADS, batch: int | str = 1) -> Shape:
    return [batch, heads, length, HEAD_SIZE]


_FUSED = "com.microsoft"


class _Graph:
    """Collects nodes. Each method returns the names of the values that it makes."""

    def __init__(self, epsilon: float) -> None:
        self._epsilon = epsilon
        self._nodes: list[onnx.NodeProto] = []
        self._inputs: list[onnx.ValueInfoProto] = []
        self._outputs: list[onnx.ValueInfoProto] = []

    def model(self) -> onnx.ModelProto:
        graph = helper.make_graph(self._nodes, "redraft", self._inputs, self._outputs)
        operators = [helper.make_opsetid("", 20), helper.make_opsetid(_FUSED, 1)]
        return helper.make_model(graph, opset_imports=operators, ir_version=10)

    def input(self, name: str, shape: Shape | None, kind: int = FLOAT) -> str:
        self._inputs.append(helper.make_tensor_value_info(name, kind, shape))
        return name

    def output(self, value: str, name: str, shape: Shape, kind: int = FLOAT) -> None:
        self._nodes.append(helper.make_node("Identity", [value], [name]))
        self._outputs.append(helper.make_tensor_value_info(name, kind, shape))

    def weight(self, name: str) -> str:
        return self.input(WEIGHT + name, None)

    def constant(self, value: int | list[int]) -> str:
        return self.op("Constant", value=numpy_helper.from_array(np.array(value, dtype=np.int64)))

    def ops(self, count: int, kind: str, *inputs: str, **attributes: Any) -> list[str]:
        outputs = [f"{len(self._nodes)}.{number}" for number in range(count)]
        self._nodes.append(helper.make_node(kind, inputs, outputs, **attributes))
        return outputs

    def op(self, kind: str, *inputs: str, **attributes: Any) -> str:
        return self.ops(1, kind, *inputs, **attributes)[0]

    def product(self, states: str, weight: str) -> str:
        return self.op("MatMul", states, self.weight(weight))

    def linear(self, states: str, name: str) -> str:
        return self.op("Add", self.product(states, f"{name}.weight"), self.weight(f"{name}.bias"))

    def linears(self, states: str, names: Sequence[str], factor: str = "") -> list[str]:
        """Several layers with one input, as one product."""
        weight, bias = ("+".join(f"{name}.{part}" for name in names) for part in ("weight", "bias"))
        joined = self.op("Add", self.product(states, weight + factor), self.weight(bias))
        return self.ops(len(names), "Split", joined, axis=-1, num_outputs=len(names))

    def attend(self, query_key_value: Sequence[str]) -> str:
        return self.op("MultiHeadAttention", *query_key_value, domain=_FUSED, num_heads=HEADS)

    def norm(self, states: str, name: str) -> str:
        weights = self.weight(f"{name}.weight"), self.weight(f"{name}.bias")
        return self.op("LayerNormalization", states, *weights, epsilon=self._epsilon)

    def residual(self, states: str, inner: str, linear: str, norm: str) -> str:
        return self.norm(self.op("Add", states, self.linear(inner, linear)), norm)

    def feed_forward(self, states: str, first: str, second: str, norm: str) -> str:
        product, bias = self.product(states, f"{first}.weight"), self.weight(f"{first}.bias")
        return self.residual(states, self.op("BiasGelu", product, bias, domain=_FUSED), second, norm)
