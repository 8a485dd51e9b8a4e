"""Candidates and evidence for the mark in view. They are asked for only once the teacher pauses on it."""

from PySide6.QtCore import QObject, QTimer, Signal

from redraft.protocol import Corrected, Explained, Reply, Skipped
from redraft.text.results import Candidate, Evidence
from redraft.text.spans import Sentence, Span
from redraft_gui.engine_client import EngineClient

CANDIDATES = 3
PAUSE_MS = 300


class Advice(QObject):
    arrived = Signal()

    def __init__(self, parent: QObject, engine: EngineClient) -> None:
        super().__init__(parent)
        self._engine = engine
        self._requests: list[int] = []
        self._span: Span | None = None
        self._complete = False
        self.sentence: Sentence | None = None
        self.candidates: tuple[Candidate, ...] | None = None
        self.evidence: Evidence | None = None
        self.refusal = ""
        self._pause = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self._pause.timeout.connect(self._ask)

    def look_at(self, sentence: Sentence | None, span: Span | None) -> None:
        """With no span there is no finding to explain, and only candidates are asked for."""
        if (sentence, span) == (self.sentence, self._span):
            return
        self._engine.cancel(self._requests)
        if sentence != self.sentence:
            self.candidates, self._complete = None, False
        self.sentence, self._span, self.evidence, self.refusal = sentence, span, None, ""
        self._pause.start()

    def _ask(self) -> None:
        self._requests = []
        if sentence := self.sentence:
            if self._span:
                self._requests.append(
                    self._engine.evidence(sentence, self._span, revision=0, priority=0, on_reply=self._take)
                )
            if not self._complete:
                self._requests.append(
                    self._engine.correct(
                        sentence, "auto", CANDIDATES, revision=0, priority=1, on_reply=self._take
                    )
                )

    def _take(self, reply: Reply) -> None:
        match reply:
            case Explained():
                self.evidence = reply.evidence
            case Corrected():
                self.candidates = tuple(candidate for candidate in reply.candidates if candidate.edits)
                self._complete = reply.final
            case Skipped():
                self.refusal = reply.reason
        self.arrived.emit()
