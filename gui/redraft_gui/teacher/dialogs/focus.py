"""Choosing the few kinds of error that are being taught."""

from msgspec import structs
from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from redraft.classroom.summary import by_code
from redraft_gui.shared.dialog import Dialog
from redraft_gui.shared.widgets import Button, label
from redraft_gui.teacher.marking import Marking

ROWS = 8


class FocusDialog(Dialog):
    def __init__(self, parent: QWidget, marking: Marking) -> None:
        super().__init__(parent)
        self._marking, settings = marking, marking.settings
        everything = by_code(marking.in_order(), structs.replace(settings, focus=()))
        counts = {count.topic.key: len(count.occurrences) for count in everything}
        self.boxes: dict[str, QCheckBox] = {}
        grid, rows = QGridLayout(), max(ROWS, (len(settings.codes) + 2) // 3)
        for number, code in enumerate(settings.codes):
            box = QCheckBox(f"{code.short}  {code.meaning} ({counts.get(code.id, 0)})".replace("&", "&&"))
            box.setChecked(code.id in settings.focus)
            self.boxes[code.id] = box
            grid.addWidget(box, number % rows, number // rows)
        note = self.tr(
            "Tick the kinds that you are teaching. Other unreviewed findings are hidden, here and in what "
            "you give back. Your own decisions always stay."
        )
        clear = Button(self.tr("Show every kind"), self._clear)
        self.lay_out(self.tr("Focus"), label(note, "muted"), grid, action=self.tr("Focus"), aside=clear)

    def _clear(self) -> None:
        for box in self.boxes.values():
            box.setChecked(False)
        self.accept()

    def accept(self) -> None:
        focus = tuple(code for code, box in self.boxes.items() if box.isChecked())
        self._marking.configure(focus=focus)
        super().accept()
