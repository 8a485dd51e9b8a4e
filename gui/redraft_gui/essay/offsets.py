"""The one place where Redraft's offsets (code points) meet Qt's positions (UTF-16 units)."""

import re
from bisect import bisect_left

from PySide6.QtGui import QTextCursor, QTextDocument

from redraft.text.spans import Span

_TWO_UNITS = re.compile("[\U00010000-\U0010ffff]")


class Offsets:
    """For a text whose line ends are one character each, as Qt's are."""

    def __init__(self, text: str) -> None:
        self._wide = [] if text.isascii() else [match.start() for match in _TWO_UNITS.finditer(text)]
        self._wide_positions = [offset + before for before, offset in enumerate(self._wide)]

    def to_qt(self, offset: int) -> int:
        return offset + bisect_left(self._wide, offset)

    def from_qt(self, position: int) -> int:
        return position - bisect_left(self._wide_positions, position)

    def select(self, document: QTextDocument, span: Span) -> QTextCursor:
        cursor = QTextCursor(document)
        cursor.setPosition(self.to_qt(span.start))
        cursor.setPosition(self.to_qt(span.end), QTextCursor.MoveMode.KeepAnchor)
        return cursor
