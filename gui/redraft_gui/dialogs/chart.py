"""A small chart of horizontal bars."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from redraft.text.results import Kind
from redraft_gui import theme

GAP = 10
LEAST_FIGURE = 0.1


@dataclass(frozen=True, slots=True)
class Bar:
    label: str
    value: float
    kind: Kind
    """Gives the bar its colour."""


class BarChart(QWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.bars: Sequence[Bar] = ()

    def set_bars(self, bars: Sequence[Bar]) -> None:
        self.bars = bars
        self.setAccessibleDescription("; ".join(f"{bar.label}: {self._figure(bar)}" for bar in bars))
        self.setMinimumHeight(self._row_height() * len(bars))
        self.update()

    def _figure(self, bar: Bar) -> str:
        if 0 < bar.value < LEAST_FIGURE / 2:
            return "< " + self.locale().toString(LEAST_FIGURE, "f", 1)
        return self.locale().toString(float(bar.value), "f", 1)

    def _row_height(self) -> int:
        return self.fontMetrics().height() + GAP

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.bars:
            return
        colours, metrics, height = theme.current(), self.fontMetrics(), self._row_height()
        labels = min(max(metrics.horizontalAdvance(bar.label) for bar in self.bars) + 2, self.width() // 2)
        figures = max(metrics.horizontalAdvance(self._figure(bar)) for bar in self.bars) + 2
        scale = (self.width() - labels - figures - 2 * GAP) / (max(bar.value for bar in self.bars) or 1)
        middle = Qt.AlignmentFlag.AlignVCenter
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for row, bar in enumerate(self.bars):
                top = row * height
                shape = QRectF(labels + GAP, top + height * 0.25, max(2, bar.value * scale), height * 0.5)
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(QColor(colours.kinds[bar.kind]))
                painter.drawRoundedRect(shape, 3, 3)
                painter.setPen(QColor(colours.text))
                label = metrics.elidedText(bar.label, Qt.TextElideMode.ElideRight, labels)
                painter.drawText(QRectF(0, top, labels, height), middle | Qt.AlignmentFlag.AlignRight, label)
                painter.drawText(QRectF(shape.right() + GAP, top, figures, height), middle, self._figure(bar))
