"""An editor's text as the prose to be checked, and the way back to the editor's own characters."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from rapidfuzz.distance import Postfix, Prefix

from redraft.text.edits import Edit
from redraft.text.spans import Span


@dataclass(frozen=True, slots=True)
class Part:
    source: str
    read_as: str | None = None
    """None for the writer's text. For markup, the prose that it stands for, which is often none."""


@dataclass(frozen=True, slots=True)
class Annotated:
    source: str
    prose: str
    _starts: tuple[int, ...]
    _ends: tuple[int, ...]
    """Character `i` of the prose was read from `source[_starts[i]:_ends[i]]`."""
    _is_text: tuple[bool, ...]

    @staticmethod
    def of(parts: Iterable[Part]) -> "Annotated":
        source, prose, position = list[str](), list[str](), 0
        starts, ends, is_text = list[int](), list[int](), list[bool]()
        for part in parts:
            end = position + len(part.source)
            source.append(part.source)
            prose.append(part.source if part.read_as is None else part.read_as)
            starts += range(position, end) if part.read_as is None else [position] * len(part.read_as)
            ends += range(position + 1, end + 1) if part.read_as is None else [end] * len(part.read_as)
            is_text += [part.read_as is None] * len(prose[-1])
            position = end
        return Annotated("".join(source), "".join(prose), tuple(starts), tuple(ends), tuple(is_text))

    def has_text(self, span: Span) -> bool:
        """False for prose that only stands for markup, such as the word that is read for a formula."""
        return any(self._is_text[span.start : span.end])

    def source_span(self, span: Span) -> Span:
        """`span` may not be empty."""
        return Span(self._starts[span.start], self._ends[span.end - 1])

    def source_edit(self, edit: Edit) -> Edit | None:
        """The same edit to the source, or None if it would change markup. Its span may not be empty."""
        old, new = edit.of(self.prose), edit.replacement
        head = Prefix.similarity(old, new)
        tail = Postfix.similarity(old[head:], new[head:])
        changed, new = Span(edit.start + head, edit.end - tail), new[head : len(new) - tail]
        if changed.start == changed.end:
            at = changed.start
            if 0 < at < len(self.prose) and self._ends[at - 1] > self._starts[at]:
                return None  # inside one piece of markup
            place = self._ends[at - 1] if head else self._starts[at]
            return replace(edit, start=place, end=place, replacement=new)
        span = self.source_span(changed)
        if span.of(self.source) != changed.of(self.prose) or not all(
            self._is_text[changed.start : changed.end]
        ):
            return None
        return replace(edit, start=span.start, end=span.end, replacement=new)
