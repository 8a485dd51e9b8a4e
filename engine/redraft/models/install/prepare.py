"""Makes the models that Redraft runs from the downloaded bases and the shipped adapters, without torch."""

import shutil
from collections.abc import Mapping
from pathlib import Path

import numpy as np
from safetensors.numpy import save_file

from redraft.models.embeddings import Floats
from redraft.models.install.filling import fill, quantised
from redraft.models.install.weights import Weights
from redraft.models.spec import BASES, GRAPHS, MODELS, NETWORKS, Base
from redraft.progress import Progress

STEP = "Preparing the models"


def prepare(downloads: Mapping[str, Path], folder: Path, progress: Progress, quantise: bool = True) -> None:
    """`downloads` has the folder of each base."""

    def weights_of(base: str, adapter: str | None) -> Weights:
        return Weights(downloads[base], MODELS / adapter if adapter else None)

    done, total = 0, len(GRAPHS) + 1
    progress(STEP, done, total)
    outputs = {}
    for name, base in BASES.items():
        shutil.copyfile(downloads[name] / "tokenizer.json", folder / f"{name}.json")
        weights = weights_of(name, base.vocabulary_adapter)
        outputs[name] = _write_embeddings(base, weights, folder / f"{name}.safetensors", quantise)
    for network in NETWORKS:
        weights = weights_of(network.base, network.adapter)
        weights.own["output"] = outputs[network.base]
        for graph in network.graphs:
            done += 1
            progress(STEP, done, total)
            fill(MODELS / f"{graph}.onnx", weights, folder / f"{graph}.onnx", quantise)
    progress(STEP, total, total)


def _write_embeddings(base: Base, weights: Weights, target: Path, quantise: bool) -> Floats:
    """Returns the output layer, which is tied to them."""
    tables = {table.name: weights[table.parameter][table.first_row :] for table in base.tables}
    subwords = output = weights[base.subwords]
    if base.vocabulary_adapter:
        tables["shortlist"] = weights.own["shortlist"]
        output = subwords[weights.own["shortlist"]]
        subwords = np.concatenate([subwords, weights["degrees"]])
    # A softmax ignores what all its rows share, and without that part they lose less in rounding.
    centre: Floats = output.mean(0)
    centred = subwords - centre
    rows, scales = quantised(centred, 127, axis=1) if quantise else (centred, np.ones_like(centred[:, :1]))
    save_file({**tables, "rows": rows, "scales": scales, "centre": centre}, target)
    return output - centre
