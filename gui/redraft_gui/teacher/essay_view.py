"""The essay being marked, with each mark's code and correction written above its words."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QFont,
    QFontMetricsF,
    QKeyEvent,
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
from redraft_gui.shared.kinds import draw_gap, draw_underline
from redraft_gui.shared.text_layout import cursor_over, selected_span, wrap_to_suit
from redraft_gui.shared.underlines import boxes, marked_boxes, visible_span
from redraft_gui.teacher.fields import is_typing

CONTEXT = 70
"""Pixels of the essay that stay in view above and below the current mark."""
FAINT = 0.5
"""The opacity of a near miss or a proposal."""


class EssayView(QTextEdit):
    clicked = Signal(Span)
    """A mark."""
    decided = Signal(Span, bool)
    """A click on a mark's tick or cross."""
    pointed = Signal(Span)
    """The teacher has selected words, or put the caret somewhere."""
    typed = Signal(str)

    def __init__(self, disguised: Callable[[str], str] = str) -> None:
        """`disguised` gives the text to show, of the same length."""
        super().__init__()
        self._disguised = disguised
        self._shared: Sequence[Span] = ()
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
        self._faint: set[Span] = set()
        self._place: Span | None = None
        self._tags: dict[Span, QRectF] = {}
        self._hovered: Span | None = None
        self._pressed = self._on_button = self._quiet = False
        self.viewport().setMouseTracking(True)
        self.cursorPositionChanged.connect(self._point)
        self.selectionChanged.connect(self._point)

    def show_review(
        self,
        review: Review | None,
        settings: Settings,
        current: Sequence[Span],
        faint: Sequence[Mark],
        place: Span | None,
    ) -> None:
        """`place` is what the teacher points at. While there is one, letters are typed, not obeyed."""
        if (text := self._disguised(review.text) if review else "") != self._text:
            with self._unprompted():
                self._set_text(text)
        shown = settings.shown(review.marks) if review else []
        self._marks = sorted([*shown, *faint], key=lambda mark: (mark.start, mark.end))
        self._faint, self._place = {mark.span for mark in faint}, place
        self._unchecked = review.unchecked if review else ()
        self._shared = [Span(each.start, each.end) for each in review.shared_sentences] if review else ()
        self._settings, self._current = settings, current
        self.viewport().update()

    def _set_text(self, text: str) -> None:
        self._text, self._offsets, self._hovered = text, Offsets(text), None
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
        return self._pressed

    def select(self, span: Span) -> None:
        self.setTextCursor(cursor_over(self.document(), self._offsets, span))

    @contextmanager
    def _unprompted(self) -> Iterator[None]:
        """The caret moves, and the teacher has pointed at nothing."""
        was, self._quiet = self._quiet, True
        yield
        self._quiet = was

    def _point(self) -> None:
        if not self._quiet and not self._pressed:
            self.pointed.emit(self.selection)

    def deselect(self) -> None:
        with self._unprompted():
            self.select(Span(self.selection.end, self.selection.end))

    def reveal(self, span: Span) -> None:
        with self._unprompted():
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

    def event(self, event: QEvent) -> bool:
        if (
            isinstance(event, QKeyEvent)
            and event.type() == QEvent.Type.ShortcutOverride
            and self._types(event)
        ):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._types(event):
            self.typed.emit(event.text())
        else:
            super().keyPressEvent(event)

    def _types(self, event: QKeyEvent) -> bool:
        return self._place is not None and is_typing(event) and event.text() not in "[]"

    def _mark_at(self, position: QPointF) -> Mark | None:
        """By its words or its tag. The narrowest, where marks overlap."""
        visible = self._visible()
        hit = [mark for mark in visible if self._tags.get(mark.span, QRectF()).contains(position)]
        hit = hit or [mark for mark in visible if any(box.contains(position) for box in self._boxes(mark))]
        return min(hit, key=lambda mark: mark.end - mark.start, default=None)

    def buttons(self) -> dict[bool, QRectF]:
        """The tick and the cross beside the tag of the undecided mark under the pointer."""
        undecided = (mark.span for mark in self._marks if mark.verdict == "unreviewed")
        if self._hovered not in self._tags or self._hovered not in undecided:
            return {}
        tag = self._tags[self._hovered]
        width = tag.height() + 5
        left = (
            tag.right()
            if tag.right() + 2 * width + 2 < self.viewport().width()
            else tag.left() - 2 * width - 2
        )
        tick = QRectF(left, tag.top(), width, tag.height())
        return {True: tick, False: tick.translated(width + 2, 0)}

    def _button_at(self, position: QPointF) -> bool | None:
        hit = (
            confirmed
            for confirmed, box in self.buttons().items()
            if box.adjusted(-1, -2, 1, 2).contains(position)
        )
        return next(hit, None)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        # The buttons stay while the pointer crosses the plain text on its way to them.
        if self._button_at(event.position()) is None and (mark := self._mark_at(event.position())):
            self._hovered = mark.span
            self.viewport().update()

    def leaveEvent(self, event: QEvent) -> None:
        self._hovered = None
        self.viewport().update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        is_left = event.button() == Qt.MouseButton.LeftButton
        if is_left and self._hovered and (confirmed := self._button_at(event.position())) is not None:
            self._on_button = True
            self.decided.emit(self._hovered, confirmed)
        else:
            self._pressed, self._on_button = is_left, False
            super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if not self._on_button:
            self._pressed = event.button() == Qt.MouseButton.LeftButton
            super().mouseDoubleClickEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._pressed:
            super().mouseReleaseEvent(event)
            self._pressed = False
            if not self.textCursor().hasSelection() and (mark := self._mark_at(event.position())):
                self.clicked.emit(mark.span)
            else:
                self._point()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, window = theme.current(), visible_span(self, self._offsets)
        with QPainter(self.viewport()) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for span in self._unchecked:
                for box in self._boxes(span) if span.touches(window) else ():
                    painter.fillRect(
                        box, QColor(colours.tint if span.reason == WAITING else colours.warning_fill)
                    )
            for box in (box for span in self._shared if span.touches(window) for box in self._boxes(span)):
                painter.fillRect(box, QColor(colours.border))
            painter.setPen(QColor(colours.accent))
            painter.setBrush(QColor(colours.selection))
            words = [self._place] if self._place and self._place.start < self._place.end else []
            for box in (box for span in (*self._current, *words) for box in self._boxes(span)):
                painter.drawRoundedRect(box.adjusted(-2.5, -0.5, 2.5, 2.5), 4, 4)
        super().paintEvent(event)
        with QPainter(self.viewport()) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(self._small)
            placed = [(mark, found) for mark in self._visible() if (found := self._boxes(mark))]
            for mark, found in placed:
                painter.setOpacity(FAINT if mark.span in self._faint else 1)
                self._underline(painter, mark, found)
            self._write_tags(painter, [(m, found[0]) for m, found in placed if m.verdict != "dismissed"])
            painter.setOpacity(1)
            self._draw_buttons(painter)
            if self._place and self._place.start == self._place.end:
                for box in boxes(self, self._offsets, self._place):
                    draw_gap(painter, None, box.left(), box.bottom())

    def _draw_buttons(self, painter: QPainter) -> None:
        colours = theme.current()
        for confirmed, box in self.buttons().items():
            painter.setPen(QPen(QColor(colours.inserted if confirmed else colours.removed), 1.5))
            painter.setBrush(QColor(colours.inserted_fill if confirmed else colours.removed_fill))
            painter.drawRoundedRect(box, 3, 3)
            tick, cross = [((-4, 0), (-1, 3), (4, -3))], [((-3, -3), (3, 3)), ((-3, 3), (3, -3))]
            for stroke in tick if confirmed else cross:
                painter.drawPolyline([box.center() + QPointF(x, y) for x, y in stroke])

    def _colour(self, mark: Mark) -> QColor:
        colours = theme.current()
        if mark.verdict == "dismissed":
            return QColor(colours.border)
        return QColor(colours.inserted if mark.remark else colours.kinds[kind_of(mark.type)])

    def _underline(self, painter: QPainter, mark: Mark, found: list[QRectF]) -> None:
        for box in found:
            y = round(box.bottom())
            if mark.span in self._faint:
                painter.setPen(QPen(self._colour(mark), 1, Qt.PenStyle.DotLine))
                painter.drawLine(QPointF(box.left(), y - 0.5), QPointF(box.right(), y - 0.5))
            elif mark.verdict == "unreviewed":
                draw_underline(painter, kind_of(mark.type), box.left(), box.right(), y - 0.5)
            else:
                painter.setPen(QPen(self._colour(mark), 2))
                painter.drawLine(QPointF(box.left() + 1, y), QPointF(box.right() - 1, y))

    def tag_of(self, mark: Mark) -> tuple[str, str]:
        """What is written above a mark: without its correction, and with it."""
        tag = self.tr("Comment") if mark.remark else self._settings.code_of(mark).short
        tag = f"✎ {tag}" if mark.comment and not mark.remark else tag
        correction = mark.correction and self._disguised(mark.correction)
        if not (edit := edit_of(self._text, replace(mark, correction=correction))):
            return tag, tag
        words, added = " ".join(edit.replacement.split()), "+" if edit.start == edit.end else ""
        return tag, f"{tag} {added}{words or ('␣' if edit.replacement else '×')}"

    def _write_tags(self, painter: QPainter, placed: list[tuple[Mark, QRectF]]) -> None:
        """A confirmed tag is filled in. A correction is written too where there is room for it."""
        metrics, taken = QFontMetricsF(self._small), QRectF()
        edge, self._tags = self.viewport().width() - 4, {}
        for number, (mark, box) in enumerate(placed):
            tag, longer = self.tag_of(mark)
            top = box.top() - metrics.height() + 1
            left = max(box.left() - 2, taken.right() + 3 if taken.top() == top else 0)
            following = placed[number + 1][1] if number + 1 < len(placed) else None
            limit = following.left() - 5 if following and following.top() == box.top() else edge
            tag = longer if left + metrics.horizontalAdvance(longer) + 8 <= limit else tag
            taken = QRectF(left, top, metrics.horizontalAdvance(tag) + 8, metrics.height() - 2)
            self._tags[mark.span] = taken
            painter.setOpacity(FAINT if mark.span in self._faint else 1)
            painter.setPen(self._colour(mark))
            if mark.verdict == "confirmed":
                painter.setBrush(self._colour(mark))
                painter.drawRoundedRect(taken, 3, 3)
                painter.setPen(QColor(theme.current().page))
            painter.drawText(taken, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, tag)
