"""Draws findings over a text widget. The document is never touched, so there is nothing to undo."""

from collections.abc import Iterable, Iterator

from PySide6.QtCore import QPoint, QPointF, QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QTextEdit

from redraft.session.offsets import Offsets
from redraft.text.results import Finding
from redraft.text.spans import Span
from redraft_gui.shared.kinds import draw_gap, draw_underline

NARROWEST = 10
"""Pixels. A comma's underline must be wide enough to see and to click."""


def visible_span(view: QTextEdit, offsets: Offsets) -> Span:
    corner = view.viewport().rect().bottomRight() + QPoint(0, view.fontMetrics().height())
    first, last = view.cursorForPosition(QPoint(0, 0)), view.cursorForPosition(corner)
    first.movePosition(first.MoveOperation.StartOfLine)
    return Span(offsets.from_utf16(first.position()), offsets.from_utf16(last.position()))


def boxes(view: QTextEdit, offsets: Offsets, span: Span) -> Iterator[QRectF]:
    """The span's box on each of its lines, in the viewport's coordinates."""
    document = view.document()
    start, end = offsets.to_utf16(span.start), offsets.to_utf16(span.end)
    scroll = QPointF(view.horizontalScrollBar().value(), view.verticalScrollBar().value())
    block = document.findBlock(start)
    while block.isValid() and block.position() <= end:
        origin = document.documentLayout().blockBoundingRect(block).topLeft() - scroll
        layout = block.layout()
        first, last = max(0, start - block.position()), min(block.length() - 1, end - block.position())
        # The layout holds an input method's pre-edit text, which the document does not.
        if (composing := layout.preeditAreaPosition()) >= 0:
            preedit = layout.preeditAreaText()
            extra = Offsets(preedit).to_utf16(len(preedit))
            first, last = first + extra * (first >= composing), last + extra * (last > composing)
        top = layout.lineForTextPosition(first)
        for number in range(top.lineNumber(), layout.lineCount()) if top.isValid() else ():
            line = layout.lineAt(number)
            if number > top.lineNumber() and line.textStart() >= last:
                break
            ends = max(first, line.textStart()), min(last, line.textStart() + line.textLength())
            left, right = sorted(line.cursorToX(position)[0] for position in ends)  # type: ignore[index]
            yield QRectF(left, line.y(), right - left, line.height()).translated(origin)
        block = block.next()


def marked_boxes(view: QTextEdit, offsets: Offsets, start: int, words: str) -> list[QRectF]:
    """The boxes of the words at `start`, less the space that an unnecessary word takes in."""
    core = words.strip() or words
    span = Span(0, len(core)).shifted(start + words.index(core))
    margins = ((box, max(0, NARROWEST - box.width()) / 2) for box in boxes(view, offsets, span))
    return [box.adjusted(-margin, 0, margin, 0) for box, margin in margins]


def gap_point(view: QTextEdit, offsets: Offsets, finding: Finding) -> QPointF | None:
    """The middle of the space where a missing word belongs."""
    if finding.gap is None or not (words := list(boxes(view, offsets, finding))):
        return None
    half_space = QPointF(view.fontMetrics().horizontalAdvance(" ") / 2, 0)
    if finding.gap == finding.start:
        return words[0].bottomLeft() - half_space
    return words[-1].bottomRight() + half_space


def paint_underlines(
    view: QTextEdit, offsets: Offsets, findings: Iterable[Finding], show_kinds: bool
) -> None:
    """Call this at the end of the view's `paintEvent`."""
    with QPainter(view.viewport()) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for finding in findings:
            kind = finding.kind if show_kinds else None
            if (gap := gap_point(view, offsets, finding)) is not None:
                draw_gap(painter, kind, gap.x(), gap.y() - 1)
                continue
            for box in marked_boxes(view, offsets, finding.start, finding.text):
                draw_underline(painter, kind, box.left(), box.right(), round(box.bottom()) - 0.5)
