"""Runs a search over one sentence, and turns what it finds into edits."""

import math
from collections.abc import Iterable, Sequence

from redraft.errors import NotChecked
from redraft.models.corrector import CorrectorModel
from redraft.models.subwords import BART_END
from redraft.pipeline.places import words_after, words_of
from redraft.pipeline.rejoining import SLIGHT, Rejoining
from redraft.pipeline.search import Beam, greedy_search
from redraft.pipeline.tree import Tree
from redraft.text.alignment import align
from redraft.text.edits import Edit, apply_edits
from redraft.text.reading import Reading


class Decoding:
    """The corrector at work on one sentence, at one degree or at none."""

    def __init__(
        self,
        model: CorrectorModel,
        reading: Reading,
        degree: int | None,
        context: Sequence[str] = (),
        made: Sequence[Edit] = (),
    ) -> None:
        """It reads the sentence with the edits that are already `made`."""
        self._model, self._reading = model, reading
        source = model.vocabulary.encode(apply_edits(reading.text, made))
        before = model.vocabulary.encode(" ".join(context)).ids if context else ()
        self.tree = Tree(source.ids, model.start(source.ids, degree, before))
        *words, last = source.of_words(words_after(reading, made))
        self.positions = [*words, range(last.start, len(source.ids) + 1)]
        """The subwords that stand for each word, and last for the gap at the end."""

    def by_subword(self, values: Iterable[float]) -> dict[int, float]:
        """Each word's value, at the places of its subwords in the source."""
        return {place: value for word, value in zip(self.positions, values, strict=False) for place in word}

    def best(self, costs: Iterable[float] = ()) -> Beam:
        """`costs` holds what it costs to copy each word."""
        beam = greedy_search(self.tree, costs=self.by_subword(costs))
        if beam is None:
            raise NotChecked("Redraft could not make sense of this sentence.")
        return beam

    def let_rejoin(self, subwords: int, best: Beam, reach: float) -> None:
        slight = self._model.vocabulary.encode(SLIGHT).ids
        self.tree.let_rejoin(Rejoining(subwords, frozenset(slight)), best.node.output, reach)

    def doubts(self) -> tuple[float, ...]:
        """For each word, the probability that the model would not copy it after the writer's own words."""
        copies = [node.choices.watched for node in self.tree.path(self.tree.source[:-1])]
        return tuple(-math.expm1(sum(copies[place] for place in places)) for places in self.positions)

    def edits(self, beam: Beam) -> dict[Edit, float]:
        """To the writer's own sentence, each with the probability of its least likely subword."""
        reading, subwords = self._reading, beam.node.output
        steps = [
            (node.cursor, node.choices.scores[node.choices.subwords.index(subword)])
            for node, subword in zip(self.tree.path(subwords), (*subwords, BART_END), strict=True)
            if subword in node.choices.subwords
        ]
        confidences = {}
        for edit in align(reading, self._model.vocabulary.decode(subwords)):
            # A step belongs to an edit if it was taken with the source used up to the edit, or just past it.
            words = words_of(reading, edit)
            first, last = self.positions[words[0]].start, self.positions[words[-1]].stop
            last -= edit.start == edit.end
            score = min((score for cursor, score in steps if first <= cursor <= last), default=beam.score)
            confidences[edit] = math.exp(score)
        return confidences
