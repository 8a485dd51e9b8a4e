"""The essay: its text, its revision and its undo history."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QTextBlockFormat, QTextCursor, QTextDocument, QTextOption

from redraft.text.edits import Edit
from redraft.text.spans import Span
from redraft_gui.essay.change import Change, difference
from redraft_gui.essay.offsets import Offsets

MARGIN = 20
LONGEST_WORD = 5000


def line_spacing() -> QTextBlockFormat:
    """It leaves room for the underlines."""
    spacing = QTextBlockFormat()
    spacing.setLineHeight(135, QTextBlockFormat.LineHeightTypes.ProportionalHeight.value)
    return spacing


def wrap_to_suit(document: QTextDocument, text: str) -> None:
    """Qt's search for a word's end takes quadratic time in a run of letters that fills many lines."""
    endless = max(map(len, text.split()), default=0) > LONGEST_WORD
    mode = QTextOption.WrapMode.WrapAnywhere if endless else QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere
    option = document.defaultTextOption()
    if option.wrapMode() != mode:
        option.setWrapMode(mode)
        document.setDefaultTextOption(option)


def with_plain_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


class Essay(QObject):
    """`text` is the truth. Qt's document shows it, and each change there is spliced into it.

    So what Qt would alter in passing, such as a no-break space or U+2029, stays as the writer had it.
    """

    changed = Signal(Change)
    loaded = Signal()
    """Another essay has taken this one's place."""

    def __init__(self) -> None:
        super().__init__()
        self.document = QTextDocument(self)
        # A document reports its changes only once it has a layout.
        self.document.documentLayout()
        self.document.setDocumentMargin(MARGIN)
        self.document.contentsChange.connect(self._follow)
        self.revision = 0
        self.load("")

    def load(self, text: str) -> None:
        self._loading = True
        self.text = with_plain_line_ends(text)
        self.offsets = Offsets(self.text)
        self.revision += 1
        self.document.setUndoRedoEnabled(False)
        cursor = QTextCursor(self.document)
        cursor.beginEditBlock()
        cursor.select(QTextCursor.SelectionType.Document)
        cursor.removeSelectedText()
        cursor.setBlockFormat(line_spacing())
        wrap_to_suit(self.document, self.text)
        cursor.insertText(self.text)
        cursor.endEditBlock()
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
        return self.offsets.select(self.document, span)

    def _read(self) -> str:
        return self.document.toRawText().replace("\u2029", "\n")

    def _follow(self, position: int, _removed: int, _added: int) -> None:
        # Qt's counts are often too large, and it also calls this for a pre-edit, which changes no text.
        if self._loading:
            return
        shown = self._read()
        if change := difference(self._shown, shown, self.offsets.from_qt(position)):
            self._shown = shown
            self.text = self.text[: change.start] + change.inserted + self.text[change.end :]
            self.offsets = Offsets(self.text)
            self.revision += 1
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
