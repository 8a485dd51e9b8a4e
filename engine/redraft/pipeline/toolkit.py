"""All that the stages use besides their inputs."""

from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import TYPE_CHECKING

import msgspec

from redraft.lexicon.near_words import near_words
from redraft.models.loaded import Models
from redraft.models.parser import load_spacy
from redraft.models.spec import MODELS
from redraft.pipeline.calibration import CALIBRATION, Calibration
from redraft.pipeline.dictionary import Dictionary
from redraft.pipeline.fusion import Fusion

if TYPE_CHECKING:
    from redraft.pipeline.error_types import EditTyper


@dataclass(frozen=True, slots=True)
class Toolkit:
    models: Models
    dictionary: Dictionary
    typer: "EditTyper"
    fusion: Fusion
    trust: Mapping[str, float]
    merit: Mapping[str, float]
    calibration: Calibration = CALIBRATION


def load_toolkit(models: Models) -> Toolkit:
    """Loads now what would otherwise be loaded on first use, so that no sentence waits for it."""
    with ThreadPoolExecutor(1) as pool:
        # Loading a graph lets Python go on, and spaCy takes a second to import.
        graphs = pool.submit(models.runtime.load)
        from redraft.pipeline.error_types import EditTyper

        typer = EditTyper(load_spacy(models.runtime.folder))
        near_words("wrod")
        graphs.result()
    fusion = msgspec.json.decode((MODELS / "fusion.json").read_bytes(), type=Fusion)
    trust, merit = (
        msgspec.json.decode((MODELS / f"{name}.json").read_bytes(), type=dict[str, float])
        for name in ("trust", "merit")
    )
    return Toolkit(models, Dictionary(models.bert), typer, fusion, trust, merit)
