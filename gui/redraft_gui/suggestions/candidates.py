"""The candidates for the caret's sentence."""

from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QObject, Signal

from redraft.protocol import Corrected, Reply, Skipped
from redraft.text.options import Degree
from redraft.text.results import Candidate
from redraft.text.spans import Sentence
from redraft_gui.engine_client import EngineClient
from redraft_gui.essay.essay import Essay
from redraft_gui.essay.sentences import Sentences
from redraft_gui.suggestions.backlog import CARET_CANDIDATES, IDLE
from redraft_gui.suggestions.findings import Findings
from redraft_gui.suggestions.sieve import Sieve

HOW_MANY = 5
REMEMBERED = 400
ALL_DEGREES: tuple[Degree, ...] = ("auto", 1, 2, 3, 4)

Question = tuple[Sentence, Degree]


@dataclass(frozen=True)
class Offer:
    """Candidates for one sentence of one revision, in the essay's coordinates."""

    sentence: Sentence
    revision: int
    degree: Degree
    candidates: tuple[Candidate, ...] = ()
    final: bool = False
    skipped: str = ""
    """Why the sentence could not be corrected."""
    underlined: bool | None = None
    """None until the sentence has been checked."""


class Candidates(QObject):
    changed = Signal()

    def __init__(
        self,
        essay: Essay,
        sentences: Sentences,
        findings: Findings,
        engine: EngineClient,
        sieve: Sieve,
        degree: Degree,
    ) -> None:
        super().__init__()
        self._essay, self._sentences, self._findings = essay, sentences, findings
        self._engine, self._sieve, self._degree = engine, sieve, degree
        self._caret = 0
        self._answers: dict[Question, Corrected | Skipped] = {}
        self._asked: dict[Question, tuple[int, int]] = {}
        """Each open request's id and priority."""
        self.offer: Offer | None = None
        """While the learner types, this is the last one made, and its revision is out of date."""
        sentences.found.connect(self._refresh)
        sentences.disturbed.connect(self._interrupt)
        findings.changed.connect(self._refresh)
        essay.loaded.connect(self._forget)

    def move_caret(self, caret: int) -> None:
        self._caret = caret
        self._refresh()

    def set_degree(self, degree: Degree) -> None:
        self._degree = degree
        self._refresh()

    def close(self) -> None:
        self._ask({})

    def _interrupt(self) -> None:
        self._ask({})
        self.changed.emit()

    def _forget(self) -> None:
        self._ask({})
        self._publish(None)

    def _refresh(self) -> None:
        if not self._sentences.complete:
            return
        sentence = self._sentences.at(self._caret)
        if sentence is None:
            self._forget()
            return
        key = sentence.at(0)
        if not self._is_answered((key, self._degree)):
            self._ask({(key, self._degree): CARET_CANDIDATES})
        else:
            # The other degrees are prepared meanwhile, so that the slider answers at once.
            self._ask({(key, each): IDLE for each in ALL_DEGREES if not self._is_answered((key, each))})
        self._publish(self._offer_for(sentence))

    def _is_answered(self, question: Question) -> bool:
        answer = self._answers.get(question)
        return isinstance(answer, Skipped) or (answer is not None and answer.final)

    def _offer_for(self, sentence: Sentence) -> Offer:
        key = sentence.at(0)
        offer = partial(Offer, sentence, self._essay.revision, self._degree)
        match self._answers.get((key, self._degree)):
            case Skipped(reason=reason):
                return offer(final=True, skipped=reason)
            case Corrected(candidates=candidates, final=final):
                findings = self._findings.unsifted(key)
                sifted = self._sieve.candidates(key.text, candidates, findings)
                placed = tuple(candidate.shifted(sentence.start) for candidate in sifted)
                underlined = bool(self._sieve.findings(key.text, findings))
                return offer(placed, final, underlined=underlined if self._findings.is_checked(key) else None)
        return offer()

    def _publish(self, offer: Offer | None) -> None:
        if offer != self.offer:
            self.offer = offer
            self.changed.emit()

    def _ask(self, wanted: dict[Question, int]) -> None:
        """Have exactly these questions open, at these priorities."""
        stale = [
            question for question, (_, urgency) in self._asked.items() if wanted.get(question) != urgency
        ]
        if stale:
            self._engine.cancel([self._asked.pop(question)[0] for question in stale])
        for question, priority in wanted.items():
            if question not in self._asked:
                on_reply = partial(self._receive, question)
                request = self._engine.correct(
                    *question, HOW_MANY, revision=self._essay.revision, priority=priority, on_reply=on_reply
                )
                self._asked[question] = request, priority

    def _receive(self, question: Question, reply: Reply) -> None:
        assert isinstance(reply, Corrected | Skipped)
        self._answers[question] = reply
        if self._is_answered(question):
            self._asked.pop(question, None)
        if len(self._answers) > REMEMBERED:
            del self._answers[next(iter(self._answers))]
        self._refresh()
