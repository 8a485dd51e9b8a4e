"""The models, ready to run."""

from dataclasses import dataclass

from redraft.models.bert import Bert
from redraft.models.corrector import CorrectorModel
from redraft.models.runtime import Runtime
from redraft.models.store import ready_models
from redraft.progress import Progress
from redraft.text.options import Device


@dataclass(frozen=True, slots=True)
class Models:
    runtime: Runtime
    bert: Bert
    corrector: CorrectorModel


def load_models(
    device: Device = "auto", progress: Progress | None = None, threads: int | None = None
) -> Models:
    """`threads` is for each pass."""
    runtime = Runtime(ready_models(progress), device, threads)
    return Models(runtime, Bert(runtime), CorrectorModel(runtime))
