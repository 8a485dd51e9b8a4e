"""Runs a search over one sentence, and turns what it finds into edits."""

import math
from collections.abc import Iterable

from redraft.errors import NotChecked
from redraft.models.corrector import CorrectorModel
from redraft.pipeline.respelling import respelt
from redraft.pipeline.search import Beam, greedy_search
from redraft.pipeline.tree import Node, Tree
from redraft.pipeline.values import Proposal
from redraft.text.alignment import align
from redraft.text.reading import Reading


class Decoding:
    """The corrector at work on one sentence, at one degree."""

    def __init__(self, model: CorrectorModel, reading: Reading, degree: int) -> None:
        self._model, self.reading, self._degree = model, reading, degree
        self._source = model.vocabulary.encode(reading.text)
        self.tree = Tree(self._source.ids, model.start(self._source.ids, degree))
        end = len(self._source.ids)
        self.positions = [*self._source.of_words(reading.words), range(end, end + 1)]
        """The subwords of each word, and last of the gap at the end."""

    def by_subword(self, values: Iterable[float]) -> dict[int, float]:
        """Each word's value, at the places of its subwords in the source."""
        return {place: value for word, value in zip(self.positions, values, strict=False) for place in word}

    def best(self, costs: Iterable[float] = ()) -> Beam:
        """`costs` holds what it costs to copy each word."""
        beam = greedy_search(self.tree, costs=self.by_subword(costs))
        if beam is None:
            raise NotChecked("Redraft could not make sense of this sentence.")
        return beam

    def doubts(self) -> list[float]:
        """For each word, the probability that the model would not copy it after the writer's own words."""
        copies = [node.choices.watched for node in self.tree.path(self._source.ids)]
        return [-math.expm1(sum(copies[place] for place in places)) for places in self.positions]

    def instead_of(self, word: int) -> Proposal | None:
        """The best output among those that copy the source up to this word, and then do not."""
        path = self.tree.path(self._source.ids)
        place = min(self.positions[word], key=lambda place: path[place].choices.watched, default=None)
        if place is None:
            return None
        choices = zip(path[place].choices.subwords, path[place].choices.scores, strict=True)
        subword, score = next(choice for choice in choices if choice[0] != self.tree.source[place])
        beam = greedy_search(self.tree, Beam(path[place]).then(self.tree, subword, score, score))
        return self.proposal(beam) if beam else None

    def proposal(self, beam: Beam) -> Proposal:
        subwords = beam.node.output
        if subwords == self._source.ids:
            return Proposal((), self._degree, beam.score)
        aligned = align(self.reading, self._model.vocabulary.decode(subwords))
        edits = tuple(respelt(self.reading, edit) for edit in aligned)
        path = self.tree.path(subwords)
        steps = [
            (self._offset(node), node.choices.scores[node.choices.subwords.index(subword)])
            for node, subword in zip(path, (*subwords, self.tree.source[-1]), strict=True)
            if subword in node.choices.subwords
        ]
        # A step belongs to an edit if it was taken with the source used up to the edit, or just past it.
        scores = (
            min(
                (score for offset, score in steps if edit.start - 1 <= offset <= edit.end), default=beam.score
            )
            for edit in edits
        )
        return Proposal(edits, self._degree, beam.score, tuple(map(math.exp, scores)))

    def _offset(self, node: Node) -> int:
        used = self._source.offsets[: node.cursor]
        return used[-1][1] if used else 0
