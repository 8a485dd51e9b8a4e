"""Choosing the few codes and grammar points that are being taught."""

from msgspec import structs
from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from redraft.classroom.summary import by_code, by_point
from redraft.classroom.topics import focused_topics
from redraft_gui.shared.dialog import Dialog
from redraft_gui.shared.widgets import Button, column, label, scrolling
from redraft_gui.teacher.marking import Marking

ROWS = 8


class FocusDialog(Dialog):
    def __init__(self, parent: QWidget, marking: Marking) -> None:
        super().__init__(parent)
        self._marking, settings = marking, marking.settings
        essays, unfocused = marking.in_order(), structs.replace(settings, focus=())
        found = by_point(essays, unfocused)
        self._counts = {
            each.topic.key: len(each.occurrences) for each in (*found, *by_code(essays, unfocused))
        }
        self.boxes: dict[str, QCheckBox] = {}
        grid, rows = QGridLayout(), max(ROWS, (len(settings.codes) + 2) // 3)
        for number, code in enumerate(settings.codes):
            grid.addWidget(self._box(code.id, f"{code.short}  {code.meaning}"), number % rows, number // rows)
        topics = dict.fromkeys([*(each.topic for each in found), *focused_topics(settings)])
        points: list[QWidget] = []
        if boxes := [self._box(topic.key, topic.title) for topic in topics if topic.lesson]:
            column(listed := QWidget(), *boxes, spacing=6).addStretch()
            title = self.tr("Grammar points in this class, the commonest first")
            points = [label(title, "heading"), scrolling(listed, title)]
        note = self.tr(
            "Tick the kinds that you are teaching. Other unreviewed findings are hidden, here and in what "
            "you give back. Your own decisions always stay."
        )
        clear = Button(self.tr("Show every kind"), self._clear)
        self.lay_out(
            self.tr("Focus"), label(note, "muted"), grid, *points, action=self.tr("Focus"), aside=clear
        )

    def _box(self, key: str, name: str) -> QCheckBox:
        box = self.boxes[key] = QCheckBox(f"{name} ({self._counts.get(key, 0)})".replace("&", "&&"))
        box.setChecked(key in self._marking.settings.focus)
        return box

    def _clear(self) -> None:
        for box in self.boxes.values():
            box.setChecked(False)
        self.accept()

    def accept(self) -> None:
        focus = tuple(key for key, box in self.boxes.items() if box.isChecked())
        self._marking.configure(focus=focus)
        super().accept()
