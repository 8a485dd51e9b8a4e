"""Errors per 100 words drawn as a column for each assignment: one large chart, and a list of small ones."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape

from PySide6.QtCore import QEvent, QLineF, QRectF, QSize, Qt
from PySide6.QtGui import QBrush, QColor, QHelpEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem, QToolTip, QWidget

from redraft.classroom.trends import Rate
from redraft_gui.shared import theme
from redraft_gui.shared.bars import LEFT, PADDING, RIGHT, BarList, Index, Row, draw_choice

Rates = Sequence[Rate | None]
_CENTRE = Qt.AlignmentFlag.AlignCenter
_WIDEST_COLUMN, _WIDEST_SMALL_SLOT = 70, 26


@dataclass(frozen=True, slots=True)
class TrendRow(Row):
    rates: tuple[Rate | None, ...] = ()
    highest: float = 1


def highest(*series: Rates) -> float:
    return max((rate.both for rates in series for rate in rates if rate), default=0) or 1


def figure(widget: QWidget, rate: Rate | None) -> str:
    """Confirmed and unreviewed are never added up into one number."""
    if rate is None:
        return "–"
    parts = (rate.confirmed, rate.unreviewed) if rate.unreviewed else (rate.confirmed,)
    return " + ".join(widget.locale().toString(part, "f", 1) for part in parts)


class TrendList(BarList):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.setItemDelegate(_TrendPainter(self))


class _TrendPainter(QStyledItemDelegate):
    def __init__(self, view: TrendList) -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(0, option.fontMetrics.height() + 16)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row, colours = self._view.rows[index.row()], theme.current()
        assert isinstance(row, TrendRow)
        area = QRectF(option.rect).adjusted(PADDING, 5, -PADDING, -5)
        figures = option.fontMetrics.horizontalAdvance("00.0 + 00.0")
        width = min(0.4 * area.width(), _WIDEST_SMALL_SLOT * len(row.rates))
        plot = QRectF(area.right() - figures - width, area.top(), width, area.height())
        painter.save()
        draw_choice(painter, option)
        _write(painter, row.label, area.adjusted(0, 0, -figures - width - 6, 0), colours.text, LEFT)
        _write(painter, row.figure, area, colours.muted, RIGHT)
        for slot, rate in zip(_slots(plot, len(row.rates)), row.rates, strict=True):
            _draw_column(painter, slot, rate, row.highest)
        painter.restore()


class TermChart(QWidget):
    """`beside` is drawn as a line across each column, to compare one student with the class."""

    def __init__(self) -> None:
        super().__init__()
        self.titles: Sequence[str] = ()
        self.rates: Rates = ()
        self.beside: Rates = ()
        self.setMinimumHeight(8 * self.fontMetrics().height())

    def show_rates(self, titles: Sequence[str], rates: Rates, beside: Rates) -> None:
        self.titles, self.rates, self.beside = titles, rates, beside
        self.setAccessibleDescription("; ".join(map(self._said, range(len(titles)))))
        self.update()

    def _said(self, number: int) -> str:
        rate = self.rates[number]
        said = f"{self.titles[number]}: {figure(self, rate) if rate else self.tr('no essay')}"
        if self.beside:
            return self.tr("{0} (the class: {1})").format(said, figure(self, self.beside[number]))
        return said

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip and self.titles:
            number = min(len(self.titles) - 1, len(self.titles) * event.pos().x() // self.width())
            QToolTip.showText(event.globalPos(), f"<p>{escape(self._said(number))}</p>", self)
            return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, line = theme.current(), self.fontMetrics().height()
        plot = QRectF(self.rect()).adjusted(PADDING, line + 4, -PADDING, -line - 8)
        most = highest(self.rates, self.beside)
        with QPainter(self) as painter:
            painter.setPen(QColor(colours.border))
            painter.drawLine(plot.bottomLeft(), plot.bottomRight())
            for number, slot in enumerate(_slots(plot, len(self.titles))):
                rate = self.rates[number]
                column = _draw_column(painter, slot, rate, most)
                top = column.top()
                if self.beside and (other := self.beside[number]):
                    y = slot.bottom() - slot.height() * other.both / most
                    painter.setPen(QPen(QColor(colours.kinds["punctuation"]), 3))
                    painter.drawLine(QLineF(column.left() - 5, y, column.right() + 5, y))
                    top = min(top, y) if y > top - line - 4 else top
                above = QRectF(slot.left(), top - line - 3, slot.width(), line)
                _write(
                    painter, figure(self, rate) if rate else self.tr("no essay"), above, colours.text, _CENTRE
                )
                below = QRectF(slot.left() + 2, slot.bottom() + 4, slot.width() - 4, line)
                _write(painter, self.titles[number], below, colours.muted, _CENTRE)


def _slots(plot: QRectF, count: int) -> list[QRectF]:
    width = plot.width() / max(1, count)
    return [QRectF(plot.left() + number * width, plot.top(), width, plot.height()) for number in range(count)]


def _draw_column(painter: QPainter, slot: QRectF, rate: Rate | None, most: float) -> QRectF:
    """An essay with no such error has a thin line, and a missing essay has nothing."""
    width, accent = min(0.7 * slot.width(), _WIDEST_COLUMN), QColor(theme.current().accent)
    solid, striped = (
        slot.height() * part / most for part in ((rate.confirmed, rate.unreviewed) if rate else (0, 0))
    )
    column = QRectF(slot.center().x() - width / 2, slot.bottom() - solid - striped, width, solid + striped)
    if rate:
        painter.fillRect(QRectF(column.left(), slot.bottom() - max(1, solid), width, max(1, solid)), accent)
    if striped:
        painter.setPen(accent)
        painter.setBrush(QBrush(accent, Qt.BrushStyle.BDiagPattern))
        painter.drawRect(QRectF(column.left() + 0.5, column.top(), width - 1, striped))
    return column


def _write(painter: QPainter, text: str, place: QRectF, colour: str, side: Qt.AlignmentFlag) -> None:
    painter.setPen(QColor(colour))
    shown = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, int(place.width()))
    painter.drawText(place, side, shown)
