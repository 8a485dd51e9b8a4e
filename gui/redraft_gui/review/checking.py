"""Feeds the folder's sentences to the engine, a few at a time, so that a big class costs no more memory."""

from collections import deque
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from redraft.classroom.review import to_check_again, with_answers
from redraft.protocol import Checked, Reply, Skipped
from redraft.text.options import Detection
from redraft.text.spans import Sentence
from redraft_gui.engine_client import EngineClient
from redraft_gui.review.marking import Marking

AT_ONCE = 4
PRIORITY = 1_000_000
"""After anything that a person is waiting for, in this window or the editor's."""
SAVE_EVERY = 100
"""Sentences, so that a thesis is not checked twice after a kill."""
WIDEST = Detection(sensitivity="more")
"""The settings narrow these findings, so changing the sensitivity needs no second check."""


class Checking(QObject):
    progressed = Signal()

    def __init__(self, engine: EngineClient, marking: Marking) -> None:
        super().__init__(marking)
        self._engine, self._marking = engine, marking
        self._waiting: dict[Path, deque[Sentence]] = {}
        self._asked: dict[int, Path] = {}
        self.first: Path | None = None
        """The essay on the desk, which goes before the others."""
        self.paused = False
        marking.opened.connect(self._add)

    @property
    def remaining(self) -> set[Path]:
        return (self._waiting.keys() | self._asked.values()) & self._marking.essays.keys()

    def pause(self, paused: bool) -> None:
        self.paused = paused
        if paused:
            for path in set(self._asked.values()):
                self._add(path)
        self._feed()

    def again(self, path: Path) -> None:
        self._marking.update(path, to_check_again)
        self._add(path)

    def _add(self, path: Path) -> None:
        # Cancelling is what keeps an answer about an old draft from reaching the new one.
        stale = [request for request, essay in self._asked.items() if essay == path]
        self._engine.cancel(stale)
        for request in stale:
            del self._asked[request]
        self._waiting.pop(path, None)
        if (essay := self._marking.essays.get(path)) and (sentences := essay.review.to_check):
            self._waiting[path] = deque(sentences)
        self._feed()

    def _feed(self) -> None:
        while self._waiting and len(self._asked) < AT_ONCE and not self.paused:
            path = self.first if self.first and self.first in self._waiting else next(iter(self._waiting))
            if essay := self._marking.essays.get(path):
                sentence = self._waiting[path].popleft()
                request = self._engine.check(
                    sentence,
                    WIDEST,
                    revision=essay.review.draft,
                    priority=PRIORITY,
                    on_reply=partial(self._answered, sentence),
                )
                self._asked[request] = path
            if not essay or not self._waiting[path]:
                del self._waiting[path]
        self.progressed.emit()

    def _answered(self, sentence: Sentence, reply: Reply) -> None:
        path = self._asked.pop(reply.id)
        if path in self._marking.essays:
            findings = reply.findings if isinstance(reply, Checked) else ()
            answers = {sentence.start: reply.reason if isinstance(reply, Skipped) else None}
            left = len(self._waiting.get(path, ())) + list(self._asked.values()).count(path)
            self._marking.update(
                path, lambda review: with_answers(review, findings, answers), save=left % SAVE_EVERY == 0
            )
        self._feed()
