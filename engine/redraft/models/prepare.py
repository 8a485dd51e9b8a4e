"""Makes the models that Redraft runs from the downloaded bases and the shipped adapters, without torch."""

import hashlib
import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import save_file

from redraft.models.weights import Floats, Weights
from redraft.progress import Progress
from redraft_assets import ASSETS

FORMAT = 1
"""Raise it whenever the same inputs would give other prepared files."""
MODELS = ASSETS / "models"
INPUTS = (
    "corrector.safetensors",
    "tagger.safetensors",
    "encoder.onnx",
    "decoder.onnx",
    "tagger.onnx",
    "masked.onnx",
)
STEP = "Preparing the models"


def fingerprint() -> str:
    digest = hashlib.sha256(str(FORMAT).encode())
    for name in INPUTS:
        digest.update((MODELS / name).read_bytes())
    return digest.hexdigest()


def prepare(
    bases: Mapping[str, Path],
    folder: Path,
    progress: Progress,
    adapters: Path = MODELS,
    quantise: bool = True,
) -> None:
    from redraft.models.filling import fill

    progress(STEP, 0, 5)
    corrector = Weights(bases["bart"], adapters / "corrector.safetensors")
    shortlist, words = corrector.own["shortlist"], corrector["shared.weight"]
    # A softmax ignores what all its rows share, and without that part they lose less in rounding.
    centre = words[shortlist].mean(0)
    corrector.own["output"] = words[shortlist] - centre
    tables = {
        **_table(np.concatenate([words, corrector["degrees"]]), centre, quantise),
        "shortlist": shortlist,
        # BART's positions start at its table's third row.
        "encoder_positions": corrector["encoder.embed_positions.weight"][2:],
        "decoder_positions": corrector["decoder.embed_positions.weight"][2:],
    }
    save_file(tables, folder / "bart.safetensors")

    masked = Weights(bases["bert"])
    words = masked["embeddings.word_embeddings.weight"]
    masked.own["output"] = words - words.mean(0)
    tables = {
        **_table(words, words.mean(0), quantise),
        "positions": masked["embeddings.position_embeddings.weight"],
        "segments": masked["embeddings.token_type_embeddings.weight"],
    }
    save_file(tables, folder / "bert.safetensors")
    for name, base in bases.items():
        shutil.copyfile(base / "tokenizer.json", folder / f"{name}.json")

    tagger = Weights(bases["bert"], adapters / "tagger.safetensors")
    graphs = {"encoder": corrector, "decoder": corrector, "tagger": tagger, "masked": masked}
    for done, (name, weights) in enumerate(graphs.items(), 1):
        progress(STEP, done, 5)
        fill(MODELS / f"{name}.onnx", weights, folder / f"{name}.onnx", quantise)
    progress(STEP, 5, 5)


def _table(words: Floats, centre: Floats, quantise: bool) -> dict[str, NDArray[Any]]:
    from redraft.models.filling import quantised

    centred = words - centre
    rows, scales = quantised(centred, 127, axis=1) if quantise else (centred, np.ones_like(centred[:, :1]))
    return {"rows": rows, "scales": scales, "centre": centre}
