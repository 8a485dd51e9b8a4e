"""Confirming every finding above a confidence, as one step."""

from pathlib import Path

from PySide6.QtWidgets import QRadioButton, QSpinBox, QWidget

from redraft.classroom.decisions import confident, confirm
from redraft.classroom.review import Mark
from redraft_gui.shared.dialog import Dialog
from redraft_gui.shared.widgets import label, row
from redraft_gui.teacher.marking import Marking


class ConfidentDialog(Dialog):
    def __init__(self, parent: QWidget, marking: Marking, path: Path | None) -> None:
        super().__init__(parent)
        self._marking, self._path = marking, path
        self.least = QSpinBox(minimum=40, maximum=99, value=90, singleStep=5, suffix="%")
        self.least.setAccessibleName(self.tr("Least confidence"))
        self.one, self.all = QRadioButton(self.tr("In this essay")), QRadioButton(self.tr("In every essay"))
        self.one.setChecked(True)
        self.count = label(role="muted")
        self.least.valueChanged.connect(self._count)
        self.all.toggled.connect(self._count)
        marking.changed.connect(self._count)
        least = row(label(self.tr("Confirm findings with a confidence of at least"), wrap=False), self.least)
        title = self.tr("Confirm the confident findings")
        self.lay_out(title, least, self.one, self.all, self.count, action=self.tr("Confirm"))
        self._count()

    def _marks(self) -> dict[Path, list[Mark]]:
        return {
            path: confident(self._marking.settings.shown(essay.review.marks), self.least.value() / 100)
            for path, essay in self._marking.essays.items()
            if self.all.isChecked() or path == self._path
        }

    def _count(self) -> None:
        count = sum(map(len, self._marks().values()))
        text = self.tr(
            "Findings to confirm: {0}. Confidence is about the error, and its correction may still be wrong. "
            "You can undo this."
        )
        self.count.setText(text.format(count))
        self.ok.setEnabled(bool(count))

    def accept(self) -> None:
        essays = self._marking.essays
        self._marking.decide(
            {path: confirm(essays[path].review, marks) for path, marks in self._marks().items()}
        )
        super().accept()
