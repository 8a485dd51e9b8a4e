"""A whole essay with tracked changes, to read but not to type in."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Signal
from PySide6.QtGui import QColor, QFont, QMouseEvent, QPainter, QPaintEvent, QPen, QTextCharFormat

from redraft.session.offsets import Offsets
from redraft.text.edits import Edit
from redraft.text.spans import Span
from redraft_gui.learner.editor.text_column import TextColumn
from redraft_gui.shared import theme
from redraft_gui.shared.kinds import draw_underline
from redraft_gui.shared.text_layout import MARGIN, fill_document
from redraft_gui.shared.tracked import visible_parts
from redraft_gui.shared.underlines import NARROWEST, boxes, visible_span


class ChangesView(TextColumn):
    clicked = Signal(Edit)

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.setReadOnly(True)
        self.setUndoRedoEnabled(False)
        self.document().setDocumentMargin(MARGIN)
        self._places: dict[Edit, Span] = {}
        self._offsets = Offsets("")
        self._current: Sequence[Edit] = ()
        self._edits: list[tuple[Edit, Span]] = []
        self.causes: list[Span] = []
        self.underlined: list[Span] = []
        """Like `causes`, in the coordinates of the text as it is shown."""

    def show_changes(
        self, text: str, tracked: Sequence[Edit], made: Sequence[Edit] = (), unfixed: Sequence[Span] = ()
    ) -> None:
        """Edits that are `made` appear as plain text. The `unfixed` spans of `text` are underlined."""
        colours, plain = theme.current(), QTextCharFormat()
        removed, inserted = (
            _format(colours.removed, colours.removed_fill),
            _format(colours.inserted, colours.inserted_fill),
        )
        removed.setFontStrikeOut(True)
        inserted.setFontWeight(QFont.Weight.DemiBold)
        runs: list[tuple[str, QTextCharFormat]] = []
        shown: list[tuple[Edit, Span]] = []
        self._places, done, position, length = {}, set(made), 0, 0
        for edit in sorted([*tracked, *made], key=lambda edit: (edit.start, edit.end)):
            runs.append((text[position : edit.start], plain))
            length += len(runs[-1][0])
            start, position = length, edit.end
            if edit in done:
                parts = [(edit.replacement, plain)]
            else:
                looks = {"kept": plain, "removed": removed, "inserted": inserted}
                parts = [(part, looks[fate]) for part, fate in visible_parts(edit.of(text), edit.replacement)]
            runs += parts
            length += sum(len(part) for part, _ in parts)
            shown.append((edit, Span(start, length)))
            if edit not in done:
                self._places[edit] = Span(start, length)
        runs.append((text[position:], plain))
        self._edits = shown
        self.underlined = [_as_shown(span, shown) for span in unfixed]
        self._offsets = Offsets("".join(part for part, _ in runs))
        self._write(runs)

    def point_at(self, group: Sequence[Edit], causes: Sequence[Span] = ()) -> None:
        self.causes = [_as_shown(span, self._edits) for span in causes]
        moved, self._current = group != self._current, group
        if moved and (outline := self._boxes(*group)):
            height, y = self.viewport().height(), round(outline[0].center().y())
            if not 0.1 * height < y < 0.85 * height:
                self.verticalScrollBar().setValue(self.verticalScrollBar().value() + y - height // 3)
        self.viewport().update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for span in self.causes:
                self.shade(painter, list(boxes(self, self._offsets, span)), theme.current().cause)
        super().paintEvent(event)
        with QPainter(self.viewport()) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for span in filter(visible_span(self, self._offsets).touches, self.underlined):
                for box in boxes(self, self._offsets, span):
                    margin = max(0, NARROWEST - box.width()) / 2
                    left, right = box.left() - margin, box.right() + margin
                    draw_underline(painter, None, left, right, round(box.bottom()) - 0.5)
            painter.setPen(QPen(QColor(theme.current().accent), 2))
            for box in self._boxes(*self._current):
                painter.drawRoundedRect(box.adjusted(-2, -2, 2, 2), 4, 4)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        visible, point = visible_span(self, self._offsets), QPointF(event.position())
        for edit, place in self._places.items():
            if place.touches(visible) and any(box.contains(point) for box in self._boxes(edit)):
                self.clicked.emit(edit)
                return

    def _boxes(self, *edits: Edit) -> list[QRectF]:
        places = (self._places[edit] for edit in edits if edit in self._places)
        return [box for place in places for box in boxes(self, self._offsets, place)]

    def _write(self, runs: list[tuple[str, QTextCharFormat]]) -> None:
        scrolled = self.verticalScrollBar().value()
        fill_document(self.document(), runs)
        # Asking for the size finishes the layout, without which the old place may be out of range.
        self.document().documentLayout().documentSize()
        self.verticalScrollBar().setValue(scrolled)


def _as_shown(span: Span, shown: Sequence[tuple[Edit, Span]]) -> Span:
    """`shown` has each edit with its place on the page, in order. One that the span cuts is taken in."""
    before = bisect_right(shown, span.start, key=lambda pair: pair[0].end)
    begun = max(before, bisect_left(shown, span.end, key=lambda pair: pair[0].start))
    start = span.start + (shown[before - 1][1].end - shown[before - 1][0].end if before else 0)
    if begun == before:
        return span.shifted(start - span.start)
    last, place = shown[begun - 1]
    return Span(min(start, shown[before][1].start), place.end + max(0, span.end - last.end))


def _format(ink: str, fill: str) -> QTextCharFormat:
    look = QTextCharFormat()
    look.setForeground(QColor(ink))
    look.setBackground(QColor(fill))
    return look
