"""Finding the paragraphs among a PDF's lines, of which the file says only where they stand."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from itertools import groupby, pairwise
from statistics import median
from typing import Literal

from redraft.documents.pdf_words import compounds, run_on
from redraft.text.blocks import Role
from redraft.text.protected import PICTURE

_PAGE_NUMBER = re.compile(
    r"(?i:page |p\. ?)?[-–—(\[]? ?(?:\d{1,4}|[ivx]{1,5})(?: ?(?:of|/) ?\d{1,4})? ?[-–—)\]]?"
    r"(?: ?\| ?P ?a ?g ?e)?"
)
_BULLET = re.compile(r"[•◦▪▫‣●○■□·➢►✓]")
_NUMBERED = re.compile(r"(?:[-–*o]|\(?(?:\d{1,2}|[a-h]|[ivx]{1,4})[.)]) ")
_STOP = re.compile(r"[.!?…:][\"'”’)\]]*+\Z")
_MARGIN = 0.18
"""The share of a page's height, at its top and foot, where running heads and page numbers can stand."""
_EDGE = 0.075
"""The share that is outside the usual text."""
_NEARBY = 6
"""How many lines on either side show how wide a column is."""
_NARROWEST = 18
"""In font sizes. Lines that are all shorter are a list or an address, unless the file has narrow columns."""


@dataclass(frozen=True, slots=True)
class Line:
    """Words side by side, measured in points along their own direction."""

    text: str
    left: float
    right: float
    depth: float
    """From the top of the page to the baseline."""
    size: float
    first_width: float
    """Of the first word."""
    page_height: float

    def joined(self, word: "Line", space: str, text: str) -> "Line":
        # A footnote starts with its small number, and a list item with a bullet of any size.
        main = word if len(self.text) < 3 and text and not self.text.isalpha() else self
        left, right = min(self.left, word.left), max(self.right, word.right)
        whole = self.text + space + text
        return Line(whole, left, right, main.depth, main.size, self.first_width, self.page_height)

    def is_within(self, share: float) -> bool:
        """Whether it is that near the top or the foot of its page."""
        return min(self.depth, self.page_height - self.depth) < share * self.page_height

    def is_sized_like(self, other: "Line") -> bool:
        return abs(self.size - other.size) < 0.12 * self.size


@dataclass(frozen=True, slots=True)
class Page:
    lines: tuple[Line, ...]
    is_picture: bool = False

    @property
    def word_count(self) -> int:
        return sum(len(line.text.split()) for line in self.lines)


@dataclass(frozen=True, slots=True)
class Paragraph:
    text: str
    role: Role
    page: int
    """The index of the page that it starts on."""


@dataclass(frozen=True, slots=True)
class _Placed:
    line: Line
    page: int
    column: int
    """Counts the page's stacks of lines. Each cell of a table is one."""
    is_in_table: bool
    edge: float
    """How far right the lines around it reach."""


def without_margins(pages: Sequence[Page]) -> tuple[list[Page], bool]:
    """The pages less their numbers and running heads, and whether any of those had words in it."""
    outer = [_outer_lines(page.lines) for page in pages]
    repeats = Counter(key for lines in outer for key in set(map(_key, lines)))
    kept, has_words = [], False
    for page, lines in zip(pages, outer, strict=True):
        numbers = {line for line in lines if _PAGE_NUMBER.fullmatch(line.text) and line.text != "I"}
        heads = {line for line in lines if repeats[_key(line)] > 1} - numbers
        has_words |= any(character.isalpha() for line in heads for character in line.text)
        kept.append(Page(tuple(line for line in page.lines if line not in numbers and line not in heads)))
    # Two copies of one short page repeat all that they say.
    return (kept, has_words) if any(page.lines for page in kept) or not has_words else (list(pages), False)


def _key(line: Line) -> tuple[str, int]:
    return re.sub(r"\d+", "#", line.text), round(line.depth / 3)


def _outer_lines(lines: Sequence[Line]) -> list[Line]:
    """Up to three rows at the top and at the foot, which the edge of the page or a gap sets apart."""
    ordered = sorted(lines, key=lambda line: line.depth)
    rows = [list(row) for _, row in groupby(ordered, key=lambda line: round(line.depth))]
    steps = [below[0].depth - above[0].depth for above, below in pairwise(rows)]
    usual = min((step for step in steps if step > 0.9 * rows[0][0].size), default=0) if len(rows) > 3 else 0
    found = []
    for inwards, gaps in ((rows, steps), (rows[::-1], steps[::-1])):
        waiting: list[Line] = []
        for row, gap in zip(inwards[:3], [*gaps, float("inf")], strict=False):
            if not row[0].is_within(_MARGIN):
                break
            waiting += row
            if row[0].is_within(_EDGE) or gap > 1.3 * max(usual, row[0].size):
                found += waiting
                break
    return found


def paragraphs(pages: Sequence[Page]) -> list[Paragraph]:
    size = _usual_size([line for page in pages for line in page.lines])
    parted = [_without_notes(page.lines, size) for page in pages]
    placed = [list(_place(lines, index)) for index, (lines, _) in enumerate(parted)]
    hyphenated = compounds("\n".join(line.text for page in pages for line in page.lines))
    joiner = _Joiner([one for page in placed for one in page], size, hyphenated)
    found: list[Paragraph] = []
    for is_picture, indexes in groupby(range(len(pages)), key=lambda index: pages[index].is_picture):
        run = list(indexes)
        prose = list(joiner.paragraphs([one for index in run for one in placed[index]]))
        notes = [note for index in run for note in joiner.paragraphs(list(_place(parted[index][1], index)))]
        labels = [Paragraph(PICTURE, "paragraph", index) for index in run if is_picture]
        # A page's notes follow the last paragraph that starts on it, so that they part no sentence.
        found += sorted([*prose, *notes, *labels], key=lambda paragraph: paragraph.page)
    return found


def _usual_size(lines: Sequence[Line]) -> float:
    sizes: Counter[float] = Counter()
    for line in lines:
        sizes[round(line.size, 1)] += len(line.text)
    return max(sizes, key=sizes.__getitem__, default=0)


def _without_notes(lines: Sequence[Line], size: float) -> tuple[list[Line], list[Line]]:
    """A page's prose, and its footnotes with any head or foot that no other page repeats."""
    usual = [line.depth for line in lines if line.size > 0.93 * size and not line.is_within(_EDGE)]
    last = max(usual, default=float("inf"))
    starts = (line.depth for line in lines if line.depth > last and re.match(r"\d{1,3} ?\D|[*†]", line.text))
    foot = min(starts, default=float("inf"))
    notes = {line for line in lines if line.depth >= foot and line.size <= 0.93 * size}
    inner = [line for line in lines if not line.is_within(_EDGE)]
    for line in _outer_lines(lines) if inner else ():
        gap = min(abs(line.depth - other.depth) for other in inner)
        if line.is_within(_EDGE) and line.size < 1.1 * size and gap > 2.6 * size:
            notes.add(line)
    return [line for line in lines if line not in notes], [line for line in lines if line in notes]


def _unstretched(lines: Sequence[Line]) -> Iterator[Line]:
    """Join the parts of a justified line, whose spaces can be as wide as those between cells."""
    rows = [list(row) for _, row in groupby(lines, key=lambda line: round(line.depth))]
    edges = Counter(round(row[0].right) for row in rows if len(row) == 1 and " " in row[0].text)
    for row in rows:
        right = round(row[-1].right)
        is_justified = sum(edges[right + step] for step in (-1, 0, 1)) > 2
        if is_justified and all(len(part.text.split()) < 3 for part in row):
            yield reduce(lambda line, part: line.joined(part, " ", part.text), row)
        else:
            yield from row


def _place(lines: Sequence[Line], page: int) -> Iterator[_Placed]:
    lines = list(_unstretched(lines))
    columns: list[list[Line]] = []
    for line in lines:
        if columns and line.depth > columns[-1][-1].depth + 0.6 * line.size:
            columns[-1].append(line)
        else:
            columns.append([line])
    beside = {line for pair in pairwise(lines) for line in pair if abs(pair[0].depth - pair[1].depth) < 1}
    for number, column in enumerate(columns):
        for index, line in enumerate(column):
            nearby = column[max(0, index - _NEARBY) : index + _NEARBY + 1]
            edge = max(other.right for other in nearby if other.is_sized_like(line) or other.size < line.size)
            yield _Placed(line, page, number, line in beside, edge)


class _Joiner:
    def __init__(self, lines: Sequence[_Placed], size: float, hyphenated: set[str]) -> None:
        self._size, self._hyphenated = size, hyphenated
        steps, widths = defaultdict(list), []
        for above, below in pairwise(lines):
            if _is_stacked(above, below) and _sentence_goes_on(above.line, below.line):
                steps[round(above.line.size)].append(below.line.depth - above.line.depth)
                widths.append((above.line.right - above.line.left) / above.line.size)
        self._narrowest = min(_NARROWEST, 0.7 * median(widths)) if len(widths) > _NEARBY else _NARROWEST
        self._steps = {size: median(found) for size, found in steps.items()}
        """From one line of a paragraph to the next, for each size of letters."""

    def paragraphs(self, lines: Sequence[_Placed]) -> Iterator[Paragraph]:
        if not lines:
            return
        first, parts = lines[0], []
        for above, below in pairwise(lines):
            ending = self._ending(above, below)
            if ending == "wrap":
                parts.append(run_on(above.line.text, below.line.text, self._hyphenated))
            elif ending == "line":
                parts.append(f"{above.line.text}\n")
            else:
                yield self._paragraph(first, "".join(parts) + above.line.text)
                first, parts = below, []
        yield self._paragraph(first, "".join(parts) + lines[-1].line.text)

    def _paragraph(self, first: _Placed, text: str) -> Paragraph:
        found = Paragraph(text.replace("\xad", ""), "item" if first.is_in_table else "paragraph", first.page)
        is_heading = first.line.size > 1.12 * self._size and len(text) < 150
        return replace(found, role="heading") if is_heading else found

    def _ending(self, placed: _Placed, following: _Placed) -> Literal["wrap", "line", "paragraph"]:
        """What ends a line: the width of its column, a line break, or the end of its paragraph."""
        above, below, size = placed.line, following.line, placed.line.size
        stops, goes_on = bool(_STOP.search(above.text[-9:])), _sentence_goes_on(above, below)
        width = above.right - above.left
        # A line is full if the next word would not have fitted, with a wide space before it.
        is_full = above.right + below.first_width + size > placed.edge > above.left + self._narrowest * size
        if _BULLET.match(below.text) or not (above.is_sized_like(below) or (goes_on and is_full)):
            return "paragraph"
        if _NUMBERED.match(below.text) and (stops or not is_full or _NUMBERED.match(above.text)):
            return "paragraph"
        is_wrapped = is_full or (goes_on and width > 0.7 * (placed.edge - above.left) > 7 * size)
        starts_afresh = stops and _is_indented(above, below)
        if not _is_stacked(placed, following):
            # The next page or column. The next cell of a table starts no higher than a few lines up.
            is_far = placed.page != following.page or above.depth - below.depth > above.page_height / 4
            return "wrap" if is_far and is_wrapped and not starts_afresh else "paragraph"
        if below.depth - above.depth > 1.2 * self._steps.get(round(size), 1.4 * size):
            return "paragraph"
        if goes_on and above.text.endswith(("-", "\xad")) and not above.text.endswith(" -"):
            return "wrap"
        if starts_afresh or (stops and not is_wrapped):
            return "paragraph"
        return "wrap" if is_wrapped else "line"


def _is_indented(above: Line, below: Line) -> bool:
    """Whether the second line stands further in, though not under a bullet."""
    is_item = _BULLET.match(above.text) or _NUMBERED.match(above.text)
    return not is_item and below.left > above.left + 0.8 * above.size


def _is_stacked(above: _Placed, below: _Placed) -> bool:
    gap = max(below.line.left - above.line.right, above.line.left - below.line.right)
    return (above.page, above.column) == (below.page, below.column) and gap < 4 * above.line.size


def _sentence_goes_on(above: Line, below: Line) -> bool:
    return below.text[0].islower() and not _STOP.search(above.text[-9:])
