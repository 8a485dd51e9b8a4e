"""Scoring one essay on the class's rubric."""

from dataclasses import replace
from itertools import pairwise

import regex
from PySide6.QtWidgets import QGridLayout, QLineEdit, QWidget

from redraft.classroom.decisions import Change
from redraft.classroom.folder import Essay
from redraft.classroom.grades import Criterion, Grading
from redraft_gui.shared.dialog import Dialog
from redraft_gui.shared.widgets import Button, empty, label, named
from redraft_gui.teacher.dialogs.rubric import RubricDialog
from redraft_gui.teacher.marking import Marking

LONGEST_GRADE = 40
_NUMBER = regex.compile(r"\d{1,4}(?:[.,]\d{0,2})?|[.,]\d{1,2}")


class ScoresDialog(Dialog):
    def __init__(self, parent: QWidget, marking: Marking, essay: Essay) -> None:
        super().__init__(parent)
        self._marking, self._essay, self._grading = marking, essay, essay.review.grading
        self.fields: dict[Criterion, QLineEdit] = {}
        self.grade = named(QLineEdit(essay.review.grade, maxLength=LONGEST_GRADE), self.tr("Grade"))
        self.total, self.problem = label(role="heading"), label(role="warning")
        self._grid, ending = QGridLayout(), QGridLayout()
        self._grid.setColumnStretch(3, 1)
        for number, widget in enumerate((label(self.tr("Your grade")), self.grade, self.total)):
            ending.addWidget(widget, 0, number)
        ending.setColumnStretch(2, 1)
        change = Button(self.tr("Change the rubric…"), self.change_rubric)
        items = label(marking.names.of(essay.path), "heading"), self._grid, ending, self.problem
        self.lay_out(self.tr("Rubric"), *items, action=self.tr("Save"), aside=change)
        self.setMinimumWidth(520)
        self._fill()

    def change_rubric(self) -> None:
        self._grading = self._typed()[0]
        dialog = RubricDialog(self, self._marking)
        dialog.accepted.connect(self._fill)
        dialog.open()

    def _fill(self) -> None:
        rubric, earlier = self._marking.settings.rubric, self._essay.review.earlier_grading
        empty(self._grid)
        self.fields = {}
        for number, criterion in enumerate(rubric.criteria if rubric else ()):
            value, before = self._grading.value_of(criterion), earlier.value_of(criterion)
            field = self.fields[criterion] = named(
                QLineEdit("" if value is None else f"{value:g}"), criterion.name
            )
            field.setPlaceholderText("" if before is None else self.tr("was {0}").format(f"{before:g}"))
            field.setFixedWidth(self.fontMetrics().horizontalAdvance("x" * 10))
            field.textChanged.connect(self._show_total)
            out_of = label(f"/ {criterion.out_of}", "muted", wrap=False)
            cells = label(criterion.name), field, out_of, label(criterion.description, "muted")
            for place, widget in enumerate(cells):
                self._grid.addWidget(widget, number, place)
        order = [*self.fields.values(), self.grade]
        for one, following in pairwise(order):
            self.setTabOrder(one, following)
        order[0].setFocus()
        order[0].selectAll()
        self._show_total()

    def _typed(self) -> tuple[Grading, Criterion | None]:
        """What can be read, and the first criterion whose score cannot."""
        grading, wrong = replace(self._grading, grade=self.grade.text().strip()), None
        for criterion, field in self.fields.items():
            text = field.text().strip()
            value = float(text.replace(",", ".")) if _NUMBER.fullmatch(text) else None
            if text and (value is None or value > criterion.out_of):
                wrong = wrong or criterion
            elif value != grading.value_of(criterion):
                grading = grading.with_value(criterion, value)
        return grading, wrong

    def _show_total(self) -> None:
        grading, wrong = self._typed()
        total = "" if wrong else grading.total(self._marking.settings.rubric)
        self.total.setText(total and self.tr("Total: {0}").format(total))
        problem = self.tr("{0} needs a number from 0 to {1}, or nothing.")
        self.problem.setText(problem.format(wrong.name, wrong.out_of) if wrong else "")

    def accept(self) -> None:
        grading, wrong = self._typed()
        now = self._marking.essays.get(self._essay.path)
        if wrong:
            self.fields[wrong].setFocus()
        elif not now or (now.id, now.review.draft) != (self._essay.id, self._essay.review.draft):
            self.problem.setText(self.tr("This essay's file has changed. Cancel, and look at it again."))
        else:
            self._marking.decide({now.path: Change(grading=(now.review.grading, grading))})
            super().accept()
