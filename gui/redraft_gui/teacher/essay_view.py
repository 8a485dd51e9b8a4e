"""The essay being marked, with each mark's code and correction written above its words."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QFont,
    QFontMetricsF,
    QGuiApplication,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QTextBlockFormat,
    QTextCursor,
)
from PySide6.QtWidgets import QMenu, QTextEdit

from redraft.classroom.decisions import edit_of
from redraft.classroom.review import WAITING, Mark, Review
from redraft.classroom.settings import Settings
from redraft.session.offsets import Offsets
from redraft.text.kinds import kind_of
from redraft.text.results import Unchecked
from redraft.text.spans import Span
from redraft_gui.shared import theme
from redraft_gui.shared.kinds import draw_underline
from redraft_gui.shared.text_layout import cursor_over, selected_span, wrap_to_suit
from redraft_gui.shared.underlines import marked_boxes, visible_span

CONTEXT = 70
"""Pixels of the essay that stay in view above and below the current mark."""


class EssayView(QTextEdit):
    clicked = Signal(Span)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(self.tr("Essay"))
        self.setProperty("role", "page")
        self.setReadOnly(True)
        self.setUndoRedoEnabled(False)
        flags = Qt.TextInteractionFlag
        self.setTextInteractionFlags(flags.TextSelectableByMouse | flags.TextSelectableByKeyboard)
        self._small = QFont(self.font())
        self._small.setPointSizeF(self.font().pointSizeF() * 0.9)
        self._small.setWeight(QFont.Weight.DemiBold)
        self._size = self.font().pointSizeF() * 1.17
        self.menu = QMenu(self)
        self._text = ""
        self._offsets = Offsets("")
        self._marks: Sequence[Mark] = ()
        self._unchecked: Sequence[Unchecked] = ()
        self._settings = Settings()
        self._current: Sequence[Span] = ()

    def show_review(self, review: Review | None, settings: Settings, current: Sequence[Span]) -> None:
        if (text := review.text if review else "") != self._text:
            self._set_text(text)
        self._marks = settings.shown(review.marks) if review else ()
        self._unchecked = review.unchecked if review else ()
        self._settings, self._current = settings, current
        self.viewport().update()

    def _set_text(self, text: str) -> None:
        self._text, self._offsets = text, Offsets(text)
        font = QFont(self.font())
        font.setPointSizeF(self._size)
        document = self.document()
        # Emptied first, or the last essay would be laid out again in this one's way of wrapping.
        self.clear()
        wrap_to_suit(document, text)
        # Qt would make one character of a CRLF. A word joiner has no width, and keeps the offsets.
        self.setPlainText(text.replace("\r\n", "\u2060\n"))
        document.setDefaultFont(font)
        room = QFontMetricsF(self._small).height()
        document.setDocumentMargin(room + 2)
        cursor, block = QTextCursor(document), document.firstBlock()
        cursor.beginEditBlock()
        while block.isValid():
            spacing, kinds = QTextBlockFormat(), QTextBlockFormat.LineHeightTypes
            if block.text().strip("\u2060 "):
                spacing.setLineHeight(room + 2, kinds.LineDistanceHeight.value)
            else:
                spacing.setLineHeight(room * 0.7, kinds.FixedHeight.value)
            cursor.setPosition(block.position())
            cursor.setBlockFormat(spacing)
            block = block.next()
        cursor.endEditBlock()

    @property
    def selection(self) -> Span:
        return selected_span(self.textCursor(), self._offsets)

    @property
    def dragging(self) -> bool:
        return self.underMouse() and QGuiApplication.mouseButtons() == Qt.MouseButton.LeftButton

    def select(self, span: Span) -> None:
        self.setTextCursor(cursor_over(self.document(), self._offsets, span))

    def reveal(self, span: Span) -> None:
        self.select(Span(span.start, span.start))
        place, bar, height = self.cursorRect(), self.verticalScrollBar(), self.viewport().height()
        if place.top() < CONTEXT or place.bottom() > height - CONTEXT:
            bar.setValue(bar.value() + place.top() - height // 3)

    def _boxes(self, span: Span) -> list[QRectF]:
        return marked_boxes(self, self._offsets, span.start, span.of(self._text))

    def _visible(self) -> list[Mark]:
        window = visible_span(self, self._offsets)
        return [mark for mark in self._marks if mark.touches(window)]

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if event.reason() == QContextMenuEvent.Reason.Mouse and not self.textCursor().hasSelection():
            cursor = self.cursorForPosition(event.pos())
            cursor.select(QTextCursor.SelectionType.WordUnderCursor)
            self.setTextCursor(cursor)
        self.menu.popup(event.globalPos())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if event.button() == Qt.MouseButton.LeftButton and not self.textCursor().hasSelection():
            hit = [
                mark
                for mark in self._visible()
                if any(box.adjusted(-2, -12, 2, 2).contains(event.position()) for box in self._boxes(mark))
            ]
            if hit:
                self.clicked.emit(min(hit, key=lambda mark: mark.end - mark.start).span)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, window = theme.current(), visible_span(self, self._offsets)
        with QPainter(self.viewport()) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for span in self._unchecked:
                for box in self._boxes(span) if span.touches(window) else ():
                    painter.fillRect(
                        box, QColor(colours.tint if span.reason == WAITING else colours.warning_fill)
                    )
            painter.setPen(QColor(colours.accent))
            painter.setBrush(QColor(colours.selection))
            for box in (box for span in self._current for box in self._boxes(span)):
                painter.drawRoundedRect(box.adjusted(-2.5, -0.5, 2.5, 2.5), 4, 4)
        super().paintEvent(event)
        with QPainter(self.viewport()) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(self._small)
            placed = [(mark, found) for mark in self._visible() if (found := self._boxes(mark))]
            for mark, found in placed:
                self._underline(painter, mark, found)
            self._write_tags(painter, [(m, found[0]) for m, found in placed if m.verdict != "dismissed"])

    def _colour(self, mark: Mark) -> QColor:
        colours = theme.current()
        if mark.verdict == "dismissed":
            return QColor(colours.border)
        return QColor(colours.inserted if mark.remark else colours.kinds[kind_of(mark.type)])

    def _underline(self, painter: QPainter, mark: Mark, found: list[QRectF]) -> None:
        for box in found:
            y = round(box.bottom())
            if mark.verdict == "unreviewed":
                draw_underline(painter, kind_of(mark.type), box.left(), box.right(), y - 0.5)
            else:
                painter.setPen(QPen(self._colour(mark), 2))
                painter.drawLine(QPointF(box.left() + 1, y), QPointF(box.right() - 1, y))

    def _write_tags(self, painter: QPainter, placed: list[tuple[Mark, QRectF]]) -> None:
        """A confirmed tag is filled in. A correction is written too where there is room for it."""
        metrics, taken = QFontMetricsF(self._small), QRectF()
        edge = self.viewport().width() - 4
        for number, (mark, box) in enumerate(placed):
            tag = self.tr("Comment") if mark.remark else self._settings.code_of(mark).short
            tag = f"✎ {tag}" if mark.comment and not mark.remark else tag
            top = box.top() - metrics.height() + 1
            left = max(box.left() - 2, taken.right() + 3 if taken.top() == top else 0)
            following = placed[number + 1][1] if number + 1 < len(placed) else None
            limit = following.left() - 5 if following and following.top() == box.top() else edge
            if edit := edit_of(self._text, mark):
                words = " ".join(edit.replacement.split())
                added = "+" if edit.start == edit.end else ""
                longer = f"{tag} {added}{words or ('␣' if edit.replacement else '×')}"
                tag = longer if left + metrics.horizontalAdvance(longer) + 8 <= limit else tag
            taken = QRectF(left, top, metrics.horizontalAdvance(tag) + 8, metrics.height() - 2)
            painter.setPen(self._colour(mark))
            if mark.verdict == "confirmed":
                painter.setBrush(self._colour(mark))
                painter.drawRoundedRect(taken, 3, 3)
                painter.setPen(QColor(theme.current().page))
            painter.drawText(taken, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, tag)
