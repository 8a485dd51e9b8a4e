"""The corrector's best output at one degree. The underlines and the first candidate both come from it."""

from dataclasses import dataclass

from redraft.correct.clues import Clues
from redraft.correct.corrector import Correcting, Interrupt
from redraft.correct.guards import harmless
from redraft.memory import Memory
from redraft.models.corrector import CorrectorModel
from redraft.text.edits import Edit
from redraft.text.spans import Sentence

PUSH = {4: 1.0}
"""By degree: what it costs in log probability to copy a word that the context detector is sure is wrong."""
REMEMBERED, SPARE = 1000, 6


@dataclass(frozen=True, slots=True)
class Proposal:
    score: float
    edits: dict[Edit, float]
    """The harmless ones, in order, each with the corrector's confidence."""
    doubts: tuple[float, ...]
    """For each word, the probability that the corrector would not copy it after the writer's own words."""


class Proposer:
    def __init__(self, model: CorrectorModel) -> None:
        self._model = model
        self._proposals = Memory[tuple[Sentence, int], Proposal](REMEMBERED)
        self._spare = Memory[tuple[Sentence, int], Correcting](SPARE)

    def propose(self, clues: Clues, degree: int, interrupt: Interrupt) -> Proposal:
        def search() -> Proposal:
            correcting, proposal = self._search(clues, degree, interrupt)
            self._spare.put(key, correcting)
            return proposal

        key = clues.reading.sentence, degree
        return self._proposals.once(key, search)

    def resume(self, clues: Clues, degree: int, interrupt: Interrupt) -> Correcting:
        """The search as it stood when it had found the proposal.

        Rounding depends on which nodes share a pass. So a search is given out once, and then made anew.
        """
        spare = self._spare.take((clues.reading.sentence, degree))
        correcting = spare or self._search(clues, degree, interrupt)[0]
        correcting.interrupt = interrupt
        return correcting

    def forget(self) -> None:
        self._proposals.clear()
        self._spare.clear()

    def _search(self, clues: Clues, degree: int, interrupt: Interrupt) -> tuple[Correcting, Proposal]:
        correcting = Correcting(self._model, clues.reading, degree, interrupt)
        doubts = correcting.doubts()  # Its one pass over the whole source is also the first draft.
        best = correcting.best(PUSH.get(degree, 0) * clues.suspicion)
        confidences = dict(zip(best.edits, best.confidences, strict=True))
        edits = {edit: confidences[edit] for edit in harmless(clues.reading, best.edits)}
        return correcting, Proposal(best.score, edits, tuple(doubts))
