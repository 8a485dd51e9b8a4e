"""The essay's revisions: its text, how it changed, and where that leaves a span."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeVar

from rapidfuzz.distance import Postfix, Prefix

from redraft.session.offsets import Offsets
from redraft.text.edits import Edit
from redraft.text.spans import Span

AnySpan = TypeVar("AnySpan", bound=Span)


@dataclass(frozen=True, slots=True)
class Change(Span):
    """The span of the old text that gave way to `inserted`."""

    inserted: str

    @property
    def growth(self) -> int:
        return len(self.inserted) - (self.end - self.start)

    @property
    def is_keystroke(self) -> bool:
        return len(self.inserted) + self.end - self.start == 1

    def carry(self, span: AnySpan) -> AnySpan | None:
        """Where the span is now, or None if the change reached it. Typing at its edge makes another word."""
        if self.touches(span):
            return None
        return span.shifted(self.growth) if span.start > self.end else span

    def stretch(self, span: Span) -> Span:
        """Where the span is now, having taken in the change if that reached it."""
        return self.carry(span) or Span(min(self.start, span.start), max(self.end, span.end) + self.growth)


def difference(old: str, new: str, near: int) -> Change | None:
    """The least change from `old` to `new`. Of equals, as in a run of one letter, the one at `near`."""
    if old == new:
        return None
    start = min(near, Prefix.similarity(old, new))
    tail = Postfix.similarity(old[start:], new[start:])
    old_end, new_end = len(old) - tail, len(new) - tail
    start += Prefix.similarity(old[start:old_end], new[start:new_end])
    return Change(start, old_end, new[start:new_end])


def after_edits(span: AnySpan, edits: Iterable[Edit]) -> AnySpan:
    """Where a span that none of the edits overlaps lies once they are applied."""
    earlier = (edit for edit in edits if edit.end <= span.start)
    return span.shifted(sum(len(edit.replacement) - (edit.end - edit.start) for edit in earlier))


class EssayText:
    """No two texts get the same `revision`, so it tells whether a result is about the present one."""

    def __init__(self) -> None:
        self.text, self.offsets, self.revision = "", Offsets(""), 0

    def set_text(self, text: str) -> None:
        self.text, self.offsets = text, Offsets(text)
        self.revision += 1

    def splice(self, change: Change) -> None:
        self.set_text(self.text[: change.start] + change.inserted + self.text[change.end :])
