"""Choosing and editing the class's rubric. One that is saved is offered in the teacher's other classes."""

import uuid

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QComboBox,
    QFormLayout,
    QHeaderView,
    QLineEdit,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from redraft.classroom.grades import Criterion, Rubric
from redraft_gui.shared.dialog import Dialog
from redraft_gui.shared.widgets import Button, label, named, row
from redraft_gui.teacher.marking import Marking

ID = Qt.ItemDataRole.UserRole
MOST_CRITERIA, HIGHEST_SCALE, LONGEST_NAME, LONGEST_DESCRIPTION = 10, 1000, 60, 200


class RubricDialog(Dialog):
    def __init__(self, parent: QWidget, marking: Marking) -> None:
        super().__init__(parent)
        self._marking = marking
        self._offered: list[Rubric] = []
        self.start, self.name = QComboBox(), QLineEdit(maxLength=LONGEST_NAME)
        self.start.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.start.setAccessibleName(self.tr("Start from"))
        self.table = named(QTableWidget(0, 3), self.tr("Criteria"))
        self.table.setHorizontalHeaderLabels(
            [self.tr("Criterion"), self.tr("Out of"), self.tr("What it means")]
        )
        self.table.setTabKeyNavigation(False)
        self.table.verticalHeader().hide()
        self.table.setColumnWidth(0, 180)
        self.table.horizontalHeader().setSectionResizeMode(2, QHeaderView.ResizeMode.Stretch)
        self.problem = label(role="warning")
        self.forget = Button(self.tr("Forget it"), self._forget)
        form, choice = QFormLayout(), row(self.start, self.forget)
        choice.setStretch(0, 1)
        form.addRow(self.tr("Start from"), choice)
        form.addRow(self.tr("Name"), self.name)
        note = self.tr(
            "Double-click a cell to change it. Students see all three columns. If you change “Out of”, "
            "score that criterion again. The rubric is kept under its name, for your other classes."
        )
        buttons = row(Button(self.tr("Add"), self.add), Button(self.tr("Remove"), self.remove), None)
        none = Button(self.tr("Use no rubric"), lambda: self._use(None))
        items = form, label(note, "muted"), self.table, buttons, self.problem
        self.lay_out(self.tr("The class's rubric"), *items, action=self.tr("Save"), aside=none)
        self.start.activated.connect(self._fill)
        self._offer()
        self.resize(720, 460)

    def _offer(self) -> None:
        self._saved = self._marking.folder.teacher().rubrics
        own = self._marking.settings.rubric
        self._offered = list(dict.fromkeys(filter(None, (own, *self._saved, self._example()))))
        self.start.clear()
        for rubric in self._offered:
            note = (
                self.tr(" (this class)")
                if rubric == own
                else ""
                if rubric in self._saved
                else self.tr(" (example)")
            )
            self.start.addItem(rubric.name + note)
        self._fill(0)

    def _example(self) -> Rubric:
        criteria = (
            Criterion("content", self.tr("Content"), 5, self.tr("You answer every part of the task.")),
            Criterion(
                "organisation", self.tr("Organisation"), 5, self.tr("Your ideas are in a clear order.")
            ),
            Criterion("vocabulary", self.tr("Vocabulary"), 5, self.tr("You use a range of fitting words.")),
            Criterion("grammar", self.tr("Grammar"), 5, self.tr("Your sentences are varied and correct.")),
        )
        return Rubric(self.tr("Writing"), criteria)

    def _fill(self, index: int) -> None:
        rubric = self._offered[index]
        self.name.setText(rubric.name)
        self.forget.setEnabled(rubric in self._saved)
        self.table.setRowCount(0)
        for criterion in rubric.criteria:
            self._append(criterion)

    def _append(self, criterion: Criterion) -> QTableWidgetItem:
        number = self.table.rowCount()
        items = [
            QTableWidgetItem(text) for text in (criterion.name, str(criterion.out_of), criterion.description)
        ]
        items[0].setData(ID, criterion.id)
        self.table.insertRow(number)
        for place, item in enumerate(items):
            self.table.setItem(number, place, item)
        return items[0]

    def add(self) -> None:
        if self.table.rowCount() >= MOST_CRITERIA:
            self.problem.setText(self.tr("A rubric can have up to {0} criteria.").format(MOST_CRITERIA))
            return
        name = self._append(Criterion(uuid.uuid4().hex[:8], "", 5))
        self.table.setCurrentItem(name)
        self.table.editItem(name)

    def remove(self) -> None:
        self.table.removeRow(self.table.currentRow())

    def _forget(self) -> None:
        self._marking.forget_rubric(self._offered[self.start.currentIndex()])
        self._offer()

    def _edited(self) -> Rubric | str:
        """The rubric, or what is wrong with it."""
        criteria = []
        for number in range(self.table.rowCount()):
            items = [item for place in range(3) if (item := self.table.item(number, place)) is not None]
            name, out_of, description = (item.text().strip() for item in items)
            if not 0 < len(name) <= LONGEST_NAME:
                return self.tr("Every criterion needs a name, of up to {0} letters.").format(LONGEST_NAME)
            if not (out_of.isdecimal() and len(out_of) < 5 and 0 < int(out_of) <= HIGHEST_SCALE):
                return self.tr("{0}: “Out of” needs a whole number from 1 to {1}.").format(
                    name, HIGHEST_SCALE
                )
            if len(description) > LONGEST_DESCRIPTION:
                return self.tr("{0}: say what it means in up to {1} letters.").format(
                    name, LONGEST_DESCRIPTION
                )
            criteria.append(Criterion(items[0].data(ID), name, int(out_of), description))
        if not (criteria and self.name.text().strip()):
            return self.tr("A rubric needs a name and at least one criterion.")
        return Rubric(self.name.text().strip(), tuple(criteria))

    def accept(self) -> None:
        self.ok.setFocus()  # This hands in a cell that is being typed in.
        if isinstance(rubric := self._edited(), str):
            self.problem.setText(rubric)
        else:
            self._use(rubric)

    def _use(self, rubric: Rubric | None) -> None:
        self._marking.use_rubric(rubric)
        super().accept()
