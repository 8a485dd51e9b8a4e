"""Find and replace."""

import re

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QFrame, QLineEdit, QWidget

from redraft.text.edits import Edit
from redraft.text.spans import Span
from redraft_gui.learner.editor.editor import Editor
from redraft_gui.learner.essay.essay import Essay
from redraft_gui.learner.icons import IconButton
from redraft_gui.shared.widgets import Button, column, label, named, row


class FindBar(QFrame):
    def __init__(self, essay: Essay, editor: Editor) -> None:
        super().__init__()
        self._essay, self._editor = essay, editor
        self.sought = named(QLineEdit(placeholderText=self.tr("Find")), self.tr("Find"))
        self.substitute = named(QLineEdit(placeholderText=self.tr("Replace with")), self.tr("Replace with"))
        self._case, self._whole = QCheckBox(self.tr("Match capitals")), QCheckBox(self.tr("Whole words"))
        self._count = label(role="muted", wrap=False)
        finding = row(
            self.sought,
            self._count,
            IconButton("previous", self.tr("Find previous"), self.find_previous),
            IconButton("next", self.tr("Find next"), self.find_next),
            self._case,
            self._whole,
            IconButton("close", self.tr("Close the search"), self.leave),
        )
        replacing = row(
            self.substitute,
            Button(self.tr("Replace"), self._replace),
            Button(self.tr("Replace all"), self._replace_all),
        )
        replacing.setContentsMargins(0, 0, 0, 0)
        self._replacing = QWidget()
        self._replacing.setLayout(replacing)
        column(self, finding, self._replacing, spacing=6).setContentsMargins(12, 6, 8, 6)
        self.setProperty("role", "notice")
        self.hide()
        for signal in (self.sought.textChanged, self._case.toggled, self._whole.toggled):
            signal.connect(self._search)

    def enter(self, replacing: bool = False) -> None:
        selected = self._editor.selection.of(self._essay.text)
        if selected and "\n" not in selected:
            self.sought.setText(selected)
        self._replacing.setVisible(replacing)
        self.show()
        self._editor.highlight(self._pattern())
        self.sought.setFocus()
        self.sought.selectAll()

    def leave(self) -> None:
        self._editor.setFocus()
        self._editor.highlight(None)
        self.hide()

    def find_next(self) -> None:
        self._go(self._editor.selection.end)

    def find_previous(self) -> None:
        self._go(self._editor.selection.start, back=True)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.leave()
        elif event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif self.substitute.hasFocus():
            self._replace()
        elif event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.find_previous()
        else:
            self.find_next()

    def _pattern(self) -> re.Pattern[str] | None:
        if not self.sought.text():
            return None
        words = re.escape(self.sought.text())
        flags = re.NOFLAG if self._case.isChecked() else re.IGNORECASE
        return re.compile(rf"(?<!\w){words}(?!\w)" if self._whole.isChecked() else words, flags)

    def _matches(self) -> list[Span]:
        pattern = self._pattern()
        return [Span(*match.span()) for match in pattern.finditer(self._essay.text)] if pattern else []

    def _search(self) -> None:
        self._editor.highlight(self._pattern())
        self._go(self._editor.selection.start)

    def _go(self, origin: int, back: bool = False) -> None:
        matches = self._matches()
        if not matches:
            self._count.setText(self.tr("Not found") if self.sought.text() else "")
            return
        number = (sum(match.start < origin for match in matches) - back) % len(matches)
        self._editor.select(matches[number])
        self._count.setText(self.tr("{number} of {total}").format(number=number + 1, total=len(matches)))

    def _replace(self) -> None:
        selection = self._editor.selection
        if selection in self._matches():
            self._essay.replace(selection, self.substitute.text())
            self._go(selection.start + len(self.substitute.text()))
        else:
            self._go(selection.start)

    def _replace_all(self) -> None:
        edits = [Edit(match.start, match.end, self.substitute.text()) for match in self._matches()]
        self._essay.apply(edits, self._essay.revision)
        self._count.setText(self.tr("Replaced: {count}").format(count=len(edits)))
