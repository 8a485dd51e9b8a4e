"""The whole essay's best candidates at one degree, as edits to accept or skip."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from PySide6.QtCore import QObject, Signal

from redraft.protocol import Corrected, CorrectRequest, Reply
from redraft.session.requests import PREVIEW, SentenceQueue
from redraft.session.revisions import after_edits
from redraft.text.edits import Edit
from redraft.text.grouped import in_groups, where_any
from redraft.text.options import Degree
from redraft.text.spans import Sentence, Span
from redraft.text.unfixed import unfixed_words
from redraft_gui.learner.essay.essay import Essay
from redraft_gui.learner.essay.sentences import Sentences
from redraft_gui.learner.results.findings import Findings
from redraft_gui.shared.engine_client import EngineClient

Accept = Callable[[Sequence[Edit], int], bool]


class Preview(QObject):
    """Its edits are in the coordinates of `text`, the essay as it was when the preview began.

    Accepting one does not correct its sentence afresh, so the list only ever gets shorter. Any other
    change to the essay starts the preview again. To accept or skip an edit does the same to its group.
    """

    changed = Signal()

    def __init__(
        self, essay: Essay, sentences: Sentences, findings: Findings, engine: EngineClient, accept: Accept
    ) -> None:
        super().__init__()
        self._essay, self._sentences, self._findings = essay, sentences, findings
        self._accept = accept
        self._queue = SentenceQueue(engine, PREVIEW, self._compose, self._receive)
        self._degree: Degree = "auto"
        self._revision = -1
        self._places: dict[Sentence, list[int]] = {}
        self.active = False
        self.text = ""
        self.pending: list[Edit] = []
        self.accepted: list[Edit] = []
        self.unchecked = 0
        self.unfixed: list[Span] = []
        """What may still be wrong with every edit accepted."""
        self.unfixed_words: list[str] = []
        self.skipped = 0
        sentences.found.connect(self._follow)

    @property
    def progress(self) -> tuple[int, int]:
        """Sentences done, and sentences in all."""
        return len(self._places) - len(self._queue), len(self._places)

    def start(self, degree: Degree) -> None:
        self.stop()
        if not self._sentences.complete:
            self._sentences.find()
        self.active, self._degree = True, degree
        self.text, self._revision = self._essay.text, self._essay.revision
        for start, key in zip(self._sentences.starts, self._sentences.keys, strict=True):
            self._places.setdefault(key, []).append(start)
        self._queue.want(self._places)
        self.changed.emit()

    def stop(self) -> None:
        self._queue.want(())
        self.active, self._places, self.pending, self.accepted = False, {}, [], []
        self.unchecked, self.unfixed, self.unfixed_words, self.skipped = 0, [], [], 0

    def accept(self, edits: Sequence[Edit]) -> None:
        chosen = where_any(self.pending, set(edits).__contains__)
        if self._accept([after_edits(edit, self.accepted) for edit in chosen], self._revision):
            self._revision = self._essay.revision
            self.accepted += chosen
            self._drop(edits)

    def skip(self, edits: Sequence[Edit]) -> None:
        self.skipped += len(in_groups(edits))
        self._drop(edits)

    def _drop(self, edits: Sequence[Edit]) -> None:
        done = set(where_any(self.pending, set(edits).__contains__))
        self.pending = [edit for edit in self.pending if edit not in done]
        self.changed.emit()

    def _follow(self) -> None:
        if self.active and self._revision != self._essay.revision:
            self.start(self._degree)

    def _compose(self, key: Sentence, id: int, priority: int) -> CorrectRequest:
        return CorrectRequest(
            id=id,
            revision=self._revision,
            sentence=key,
            priority=priority,
            degree=self._degree,
            spelling=self._findings.spelling,
        )

    def _receive(self, key: Sentence, reply: Reply) -> None:
        if isinstance(reply, Corrected):
            best = self._findings.filter_candidates(key, reply.candidates)[0]
            self.pending += [edit.shifted(start) for start in self._places[key] for edit in best.edits]
            self.pending.sort(key=lambda edit: (edit.start, edit.end))
            self.unfixed += [span.shifted(start) for start in self._places[key] for span in best.unfixed]
            self.unfixed_words += [unfixed_words(key.text, replace(best, unfixed=(s,))) for s in best.unfixed]
        else:
            self.unchecked += len(self._places[key])
        self.changed.emit()
