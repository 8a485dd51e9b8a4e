"""A column of text of a comfortable width, in the middle of a plain page."""

from PySide6.QtCore import QEvent, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QTextEdit

FAMILIES = ["Charter", "Georgia", "Noto Serif", "DejaVu Serif", "serif"]
POINTS = 13
LINE = "A line of about seventy letters is the one that most readers find easiest."
WHEEL_NOTCH = 120


class TextColumn(QTextEdit):
    zoom_wanted = Signal(int)
    """By how many steps."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self._wheel = 0
        self.setAccessibleName(name)
        self.setProperty("role", "page")
        self.setTabChangesFocus(True)
        self.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
        # A bar that came and went would move every line.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def set_zoom(self, percent: int) -> None:
        # A font set directly would be lost whenever the theme changes.
        families = ", ".join(f'"{family}"' for family in FAMILIES)
        self.setStyleSheet(f"QTextEdit {{ font-family: {families}; font-size: {POINTS * percent / 100}pt; }}")
        self.ensurePolished()
        self._centre()

    def shade(self, painter: QPainter, boxes: list[QRectF], colour: str) -> None:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(colour))
        for box in boxes:
            painter.drawRoundedRect(box.adjusted(-2, -1, 2, 2), 4, 4)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._centre()
        super().resizeEvent(event)

    def event(self, event: QEvent) -> bool:
        # The margins are outside the viewport, but they are part of the page.
        if isinstance(event, QWheelEvent):
            self.wheelEvent(event)
            return True
        return super().event(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self._wheel += event.angleDelta().y()
            if steps := int(self._wheel / WHEEL_NOTCH):
                self._wheel = 0
                self.zoom_wanted.emit(steps)
        else:
            super().wheelEvent(event)

    def _centre(self) -> None:
        column = self.fontMetrics().horizontalAdvance(LINE) + 2 * round(self.document().documentMargin())
        side = max(8, (self.width() - self.verticalScrollBar().sizeHint().width() - column) // 2)
        if self.viewportMargins().left() != side:
            self.setViewportMargins(side, 0, side, 0)
