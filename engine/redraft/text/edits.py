"""Span edits: the only way in which Redraft changes a text."""

from collections.abc import Iterable
from dataclasses import dataclass

from redraft.text.spans import Span


@dataclass(frozen=True, slots=True)
class Edit(Span):
    """Replaces a span. It carries the spaces it needs, so any subset of a candidate's edits reads well."""

    replacement: str
    type: str = "UNK"
    message: str = ""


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
