"""Telling the sentence finder about headings, bullets and cells, which leave no trace in the text."""

from collections.abc import Sequence

from rapidfuzz import fuzz, process

from redraft.documents.differences import BREAK, paragraph_starts
from redraft.text.blocks import Role
from redraft.text.spans import Span

_NEARBY = 25
"""How many changed paragraphs on either side are searched for the one that a new paragraph was."""
_COMPARED = 200
_SIMILAR = 60


def role_markup(saved: Sequence[tuple[str, Role]], text: str) -> tuple[Span, ...]:
    """An empty span at the start of each item and the end of each heading, following the writer's changes."""
    paragraphs = text.split(BREAK)
    roles = dict(saved)
    present = set(paragraphs)
    gone = [paragraph for paragraph in roles if paragraph not in present]
    openings = [paragraph[:_COMPARED] for paragraph in gone]
    changed = [paragraph for paragraph in paragraphs if paragraph not in roles]
    for index, paragraph in enumerate(changed):
        first = max(0, index * len(gone) // len(changed) - _NEARBY)
        nearby = openings[first : first + 2 * _NEARBY]
        if found := process.extractOne(
            paragraph[:_COMPARED], nearby, scorer=fuzz.ratio, score_cutoff=_SIMILAR
        ):
            roles[paragraph] = roles[gone[first + found[2]]]
    spans = []
    for start, paragraph in zip(paragraph_starts(paragraphs), paragraphs, strict=False):
        role = roles.get(paragraph, "paragraph")
        if role != "paragraph" and paragraph.strip():
            place = (
                len(paragraph.rstrip("\n"))
                if role == "heading"
                else len(paragraph) - len(paragraph.lstrip("\n"))
            )
            spans.append(Span(start + place, start + place))
    return tuple(spans)
