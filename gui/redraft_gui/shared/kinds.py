"""The name and the line that each kind of finding gets."""

from PySide6.QtCore import QCoreApplication, QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from redraft.text.results import Kind
from redraft_gui.shared import theme

KINDS: tuple[Kind, ...] = ("spelling", "grammar", "punctuation", "word choice")


def kind_name(kind: Kind) -> str:
    return {
        "spelling": QCoreApplication.translate("Kind", "Spelling"),
        "grammar": QCoreApplication.translate("Kind", "Grammar"),
        "punctuation": QCoreApplication.translate("Kind", "Punctuation"),
        "word choice": QCoreApplication.translate("Kind", "Word choice"),
    }[kind]


def draw_underline(painter: QPainter, kind: Kind | None, left: float, right: float, y: float) -> None:
    """Each kind has its own line, so that colour is never the only sign. None keeps the kind secret."""
    path = QPainterPath(QPointF(left, y))
    pen = _pen(kind)
    if kind in ("grammar", "spelling", None):
        halves = max(2, round((right - left) / (2.5 if kind == "spelling" else 4.5)))
        step = (right - left) / halves
        for half in range(halves):
            x, side = left + half * step, 1 if half % 2 else -1
            if kind == "spelling":
                path.lineTo(x + step / 2, y + side * 1.3)
                path.lineTo(x + step, y)
            else:
                path.quadTo(x + step / 2, y + side * 3, x + step, y)
    else:
        pen.setWidthF(2.4 if kind == "punctuation" else 1.8)
        pen.setDashPattern([0.01, 1.8] if kind == "punctuation" else [3, 2.6])
        path.lineTo(right, y)
    painter.strokePath(path, pen)


def draw_gap(painter: QPainter, kind: Kind | None, x: float, y: float) -> None:
    """The proofreader's caret, where something is missing."""
    path = QPainterPath(QPointF(x - 4.5, y + 4))
    path.lineTo(x, y - 3)
    path.lineTo(x + 4.5, y + 4)
    pen = _pen(kind)
    pen.setWidthF(2)
    painter.strokePath(path, pen)


class Swatch(QWidget):
    def __init__(self, kind: Kind | None) -> None:
        super().__init__()
        self._kind = kind
        self.setFixedSize(24, 14)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            draw_underline(painter, self._kind, 2, 21, 7.5)


def _pen(kind: Kind | None) -> QPen:
    colours = theme.current()
    pen = QPen(QColor(colours.kinds[kind] if kind else colours.accent), 1.4)
    pen.setCapStyle(Qt.PenCapStyle.RoundCap)
    return pen
