"""Editing the marking codes, and which of ERRANT's types each stands for."""

import uuid
from dataclasses import replace
from string import ascii_uppercase

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QGridLayout, QHeaderView, QTableWidget, QTableWidgetItem, QWidget

from redraft.classroom.codes import DEFAULT_CODES, OTHER, Code, code_for, code_keys
from redraft.text.kinds import TYPES, category_of, label_of
from redraft_gui.shared.dialog import Dialog
from redraft_gui.shared.widgets import Button, label, named, row
from redraft_gui.teacher.fields import CodePicker
from redraft_gui.teacher.marking import Marking

ID = Qt.ItemDataRole.UserRole
ROWS = [name for name in sorted(TYPES, key=lambda name: (label_of(name), name)) if name != "UNK"]


class CodesDialog(Dialog):
    def __init__(self, parent: QWidget, marking: Marking) -> None:
        super().__init__(parent)
        self._marking = marking
        self.codes = _table(
            self.tr("Your codes"), [self.tr("Code"), self.tr("Meaning"), self.tr("Key")], stretch=1
        )
        self.types = _table(self.tr("Types of error"), [self.tr("Type of error"), self.tr("Code")], stretch=0)
        self.types.setRowCount(len(ROWS))
        self.problem = label(role="warning")
        self.pickers: dict[str, CodePicker] = {}
        operations = {"M": self.tr("missing"), "R": self.tr("wrong"), "U": self.tr("unnecessary")}
        for number, name in enumerate(ROWS):
            item = QTableWidgetItem(f"{label_of(name)}, {operations[name[0]]} ({name})")
            item.setFlags(Qt.ItemFlag.ItemIsEnabled)
            picker = self.pickers[name] = CodePicker()
            picker.setAccessibleName(item.text())
            self.types.setItem(number, 0, item)
            self.types.setCellWidget(number, 1, picker)
        self._fill(marking.settings.codes)
        self.codes.itemChanged.connect(self._offer_codes)
        grid = QGridLayout()
        grid.addWidget(label(self.tr("Your codes. Double-click one to change it."), "muted"), 0, 0)
        grid.addWidget(label(self.tr("The code that each type of finding gets."), "muted"), 0, 1)
        grid.addWidget(self.codes, 1, 0)
        grid.addWidget(self.types, 1, 1, 2, 1)
        grid.addLayout(
            row(Button(self.tr("Add"), self.add), Button(self.tr("Remove"), self.remove), None), 2, 0
        )
        grid.setColumnStretch(0, 2)
        grid.setColumnStretch(1, 3)
        usual = Button(self.tr("Use the usual codes"), lambda: self._fill(DEFAULT_CODES))
        self.lay_out(self.tr("Marking codes"), grid, self.problem, action=self.tr("Save"), aside=usual)
        self.codes.setColumnWidth(0, 60)
        self.codes.setColumnWidth(2, 44)
        self.resize(900, 540)

    def _fill(self, codes: tuple[Code, ...]) -> None:
        self.codes.setRowCount(0)
        keys = code_keys(codes)
        for code in codes:
            self._append(replace(code, key=keys.get(code.id, "")))
        self._offer_codes()
        for name, picker in self.pickers.items():
            picker.setCurrentIndex(picker.findData(code_for(codes, name).id))

    def _append(self, code: Code) -> QTableWidgetItem:
        number, short = self.codes.rowCount(), QTableWidgetItem(code.short)
        short.setData(ID, code.id)
        with QSignalBlocker(self.codes):
            self.codes.insertRow(number)
            self.codes.setItem(number, 0, short)
            self.codes.setItem(number, 1, QTableWidgetItem(code.meaning))
            self.codes.setItem(number, 2, QTableWidgetItem(code.key))
        return short

    def add(self) -> None:
        short = self._append(Code(uuid.uuid4().hex[:8], "", ""))
        self._offer_codes()
        self.codes.setCurrentItem(short)
        self.codes.editItem(short)

    def remove(self) -> None:
        if (number := self.codes.currentRow()) < 0:
            return
        if self._edited()[number].id == OTHER:
            self.problem.setText(self.tr("This code stays: it is for findings that fit no other."))
        else:
            self.codes.removeRow(number)
            self._offer_codes()

    def _edited(self) -> tuple[Code, ...]:
        codes = []
        for number in range(self.codes.rowCount()):
            short, meaning, key = (self.codes.item(number, column) for column in range(3))
            assert short is not None and meaning is not None and key is not None
            types = [name for name, picker in self.pickers.items() if picker.currentData() == short.data(ID)]
            # A category that goes whole to one code is stored whole.
            split = {category_of(name) for name in ROWS if name not in types}
            names = dict.fromkeys(name if category_of(name) in split else category_of(name) for name in types)
            codes.append(
                Code(
                    short.data(ID),
                    short.text().strip(),
                    meaning.text().strip(),
                    tuple(names),
                    key.text().strip().upper(),
                )
            )
        return tuple(codes)

    def _offer_codes(self) -> None:
        codes = self._edited()
        for picker in self.pickers.values():
            chosen = picker.currentData()
            picker.clear()
            for code in codes:
                picker.addItem(code.short, code.id)
            index = picker.findData(chosen)
            picker.setCurrentIndex(index if index >= 0 else picker.findData(OTHER))

    def accept(self) -> None:
        codes = self._edited()
        shorts = [code.short for code in codes]
        if not all(shorts) or len(set(shorts)) < len(shorts):
            self.problem.setText(self.tr("Every code needs letters of its own."))
            return
        keys = [code.key for code in codes if code.key]
        if not set(keys) <= set(ascii_uppercase) or len(set(keys)) < len(keys):
            self.problem.setText(self.tr("A key is one letter from A to Z, and no two codes may share one."))
            return
        self._marking.configure(codes=codes)
        super().accept()


def _table(name: str, columns: list[str], stretch: int) -> QTableWidget:
    table = named(QTableWidget(0, len(columns)), name)
    table.setHorizontalHeaderLabels(columns)
    table.setTabKeyNavigation(False)
    table.setShowGrid(False)
    table.verticalHeader().hide()
    table.horizontalHeader().setSectionResizeMode(stretch, QHeaderView.ResizeMode.Stretch)
    return table
