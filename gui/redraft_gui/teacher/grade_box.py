"""The essay's grade, beside its closing remark, and the way to its rubric."""

from dataclasses import replace

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from redraft.classroom.decisions import Change
from redraft_gui.shared.widgets import Button, column, named
from redraft_gui.teacher.cursor import MarkCursor
from redraft_gui.teacher.dialogs.rubric import RubricDialog
from redraft_gui.teacher.dialogs.scores import LONGEST_GRADE, ScoresDialog
from redraft_gui.teacher.marking import Marking


class GradeBox(QWidget):
    finished = Signal()

    def __init__(self, marking: Marking, cursor: MarkCursor) -> None:
        super().__init__()
        self._marking, self._cursor = marking, cursor
        self.grade = named(QLineEdit(maxLength=LONGEST_GRADE), self.tr("Grade"))
        self.rubric = Button("", self.open_rubric, "quiet")
        self.rubric.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        column(self, self.grade, self.rubric, margin=2)
        self.setFixedWidth(self.fontMetrics().horizontalAdvance("x" * 19))
        self.grade.editingFinished.connect(self._keep)
        self.grade.returnPressed.connect(self.finished)
        cursor.leaving.connect(self._keep)
        cursor.changed.connect(self._show)
        marking.settings_changed.connect(self._show)
        marking.names.changed.connect(self._show)
        self._show()

    def edit_grade(self) -> None:
        self.grade.setFocus()
        self.grade.selectAll()

    def open_rubric(self) -> None:
        """The scores, or first the choice of a rubric if the class has none."""
        self._cursor.leaving.emit()
        if self._marking.settings.rubric:
            self._open_scores()
        else:
            dialog = RubricDialog(self, self._marking)
            dialog.accepted.connect(self._open_scores)
            dialog.open()

    def _open_scores(self) -> None:
        if self._marking.settings.rubric and self._cursor.path and self._cursor.review:
            dialog = ScoresDialog(self, self._marking, self._marking.essays[self._cursor.path])
            dialog.finished.connect(self.finished)
            dialog.open()

    def _keep(self) -> None:
        path, review, typed = self._cursor.path, self._cursor.review, self.grade.isModified()
        self.grade.setModified(False)
        if typed and path and review:
            grading = replace(review.grading, grade=self.grade.text().strip())
            self._marking.decide({path: Change(grading=(review.grading, grading))})

    def _show(self) -> None:
        review = self._cursor.review
        self.setEnabled(review is not None)
        if not self.grade.isModified() and self.grade.text() != (grade := review.grade if review else ""):
            self.grade.setText(grade)
        # A class that knows its own essays on the projector must not see their grades.
        hidden = self._marking.names.hidden
        self.grade.setEchoMode(QLineEdit.EchoMode.Password if hidden else QLineEdit.EchoMode.Normal)
        earlier = review.earlier_grading.grade if review and not hidden else ""
        self.grade.setPlaceholderText(
            self.tr("Last draft: {0}").format(earlier) if earlier else self.tr("Grade (G)")
        )
        total = review.grading.total(self._marking.settings.rubric) if review and not hidden else ""
        self.rubric.setText(self.tr("Rubric: {0}").format(total) if total else self.tr("Rubric…"))
