"""The models, ready to run."""

from dataclasses import dataclass

from redraft.models.bert import Bert
from redraft.models.corrector import CorrectorModel
from redraft.models.install.store import ready_models
from redraft.models.judge import Judge
from redraft.models.runtime import Runtime
from redraft.models.trial import choose_device
from redraft.progress import Progress
from redraft.text.options import Device


@dataclass(frozen=True, slots=True)
class Models:
    runtime: Runtime
    bert: Bert
    corrector: CorrectorModel
    judge: Judge


def load_models(
    device: Device = "auto", progress: Progress | None = None, threads: int | None = None
) -> Models:
    """`threads` is for each pass."""
    folder = ready_models(progress)
    runtime = Runtime(folder, choose_device(device, folder), threads)
    return Models(runtime, Bert(runtime), CorrectorModel(runtime), Judge(runtime))
