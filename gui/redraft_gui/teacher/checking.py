"""Feeds the folder's sentences to the engine, a few at a time, so that a big class costs no more memory."""

from collections import deque
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from redraft.classroom.review import in_spelling, to_check_again, with_answers
from redraft.protocol import Checked, CheckRequest, Reply, Skipped
from redraft.session.requests import Requests
from redraft.text.options import Detection
from redraft.text.results import Finding
from redraft.text.spans import Sentence
from redraft_gui.shared.engine_client import EngineClient
from redraft_gui.teacher.marking import Marking

AT_ONCE = 4
PRIORITY = 1_000_000
"""After anything that a person is waiting for, in this window or the editor's."""
SAVE_EVERY = 100
"""Sentences, so that a thesis is not checked twice after a kill."""
MOST_SAVES = 10
"""While one essay is checked, since each save writes all of it."""
MARKS_PER_ANSWER = 100
"""Recording takes time for each mark and sentence, so one more answer is gathered for each so many."""
WIDEST = Detection(sensitivity="more")
"""The settings narrow these findings, so changing the sensitivity needs no second check."""


@dataclass
class _Gathered:
    """The engine's answers about one essay that are not yet in its review."""

    findings: list[Finding] = field(default_factory=list)
    answers: dict[int, str | None] = field(default_factory=dict)
    save: bool = False


class Checking(QObject):
    progressed = Signal()

    def __init__(self, engine: EngineClient, marking: Marking) -> None:
        super().__init__(marking)
        self._marking = marking
        self._waiting: dict[Path, deque[Sentence]] = {}
        self._gathered: dict[Path, _Gathered] = {}
        self._requests = Requests(engine, self._compose, self._receive)
        self.first: Path | None = None
        """The essay in view, which goes before the others."""
        self.paused = False
        marking.opened.connect(self._add)
        marking.settings_changed.connect(self._follow_spelling)

    @property
    def remaining(self) -> set[Path]:
        return {*self._waiting, *self._asked} & self._marking.essays.keys()

    @property
    def _asked(self) -> list[Path]:
        return [path for path, _ in self._requests.open]

    def pause(self, paused: bool) -> None:
        self.paused = paused
        if paused:
            for path in set(self._asked):
                self._add(path)
        self._feed()

    def again(self, path: Path) -> None:
        self._marking.update(path, to_check_again)
        self._add(path)

    def _follow_spelling(self) -> None:
        for essay in self._marking.in_order():
            if essay.review.spelling != self._marking.settings.spelling:
                self._add(essay.path)

    def _add(self, path: Path) -> None:
        # Withdrawing is what keeps an answer about an old draft from reaching the new one.
        self._requests.withdraw(key for key in self._requests.open if key[0] == path)
        self._waiting.pop(path, None)
        self._gathered.pop(path, None)
        spelling = self._marking.settings.spelling
        if (essay := self._marking.essays.get(path)) and essay.review.spelling != spelling:
            self._marking.update(path, lambda review: in_spelling(review, spelling), save=False)
        if (essay := self._marking.essays.get(path)) and (sentences := essay.review.to_check):
            self._waiting[path] = deque(sentences)
        self._feed()

    def _feed(self) -> None:
        while self._waiting and len(self._asked) < AT_ONCE and not self.paused:
            path = self.first if self.first and self.first in self._waiting else next(iter(self._waiting))
            if essay := self._marking.essays.get(path):
                self._requests.ask((path, self._waiting[path].popleft()), PRIORITY)
            if not essay or not self._waiting[path]:
                del self._waiting[path]
        self.progressed.emit()

    def _compose(self, key: tuple[Path, Sentence], id: int, priority: int) -> CheckRequest:
        path, sentence = key
        draft = self._marking.essays[path].review.draft
        return CheckRequest(
            id=id,
            revision=draft,
            sentence=sentence,
            priority=priority,
            detection=WIDEST,
            spelling=self._marking.settings.spelling,
        )

    def _receive(self, key: tuple[Path, Sentence], reply: Reply) -> None:
        path, sentence = key
        if essay := self._marking.essays.get(path):
            review = essay.review
            left = len(self._waiting.get(path, ())) + self._asked.count(path)
            gathered = self._gathered.setdefault(path, _Gathered())
            gathered.findings += reply.findings if isinstance(reply, Checked) else ()
            gathered.answers[sentence.start] = reply.reason if isinstance(reply, Skipped) else None
            gathered.save |= left % max(SAVE_EVERY, len(review.sentences) // MOST_SAVES) == 0
            size = len(review.marks) + len(review.sentences)
            if not left or len(gathered.answers) * MARKS_PER_ANSWER > size:
                del self._gathered[path]
                record = partial(with_answers, findings=gathered.findings, answers=gathered.answers)
                self._marking.update(path, record, gathered.save)
        self._feed()
