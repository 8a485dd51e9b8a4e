"""This draft against the first one."""

import re
from itertools import accumulate

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget
from rapidfuzz.distance import Levenshtein

from redraft.text.edits import Edit
from redraft_gui.learner.editor.changes_view import ChangesView
from redraft_gui.learner.session import WritingSession
from redraft_gui.shared.widgets import Button, ask, column, label, strip

_TOKEN = re.compile(r"[\w'’]+|.", re.DOTALL)


def word_edits(old: str, new: str) -> list[Edit]:
    """Edits of whole words that turn `old` into `new`. Those only a space apart are joined."""
    old_words, new_words = _TOKEN.findall(old), _TOKEN.findall(new)
    starts = [0, *accumulate(map(len, old_words))]
    edits: list[Edit] = []
    for step in Levenshtein.opcodes(old_words, new_words, score_hint=64):
        if step.tag == "equal":
            continue
        start, words = starts[step.src_start], "".join(new_words[step.dest_start : step.dest_end])
        if edits and (between := old[edits[-1].end : start]) in ("", " "):
            earlier = edits.pop()
            start, words = earlier.start, earlier.replacement + between + words
        edits.append(Edit(start, starts[step.src_end], words))
    return edits


class ComparisonPage(QWidget):
    finished = Signal()

    def __init__(self, session: WritingSession) -> None:
        super().__init__()
        self._session = session
        self.view = ChangesView(self.tr("This draft against the first one"))
        self._summary = label(role="heading")
        self._restart = Button(self.tr("Make this the first draft"), self._start_again)
        bar = strip(self._summary, self._restart, Button(self.tr("Back to writing"), self.finished.emit))
        column(self, bar, self.view)
        self.setFocusProxy(self.view)

    def refresh(self) -> None:
        text = self._session.essay.text
        first = self._session.progress.first_draft or text
        edits = word_edits(first, text)
        self.view.show_changes(first, edits)
        self._restart.setEnabled(bool(edits))
        self._summary.setText(
            self.tr("Changes since your first draft: {count}").format(count=len(edits))
            if edits
            else self.tr("This is still your first draft.")
        )

    def _start_again(self) -> None:
        question = self.tr("Make this the first draft?")
        if ask(self, question, self.tr("Redraft will forget the earlier one."), [self.tr("Yes")]):
            self._session.progress.mark_first_draft(again=True)
            self._session.keep_progress()
            self.refresh()
