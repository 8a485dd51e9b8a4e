"""The essay: its text, its revision and its undo history."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QTextCharFormat, QTextCursor, QTextDocument

from redraft.session.revisions import Change, EssayText, difference
from redraft.text.edits import Edit
from redraft.text.spans import Span
from redraft_gui.shared.text_layout import LONGEST_WORD, MARGIN, cursor_over, fill_document, wrap_to_suit


def with_plain_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


class Essay(EssayText, QObject):
    """`text` is the truth. Qt's document shows it, and each change there is spliced into it.

    So what Qt would alter in passing, such as a no-break space or U+2029, stays as the writer had it.
    """

    changed = Signal(Change)
    loaded = Signal()
    """Another essay has taken this one's place."""

    def __init__(self) -> None:
        QObject.__init__(self)
        EssayText.__init__(self)
        self.document = QTextDocument(self)
        # A document reports its changes only once it has a layout.
        self.document.documentLayout()
        self.document.setDocumentMargin(MARGIN)
        self.document.contentsChange.connect(self._follow)
        self.load("")

    def load(self, text: str) -> None:
        self._loading = True
        self.set_text(with_plain_line_ends(text))
        self.document.setUndoRedoEnabled(False)
        fill_document(self.document, [(self.text, QTextCharFormat())])
        self.document.setUndoRedoEnabled(True)
        self._shown = self._read()
        self._loading = False
        self.loaded.emit()

    def apply(self, edits: Iterable[Edit], revision: int) -> bool:
        """Make the edits as one undo step, unless they were meant for another revision."""
        last_first = sorted(edits, key=lambda edit: (edit.start, edit.end))[::-1]
        if revision != self.revision or not last_first:
            return False
        with _undo_step(self.select(Span(last_first[-1].start, last_first[-1].start))):
            for edit in last_first:
                self.select(edit).insertText(edit.replacement)
        return True

    def insert(self, cursor: QTextCursor, text: str) -> None:
        """Paste or drop, as one undo step."""
        if len(text) > LONGEST_WORD:
            wrap_to_suit(self.document, f"{self.text} {text}")
        with _undo_step(cursor):
            cursor.insertText(text)

    def replace(self, span: Span, text: str) -> None:
        self.apply([Edit(span.start, span.end, text)], self.revision)

    def become(self, text: str) -> None:
        """Change into `text` in one undo step, leaving alone the start and the end that the two share."""
        if change := difference(self.text, with_plain_line_ends(text), len(self.text)):
            self.replace(change, change.inserted)

    def select(self, span: Span) -> QTextCursor:
        return cursor_over(self.document, self.offsets, span)

    def _read(self) -> str:
        return self.document.toRawText().replace("\u2029", "\n")

    def _follow(self, position: int, _removed: int, _added: int) -> None:
        # Qt's counts are often too large, and it also calls this for a pre-edit, which changes no text.
        if self._loading:
            return
        shown = self._read()
        if change := difference(self._shown, shown, self.offsets.from_utf16(position)):
            self._shown = shown
            self.splice(change)
            self.changed.emit(change)


@contextmanager
def _undo_step(cursor: QTextCursor) -> Iterator[None]:
    """Qt merges an insertion with the typing beside it into one undo step.

    So the step begins and ends with commands that change nothing and cannot be merged. They also make
    undo and redo leave the caret where `cursor` is.
    """
    cursor.beginEditBlock()
    cursor.setBlockFormat(cursor.blockFormat())
    try:
        yield
    finally:
        cursor.insertText(" ")
        cursor.setPosition(cursor.position() - 1, QTextCursor.MoveMode.KeepAnchor)
        cursor.removeSelectedText()
        cursor.endEditBlock()
