"""Span edits: the only way in which Redraft changes a text."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Self

from redraft.text.points import Point
from redraft.text.spans import Span


@dataclass(frozen=True, slots=True)
class Edit(Span):
    """Replaces a span. It carries the spaces it needs, so any of a candidate's groups can be made alone."""

    replacement: str
    type: str = "UNK"
    message: str = ""
    group: int | None = None
    """Edits that need each other all have the `start` of the first. None for one that stands alone."""
    point: Point | None = None

    def shifted(self, by: int) -> Self:
        group = None if self.group is None else self.group + by
        point = self.point and self.point.shifted(by)
        return replace(self, start=self.start + by, end=self.end + by, group=group, point=point)


def apply_edits(text: str, edits: Iterable[Edit], offset: int = 0) -> str:
    """Apply edits that do not overlap to `text`, which begins at `offset` in their coordinates."""
    parts, position = [], 0
    for edit in sorted(edits, key=lambda edit: (edit.start, edit.end)):
        parts += [text[position : edit.start - offset], edit.replacement]
        position = edit.end - offset
    return "".join([*parts, text[position:]])


def new_spans(edits: Iterable[Edit]) -> dict[Edit, Span]:
    """Where each edit's replacement lies once they are all applied."""
    spans, growth = {}, 0
    for edit in sorted(edits, key=lambda edit: (edit.start, edit.end)):
        spans[edit] = Span(edit.start + growth, edit.start + growth + len(edit.replacement))
        growth += len(edit.replacement) - (edit.end - edit.start)
    return spans
