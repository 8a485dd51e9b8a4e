"""An essay's layout: the paragraphs, headings and list items that no sentence crosses."""

import re
from collections.abc import Container, Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import Literal

from redraft.text.protected import LINE_BREAKS, OBJECT
from redraft.text.spans import Span

Role = Literal["paragraph", "heading", "item"]

_LINE = re.compile(rf"([^{LINE_BREAKS}]*+)(?:\r\n|[{LINE_BREAKS}]|\Z)")
_BAR = re.compile(r"\|")
"""In markup, it parts the cells of a table."""
_PREFIX = re.compile(
    r"\s*+(?:>\s*+)*+"
    r"(?:(?P<heading>#{1,6}\s++)"
    r"|(?P<item>(?:[-*+–—]\s|[•◦▪▫‣●○■□·➢►✓\uf0b7]|-(?=[A-Za-z])|\(?(?:\d{1,2}|[a-h]|[ivx]{1,4})[.)]\s"
    r"|\d{1,2}[.)](?=[A-Z])|\d{1,2}(?:\.\d{1,2}){1,3}\.?\s(?=[A-Z])|[A-H]\)\s)\s*+(?:\[[ xX]\]\s++)?))?"
)
_GREETING = re.compile(
    r"(?i:dear|hi|hello|hey|good (?:morning|afternoon|evening)|to whom|yours|sincerely|faithfully|regards"
    r"|(?:best|kind|warm|with|lots of|all the) (?:wishes|regards|love|best)"
    r"|your (?:friend|faithfully|sincerely)|cheers|bye|hugs|kisses|love\W*$)\b"
)
_UNFINISHED = re.compile(
    r"(?:,|\b(?:an?|the|of|to|in|on|at|by|for|from|with|and|or|but|that|as|than|my|your|our|their|is|are|was"
    r"|were|because|when|if|I|(?:Mrs?|Ms|Dr|Prof|e\.g|i\.e)\.))\Z"
)
_CLAUSE = re.compile(
    r"(?i)\b(?:i|you|he|she|it|we|they|there|am|is|are|was|were|has|have|had|will|would|can|do|does|did)\b"
)
_SMALL_IN_TITLES = {"a", "an", "the", "of", "to", "in", "on", "at", "by", "for", "from", "with", "and", "or"}
_CLOSERS = f"\"'”’)]»{OBJECT} "
_STOPS = tuple(".!?…")
_WIDEST_WRAP = 140
"""No editor wraps lines wider than this: a longer line is a whole paragraph."""
_NARROWEST_WRAP = 55
_LONGEST_HEADING = 12


@dataclass(frozen=True, slots=True)
class Block(Span):
    role: Role


@dataclass(frozen=True, slots=True)
class _Line(Block):
    text: str
    indent: int


def find_blocks(text: str, prose: str, styles: Container[int]) -> list[Block]:
    """`prose` is `text` with its markup masked. Bullets and the marks of headings lie outside the blocks."""
    blocks: list[Block] = []
    for filled, group in groupby(_lines(text, prose, styles), key=lambda line: bool(line.text)):
        if filled:
            blocks += _join(list(group))
    for index, block in enumerate(blocks):
        # Only its place above the essay marks a title such as "Shopping is not always fun".
        is_title = index == 0 and len(blocks) > 1 and len(blocks[1].of(prose).split()) > _LONGEST_HEADING
        if block.role == "paragraph" and _is_heading(block.of(prose), index == len(blocks) - 1, is_title):
            blocks[index] = Block(block.start, block.end, "heading")
    return blocks


def _lines(text: str, prose: str, styles: Container[int]) -> Iterator[_Line]:
    for match in _LINE.finditer(text):
        start, end = match.span(1)
        prefix = _PREFIX.match(text, start, end)
        assert prefix, "every part of the pattern is optional"
        bars = [bar.start() for bar in _BAR.finditer(text, prefix.end(), end) if prose[bar.start()] == OBJECT]
        role: Role = "paragraph"
        if prefix["heading"] or end in styles:
            role = "heading"
        elif prefix["item"] or start in styles or bars:
            role = "item"
        for left, right in pairwise([prefix.end() - 1, *bars, end]):
            cell = prose[left + 1 : right]
            first, last = right - len(cell.lstrip()), left + 1 + len(cell.rstrip())
            yield _Line(first, last, role, cell.replace(OBJECT, "").strip(), first - start)


def _join(lines: list[_Line]) -> Iterator[Block]:
    """Join the lines that a hard wrap has parted, among lines with no blank one between them."""
    width = max(_NARROWEST_WRAP, *(len(line.text) for line in lines))
    first = previous = lines[0]
    for line in lines[1:]:
        if not _wraps(previous, line, first.role, width):
            yield Block(first.start, previous.end, first.role)
            first = line
        previous = line
    yield Block(first.start, previous.end, first.role)


def _wraps(above: _Line, below: _Line, role: Role, width: int) -> bool:
    if role == "heading" or below.role != "paragraph" or len(above.text) > _WIDEST_WRAP:
        return False
    words = above.text.split()
    if _is_greeting(above.text) or _is_greeting(below.text):
        return False
    if above.text.endswith(",") and len(words) <= 6 and below.text.istitle() and below.text[-1].isalpha():
        return False  # a signature
    if _UNFINISHED.search(words[-1]) and len(words) > 2:
        return True
    if above.text.rstrip(_CLOSERS).endswith((*_STOPS, ":")):
        return below.text[0].islower() and len(words) > 2 and not above.text.endswith(":")
    # A line is full if the next word would not have fitted, allowing for letters of different widths.
    full = len(above.text) + 1 + len(below.text.split()[0]) > 0.9 * width
    if role == "item":
        return below.indent > 0 or (full and below.text[0].islower())
    if below.text[0].islower():
        return len(words) > 2 if width <= _WIDEST_WRAP else not _is_heading(above.text, last=False)
    return full


def _is_greeting(line: str) -> bool:
    return len(line.split()) <= 6 and _GREETING.match(line) is not None and not _CLAUSE.search(line[-12:])


def _is_heading(block: str, last: bool, is_title: bool = False) -> bool:
    """Whether this is a title, greeting, date or signature rather than a sentence that lacks its stop."""
    block = block.replace(OBJECT, "").strip()
    words = block.split()
    if len(words) > _LONGEST_HEADING or block.rstrip(_CLOSERS).endswith(_STOPS):
        return False
    small = [word for word in words if word[0].islower()]
    if is_title or _is_greeting(block) or all(word in _SMALL_IN_TITLES for word in small):
        return True
    # The last line may be a sentence that is still being written.
    return not _CLAUSE.search(block) and (not last or len(words) <= 2)
