"""Edits shown in place, as rich text: removals struck out, insertions in bold."""

from collections.abc import Iterable
from html import escape

from redraft.text.edits import Edit
from redraft_gui import theme


def tracked_html(text: str, edits: Iterable[Edit], offset: int = 0) -> str:
    """`text`, which begins at `offset` in the edits' coordinates, with the edits shown in it."""
    parts, position = [], 0
    for edit in sorted(edits, key=lambda edit: (edit.start, edit.end)):
        start, end = edit.start - offset, edit.end - offset
        parts += [escape(text[position:start]), change_html(text[start:end], edit.replacement)]
        position = end
    return "<span>" + "".join([*parts, escape(text[position:])]) + "</span>"


def change_html(old: str, new: str) -> str:
    colours = theme.current()
    removed = f"color:{colours.removed};background:{colours.removed_fill};text-decoration:line-through"
    inserted = f"color:{colours.inserted};background:{colours.inserted_fill};font-weight:600"
    return "&#8201;".join(_styled(part, style) for part, style in ((old, removed), (new, inserted)) if part)


def _styled(text: str, style: str) -> str:
    """Spaces around a word stay plain. A change to spaces alone needs a sign that can be seen."""
    core = text.strip() or text
    before, _, after = text.partition(core)
    shown = core.replace(" ", "␣") if core.isspace() else core
    return f'{before}<span style="{style}">{escape(shown)}</span>{after}'
