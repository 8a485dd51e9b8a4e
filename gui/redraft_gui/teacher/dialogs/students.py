"""An assignment's students: their names, and who each is in the class's other assignments."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QStringListModel, Signal
from PySide6.QtWidgets import QComboBox, QGridLayout, QLineEdit, QWidget

from redraft.classroom.assignment import Participant
from redraft.classroom.file_names import natural
from redraft.classroom.term import Student, Work, namesakes
from redraft_gui.shared.dialog import Dialog
from redraft_gui.shared.widgets import label, named, scrolling


class StudentsDialog(Dialog):
    answered = Signal(list)
    """The participants that have changed."""

    def __init__(self, parent: QWidget, works: Sequence[Work], path: Path) -> None:
        super().__init__(parent)
        ours = next(work.participants for work in works if work.path == path)
        elsewhere = {each: work.title for work in works if work.path != path for each, _ in work.participants}
        self._others = sorted(elsewhere, key=lambda student: natural(student.name))
        choices = [self.tr("Someone new"), *(f"{each.name} ({elsewhere[each]})" for each in self._others)]
        model, proposed = QStringListModel(choices, self), namesakes(works, path)
        self.rows: list[tuple[Participant, QLineEdit, QComboBox]] = []
        grid = QGridLayout(content := QWidget())
        grid.addWidget(label(self.tr("In this assignment"), "heading"), 0, 0)
        if elsewhere:
            grid.addWidget(label(self.tr("Is the same student as"), "heading"), 0, 1)
        for number, (student, each) in enumerate(sorted(ours, key=lambda pair: natural(pair[1].name)), 1):
            name = named(QLineEdit(each.name), self.tr("Name"))
            same = named(QComboBox(content), self.tr("Is the same student as"))
            same.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
            same.setModel(model)
            known = student if student in elsewhere else proposed.get(each.id)
            same.setCurrentIndex(self._others.index(known) + 1 if known else 0)
            # The school's system, or an answer in another assignment, has already said who this is.
            same.setEnabled(bool(elsewhere) and (student not in elsewhere or bool(each.same_as)))
            same.setVisible(bool(elsewhere))
            grid.addWidget(name, number, 0)
            grid.addWidget(same, number, 1)
            self.rows.append((each, name, same))
        grid.setRowStretch(len(ours) + 1, 1)
        grid.setColumnStretch(0, 1)
        grid.setColumnStretch(1, bool(elsewhere))
        note = self.tr("Correct a name, or say who is who across the term. This never moves your marking.")
        items = label(note, "muted"), scrolling(content, self.tr("Students"))
        self.lay_out(self.tr("Students"), *items, action=self.tr("Save"))
        self.resize(640, min(560, 190 + 40 * len(ours)))

    def accept(self) -> None:
        changed = []
        for was, name, same in self.rows:
            now = replace(was, name_is_settled=False)
            if (typed := " ".join(name.text().split())) and typed != was.name:
                now = replace(now, name=typed, name_is_settled=True)
            if same.isEnabled():
                now = replace(now, same_as=self._id_of(was, same.currentIndex()))
            changed += [now] if now.name_is_settled or now.same_as != was.same_as else []
        super().accept()
        self.answered.emit(changed)

    def _id_of(self, who: Participant, index: int) -> str:
        student: Student | None = self._others[index - 1] if index else None
        # A student takes the id of one of their participants, which may be this one.
        return "" if student is None else (who.same_as or "") if student.id == who.id else student.id
