"""Trains one adapter, from the corpora to its file."""

from functools import partial
from pathlib import Path
from random import Random
from typing import Literal

import numpy as np
import torch
from safetensors.numpy import load_file

from redraft.lab.training import batches as encoders
from redraft.lab.training.judge import JudgeNetwork, TaughtJudge
from redraft.lab.training.loop import Recipe, Report, fit
from redraft.lab.training.networks import CorrectorNetwork, Network, TaggerNetwork
from redraft.lab.training.passes import Material, draw_passes

Adapter = Literal["corrector", "tagger", "judge"]

RECIPES: dict[Adapter, Recipe] = {
    "corrector": Recipe("synthetic:3,mixed:5,wi:2", learning_rate=8e-4, batch=8000),
    "tagger": Recipe("synthetic:3,mixed:3,real:2", learning_rate=5e-4, batch=6000),
    "judge": Recipe("essays,judged", learning_rate=4e-4, batch=900, dropout=0),
}
ENCODERS = {
    "corrector": encoders.corrector_batches,
    "tagger": encoders.tagger_batches,
    "judge": encoders.judge_batches,
}


def train_adapter(
    adapter: Adapter,
    base: Path,
    material: Material,
    recipe: Recipe,
    start: Path | None,
    path: Path,
    report: Report,
) -> None:
    """`start` is an adapter to go on from."""
    encode = partial(ENCODERS[adapter], base, material.bounds, recipe.batch)
    batches = draw_passes(material, recipe.passes, recipe.share, recipe.seed, encode)
    held_out = material.corpora.held_out[::3]
    checks = encode(held_out[: max(8, round(len(held_out) * recipe.share))], Random(0))
    torch.manual_seed(recipe.seed)
    network: Network
    if adapter == "corrector":
        seen = np.unique(np.concatenate([np.unique(batch["labels"]) for batch in batches + checks]))
        if start:
            seen = np.union1d(seen, load_file(start)["shortlist"])
        network = CorrectorNetwork(base, torch.from_numpy(seen[seen >= 0]).long(), recipe.dropout)
    elif adapter == "judge":
        network = (
            TaughtJudge(base, recipe.dropout, start, Path(recipe.teacher))
            if recipe.teacher
            else JudgeNetwork(base, recipe.dropout, start)
        )
    else:
        network = TaggerNetwork(base, recipe.dropout)
    if start and adapter != "judge":
        network.load_adapter(start)
    fit(network, batches, checks, recipe, path, report)
