"""Detection by a probability dictionary (Doi, Sudoh and Nakamura).

A subword is wrong when `log p + log τ < baseline`, where p is its probability when masked and the baseline
is its usual log probability in correct text. So its *margin*, `baseline − log p`, is compared with `log τ`.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from redraft.models.bert import Bert
from redraft.models.embeddings import Floats
from redraft.text.options import Baseline
from redraft.text.reading import Reading
from redraft_assets import ASSETS

DICTIONARY = ASSETS / "models" / "dictionary.npz"


def least_margin(tau: float) -> float:
    """The paper's τ = 0 means no bias, the same as τ = 1."""
    return math.log(tau) if tau else 0.0


@dataclass(frozen=True, slots=True)
class Surprise:
    """A word's least expected subword."""

    subword: str
    log_probability: float
    baseline: float

    @property
    def margin(self) -> float:
        return self.baseline - self.log_probability


class Dictionary:
    def __init__(self, bert: Bert, path: Path = DICTIONARY) -> None:
        self._bert = bert
        with np.load(path) as stored:
            self._tables = dict(stored)
        keys = zip(self._tables["tagged_subword"].tolist(), self._tables["tagged_part"].tolist(), strict=True)
        self._tagged = dict(zip(keys, self._tables["tagged_mean"].tolist(), strict=True))
        self._default = self.baselines()

    def baselines(self, baseline: Baseline = "mean", min_freq: int = 1) -> Floats:
        """Every subword's baseline. One seen fewer than `min_freq` times gets that of all the entries."""
        values, kept = self._tables[baseline], self._tables["count"] >= min_freq
        entries = values[kept] if kept.any() else values[self._tables["count"] > 0]
        baselines: Floats = np.where(
            kept, values, entries.mean() if baseline == "mean" else np.median(entries)
        )
        return baselines

    def surprises(
        self,
        reading: Reading,
        words: Sequence[int],
        baselines: Floats | None = None,
        parts: Sequence[str] | None = None,
    ) -> list[Surprise]:
        """Mask each subword of these words. With their `parts` of speech, use the baselines for those."""
        usual = self._default if baselines is None else baselines
        subwords = self._bert.vocabulary.encode(reading.text)
        positions = subwords.of_words([reading.words[word] for word in words])
        masked = sorted({position for word in positions for position in word})
        scores = dict(zip(masked, self._bert.masked_scores(subwords.ids, masked), strict=True))

        def surprise(position: int, part: str) -> Surprise:
            subword = subwords.ids[position]
            baseline = self._tagged.get((subword, part), float(usual[subword]))
            return Surprise(self._bert.vocabulary.subword(subword), scores[position], baseline)

        return [
            max(
                (surprise(place, part) for place in word),
                key=lambda one: one.margin,
                default=Surprise("", 0, 0),
            )
            for word, part in zip(positions, parts or [""] * len(words), strict=True)
        ]
