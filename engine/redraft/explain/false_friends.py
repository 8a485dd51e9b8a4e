"""Notes on the false friends and calques of a first language, from its folder's `false-friends.toml`."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import msgspec

from redraft.errors import RedraftError
from redraft.explain.inflection import is_form
from redraft.explain.languages import ENGLISH, language_roots
from redraft.explain.plain import PlainChange
from redraft.text.points import Point

FILE_NAME = "false-friends.toml"


class FalseFriend(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """It is shown when all that it gives is true of an edit. In `wrong` and `right`, "" is no word at all."""

    note: str
    wrong: tuple[str, ...] = ()
    right: tuple[str, ...] = ()
    point: str = ""
    arguments: dict[str, tuple[str, ...]] = {}

    def __post_init__(self) -> None:
        if not self.point and not (self.wrong and self.right):
            raise ValueError("A note needs a `point`, or both `wrong` and `right`")


class _File(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    notes: tuple[FalseFriend, ...] = ()


def false_friends(language: str) -> list[FalseFriend]:
    """A school's own come first, and ours stay."""
    paths = (root / language / FILE_NAME for root in reversed(language_roots()) if language != ENGLISH)
    return [one for path in paths if path.exists() for one in _read(path)]


def note_for(change: PlainChange, point: Point | None, language: str) -> str | None:
    def fits(friend: FalseFriend) -> bool:
        given = point.arguments if point else {}
        return (
            friend.point in ("", point and point.id)
            and _is_any(change.old, friend.wrong)
            and _is_any(change.new, friend.right)
            and all(_is_any(given.get(name, ""), lemmas) for name, lemmas in friend.arguments.items())
        )

    return next((friend.note for friend in false_friends(language) if fits(friend)), None)


def _is_any(text: str, lemmas: Sequence[str]) -> bool:
    words = text.lower().replace("’", "'").split()
    phrases = (lemma.lower().split() for lemma in lemmas)
    return not lemmas or any(len(one) == len(words) and all(map(is_form, words, one)) for one in phrases)


@cache
def _read(path: Path) -> tuple[FalseFriend, ...]:
    try:
        return msgspec.toml.decode(path.read_text(encoding="utf-8-sig"), type=_File).notes
    except (OSError, ValueError, msgspec.DecodeError) as error:
        raise RedraftError(f"Cannot read the notes {path}: {error}") from error
