"""The training loop: seeded, resumable, and the same on a CPU or on several GPUs."""

import io
import time
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import torch
from accelerate import Accelerator  # type: ignore[import-untyped]
from torch import Tensor

from redraft.errors import RedraftError
from redraft.lab.training.batches import Batch
from redraft.lab.training.networks import Network
from redraft.storage import write_atomically

WARM_UP = 0.04
DEGREE_PACE = 20
"""The degree tokens start from nothing, and learn too slowly at the adapter's rate."""
CHECKPOINT_SECONDS = 120
REPORTS = 5

Report = Callable[[int, int, str], None]
"""Told the step, the number of steps, and a line for the log ("" for most steps)."""


@dataclass(frozen=True, slots=True)
class Recipe:
    passes: str
    learning_rate: float
    batch: int
    """Subwords in a batch."""
    dropout: float = 0.1
    share: float = 1.0
    """The part of each pass that is used."""
    seed: int = 1
    teacher: str | None = None
    """The path of a judge's adapter, for the judge to learn from."""


def fit(
    network: Network,
    batches: Sequence[Batch],
    held_out: Sequence[Batch],
    recipe: Recipe,
    path: Path,
    report: Report,
) -> None:
    """Train, and write the adapter to `path`. A run that was stopped goes on from its last checkpoint.

    The adapter is a running average of the weights over about the last tenth of the steps.
    """
    accelerator = Accelerator(mixed_precision="bf16" if _fast_bf16() else "no")
    torch.backends.cuda.enable_cudnn_sdp(False)  # It plans afresh for every new shape of batch.
    network.to(accelerator.device)
    if accelerator.device.type == "cpu" and torch.cpu._is_vnni_supported():
        network.round_base()
    trained = network.trained()
    weights = list(trained.values())
    average = [weight.detach().clone() for weight in weights]
    groups = [
        {"params": [weight for name, weight in trained.items() if name != "degrees"], "pace": 1},
        {"params": [weight for name, weight in trained.items() if name == "degrees"], "pace": DEGREE_PACE},
    ]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.05, fused=True)
    model = accelerator.prepare(network)
    steps = len(batches) // accelerator.num_processes
    checkpoint, first = path.with_suffix(".checkpoint"), 0
    if checkpoint.exists():
        state = torch.load(checkpoint, map_location=accelerator.device)
        if state["recipe"] != asdict(recipe):
            raise RedraftError(f"{checkpoint} belongs to another recipe: remove it, or choose another folder")
        _copy(weights + average, state["weights"])
        optimiser.load_state_dict(state["optimiser"])
        first = state["step"]

    def loss_of(batch: Batch) -> Tensor:
        loss: Tensor = model(
            **{name: torch.from_numpy(a).to(accelerator.device).long() for name, a in batch.items()}
        )
        return loss

    def held_out_loss() -> float:
        model.eval()
        with torch.no_grad():
            return float(torch.stack([loss_of(batch) for batch in held_out]).mean())

    saved, losses = time.monotonic(), []
    for step in range(first, steps):
        if not model.training or step == first:
            model.train()
        index = step * accelerator.num_processes + accelerator.process_index
        torch.manual_seed(recipe.seed * 1_000_003 + index)
        rate = min((step + 1) / (WARM_UP * steps + 1), (steps - step) / ((1 - WARM_UP) * steps))
        for group in optimiser.param_groups:
            group["lr"] = recipe.learning_rate * rate * group["pace"]
        loss = loss_of(batches[index])
        accelerator.backward(loss)
        torch.nn.utils.clip_grad_norm_(weights, 1.0)
        optimiser.step()
        optimiser.zero_grad()
        with torch.no_grad():
            torch._foreach_lerp_(average, weights, min(1.0, 10 / (step + 1)))
        losses.append(loss.detach())
        line = ""
        if (step + 1) % max(25, steps // REPORTS) == 0:
            line, losses = f"loss {torch.stack(losses).mean():.4f}, held out {held_out_loss():.4f}", []
        report(step + 1, steps, line)
        if accelerator.is_main_process and time.monotonic() - saved > CHECKPOINT_SECONDS:
            state = {"recipe": asdict(recipe), "step": step + 1, "weights": weights + average}
            torch.save(state | {"optimiser": optimiser.state_dict()}, buffer := io.BytesIO())
            write_atomically(checkpoint, buffer.getvalue())
            saved = time.monotonic()
    _copy(weights, average)
    report(steps, steps, f"averaged weights: held out {held_out_loss():.4f}")
    if accelerator.is_main_process:
        network.save_adapter(path)
        checkpoint.unlink(missing_ok=True)


def _copy(targets: Sequence[Tensor], sources: Sequence[Tensor]) -> None:
    for target, source in zip(targets, sources, strict=True):
        target.data.copy_(source)


def _fast_bf16() -> bool:
    """Without hardware for it, bf16 is many times slower than fp32."""
    return (
        torch.cuda.is_bf16_supported() if torch.cuda.is_available() else torch.cpu._is_avx512_bf16_supported()
    )
