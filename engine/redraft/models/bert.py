"""BERT's two jobs: labelling words with our adapter, and scoring masked subwords without it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from redraft.models import subwords as sw
from redraft.models.embeddings import Embeddings, Floats
from redraft.models.labels import Label
from redraft.models.runtime import Runtime
from redraft.text.spans import Span

SUBWORDS_IN_BATCH = 400
Place = tuple[tuple[int, ...], int]
"""A text's subwords, and the position of one."""


@dataclass(frozen=True, slots=True)
class Tags:
    words: Floats
    """Each `Label`'s probability for each word, and last for the gap at the end."""
    degrees: Floats
    """The probability that there is nothing to change, and then of each degree."""

    @property
    def errors(self) -> Floats:
        return 1 - self.words[:, Label.CORRECT]


class Bert:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._embeddings = Embeddings(runtime.folder / "bert.safetensors")
        self.vocabulary = sw.Vocabulary(runtime.folder / "bert.json")

    def tag(self, text: str, words: Sequence[Span]) -> Tags:
        ids, places = sw.tagger_input(self.vocabulary.encode(text), words)
        labels, degrees = self._runtime.run("tagger", {"embedded": self.embed(ids)})
        return Tags(labels[0, places], degrees[0])

    def masked_scores(self, subwords: Sequence[int], positions: Sequence[int]) -> list[float]:
        """The log probability of the subword at each position, with that one masked."""
        return self.scores([(tuple(subwords), position) for position in positions])

    def scores(self, places: Sequence[Place]) -> list[float]:
        """The same in several texts. Those that differ only under the mask share one row of a pass."""
        rows = [(sw.BERT_CLS, *ids[:at], sw.BERT_MASK, *ids[at + 1 :], sw.BERT_SEP) for ids, at in places]
        wanted: dict[Place, list[int]] = {}
        for row, (ids, at) in zip(rows, places, strict=True):
            wanted.setdefault((row, at + 1), []).append(ids[at])
        found: dict[Place, Iterator[float]] = {}
        for length in {len(row) for row in rows}:
            alike, size = (
                [one for one in wanted if len(one[0]) == length],
                max(1, SUBWORDS_IN_BATCH // length),
            )
            for batch in (alike[first : first + size] for first in range(0, len(alike), size)):
                most = max(len(wanted[one]) for one in batch)
                inputs = {
                    "embedded": np.concatenate([self.embed(row) for row, _ in batch]),
                    "places": np.array([(number, at) for number, (_, at) in enumerate(batch)], np.int64),
                    "originals": np.array([np.resize(wanted[one], most) for one in batch], np.int64),
                }
                found |= zip(batch, map(iter, self._runtime.run("masked", inputs)[0].tolist()), strict=True)
        return [next(found[row, at + 1]) for row, (_, at) in zip(rows, places, strict=True)]

    def embed(self, ids: Sequence[int]) -> Floats:
        embedded: Floats = self._embeddings.embed(ids, "positions") + self._embeddings.tables["segments"][0]
        return embedded
