"""The side panel: this sentence, every finding, and the teacher's comments if the file has any."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QTabWidget, QWidget

from redraft.text.spans import Span
from redraft_gui.learner.session import WritingSession
from redraft_gui.learner.suggestions.findings_tab import FindingsTab
from redraft_gui.learner.suggestions.sentence_tab import SentenceTab
from redraft_gui.shared.widgets import Button, column, empty, fill, frame, label, named, row, scrolling

LONGEST_QUOTE = 90


class Panel(QFrame):
    comment_picked = Signal(Span)

    def __init__(self, session: WritingSession) -> None:
        super().__init__()
        self._session = session
        self.setProperty("role", "panel")
        self.setMinimumWidth(self.fontMetrics().horizontalAdvance("x") * 44)
        self.sentence, self.findings = SentenceTab(session), FindingsTab(session)
        content = QWidget()
        self._comment_list = column(content, margin=14, spacing=8)
        self.comments = scrolling(content, self.tr("Comments"))
        self.tabs = named(QTabWidget(), self.tr("Help with your essay"))
        self.tabs.addTab(self.sentence, self.tr("This sentence"))
        self.tabs.addTab(self.findings, self.tr("Findings"))
        self.tabs.addTab(self.comments, self.tr("Comments"))
        caveat = label(self.tr("Redraft can be wrong, and it misses some mistakes."), "muted")
        caveat.setContentsMargins(14, 6, 14, 8)
        column(self, self.tabs, caveat).setContentsMargins(1, 0, 0, 0)
        session.comments.loaded.connect(self._list_comments)
        session.file.opened.connect(self._show_comments_first)
        self._list_comments()

    def _show_comments_first(self) -> None:
        if self._session.comments.all:
            self.tabs.setCurrentWidget(self.comments)

    def _list_comments(self) -> None:
        comments = self._session.comments.all
        if not comments and self.tabs.currentWidget() is self.comments:
            self.tabs.setCurrentWidget(self.sentence)
        self.tabs.setTabVisible(self.tabs.indexOf(self.comments), bool(comments))
        empty(self._comment_list)
        for number, comment in enumerate(comments):
            card = frame("card")
            show = Button(self.tr("Show where"), partial(self._pick, number), "quiet")
            show.setAccessibleDescription(comment.text)
            heading = row(label(comment.author or self.tr("Comment"), "heading"), show)
            heading.setStretch(0, 1)
            layout = column(card, heading, margin=10, spacing=4)
            if words := " ".join(comment.span.of(self._session.essay.text).split()):
                quote = words if len(words) <= LONGEST_QUOTE else words[:LONGEST_QUOTE] + "…"
                fill(layout, label(f"“{quote}”", "muted"))
            fill(layout, label(comment.text))
            self._comment_list.addWidget(card)
        self._comment_list.addStretch()

    def _pick(self, number: int) -> None:
        self.comment_picked.emit(self._session.comments.all[number].span)
