"""BERT's two jobs: labelling words with our adapter, and scoring masked subwords without it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from redraft.models import subwords as sw
from redraft.models.embeddings import Embeddings, Floats
from redraft.models.labels import Label
from redraft.models.runtime import Runtime
from redraft.text.spans import Span

SUBWORDS_IN_BATCH = 400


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
        ids = [sw.BERT_CLS, *subwords, sw.BERT_SEP]
        whole, masks = self.embed(ids), self.embed([sw.BERT_MASK] * len(ids))
        scores: list[float] = []
        size = max(1, SUBWORDS_IN_BATCH // len(ids))
        for first in range(0, len(positions), size):
            places = np.array(positions[first : first + size], dtype=np.int64) + 1
            rows, embedded = np.arange(len(places)), whole.repeat(len(places), axis=0)
            embedded[rows, places] = masks[0, places]
            originals = np.array(ids, dtype=np.int64)[places, None]
            inputs = {"embedded": embedded, "places": np.stack([rows, places], 1), "originals": originals}
            scores += self._runtime.run("masked", inputs)[0][:, 0].tolist()
        return scores

    def embed(self, ids: Sequence[int]) -> Floats:
        embedded: Floats = self._embeddings.embed(ids, "positions") + self._embeddings.tables["segments"][0]
        return embedded
