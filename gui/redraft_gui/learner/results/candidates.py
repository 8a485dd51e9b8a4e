"""The candidates for the caret's sentence."""

from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QObject, Signal

from redraft.protocol import Corrected, CorrectRequest, Reply, Skipped
from redraft.session.requests import CARET_CANDIDATES, IDLE, Requests, is_final
from redraft.text.options import Degree
from redraft.text.results import Candidate
from redraft.text.spans import Sentence
from redraft_gui.learner.essay.essay import Essay
from redraft_gui.learner.essay.sentences import Sentences
from redraft_gui.learner.results.findings import Findings
from redraft_gui.shared.engine_client import EngineClient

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
        self, essay: Essay, sentences: Sentences, findings: Findings, engine: EngineClient, degree: Degree
    ) -> None:
        super().__init__()
        self._essay, self._sentences, self._findings = essay, sentences, findings
        self._degree, self._caret = degree, 0
        self._answers: dict[Question, Corrected | Skipped] = {}
        self._requests = Requests(engine, self._compose, self._receive)
        self.offer: Offer | None = None
        """While the learner types, this is the last one made, and its revision is out of date."""
        sentences.found.connect(self._refresh)
        sentences.disturbed.connect(self._interrupt)
        findings.changed.connect(self._refresh)
        essay.loaded.connect(self._forget)

    @property
    def is_prepared(self) -> bool:
        """Whether nothing is left to ask about the caret's sentence, at any degree."""
        return not self._requests.open

    def move_caret(self, caret: int) -> None:
        self._caret = caret
        self._refresh()

    def set_degree(self, degree: Degree) -> None:
        self._degree = degree
        self._refresh()

    def ask_afresh(self) -> None:
        self._answers.clear()
        self._forget()
        self._refresh()

    def close(self) -> None:
        self._requests.want({})

    def _interrupt(self) -> None:
        self._requests.want({})
        self.changed.emit()

    def _forget(self) -> None:
        self._requests.want({})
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
            self._requests.want({(key, self._degree): CARET_CANDIDATES})
        else:
            # The other degrees are prepared meanwhile, so that the slider answers at once.
            others = ((key, degree) for degree in ALL_DEGREES)
            self._requests.want({other: IDLE for other in others if not self._is_answered(other)})
        self._publish(self._offer_for(sentence))

    def _is_answered(self, question: Question) -> bool:
        return question in self._answers and is_final(self._answers[question])

    def _offer_for(self, sentence: Sentence) -> Offer:
        key = sentence.at(0)
        offer = partial(Offer, sentence, self._essay.revision, self._degree)
        match self._answers.get((key, self._degree)):
            case Skipped(reason=reason):
                return offer(final=True, skipped=reason)
            case Corrected(candidates=candidates, final=final):
                filtered = self._findings.filter_candidates(key, candidates)
                placed = tuple(candidate.shifted(sentence.start) for candidate in filtered)
                return offer(placed, final, underlined=self._findings.is_underlined(key))
        return offer()

    def _publish(self, offer: Offer | None) -> None:
        if offer != self.offer:
            self.offer = offer
            self.changed.emit()

    def _compose(self, question: Question, id: int, priority: int) -> CorrectRequest:
        key, degree = question
        return CorrectRequest(
            id=id,
            revision=self._essay.revision,
            sentence=key,
            priority=priority,
            degree=degree,
            n=HOW_MANY,
            spelling=self._findings.spelling,
        )

    def _receive(self, question: Question, reply: Reply) -> None:
        assert isinstance(reply, Corrected | Skipped)
        self._answers[question] = reply
        if len(self._answers) > REMEMBERED:
            del self._answers[next(iter(self._answers))]
        self._refresh()
