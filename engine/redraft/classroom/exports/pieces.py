"""A marked essay, or a few words of it, cut into stretches that are each drawn in one way."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

import regex

from redraft.classroom.exports.feedback import CARET, Feedback, Note
from redraft.text.spans import Span, hull

_WORDS_BEFORE = regex.compile(r"(?r)(?:\S{1,30}\s+){0,4}\S{0,30}")
_WORDS_AFTER = regex.compile(r"\S{0,30}(?:\s+\S{1,30}){0,3}")
_LONGEST_EXCERPT = 200


@dataclass(frozen=True, slots=True)
class Piece:
    text: str
    role: Literal["plain", "marked", "deleted", "inserted", "caret", "tag"]
    note: Note | None = None

    @property
    def unreviewed(self) -> bool:
        return self.note is not None and self.note.unreviewed

    @property
    def quiet(self) -> bool:
        """Whether to draw it plainly. A space that only comes or goes with a word would look like a dash."""
        if self.note is None or not self.text.isspace():
            return self.note is None
        return "".join(self.note.words.split()) != "".join((self.note.mark.correction or "").split())


def pieces(result: Feedback) -> Iterator[Piece]:
    """The essay in order. The plain, marked and deleted pieces add up to its text."""
    return _pieces(result.review.text, result.notes, Span(0, len(result.review.text)))


def excerpt(result: Feedback, note: Note) -> list[Piece]:
    """The words around a note and its group, with every mark among them. Empty if that is too long."""
    text, group = result.review.text, note.mark.group
    own = hull([n.mark for n in result.notes if n is note or (group is not None and n.mark.group == group)])
    sentence = result.review.around(own)
    before = _WORDS_BEFORE.match(text, sentence.start, own.start)
    after = _WORDS_AFTER.match(text, own.end, sentence.end)
    assert before and after
    notes = [n for n in result.notes if n.code and n.mark.overlaps(Span(before.start(), after.end()))]
    span = hull([Span(before.start(), after.end()), *(_span(text, each) for each in notes)])
    if span.end - span.start > _LONGEST_EXCERPT:
        return []
    opening = [Piece("… ", "plain")] if span.start > sentence.start else []
    ending = [Piece(" …", "plain")] if span.end < sentence.end else []
    return [*opening, *(piece for piece in _pieces(text, notes, span) if piece.role != "tag"), *ending]


def _pieces(text: str, notes: Sequence[Note], within: Span) -> Iterator[Piece]:
    spans = {note.number: _span(text, note) for note in notes}
    starts: dict[int, list[Note]] = {}
    inserts: dict[int, list[Note]] = {}
    tags: dict[int, list[Note]] = {}
    for note in notes:
        span = spans[note.number]
        starts.setdefault(span.start, []).append(note)
        if note.edit and note.edit.replacement:
            inserts.setdefault(span.end, []).append(note)
        else:
            words = span.of(text).rstrip() or span.of(text)
            tags.setdefault(span.start + len(words), []).append(note)
    cuts = sorted({within.start, within.end, *starts, *inserts, *tags, *(s.end for s in spans.values())})
    active: list[Note] = []
    for start, end in pairwise([*cuts, within.end]):
        for note in sorted(tags.get(start, []), key=lambda note: note.gap is not None):
            yield from _caret(note)
            yield Piece(note.tag, "tag", note)
        for note in sorted(inserts.get(start, []), key=lambda note: spans[note.number].start):
            assert note.edit
            added = note.edit.replacement
            core = added.strip() or added
            before, _, after = added.partition(core)
            yield from [Piece(before, "inserted", note)] if before else []
            yield from (*_caret(note), Piece(core, "inserted", note), Piece(note.tag, "tag", note))
            yield from [Piece(after, "inserted", note)] if after else []
        active = [note for note in (*active, *starts.get(start, [])) if spans[note.number].end > start]
        if start < end:
            top = max(active, key=lambda note: (note.edit is not None, note.mark.start), default=None)
            yield Piece(text[start:end], "plain" if not top else "deleted" if top.edit else "marked", top)


def _caret(note: Note) -> list[Piece]:
    replaces = note.edit is not None and note.edit.start < note.edit.end
    return [] if note.gap is None or replaces else [Piece(CARET, "caret", note)]


def _span(text: str, note: Note) -> Span:
    if note.edit or note.gap is None:
        return note.edit or note.span
    # A caret hangs on the word before it, as its tag does.
    place = note.gap - (text[max(0, note.gap - 1) : note.gap] == " ")
    return Span(place, place)
