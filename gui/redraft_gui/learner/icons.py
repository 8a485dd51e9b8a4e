"""Icons, drawn from vectors at each screen density so that they stay sharp."""

import re
from collections.abc import Callable
from importlib.resources import files

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QAction, QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QToolButton

from redraft_gui.learner.language.translator import english
from redraft_gui.shared import theme

SIZE = QSize(20, 20)


def icon(name: str, sizes: tuple[int, ...] = (20, 25, 30, 40, 60)) -> QIcon:
    """In the theme's ink."""
    drawing = (files("redraft_assets") / "icons" / f"{name}.svg").read_bytes()
    renderer = QSvgRenderer(drawing.replace(b"currentColor", theme.current().text.encode()))
    result = QIcon()
    for size in sizes:
        for mode, opacity in ((QIcon.Mode.Normal, 1.0), (QIcon.Mode.Disabled, 0.3)):
            pixmap = QPixmap(size, size)
            pixmap.fill(Qt.GlobalColor.transparent)
            with QPainter(pixmap) as painter:
                painter.setOpacity(opacity)
                renderer.render(painter)
            result.addPixmap(pixmap, mode)
    return result


def without_mnemonic(text: str) -> str:
    """Chinese and Japanese menus add their letter in brackets, as in "開く(&O)"."""
    return re.sub(r"\s*\(&\w\)|&", "", text)


def app_icon() -> QIcon:
    return icon("redraft", (16, 32, 64, 128, 256))


class IconButton(QToolButton):
    """Redraws its icon when the theme changes."""

    def __init__(self, name: str, text: str, on_click: Callable[[], object] | None = None) -> None:
        super().__init__()
        self._name = name
        self.setText(text)
        self.setToolTip(text)
        self.setAccessibleName(text)
        self.setIconSize(SIZE)
        self.setIcon(icon(name))
        if on_click:
            self.clicked.connect(lambda: on_click())

    @classmethod
    def for_action(cls, name: str, action: QAction) -> "IconButton":
        button = cls(name, action.iconText())
        action.setIcon(button.icon())
        action.setIconVisibleInMenu(False)
        keys = action.shortcut().toString(action.shortcut().SequenceFormat.NativeText)
        action.setToolTip(f"{without_mnemonic(action.text())} ({english(keys)})")
        button.setDefaultAction(action)
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        return button

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange:
            (self.defaultAction() or self).setIcon(icon(self._name))
        super().changeEvent(event)
