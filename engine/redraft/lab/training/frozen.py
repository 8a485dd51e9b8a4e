"""Frozen layers in int8. On a processor with VNNI, their products are over three times as fast as in fp32."""

from typing import Any

import torch
from peft.tuners.lora import LoraLayer
from torch import Tensor, nn
from torch.nn import functional

LARGEST = 127
WORKING = torch.bfloat16 if torch.cpu._is_avx512_bf16_supported() else torch.float32
"""For all that is not int8. Without hardware for it, bf16 is many times slower than fp32."""


class _Rounded:
    """A matrix in int8, with a scale for each column."""

    def __init__(self, matrix: Tensor, loudness: Tensor | None = None) -> None:
        """`loudness` divides the inputs before they are rounded, so that large ones do not drown the rest."""
        self._loudness = None if loudness is None else loudness.to(WORKING)
        matrix = matrix if loudness is None else matrix * loudness[:, None]
        self._scales = (matrix.abs().amax(0).clamp(min=1e-12) / LARGEST).to(WORKING)
        values = (matrix / self._scales).round().clamp(-LARGEST, LARGEST).to(torch.int8)
        self._values = values.T.contiguous().T  # Stored by column, the product is a third faster.

    def times(self, rows: Tensor) -> Tensor:
        rows = rows if self._loudness is None else rows / self._loudness
        scales = rows.abs().amax(1, keepdim=True).clamp_(min=1e-20) / (LARGEST - 1)
        product = torch._int_mm((rows / scales).round_().to(torch.int8), self._values)
        return product.to(WORKING).mul_(scales).mul_(self._scales)


class _Product(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, rows: Tensor, forward: _Rounded, backward: _Rounded) -> Tensor:
        context.rounded = backward
        return forward.times(rows)

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[Tensor, None, None]:
        return context.rounded.times(gradients[0]), None, None


class Int8Linear(nn.Module):
    """A linear layer that passes gradients on to its input, and learns nothing itself."""

    def __init__(self, weight: Tensor, bias: Tensor | None = None, loudness: Tensor | None = None) -> None:
        super().__init__()
        self._forward, self._backward = _Rounded(weight.detach().T, loudness), _Rounded(weight.detach())
        self._bias = None if bias is None else bias.detach().to(WORKING)

    def forward(self, states: Tensor) -> Tensor:
        rows = states.flatten(0, -2).to(WORKING)
        product: Tensor = _Product.apply(rows, self._forward, self._backward)  # type: ignore[no-untyped-call]
        product = product if self._bias is None else product + self._bias
        return product if states.ndim == 2 else product.view(*states.shape[:-1], -1)


class Int8Adapted(nn.Module):
    """Stands in for one of PEFT's layers, and shares its adapter."""

    def __init__(self, layer: LoraLayer, loudness: Tensor | None = None) -> None:
        super().__init__()
        self.lora_A, self.lora_B, self._scale = layer.lora_A, layer.lora_B, layer.scaling["default"]
        self._frozen, self._bias = Int8Linear(layer.weight, None, loudness), layer.bias.detach().to(WORKING)

    def forward(self, states: Tensor) -> Tensor:
        rows = states.flatten(0, -2).to(WORKING)
        narrow = self.lora_A["default"](rows) * self._scale
        adapted = functional.linear(narrow, self.get_parameter("lora_B.default.weight"), self._bias)
        return adapted.add_(self._frozen(rows)).view(*states.shape[:-1], -1)
