"""The page that the learner types on."""

import re
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QMimeData, QPoint, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QDropEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QTextCursor,
    QTextDocumentFragment,
)

from redraft import limits
from redraft.session.revisions import Change
from redraft.text.results import Finding
from redraft.text.spans import Span
from redraft_gui.learner.editor.text_column import TextColumn
from redraft_gui.learner.session import WritingSession
from redraft_gui.shared import theme, underlines
from redraft_gui.shared.text_layout import selected_span
from redraft_gui.shared.widgets import tell


def dropped_file(data: QMimeData) -> Path | None:
    return next((Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()), None)


class Editor(TextColumn):
    finding_clicked = Signal(Finding)
    file_dropped = Signal(Path)

    def __init__(self, session: WritingSession) -> None:
        super().__init__("")
        self._session, self._essay = session, session.essay
        self._sentence: Span | None = None
        self.pointed_at: Sequence[Span] = ()
        self.causes: Sequence[Span] = ()
        self._pattern: re.Pattern[str] | None = None
        self.setAccessibleName(self.tr("Your essay"))
        self.setDocument(session.essay.document)
        self.setAcceptRichText(False)
        self.setPlaceholderText(self.tr("Write or paste your essay here, or drop a file."))
        self.setCursorWidth(2)
        self.cursorPositionChanged.connect(self._report_caret)
        self.verticalScrollBar().valueChanged.connect(self._report_top)
        session.essay.changed.connect(self._stretch_sentence)
        session.essay.loaded.connect(self._go_to_start)
        session.candidates.changed.connect(self._take_sentence)
        session.findings.changed.connect(self._redraw)
        session.comments.loaded.connect(self._redraw)
        session.preferences.changed.connect(self._redraw)

    @property
    def caret(self) -> int:
        return self._essay.offsets.from_utf16(self.textCursor().position())

    @property
    def selection(self) -> Span:
        return selected_span(self.textCursor(), self._essay.offsets)

    def select(self, span: Span) -> None:
        self.setTextCursor(self._essay.select(span))
        # Near an edge there would be no room to read the rest of the sentence.
        height, y = self.viewport().height(), self.cursorRect().center().y()
        if not 0.08 * height < y < 0.8 * height:
            self.verticalScrollBar().setValue(self.verticalScrollBar().value() + y - height // 3)

    def highlight(self, pattern: re.Pattern[str] | None) -> None:
        self._pattern = pattern
        self._redraw()

    def point_at(self, spans: Sequence[Span], causes: Sequence[Span] = ()) -> None:
        """Show which words the open card is about, and the words that make their change necessary."""
        self.pointed_at, self.causes = spans, causes
        self._redraw()

    def boxes(self, span: Span) -> list[QRectF]:
        return list(underlines.boxes(self, self._essay.offsets, span))

    def visible_findings(self) -> list[Finding]:
        return self._session.findings.within(underlines.visible_span(self, self._essay.offsets))

    def finding_at(self, point: QPoint) -> Finding | None:
        offsets = self._essay.offsets
        for finding in self.visible_findings():
            boxes = underlines.marked_boxes(self, offsets, finding.start, finding.text)
            targets = [box.adjusted(0, 0, 0, 5) for box in boxes]
            if (gap := underlines.gap_point(self, offsets, finding)) is not None:
                targets.append(QRectF(gap.x() - 7, gap.y() - 16, 14, 22))
            if any(target.contains(QPointF(point)) for target in targets):
                return finding
        return None

    def paintEvent(self, event: QPaintEvent) -> None:
        session, colours = self._session, theme.current()
        visible = underlines.visible_span(self, self._essay.offsets)
        shades = [(self._sentence, colours.tint)] if self._sentence else []
        shades += [(span, colours.border) for span in session.findings.unchecked(visible)]
        shades += [(comment.span, colours.warning_fill) for comment in session.comments.all]
        shades += [(span, colours.cause) for span in self.causes]
        shades += [(span, colours.selection) for span in self.pointed_at]
        if self._pattern:
            matches = self._pattern.finditer(self._essay.text, visible.start, visible.end + 1)
            shades += [(Span(*match.span()), colours.inserted_fill) for match in matches]
        with QPainter(self.viewport()) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for span, colour in shades:
                if span.overlaps(visible):
                    part = Span(max(span.start, visible.start), min(span.end, visible.end))
                    self.shade(painter, self.boxes(part), colour)
        super().paintEvent(event)
        findings = session.findings.within(visible)
        underlines.paint_underlines(self, self._essay.offsets, findings, not session.settings.learning)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        plain_click = event.button() == Qt.MouseButton.LeftButton and not self.textCursor().hasSelection()
        if plain_click and (finding := self.finding_at(event.position().toPoint())):
            self.finding_clicked.emit(finding)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if not self.textCursor().hasSelection() and (finding := self.finding_at(event.pos())):
            self.setTextCursor(self.cursorForPosition(event.pos()))
            self.finding_clicked.emit(finding)
        else:
            super().contextMenuEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
            return
        # Qt's own Enter drops the line spacing on an empty line, and its Shift+Enter types U+2028.
        # In a Word or Writer file, a blank line is what parts two paragraphs.
        shift = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        self.textCursor().insertText(
            "\n\n" if self._session.file.document.encoding is None and not shift else "\n"
        )
        self.ensureCursorVisible()

    def dropEvent(self, event: QDropEvent) -> None:
        super().dropEvent(event)
        if path := dropped_file(event.mimeData()):
            # A file manager deletes a file that it thinks was moved.
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()
            self.file_dropped.emit(path)

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        return source.hasText() or source.hasHtml()

    def insertFromMimeData(self, source: QMimeData) -> None:
        if dropped_file(source):
            return
        text = source.text() or QTextDocumentFragment.fromHtml(source.html()).toPlainText()
        kept = len(self._essay.text) - (self.selection.end - self.selection.start)
        try:
            limits.check_length(kept + len(text), self.tr("The essay with this text"))
        except limits.TooLarge as error:
            tell(self.window(), self.tr("Redraft cannot take this text."), str(error))
            return
        if text:
            self._essay.insert(self.textCursor(), text)
            self.ensureCursorVisible()

    def createMimeDataFromSelection(self) -> QMimeData:
        data = QMimeData()
        data.setText(self.selection.of(self._essay.text))
        return data

    def _report_caret(self) -> None:
        self._session.move_caret(self.caret)

    def _report_top(self) -> None:
        self._session.findings.look_at(
            self._essay.offsets.from_utf16(self.cursorForPosition(QPoint()).position())
        )

    def _go_to_start(self) -> None:
        self.moveCursor(QTextCursor.MoveOperation.Start)

    def _stretch_sentence(self, change: Change) -> None:
        self._sentence = self._sentence and change.stretch(self._sentence)
        self._redraw()

    def _take_sentence(self) -> None:
        offer = self._session.candidates.offer
        if offer is None or offer.revision == self._essay.revision:
            self._sentence = Span(offer.sentence.start, offer.sentence.end) if offer else None
            self._redraw()

    def _redraw(self) -> None:
        self.viewport().update()
