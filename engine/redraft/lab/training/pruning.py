"""Takes out of the judge the attention heads and the neurons that its labels depend on least.

A unit's worth is the Fisher information of replacing its output by the mean (after Kwon et al. 2022).
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn

from redraft.errors import RedraftError
from redraft.lab.training.batches import PADDING, Batch, judge_batches
from redraft.lab.training.judge import JudgeNetwork
from redraft.lab.training.passes import MIXES, Material
from redraft.models.judge import HEAD_SIZE, WIDTH
from redraft.models.spec import JUDGE_LAYERS

WHOLE = JUDGE_LAYERS * 12 * WIDTH * WIDTH
"""The weights of the unpruned layers."""
BLOCK = 64
"""Neurons are kept in blocks as wide as a head, since the int8 products are fastest at round sizes."""
FEWEST_BLOCKS = 2
BATCH = 500


@dataclass(slots=True)
class _Part:
    """A layer's attention or its feed-forward: some linear layers make units, and one reads them."""

    makers: list[str]
    reader: str
    unit: int
    """How many features a unit has."""
    weight: Tensor
    bias: Tensor
    """Both the reader's."""
    total: Tensor
    worth: Tensor

    @property
    def block_weights(self) -> int:
        return (len(self.makers) + 1) * BLOCK * WIDTH

    def block_worths(self) -> Tensor:
        """The best first."""
        return self.worth.sort(descending=True).values.view(-1, BLOCK // self.unit).sum(1)

    def kept(self, blocks: int) -> Tensor:
        """For each feature, whether it is in one of that many best blocks."""
        ranks = self.worth.argsort(descending=True).argsort()
        return (ranks < blocks * BLOCK // self.unit).repeat_interleave(self.unit)


def sample(base: Path, material: Material, share: float, seed: int) -> list[Batch]:
    random = Random(seed)
    return judge_batches(base, material.bounds, BATCH, material.draw(MIXES["blended"], share, random), random)


def prune(
    base: Path, start: Path, batches: Sequence[Batch], keep: float, path: Path, report: Callable[[int], None]
) -> None:
    """Write an adapter with the share `keep` of the unpruned layers' weights. It then needs training."""
    if not batches:
        raise RedraftError("There is no sentence to measure on: give a larger share.")
    network = JudgeNetwork(base, start=start).eval()
    network.merge()
    parts = [part for number in range(JUDGE_LAYERS) for part in _parts(network, f"encoder.layer.{number}")]
    if torch.cpu._is_vnni_supported():
        network.round_base()
    subwords, tensors = _measure(network, parts, batches, report), load_file(start)
    for part, blocks in zip(parts, _shares(parts, keep * WHOLE), strict=True):
        kept = part.kept(blocks)
        before = tensors.get(f"{part.reader}.columns", torch.arange(len(kept), dtype=torch.int16))
        tensors[f"{part.reader}.columns"] = before[kept]
        tensors[f"{part.reader}.bias"] = part.bias + part.weight[:, ~kept] @ part.total[~kept] / subwords
        tensors |= {f"{maker}.rows": before[kept] for maker in part.makers}
        if f"{part.reader}.lora_A" in tensors:
            tensors[f"{part.reader}.lora_A"] = tensors[f"{part.reader}.lora_A"][:, kept].contiguous()
            tensors |= {f"{maker}.lora_B": tensors[f"{maker}.lora_B"][kept] for maker in part.makers}
    save_file(tensors, path)


def _parts(network: JudgeNetwork, layer: str) -> list[_Part]:
    def part(makers: list[str], reader: str, unit: int) -> _Part:
        weight, bias = (network.base.get_parameter(f"{reader}.{name}") for name in ("weight", "bias"))
        features = weight.shape[1]
        return _Part(makers, reader, unit, weight, bias, torch.zeros(features), torch.zeros(features // unit))

    attention = [f"{layer}.attention.self.{name}" for name in ("query", "key", "value")]
    return [
        part(attention, f"{layer}.attention.output.dense", HEAD_SIZE),
        part([f"{layer}.intermediate.dense"], f"{layer}.output.dense", 1),
    ]


def _measure(
    network: JudgeNetwork, parts: list[_Part], batches: Sequence[Batch], report: Callable[[int], None]
) -> int:
    """Adds up each part's `total` and `worth`, and returns over how many subwords."""
    units: dict[nn.Module, Tensor] = {}
    for part in parts:
        reader = network.base.get_submodule(part.reader)
        reader.register_forward_pre_hook(lambda module, inputs: units.update({module: inputs[0]}))
    network.base.embeddings.register_forward_hook(lambda _, __, states: states.requires_grad_())
    subwords, random = 0, torch.Generator().manual_seed(0)
    for done, batch in enumerate(batches, 1):
        ids = torch.from_numpy(batch["ids"]).long()
        real = ids != PADDING
        with torch.autocast("cpu", enabled=torch.cpu._is_avx512_bf16_supported()):
            logits = network.read(ids)[0]
        scores = logits[torch.from_numpy(batch["labels"] != PADDING)].float().log_softmax(-1)
        # With random signs, one backward pass gives the expected square over all the labels.
        signs = torch.randint(2, scores.shape, generator=random) * 2 - 1
        gradients = torch.autograd.grad(
            (scores * signs * (scores.detach() / 2).exp()).sum(), [*units.values()]
        )
        subwords += int(real.sum())
        for part, outputs, gradient in zip(parts, units.values(), gradients, strict=True):
            values = outputs.detach()[real].float()
            part.total += values.sum(0)
            effects = (values - part.total / subwords) * gradient[real]
            part.worth += effects.view(len(values), -1, part.unit).sum(2).square().sum(0)
        report(done)
    return subwords


def _shares(parts: list[_Part], weights: float) -> list[int]:
    """How many blocks each part keeps. Those go first that are worth least for their weights."""
    counts = [len(part.block_worths()) for part in parts]
    surplus = sum(count * part.block_weights for count, part in zip(counts, parts, strict=True)) - weights
    blocks = (
        (worth / part.block_weights, number)
        for number, part in enumerate(parts)
        for worth in part.block_worths()[FEWEST_BLOCKS:].tolist()
    )
    for _, number in sorted(blocks):
        if surplus <= 0:
            break
        counts[number] -= 1
        surplus -= parts[number].block_weights
    return counts
