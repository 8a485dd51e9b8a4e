"""Asking which earlier essay a file is a new draft of. Nothing is chosen until the teacher chooses."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QListWidget, QPlainTextEdit, QWidget

from redraft.classroom.folder import Essay
from redraft.classroom.review import Review
from redraft_gui.shared.dialog import Dialog
from redraft_gui.shared.widgets import Button, label, named
from redraft_gui.teacher.marking import Marking

SHOWN = 5000
"""Characters of each essay, which are enough to know it by."""
OPENING = 70


class FollowsDialog(Dialog):
    """Shows both texts, since a file's name does not say whose it is. In `doubt`, "none" is an answer too."""

    def __init__(
        self, parent: QWidget, marking: Marking, essay: Essay, reviews: Sequence[Review], doubt: bool = False
    ) -> None:
        super().__init__(parent)
        self._marking, self._essay, self._reviews = marking, essay, reviews
        self.essays = named(QListWidget(), self.tr("Earlier essays"))
        self.essays.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.essays.addItems([self._line(review) for review in reviews])
        self.essays.setFixedHeight(min(6, len(reviews) + 1) * (self.fontMetrics().lineSpacing() + 10))
        self.now, self.before = _page(self.tr("This essay")), _page(self.tr("The earlier essay"))
        self.now.setPlainText(marking.names.in_essay(essay.review.text[:SHOWN]))
        self.before.setPlaceholderText(self.tr("Choose an essay above to see it here."))
        grid = QGridLayout()
        grid.addWidget(label(self.tr("This essay"), "heading"), 0, 0)
        grid.addWidget(label(self.tr("The earlier essay, with your remarks"), "heading"), 0, 1)
        grid.addWidget(self.now, 1, 0)
        grid.addWidget(self.before, 1, 1)
        question = self.tr(
            "Is {0} a new draft of one of these, by the same student? "
            "If so, your marks and remarks are copied to it. This cannot be undone."
        )
        self.neither = Button(self.tr("No, it is a different essay"), self._keep_apart) if doubt else None
        items = label(question.format(marking.names.of(essay.path))), self.essays, grid
        self.lay_out(self.tr("New draft"), *items, action=self.tr("Copy the marking"), aside=self.neither)
        if doubt:
            self.cancel.setText(self.tr("Decide later"))
        self.essays.itemSelectionChanged.connect(self._show_chosen)
        self._show_chosen()
        self.resize(760, 480)

    def _line(self, review: Review) -> str:
        name, opening = review.submission.file, " ".join(review.text[: 4 * OPENING].split())[:OPENING]
        if not any(_is_present(review, essay) for essay in self._marking.essays.values()):
            name = self.tr("{0}, as it was").format(name)
        return f"{self._marking.names.in_message(name)}:  {self._marking.names.in_essay(opening)}…"

    @property
    def _chosen(self) -> Review | None:
        """Qt makes the first row current when the list gets the focus, so only a selection counts."""
        rows = self.essays.selectedIndexes()
        return self._reviews[rows[0].row()] if rows else None

    def _show_chosen(self) -> None:
        review = self._chosen
        self.ok.setEnabled(review is not None)
        self.before.clear()
        if review:
            remarks = dict.fromkeys(filter(None, [review.closing, *(mark.comment for mark in review.marks)]))
            said = "\n".join(self.tr("You wrote: {0}").format(remark) for remark in remarks)
            text = f"{said}\n\n{review.text[:SHOWN]}".strip()
            self.before.setPlainText(self._marking.names.in_essay(text))

    def accept(self) -> None:
        if review := self._chosen:
            self._marking.follow_on(self._essay, review)
            super().accept()

    def _keep_apart(self) -> None:
        self._marking.keep_apart(self._essay, self._reviews)
        super().accept()


def _is_present(review: Review, essay: Essay) -> bool:
    return (review.submission.id, review.text) == (essay.id, essay.review.text)


def _page(name: str) -> QPlainTextEdit:
    return named(QPlainTextEdit(readOnly=True, tabChangesFocus=True), name)
