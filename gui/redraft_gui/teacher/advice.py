"""Candidates and evidence for the mark in view. They are asked for only once the teacher pauses on it."""

from PySide6.QtCore import QObject, Signal

from redraft.protocol import Corrected, CorrectRequest, EvidenceRequest, Explained, Reply, Request, Skipped
from redraft.session.requests import Requests
from redraft.text.options import Spelling
from redraft.text.results import Candidate, Evidence
from redraft.text.spans import Sentence, Span
from redraft_gui.shared.engine_client import EngineClient
from redraft_gui.shared.timer import Timer

CANDIDATES = 3
PAUSE_MS = 300

Question = tuple[Sentence, Span | None]


class Advice(QObject):
    arrived = Signal()

    def __init__(self, parent: QObject, engine: EngineClient) -> None:
        super().__init__(parent)
        self._requests = Requests(engine, self._compose, self._receive)
        self._span: Span | None = None
        self._spelling: Spelling = "either"
        self._complete = False
        self.sentence: Sentence | None = None
        self.candidates: tuple[Candidate, ...] | None = None
        self.evidence: Evidence | None = None
        self.refusal = ""
        self._pause = Timer(self, self._ask, PAUSE_MS)

    def look_at(self, sentence: Sentence | None, span: Span | None, spelling: Spelling = "either") -> None:
        """With no span there is no finding to explain, and only candidates are asked for."""
        if (sentence, span, spelling) == (self.sentence, self._span, self._spelling):
            return
        self._requests.want({})
        if (sentence, spelling) != (self.sentence, self._spelling):
            self.candidates, self._complete = None, False
        self.sentence, self._span, self.evidence, self.refusal = sentence, span, None, ""
        self._spelling = spelling
        self._pause.start()

    def _ask(self) -> None:
        if self.sentence and self._span:
            self._requests.ask((self.sentence, self._span), priority=0)
        if self.sentence and not self._complete:
            self._requests.ask((self.sentence, None), priority=1)

    def _compose(self, question: Question, id: int, priority: int) -> Request:
        sentence, span = question
        if span:
            return EvidenceRequest(
                id=id, revision=0, sentence=sentence, priority=priority, span=span, spelling=self._spelling
            )
        return CorrectRequest(
            id=id, revision=0, sentence=sentence, priority=priority, n=CANDIDATES, spelling=self._spelling
        )

    def _receive(self, _: Question, reply: Reply) -> None:
        match reply:
            case Explained():
                self.evidence = reply.evidence
            case Corrected():
                self.candidates = tuple(candidate for candidate in reply.candidates if candidate.edits)
                self._complete = reply.final
            case Skipped():
                self.refusal = reply.reason
        self.arrived.emit()
