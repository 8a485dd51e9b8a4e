"""A base model's parameters with an adapter merged in, read one at a time to keep memory low."""

import json
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import safe_open
from safetensors.numpy import load_file

from redraft.models.embeddings import Floats


class Weights:
    def __init__(self, base: Path, adapter: Path | None = None) -> None:
        self._base: Any = safe_open(base / "model.safetensors", "np")
        stored = self._base.keys()  # type: ignore[no-untyped-call]
        family = json.loads((base / "config.json").read_bytes())["model_type"]
        self._names = {
            name.removeprefix(f"{family}.").replace(".gamma", ".weight").replace(".beta", ".bias"): name
            for name in stored
        }
        self.own = load_file(adapter) if adapter else {}
        """The adapter's tensors. What is added here is found like any other parameter."""

    def __getitem__(self, name: str) -> Floats:
        """Names joined by "+" give their parameters stacked, and "*" multiplies them."""
        if "*" in name:
            first, second = name.split("*")
            return self[first] * self[second]
        if "+" in name:
            return np.concatenate([self[part] for part in name.split("+")])
        if name in self.own:
            return np.asarray(self.own[name], dtype=np.float32)
        value: Floats = self._base.get_tensor(self._names[name])
        layer = name.rpartition(".")[0]
        # A pruned layer keeps only some of its outputs, or of its inputs.
        for axis, kept in enumerate((f"{layer}.rows", f"{layer}.columns")[: value.ndim]):
            if kept in self.own:
                value = value.take(self.own[kept], axis)
        if value.ndim == 2 and f"{layer}.lora_A" in self.own:
            return value + self[f"{layer}.lora_B"] @ self[f"{layer}.lora_A"]
        return value
