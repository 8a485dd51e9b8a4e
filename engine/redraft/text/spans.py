"""Places in a text. Offsets count code points, and the end is exclusive."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self


@dataclass(frozen=True, slots=True)
class Span:
    start: int
    end: int

    def shifted(self, by: int) -> Self:
        return replace(self, start=self.start + by, end=self.end + by) if by else self

    def overlaps(self, other: "Span") -> bool:
        """Whether they share a character. An empty span overlaps only a span that it lies strictly inside."""
        return self.start < other.end and other.start < self.end

    def touches(self, other: "Span") -> bool:
        return self.start <= other.end and other.start <= self.end

    def of(self, text: str) -> str:
        return text[self.start : self.end]


def hull(spans: Sequence[Span]) -> Span:
    return Span(min(span.start for span in spans), max(span.end for span in spans))


@dataclass(frozen=True, slots=True)
class Sentence:
    """The unit that the models read. Its results depend on every field but `start`."""

    start: int
    text: str
    markup: tuple[Span, ...] = ()
    """Spans of `text` that are the file's syntax, such as Markdown's `**`: never read, never changed."""
    opens: bool = True
    """False where no capital is due at the start: a list item, or a later piece of a long sentence."""
    closes: bool = True
    """False where no full stop is due at the end: a heading, a list item, or an earlier piece."""
    context: tuple[str, ...] = ()
    """Up to two sentences before it, as the writer typed them. They are read, and never changed."""

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    def at(self, start: int) -> "Sentence":
        """The same sentence elsewhere. `at(0)` is its key in a cache."""
        return replace(self, start=start)
