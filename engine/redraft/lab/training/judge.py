"""The judge as a torch model: whole or pruned, and alone or with a teacher."""

from pathlib import Path

import torch
from peft.tuners.lora import LoraLayer
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional
from transformers import RobertaModel

from redraft.errors import RedraftError
from redraft.lab.training.batches import PADDING
from redraft.lab.training.frozen import Int8Adapted, Int8Linear
from redraft.lab.training.networks import SCALE, Network, labels_loss
from redraft.models import subwords as sw
from redraft.models.labels import Label
from redraft.models.spec import JUDGE_LAYERS

FROZEN_LAYERS = 5
"""Until they are pruned, the first layers have no adapter, and so cost no backward pass."""
LOUD = [631, 673]
"""Two of RoBERTa's 1,024 features are about 80 times as large as the rest."""
TEACHER_SHARE = 0.6
"""Of a word's target. The rest is its label."""
HINTS = (5, 9, 12, 15)
HINT_WEIGHT = 1.0
"""Of the distance from the teacher's states after those layers, which says far more than four labels do."""


class JudgeNetwork(Network):
    """Labels each word of each sentence in a row, and at its first subword the whole sentence."""

    base: RobertaModel
    loudness: Tensor

    def __init__(self, base: Path, dropout: float = 0.0, start: Path | None = None) -> None:
        """It has the shape and the weights of the adapter `start`."""
        super().__init__()
        self.base = RobertaModel.from_pretrained(
            base,
            add_pooling_layer=False,
            num_hidden_layers=JUDGE_LAYERS,
            hidden_dropout_prob=dropout,
            attention_probs_dropout_prob=0.0,
        )
        tensors = load_file(start) if start else {}
        if start and "loudness" not in tensors:
            raise RedraftError(f"{start} is not an adapter of the judge.")
        self._pruning = {
            name: value
            for name, value in tensors.items()
            if name.startswith("encoder.") and name.endswith((".rows", ".columns", ".bias"))
        }
        for name, linear in self.base.named_modules():
            if (rows := self._pruning.get(f"{name}.rows")) is not None:
                _replace(linear, linear.weight[rows.long()], linear.bias[rows.long()])
            elif (columns := self._pruning.get(f"{name}.columns")) is not None:
                _replace(linear, linear.weight[:, columns.long()], self._pruning[f"{name}.bias"])
        frozen = range(0 if self._pruning else FROZEN_LAYERS)
        self.adapt(self.base, tuple(f"encoder.layer.{number}." for number in frozen))
        self.register_buffer(
            "loudness", torch.ones(self.base.config.hidden_size).index_fill(0, torch.tensor(LOUD), 8)
        )
        self.word_head = nn.Linear(self.base.config.hidden_size, len(Label))
        self.word_head.weight.data.zero_()
        for name, parameter in self.trained().items():
            if name in tensors:
                parameter.data.copy_(tensors[name].float() / (SCALE if name.endswith("lora_B") else 1))

    def fixed(self) -> dict[str, Tensor]:
        return super().fixed() | self._pruning

    def merge(self) -> None:
        """Folds the adapter into the base. It then runs faster, and learns nothing."""
        for name, module in list(self.base.named_modules()):
            if isinstance(module, LoraLayer):
                module.merge()
                self.base.set_submodule(name, module.base_layer)
        self.requires_grad_(False)

    def round_base(self) -> None:
        self.base.set_attn_implementation("eager")
        for name, module in list(self.base.named_modules()):
            loudness = None if ".output." in name else self.loudness
            if isinstance(module, LoraLayer):
                self.base.set_submodule(name, Int8Adapted(module, loudness))
            elif isinstance(module, nn.Linear) and name.endswith(("query", "key", "value", "dense")):
                self.base.set_submodule(name, Int8Linear(module.weight, module.bias, loudness))

    def read(self, ids: Tensor) -> tuple[Tensor, Tensor]:
        """The labels' logits, and the states after the layers of `HINTS`."""
        sentences = (ids == sw.BART_BEGIN).cumsum(1).masked_fill(ids == PADDING, ids.shape[1])
        mask = (sentences[:, None, None, :] > sentences[:, None, :, None]) * -1e4
        states = [self.base.embeddings(ids.masked_fill(ids == PADDING, sw.BART_PAD))]
        for layer in self.base.encoder.layer:
            states.append(layer(states[-1], mask))
        hints = torch.stack([states[number] for number in HINTS], 2)
        return self.word_head(states[-1] / self.loudness), hints / self.loudness

    def forward(self, ids: Tensor, labels: Tensor) -> Tensor:
        return labels_loss(self.read(ids)[0].flatten(0, 1), labels.flatten())


class TaughtJudge(JudgeNetwork):
    """Also learns to read as another judge does. On held-out text its loss is still that on the labels."""

    def __init__(self, base: Path, dropout: float, start: Path | None, teacher: Path) -> None:
        super().__init__(base, dropout, start)
        self.teacher = JudgeNetwork(base, start=teacher)
        self.teacher.merge()

    def round_base(self) -> None:
        super().round_base()
        self.teacher.round_base()

    def forward(self, ids: Tensor, labels: Tensor) -> Tensor:
        if not self.training:
            return super().forward(ids, labels)
        return taught_loss(ids, labels, *self.read(ids), *self.teacher.read(ids))


def taught_loss(
    ids: Tensor, labels: Tensor, logits: Tensor, hints: Tensor, taught: Tensor, taught_hints: Tensor
) -> Tensor:
    labelled, real = labels != PADDING, ids != PADDING
    targets = torch.lerp(
        functional.one_hot(labels[labelled], len(Label)).float(),
        taught[labelled].float().softmax(-1),
        TEACHER_SHARE,
    )
    distance = functional.mse_loss(hints[real], taught_hints[real])
    return functional.cross_entropy(logits[labelled], targets) + HINT_WEIGHT * distance


def _replace(linear: nn.Linear, weight: Tensor, bias: Tensor) -> None:
    linear.weight, linear.bias = nn.Parameter(weight.detach()), nn.Parameter(bias.detach().float())
    linear.out_features, linear.in_features = weight.shape
