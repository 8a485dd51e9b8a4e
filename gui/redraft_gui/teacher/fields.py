"""The small widgets that a teacher marks with."""

from collections.abc import Callable

from PySide6.QtCore import QStringListModel, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QApplication, QComboBox, QCompleter, QLabel, QLineEdit

from redraft_gui.shared import theme


class Choice(QLabel):
    """A correction, with the number key that picks it."""

    def __init__(self, number: int, html: str, pick: Callable[[], None]) -> None:
        super().__init__()
        key = f'<td width="16" style="color:{theme.current().muted}">{number}</td>'
        self.setText(f"<table><tr>{key}<td>{html}</td></tr></table>")
        self.setTextFormat(Qt.TextFormat.RichText)
        self.setTextInteractionFlags(Qt.TextInteractionFlag.NoTextInteraction)
        self.setWordWrap(True)
        self.setMargin(3)
        self.setProperty("role", "card")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.pick = pick

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.pick()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        event.accept()


class CodePicker(QComboBox):
    """Scrolling must not change a code that passes under the pointer."""

    def __init__(self) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumContentsLength(6)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class CommentField(QLineEdit):
    """Offers earlier comments: those that hold what is typed, or on the down arrow all of them."""

    def __init__(self) -> None:
        super().__init__()
        self._earlier = QStringListModel(self)
        self.offers = QCompleter(self._earlier, self)
        self.offers.setFilterMode(Qt.MatchFlag.MatchContains)
        self.offers.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        self.setCompleter(self.offers)

    def set_earlier(self, comments: list[str]) -> None:
        if self._earlier.stringList() != comments:
            self._earlier.setStringList(comments)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Down and not QApplication.activePopupWidget():
            self.offers.setCompletionPrefix("")
            self.offers.complete()
            if popup := self.offers.popup():
                popup.setCurrentIndex(self.offers.currentIndex())
        else:
            super().keyPressEvent(event)
