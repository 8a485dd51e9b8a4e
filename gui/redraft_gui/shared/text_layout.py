"""Puts an essay's text into a Qt document, and finds spans in it."""

from collections.abc import Sequence

from PySide6.QtGui import QTextBlockFormat, QTextCharFormat, QTextCursor, QTextDocument, QTextOption

from redraft.session.offsets import Offsets
from redraft.text.spans import Span

MARGIN = 20
LONGEST_WORD = 5000
LINE_HEIGHT = 135
"""Per cent. It leaves room for the underlines."""


def fill_document(document: QTextDocument, runs: Sequence[tuple[str, QTextCharFormat]]) -> None:
    """Replace all that it holds."""
    spacing = QTextBlockFormat()
    spacing.setLineHeight(LINE_HEIGHT, QTextBlockFormat.LineHeightTypes.ProportionalHeight.value)
    cursor = QTextCursor(document)
    cursor.beginEditBlock()
    cursor.select(QTextCursor.SelectionType.Document)
    cursor.removeSelectedText()
    cursor.setBlockFormat(spacing)
    wrap_to_suit(document, "".join(text for text, _ in runs))
    for text, look in runs:
        cursor.insertText(text, look)
    cursor.endEditBlock()


def wrap_to_suit(document: QTextDocument, text: str) -> None:
    """Qt's search for a word's end takes quadratic time in a run of letters that fills many lines."""
    endless = max(map(len, text.split()), default=0) > LONGEST_WORD
    mode = QTextOption.WrapMode.WrapAnywhere if endless else QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere
    option = document.defaultTextOption()
    if option.wrapMode() != mode:
        option.setWrapMode(mode)
        document.setDefaultTextOption(option)


def cursor_over(document: QTextDocument, offsets: Offsets, span: Span) -> QTextCursor:
    cursor = QTextCursor(document)
    cursor.setPosition(offsets.to_utf16(span.start))
    cursor.setPosition(offsets.to_utf16(span.end), QTextCursor.MoveMode.KeepAnchor)
    return cursor


def selected_span(cursor: QTextCursor, offsets: Offsets) -> Span:
    return Span(offsets.from_utf16(cursor.selectionStart()), offsets.from_utf16(cursor.selectionEnd()))
