"""Small widgets that never read a user's text as markup or as a shortcut."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMessageBox,
    QPushButton,
    QScrollArea,
    QStyle,
    QStyleOptionComboBox,
    QVBoxLayout,
    QWidget,
)

from redraft_gui.shared.translation import translator_of

AnyWidget = TypeVar("AnyWidget", bound=QWidget)


def named(widget: AnyWidget, name: str) -> AnyWidget:
    """Give the widget the name that a screen reader says."""
    widget.setAccessibleName(name)
    return widget


def label(text: str = "", role: str = "", wrap: bool = True) -> QLabel:
    """Plain text. `role` picks a look from the theme's style sheet."""
    widget = QLabel()
    widget.setTextFormat(Qt.TextFormat.PlainText)
    widget.setText(text)
    widget.setWordWrap(wrap)
    widget.setProperty("role", role)
    return widget


def scrolling(content: QWidget, name: str) -> QScrollArea:
    area = named(QScrollArea(widgetResizable=True), name)
    area.setProperty("role", "quiet")
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setWidget(content)
    return area


def frame(role: str) -> QFrame:
    widget = QFrame()
    widget.setProperty("role", role)
    return widget


class _DropDown(QComboBox):
    def initStyleOption(self, option: QStyleOptionComboBox) -> None:
        """Under a style sheet its words would stay on the left in a right-to-left window."""
        super().initStyleOption(option)
        option.textAlignment = QStyle.visualAlignment(self.layoutDirection(), option.textAlignment)


def drop_down(name: str, options: Mapping[str, str], current: str = "") -> QComboBox:
    """`options` gives the words for each value, which `currentData` returns."""
    box = named(_DropDown(), name)
    for value, words in options.items():
        box.addItem(words, value)
    box.setCurrentIndex(max(0, box.findData(current)))
    return box


def has_focus_within(widget: QWidget) -> bool:
    focused = widget.window().focusWidget()
    return focused is not None and widget.isAncestorOf(focused)


def rich_label(html: str) -> QLabel:
    widget = label()
    widget.setTextFormat(Qt.TextFormat.RichText)
    widget.setTextInteractionFlags(Qt.TextInteractionFlag.NoTextInteraction)
    widget.setText(html)
    return widget


class Button(QPushButton):
    """Acts once for a double click: by the second click, another button may have taken its place."""

    def __init__(self, text: str, on_click: Callable[[], object], role: str = "") -> None:
        super().__init__(text.replace("&", "&&"))
        self.setProperty("role", role)
        self.setAutoDefault(False)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.clicked.connect(lambda: on_click())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        event.accept()


def row(*widgets: QWidget | None, spacing: int = 6) -> QHBoxLayout:
    """Widgets side by side. None is stretch."""
    layout = QHBoxLayout()
    layout.setSpacing(spacing)
    for widget in widgets:
        if widget is None:
            layout.addStretch()
        else:
            layout.addWidget(widget)
    return layout


def strip(text: QWidget, *buttons: QWidget, role: str = "notice") -> QFrame:
    """A band across the page: some words, and the buttons that answer them."""
    layout = row(text, *buttons)
    layout.setStretch(0, 1)
    layout.setContentsMargins(16, 7, 12, 7)
    band = frame(role)
    band.setLayout(layout)
    return band


def column(parent: QWidget, *items: QWidget | QLayout, margin: int = 0, spacing: int = 0) -> QVBoxLayout:
    """Lay the items out down `parent`."""
    layout = QVBoxLayout(parent)
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(spacing)
    fill(layout, *items)
    return layout


def fill(layout: QBoxLayout, *items: QWidget | QLayout) -> None:
    for item in items:
        if isinstance(item, QWidget):
            layout.addWidget(item)
        else:
            layout.addLayout(item)


def empty(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()
        elif (inner := item.layout()) is not None:
            empty(inner)
            inner.deleteLater()


def ask(parent: QWidget, question: str, detail: str, answers: Sequence[str]) -> str | None:
    """The answer chosen, or None for Cancel. The first answer is the default, so it must be the safe one."""
    box = _message_box(parent, question, detail)
    buttons = [box.addButton(answer, QMessageBox.ButtonRole.AcceptRole) for answer in answers]
    translate = translator_of(parent)
    box.addButton(translate("Buttons", "Cancel"), QMessageBox.ButtonRole.RejectRole)
    box.setDefaultButton(buttons[0])
    box.exec()
    box.deleteLater()
    return next(
        (a for a, button in zip(answers, buttons, strict=True) if button is box.clickedButton()), None
    )


def tell(parent: QWidget, message: str, detail: str) -> None:
    box = _message_box(parent, message, detail)
    box.exec()
    box.deleteLater()


def _message_box(parent: QWidget, text: str, detail: str) -> QMessageBox:
    box = QMessageBox(parent)
    box.setWindowTitle("Redraft")
    box.setLayoutDirection(parent.window().layoutDirection())
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    box.setInformativeText(detail)
    return box
