"""The learner's own word list, and the way to bring dismissed findings back."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QListWidget, QWidget

from redraft_gui.learner.session import WritingSession
from redraft_gui.shared.dialog import Dialog
from redraft_gui.shared.widgets import Button, label, named, row


class WordsDialog(Dialog):
    def __init__(self, parent: QWidget, session: WritingSession) -> None:
        super().__init__(parent, translated=True)
        self._ignored = session.ignored
        self._entry = named(QLineEdit(placeholderText=self.tr("A new word")), self.tr("A new word"))
        self._entry.returnPressed.connect(self._add)
        self._list = named(QListWidget(), self.tr("My words"))
        self._list.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
        self._list.setSelectionMode(QListWidget.SelectionMode.ExtendedSelection)
        self._restore = Button(self.tr("Bring back dismissed findings"), session.ignored.forget_dismissals)
        self.lay_out(
            self.tr("My words"),
            label(self.tr("Redraft leaves these words as you write them.")),
            row(self._entry, Button(self.tr("Add"), self._add), Button(self.tr("Remove"), self._remove)),
            self._list,
            aside=self._restore,
        )
        self._entry.setFocus()
        session.ignored_changed.connect(self._refresh)
        self._refresh()

    def _add(self) -> None:
        self._ignored.change_words(add=self._entry.text().split())
        self._entry.clear()

    def _remove(self) -> None:
        self._ignored.change_words(remove=[item.text() for item in self._list.selectedItems()])

    def _refresh(self) -> None:
        self._list.clear()
        self._list.addItems(sorted(self._ignored.words, key=str.casefold))
        self._restore.setEnabled(bool(self._ignored.places))
