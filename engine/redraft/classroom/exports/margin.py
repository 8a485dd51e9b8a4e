"""Two columns that run down the pages together: an essay's lines, and the notes beside each."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from redraft.classroom.exports.lines import Line
from redraft.classroom.exports.typesetting import BOTTOM, MARGIN, WIDTH, Pages, Row, height_of

GUTTER, NUMBER_WIDTH = 5, 5.5
_BETWEEN_NOTES = 0.7
_MOST_SPREAD = 1.6
"""How far the essay's lines move apart to stay beside notes that need more room than they do."""
_TALLEST_BAND = 90


@dataclass(frozen=True, slots=True)
class MarginNote:
    number: Sequence[Row]
    body: Sequence[Row]

    @property
    def height(self) -> float:
        return height_of(self.body) + _BETWEEN_NOTES


@dataclass(frozen=True, slots=True)
class _Band:
    """A line of the essay and its notes, which are on one page."""

    row: Row
    notes: list[MarginNote]


def set_beside(pages: Pages, essay: Sequence[Row], notes: Mapping[int, MarginNote], width: float) -> None:
    """`width` is the essay's. `notes` are by the `anchor` of the runs that they stand beside."""
    bands: list[_Band] = []
    left = right = 0.0
    for band in _bands(essay, dict(notes)):
        needed = sum(note.height for note in band.notes)
        if pages.y + max(left + band.row[1], right + needed) > BOTTOM:
            _place(pages, bands, width)
            pages.turn()
            bands, left, right = [], 0, 0
        bands.append(band)
        left, right = left + band.row[1], right + needed
    _place(pages, bands, width)


def _bands(essay: Sequence[Row], waiting: dict[int, MarginNote]) -> Iterator[_Band]:
    """Notes that are too long for one band go on beside empty lines."""
    for row in essay:
        band, height = _Band(row, []), 0.0
        anchors = sorted({part.run.anchor for part in row[0].parts} & waiting.keys())
        for note in (piece for anchor in anchors for piece in _cut(waiting.pop(anchor))):
            if band.notes and height + note.height > _TALLEST_BAND:
                yield band
                band, height = _Band((Line(), 0), []), 0
            band.notes.append(note)
            height += note.height
        yield band


def _cut(note: MarginNote) -> Iterator[MarginNote]:
    size = int(_TALLEST_BAND / max(height for _, height in note.body))
    for start in range(0, len(note.body), size):
        yield MarginNote(() if start else note.number, note.body[start : start + size])


def _place(pages: Pages, bands: Sequence[_Band], width: float) -> None:
    """Each note is level with its line, unless its neighbours push it down or the end pushes it up."""
    if not bands:
        return
    text = sum(band.row[1] for band in bands)
    end = pages.y + max(text, sum(note.height for band in bands for note in band.notes))
    spread = min(_MOST_SPREAD, (end - pages.y) / text) if text else 1
    tops: list[tuple[float, MarginNote]] = []
    y = free = pages.y
    for band in bands:
        pages.place([band.row], MARGIN, y)
        for note in band.notes:
            tops.append((free := max(free, y + 0.3 * band.row[1]), note))
            free += note.height
        y += spread * band.row[1]
    edge, limit = MARGIN + width + GUTTER, end
    for index, (top, note) in reversed(list(enumerate(tops))):
        tops[index] = (limit := min(top, limit - note.height)), note
    for top, note in tops:
        pages.place(note.number, edge, top)
        pages.place(note.body, edge + NUMBER_WIDTH, top)
    if tops:
        pages.sides[-1].rules.append((edge - GUTTER / 2, pages.y, edge - GUTTER / 2, end))
    pages.y = end


def note_width(essay_width: float) -> float:
    return WIDTH - 2 * MARGIN - essay_width - GUTTER - NUMBER_WIDTH
