"""Where Redraft's offsets (code points) meet the positions of Qt or JavaScript (UTF-16 units)."""

import re
from bisect import bisect_left

_TWO_UNITS = re.compile("[\U00010000-\U0010ffff]")


class Offsets:
    """For a text whose line ends are one character each, as Qt's are."""

    def __init__(self, text: str) -> None:
        self._wide = [] if text.isascii() else [match.start() for match in _TWO_UNITS.finditer(text)]
        self._wide_positions = [offset + before for before, offset in enumerate(self._wide)]

    def to_utf16(self, offset: int) -> int:
        return offset + bisect_left(self._wide, offset)

    def from_utf16(self, position: int) -> int:
        return position - bisect_left(self._wide_positions, position)
