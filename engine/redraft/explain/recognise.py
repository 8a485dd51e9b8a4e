"""Finds the grammar point of each edit, from the parses of a sentence before and after all of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from rapidfuzz.distance import Postfix, Prefix

from redraft.explain.parsed import Change, Word, as_written, listed, word_at, words_of
from redraft.explain.parts import parts_of
from redraft.explain.point import PLACEHOLDER, Named
from redraft.explain.points import POINTS
from redraft.text.edits import Edit, new_spans
from redraft.text.points import Point
from redraft.text.spans import Span, hull

if TYPE_CHECKING:
    from spacy.tokens import Doc

_SMALL_WORDS = "a an the to of in on at for and it"
"""One of these that goes here and comes there has not moved, unless it is only a few characters away."""
_WRITING = ("ORTH", "PUNCT", "SPELL")
_NEAR, _FAR = 12, 60


def find_points(before: "Doc", after: "Doc", edits: Sequence[Edit]) -> list[Point | None]:
    """The edits have their types. Causes count into the text of `before`."""
    sides = _Sides(before.text, after.text, words_of(before), words_of(after), new_spans(edits))
    return [sides.point_of(edit) for edit in edits]


@dataclass(frozen=True, slots=True)
class _Sides:
    old_text: str
    new_text: str
    old_words: list[Word]
    new_words: list[Word]
    places: dict[Edit, Span]
    """Where each edit's replacement lies, in order."""

    def point_of(self, edit: Edit) -> Point | None:
        """Half of a move is no missing word. Any other edit is tried alone, and then with a neighbour."""
        others = [other for other in self.places if other != edit]
        if moves := [other for other in others if self._is_move(edit, other)]:
            return self._point([edit, moves[0]])
        if (own := self._point([edit])) or edit.type.endswith(_WRITING):
            return own
        beside = (other for other in others if not self._between(edit, other).strip())
        # A neighbour's own reason says nothing of this edit.
        halves = (one for one in beside if not one.type.endswith(_WRITING) and not self._point([one]))
        return next(filter(None, (self._point([edit, other]) for other in halves)), None)

    def _between(self, one: Edit, other: Edit) -> str:
        return self.old_text[min(one.end, other.end) : max(one.start, other.start)]

    def _is_move(self, one: Edit, other: Edit) -> bool:
        first, second = self._change([one]), self._change([other])
        is_moved = (first.was, first.now) == (second.now, second.was) and not (first.old and first.new)
        words = first.was or first.now
        reach = _NEAR if words in listed(_SMALL_WORDS) else _FAR
        return is_moved and any(map(str.isalpha, words)) and len(self._between(one, other)) <= reach

    def _point(self, edits: Sequence[Edit]) -> Point | None:
        change = self._change(edits)
        parts = parts_of(change) if len(edits) == 1 else []
        return next(filter(None, map(self._recognised, (change, *parts))), None)

    def _recognised(self, change: Change) -> Point | None:
        for point in POINTS.values() if change.old or change.new else ():
            if (match := point.recognise(change)) is not None:
                named: dict[str, Named] = {"old": change.old, "new": change.new, **match}
                used = PLACEHOLDER.findall(point.message + point.hint)
                arguments = {name: _text(named[name]) for name in used}
                causes = {span for one in match.values() for span in self._causes(one, change)}
                return Point(point.id, arguments, tuple(sorted(causes, key=lambda span: span.start)))
        return None

    def _change(self, edits: Sequence[Edit]) -> Change:
        old_span, new_span = self._whole_words(edits)
        old, new = _inside(self.old_words, old_span), _inside(self.new_words, new_span)
        place = sum(word.span.end <= new_span.start for word in self.new_words)
        old_place = sum(word.span.end <= old_span.start for word in self.old_words)
        # A word that only gains or loses a capital is no part of a change to the words beside it.
        was, now = [word.lower for word in old], [word.lower for word in new]
        if was == now:
            was, now = [word.text for word in old], [word.text for word in new]
        head = Prefix.similarity(was, now) if was != now else 0
        tail = Postfix.similarity(was[head:], now[head:]) if was != now else 0
        old, new, place = old[head : len(old) - tail], new[head : len(new) - tail], place + head
        before, after = word_at(self.new_words, place - 1), word_at(self.new_words, place + len(new))
        old_after = word_at(self.old_words, old_place + head + len(old))
        return Change(old, new, before, after, old_after, edits[0].type if len(edits) == 1 else "R:OTHER")

    def _whole_words(self, edits: Sequence[Edit]) -> tuple[Span, Span]:
        """Both sides of the edits, widened to the nearest spaces but never into another edit."""
        old, new = hull(edits), hull([self.places[edit] for edit in edits])
        others = [other for other in self.places if other not in edits]
        floor = max((other.end for other in others if other.end <= old.start), default=0)
        ceiling = min((other.start for other in others if other.start >= old.end), default=len(self.old_text))
        left = len(self.old_text[floor : old.start].rpartition(" ")[2])
        right = len(self.old_text[old.end : ceiling].partition(" ")[0])
        return Span(old.start - left, old.end + right), Span(new.start - left, new.end + right)

    def _causes(self, named: Named, change: Change) -> list[Span]:
        """Where the writer has these words, apart from the change itself."""
        words = [] if isinstance(named, str) else [named] if isinstance(named, Word) else named
        words = [word for word in words if word.sentence is self.new_words and word not in change.new]
        spans = [span for word in words if (span := self._in_old_text(word.span)).start < span.end]
        return [hull(spans)] if spans else []

    def _in_old_text(self, span: Span) -> Span:
        def back(place: int, is_end: bool) -> int:
            growth = 0
            for edit, new in self.places.items():
                if new.start < place < new.end:
                    return edit.end if is_end else edit.start
                if new.end <= place and not (is_end and new.start == place):
                    growth = new.end - edit.end
            return place - growth

        return Span(back(span.start, False), back(span.end, True))


def _inside(words: Sequence[Word], span: Span) -> list[Word]:
    return [word for word in words if word.span.overlaps(span)]


def _text(named: Named) -> str:
    """As it is written, but a piece of a short form, such as the "ca" of "can't", is given in full."""
    if isinstance(named, str):
        return named
    words = [named] if isinstance(named, Word) else named
    if len(words) == 1:
        return words[0].text if words[0].text.lower() == words[0].lower else words[0].lower
    return as_written(words)
