"""The torch models that are trained: a frozen base, a LoRA adapter on every linear layer, and our heads."""

from pathlib import Path

import torch
from peft import LoraConfig, inject_adapter_in_model
from peft.tuners.lora import LoraLayer
from safetensors.torch import load_file, save_file
from torch import Tensor, nn
from torch.nn import functional
from transformers import BartModel, BertModel, PreTrainedModel

from redraft.lab.training.batches import PADDING
from redraft.lab.training.frozen import Int8Adapted, Int8Linear
from redraft.models import subwords as sw
from redraft.models.labels import Label
from redraft.text.options import DEGREES

RANK = 32
SCALE = 2
"""LoRA's α ÷ r. An adapter's file holds B already multiplied by it."""
DEGREE_WEIGHT = 0.05
"""Of the tagger's loss on the degree, beside that on the words."""


class Network(nn.Module):
    """`forward` gives the loss of a batch."""

    base: PreTrainedModel

    def adapt(self, base: nn.Module, frozen: tuple[str, ...] = ()) -> None:
        linear = [
            name
            for name, module in base.named_modules()
            if isinstance(module, nn.Linear) and not name.startswith(frozen)
        ]
        inject_adapter_in_model(LoraConfig(r=RANK, lora_alpha=RANK * SCALE, target_modules=linear), base)

    def round_base(self) -> None:
        """From now on the frozen layers run in int8, on the CPU."""
        self.base.set_attn_implementation("eager")  # The fused kernel's backward pass is slow in bf16.
        for name, module in list(self.named_modules()):
            if isinstance(module, LoraLayer):
                self.set_submodule(name, Int8Adapted(module))

    def trained(self) -> dict[str, Tensor]:
        """The trained parameters, by their names in an adapter's file."""
        return {
            name.removeprefix("base.").removesuffix(".default.weight"): parameter
            for name, parameter in self.named_parameters()
            if parameter.requires_grad
        }

    def fixed(self) -> dict[str, Tensor]:
        """What else an adapter's file holds."""
        return dict(self.named_buffers(recurse=False))

    def save_adapter(self, path: Path) -> None:
        tensors = {
            name: (value.detach() * _scale(name)).half().cpu() for name, value in self.trained().items()
        }
        save_file(tensors | {name: value.cpu() for name, value in self.fixed().items()}, path)

    def load_adapter(self, path: Path) -> None:
        tensors = load_file(path)
        for name, parameter in self.trained().items():
            parameter.data.copy_(tensors[name].float() / _scale(name))


def _scale(name: str) -> int:
    return SCALE if name.endswith("lora_B") else 1


class CorrectorNetwork(Network):
    base: BartModel
    shortlist: Tensor

    def __init__(self, base: Path, shortlist: Tensor, dropout: float = 0.0) -> None:
        """The softmax covers `shortlist`, the subwords of the training targets, in ascending order."""
        super().__init__()
        self.base = BartModel.from_pretrained(
            base, dropout=dropout, attention_dropout=0.0, activation_dropout=0.0
        )
        self.adapt(self.base)
        self.degrees = nn.Parameter(torch.randn(len(DEGREES), self.base.shared.embedding_dim) * 0.05)
        self.register_buffer("shortlist", shortlist)
        self.output: nn.Module = nn.Linear(self.base.shared.embedding_dim, len(shortlist), bias=False)
        self.output.weight = nn.Parameter(self.base.shared.weight[shortlist], requires_grad=False)

    def round_base(self) -> None:
        super().round_base()
        self.output = Int8Linear(self.base.shared.weight[self.shortlist])

    def states(self, ids: Tensor, prefix: Tensor) -> Tensor:
        words = self.base.shared(ids.clamp(0, sw.BART_VOCABULARY - 1))
        degrees = functional.embedding((ids - sw.BART_VOCABULARY).clamp(min=0), self.degrees)
        states: Tensor = self.base(
            inputs_embeds=torch.where((ids >= sw.BART_VOCABULARY)[..., None], degrees, words),
            attention_mask=ids != PADDING,
            decoder_input_ids=prefix.clamp(min=0),
            use_cache=False,
        ).last_hidden_state
        return states

    def forward(self, ids: Tensor, prefix: Tensor, labels: Tensor) -> Tensor:
        logits = self.output(self.states(ids, prefix))
        places = torch.where(labels == PADDING, PADDING, torch.searchsorted(self.shortlist, labels))
        return functional.cross_entropy(logits.flatten(0, 1), places.flatten())


class TaggerNetwork(Network):
    """Labels each word, and classes the sentence from [CLS]: by its degree, or 0 for nothing to change."""

    def __init__(self, base: Path, dropout: float = 0.0) -> None:
        super().__init__()
        self.base = BertModel.from_pretrained(
            base, add_pooling_layer=False, hidden_dropout_prob=dropout, attention_probs_dropout_prob=0.0
        )
        self.adapt(self.base)
        self.word_head = nn.Linear(self.base.config.hidden_size, len(Label))
        self.sentence_head = nn.Linear(self.base.config.hidden_size, len(DEGREES) + 1)

    def logits(self, ids: Tensor) -> tuple[Tensor, Tensor]:
        states = self.base(ids.clamp(min=0), attention_mask=ids != PADDING)[0]
        return self.word_head(states), self.sentence_head(states[:, 0])

    def forward(self, ids: Tensor, labels: Tensor, sentence: Tensor) -> Tensor:
        words, whole = self.logits(ids)
        of_words = labels_loss(words.flatten(0, 1), labels.flatten())
        return of_words + DEGREE_WEIGHT * labels_loss(whole, sentence[:, 0])


def labels_loss(logits: Tensor, labels: Tensor) -> Tensor:
    """Cross entropy, or zero for a batch with no label."""
    return functional.cross_entropy(logits, labels, reduction="sum") / (labels != PADDING).sum().clamp(min=1)
