"""The small widgets that a teacher marks with."""

from collections.abc import Callable, Sequence
from html import escape

from PySide6.QtCore import QEvent, QSize, QStringListModel, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QWheelEvent
from PySide6.QtWidgets import (
    QApplication,
    QComboBox,
    QCompleter,
    QLabel,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
)

from redraft.classroom.codes import Code, code_keys
from redraft_gui.shared import theme

LONGEST_QUOTE = 120


def quoted(words: str) -> str:
    words = " ".join(words.split())
    return f"“{words[:LONGEST_QUOTE]}{'…' * (len(words) > LONGEST_QUOTE)}”"


class Choice(QLabel):
    """A correction, with the number key that picks it."""

    def __init__(self, number: int, html: str, pick: Callable[[], None], margin: int = 3) -> None:
        super().__init__()
        key = f'<td width="16" style="color:{theme.current().muted}">{number}</td>'
        self.setText(f"<table><tr>{key}<td>{html}</td></tr></table>")
        self.setTextFormat(Qt.TextFormat.RichText)
        self.setTextInteractionFlags(Qt.TextInteractionFlag.NoTextInteraction)
        self.setWordWrap(True)
        self.setMargin(margin)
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


class CodePalette(QListWidget):
    """Every code with its key. It takes a bare letter while it has the focus."""

    picked = Signal(str)
    ROWS = 4

    def __init__(self) -> None:
        super().__init__()
        self._codes: Sequence[Code] = ()
        self._by_key: dict[str, str] = {}
        self.setFlow(QListWidget.Flow.LeftToRight)
        self.setWrapping(True)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setProperty("role", "quiet")
        metrics = self.fontMetrics()
        self.setGridSize(QSize(metrics.horizontalAdvance("W  Prep") + 20, metrics.height() + 6))
        self.setFixedHeight(self.ROWS * self.gridSize().height() + 4)
        self.itemClicked.connect(self._take)

    def show_codes(self, codes: Sequence[Code], current: str | None) -> None:
        if codes != self._codes:
            keys = code_keys(codes)
            self._codes, self._by_key = codes, {key: id for id, key in keys.items()}
            self.clear()
            for code in codes:
                item = QListWidgetItem(
                    f"{keys.get(code.id, '').lower()}: {code.short}".removeprefix(": "), self
                )
                item.setSizeHint(self.gridSize())
                item.setToolTip(f"<qt>{escape(code.short)}: {escape(code.meaning)}</qt>")
                item.setData(Qt.ItemDataRole.AccessibleDescriptionRole, code.meaning)
        self.setCurrentRow(next((row for row, code in enumerate(codes) if code.id == current), -1))

    def pick(self, letter: str) -> None:
        if id := self._by_key.get(letter.upper()):
            self.picked.emit(id)

    def _take(self, item: QListWidgetItem) -> None:
        self.picked.emit(self._codes[self.row(item)].id)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride and is_typing(event):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_typing(event):
            self.pick(event.text())
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.currentRow() >= 0:
            self._take(self.currentItem())
        else:
            super().keyPressEvent(event)


def is_typing(event: QKeyEvent) -> bool:
    """Whether the key writes a character. Windows reports AltGr as Ctrl with Alt."""
    held, modifiers = event.modifiers(), Qt.KeyboardModifier
    is_command = bool(held & modifiers.ControlModifier) != bool(held & modifiers.AltModifier)
    return bool(event.text().strip()) and event.text().isprintable() and not is_command


class CommentField(QLineEdit):
    """Offers earlier comments: those that hold what is typed, or on the down arrow all of them."""

    def __init__(self, earlier: Callable[[], list[str]]) -> None:
        super().__init__()
        self._ask_earlier = earlier
        self._earlier = QStringListModel(self)
        self.offers = QCompleter(self._earlier, self)
        self.offers.setFilterMode(Qt.MatchFlag.MatchContains)
        self.offers.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        self.setCompleter(self.offers)

    def focusInEvent(self, event: QFocusEvent) -> None:
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            self._earlier.setStringList(self._ask_earlier())
        super().focusInEvent(event)

    def close_offers(self) -> bool:
        """Whether they were open."""
        popup = self.offers.popup()
        return popup is not None and popup.isVisible() and popup.close()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Down and not QApplication.activePopupWidget():
            self.offers.setCompletionPrefix("")
            self.offers.complete()
            if popup := self.offers.popup():
                popup.setCurrentIndex(self.offers.currentIndex())
        else:
            super().keyPressEvent(event)
