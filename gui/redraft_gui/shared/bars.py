"""Lists drawn as charts. Being lists, they work from the keyboard and with a screen reader."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRectF, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QBrush, QColor, QPainter
from PySide6.QtWidgets import QFrame, QListWidget, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from redraft.text.results import Kind
from redraft_gui.shared import theme

Index = QModelIndex | QPersistentModelIndex
LEFT = Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignLeft
RIGHT = Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignRight
PADDING = 10


@dataclass(frozen=True, slots=True)
class Row:
    key: object
    label: str
    figure: str
    solid: float
    """The length of the bar's solid part, from 0 to 1."""
    striped: float = 0
    """The length of the part that follows it, for what is unreviewed."""
    detail: str = ""
    warning: bool = False
    tip: str = ""
    kind: Kind | None = None
    """Gives the bar its colour."""


class BarList(QListWidget):
    """A row is one line, or with `tall` a label, a line of detail and a thin bar."""

    def __init__(self, name: str, tall: bool = False) -> None:
        super().__init__()
        self.rows: list[Row] = []
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setUniformItemSizes(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setItemDelegate(_Painter(self, tall))

    @property
    def key(self) -> object:
        return self.rows[self.currentRow()].key if self.currentRow() >= 0 else None

    def choose(self, key: object) -> None:
        with QSignalBlocker(self):
            self.setCurrentRow(next((n for n, row in enumerate(self.rows) if row.key == key), -1))
        self.viewport().update()

    def set_rows(self, rows: Sequence[Row]) -> None:
        """Keeps the scroll position and the chosen row."""
        key = self.key
        with QSignalBlocker(self):
            set_length(self, len(rows))
        old, self.rows = self.rows, list(rows)
        for number, row in enumerate(rows):
            if number >= len(old) or old[number] != row:
                item = self.item(number)
                item.setText(", ".join(filter(None, (row.label, row.detail, row.figure))))
                item.setToolTip(f"<p>{escape(row.tip or item.text())}</p>")
        if self.key != key:
            self.choose(key)
        self.viewport().update()


def set_length(view: QListWidget, length: int) -> None:
    """Unlike clearing and filling it, this keeps the scroll position."""
    while view.count() > length:
        view.takeItem(view.count() - 1)
    view.addItems([""] * (length - view.count()))


def draw_choice(painter: QPainter, option: QStyleOptionViewItem) -> None:
    colours = theme.current()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    focused = option.state & QStyle.StateFlag.State_HasFocus
    if option.state & (QStyle.StateFlag.State_Selected | QStyle.StateFlag.State_MouseOver) or focused:
        chosen = option.state & QStyle.StateFlag.State_Selected
        painter.setPen(QColor(colours.accent if focused else Qt.GlobalColor.transparent))
        painter.setBrush(QColor(colours.tint if chosen else colours.window))
        painter.drawRoundedRect(QRectF(option.rect).adjusted(3.5, 1.5, -3.5, -1.5), 6, 6)


class _Painter(QStyledItemDelegate):
    def __init__(self, view: BarList, tall: bool) -> None:
        super().__init__(view)
        self._view, self._tall = view, tall

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        line = option.fontMetrics.height()
        return QSize(0, 2 * line + 22 if self._tall else line + 10)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row, colours, metrics = self._view.rows[index.row()], theme.current(), option.fontMetrics
        area = QRectF(option.rect).adjusted(PADDING, 5, -PADDING, -5)
        line = QRectF(area.left(), area.top(), area.width(), metrics.height())

        def mirrored(place: QRectF) -> QRectF:
            across = area.left() + area.right() - place.right() - place.left()
            return place.translated(across, 0) if self._view.isRightToLeft() else place

        def write(text: str, place: QRectF, colour: str, side: Qt.AlignmentFlag = LEFT) -> None:
            painter.setPen(QColor(colour))
            # Two files of one student differ only at the end.
            cut = (
                Qt.TextElideMode.ElideMiddle
                if self._tall and text == row.label
                else Qt.TextElideMode.ElideRight
            )
            words = metrics.elidedText(text, cut, int(place.width()))
            painter.drawText(mirrored(place), QStyle.visualAlignment(option.direction, side), words)

        painter.save()
        draw_choice(painter, option)
        write(row.figure, line, colours.muted, RIGHT)
        warning = colours.warning if row.warning else ""
        if self._tall:
            write(row.label, line.adjusted(0, 0, -metrics.horizontalAdvance(row.figure) - 6, 0), colours.text)
            write(row.detail, line.translated(0, line.height()), warning or colours.muted)
            bar = QRectF(area.left(), area.bottom() - 6, area.width(), 3)
            if not row.warning or row.solid:
                painter.fillRect(bar, QColor(colours.border))
        else:
            labels, figures = 0.42 * area.width(), metrics.horizontalAdvance("000 + 000") + 6
            write(row.label, line.adjusted(0, 0, labels - area.width() - 6, 0), warning or colours.text)
            bar = line.adjusted(labels, 2, -figures, -2)
        solid = QRectF(bar.left(), bar.top(), bar.width() * row.solid, bar.height())
        painter.fillRect(mirrored(solid), QColor(colours.kinds[row.kind] if row.kind else colours.accent))
        if row.striped:
            painter.setPen(QColor(colours.accent))
            painter.setBrush(QBrush(QColor(colours.accent), Qt.BrushStyle.BDiagPattern))
            striped = QRectF(solid.right(), bar.top() + 0.5, bar.width() * row.striped, bar.height() - 1)
            painter.drawRect(mirrored(striped))
        painter.restore()
