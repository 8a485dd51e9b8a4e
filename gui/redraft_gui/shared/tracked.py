"""Edits shown in place, as rich text: removals struck out, insertions in bold."""

from collections.abc import Iterable
from html import escape
from typing import Literal

from redraft.text.edits import Edit
from redraft_gui.shared import theme

Fate = Literal["kept", "removed", "inserted"]


def tracked_html(text: str, edits: Iterable[Edit], offset: int = 0) -> str:
    """`text`, which begins at `offset` in the edits' coordinates, with the edits shown in it."""
    parts, position = [], 0
    for edit in sorted(edits, key=lambda edit: (edit.start, edit.end)):
        start, end = edit.start - offset, edit.end - offset
        parts += [escape(text[position:start]), change_html(text[start:end], edit.replacement)]
        position = end
    return "<span>" + "".join([*parts, escape(text[position:])]) + "</span>"


def group_html(text: str, edits: Iterable[Edit], offset: int = 0) -> str:
    """The changes alone, without the words between them."""
    return " … ".join(change_html(edit.shifted(-offset).of(text), edit.replacement) for edit in edits)


def change_html(old: str, new: str) -> str:
    colours = theme.current()
    styles = {
        "kept": "",
        "removed": f"color:{colours.removed};background:{colours.removed_fill};text-decoration:line-through",
        "inserted": f"color:{colours.inserted};background:{colours.inserted_fill};font-weight:600",
    }
    parts = visible_parts(old, new)
    return "".join(f'<span style="{styles[fate]}">{escape(part)}</span>' for part, fate in parts)


def visible_parts(old: str, new: str) -> list[tuple[str, Fate]]:
    """Spaces beside a changed word stay plain. A change to spaces alone needs a sign that can be seen."""
    if old.split() == new.split():
        old, new = (text.replace(" ", "␣").replace("\n", "¶\n") for text in (old, new))
    parts: list[tuple[str, Fate]] = []
    sides: tuple[tuple[str, Fate], ...] = ((old, "removed"), (new, "inserted"))
    for text, fate in sides:
        if core := text.strip():
            before, _, after = text.partition(core)
            # A lone comma's colour is too small to notice.
            core = core if any(map(str.isalnum, core)) else f"\u202f{core}\u202f"
            parts += [(before or ("\u2009" if parts else ""), "kept"), (core, fate), (after, "kept")]
    return parts
