"""Reading a worksheet's answers before it is handed out. Only a person can see an unmarked error."""

from msgspec import structs
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from redraft.classroom.exports.worksheet import Exercise, exercises
from redraft.explain.languages import ENGLISH
from redraft_gui.shared.dialog import Dialog
from redraft_gui.shared.widgets import Button, label, named, row
from redraft_gui.teacher.marking import Marking


class AnswersDialog(Dialog):
    def __init__(self, parent: QWidget, marking: Marking) -> None:
        super().__init__(parent)
        self._marking, self._off = marking, marking.settings.off_worksheet
        self._chosen: list[Exercise] = []
        self.answers = named(QListWidget(), self.tr("Answers"))
        self.answers.setWordWrap(True)
        self.answers.setSpacing(2)
        self.answers.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.answers.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.state = label(role="muted")
        self.leave_out = Button(self.tr("Leave this one out"), self._leave_out)
        self.leave_out.setShortcut("Delete")
        self.bring_back = Button(self.tr("Bring them all back"), lambda: self._show(()))
        note = self.tr(
            "These are the sentences as the answer key corrects them. Redraft misses errors, so leave out "
            "any that is still wrong (Delete). Another takes its place, at the end."
        )
        items = label(note), self.answers, row(self.leave_out, self.bring_back, None), self.state
        self.lay_out(self.tr("The worksheet's answers"), *items, action=self.tr("Save"))
        self.resize(760, 620)
        self._show(self._off)
        self.answers.setFocus()

    def _leave_out(self) -> None:
        if self.answers.currentRow() >= 0:
            self._show((*self._off, self._chosen[self.answers.currentRow()].id))

    def _show(self, off: tuple[str, ...]) -> None:
        marking, place = self._marking, max(0, self.answers.currentRow())
        chosen = exercises(
            marking.in_order(), structs.replace(marking.settings, off_worksheet=off, explain_in=ENGLISH)
        )
        read = {each.id: number for number, each in enumerate(self._chosen)}
        self._off, self._chosen = off, sorted(chosen, key=lambda each: read.get(each.id, len(read)))
        self.answers.clear()
        for exercise in self._chosen:
            self.answers.addItem(QListWidgetItem(marking.names.in_essay(" ".join(exercise.answer.split()))))
        self.answers.setCurrentRow(min(place, len(chosen) - 1))
        self.leave_out.setEnabled(bool(chosen))
        self.bring_back.setEnabled(bool(off))
        state = self.tr("On the worksheet: {0}. Left out by you: {1}.").format(len(chosen), len(off))
        need = self.tr(
            "It needs short sentences in which you have decided every finding, even the faint ones."
        )
        self.state.setText(state if chosen else f"{state} {need}")

    def accept(self) -> None:
        self._marking.configure(off_worksheet=self._off)
        super().accept()
