"""What an edit changes, with no reason for it. Every message begins with this."""

from dataclasses import dataclass

from rapidfuzz.distance import Postfix, Prefix

from redraft.text.words import find_words


@dataclass(frozen=True, slots=True)
class PlainChange:
    action: str
    """What to do, such as `missing` or `space_after`."""
    old: str
    new: str
    capital: str | None = None
    """A word that gains a capital as well."""


def plain_change(type: str, original: str, replacement: str) -> PlainChange:
    """Takes an edit's two sides, or a finding's text and suggestion."""
    action, old, new = _orthography(original, replacement) or _change(type, original, replacement)
    capital = _new_capital(original, replacement) if action.startswith(("space", "no_space")) else None
    return PlainChange(action, old, new, capital)


def _change(type: str, old: str, new: str) -> tuple[str, str, str]:
    """What to do, less the words that stand on both sides only to anchor the edit or to take a capital."""
    old_words, new_words = find_words(old), find_words(new)
    before, after = [word.of(old).lower() for word in old_words], [word.of(new).lower() for word in new_words]
    head = Prefix.similarity(before, after)
    tail = Postfix.similarity(before[head:], after[head:])
    old_words, new_words = old_words[head : len(before) - tail], new_words[head : len(after) - tail]
    lost = old[old_words[0].start : old_words[-1].end] if old_words else ""
    gained = new[new_words[0].start : new_words[-1].end] if new_words else ""
    parts_compound = any(
        head and tail if words == "-" else words != words.strip("-") for words in (lost, gained)
    )
    if type == "R:WO" or parts_compound:  # these read better whole
        return "wrong", old, new
    return "wrong" if lost and gained else "missing" if gained else "unnecessary", lost, gained


def _orthography(old: str, new: str) -> tuple[str, str, str] | None:
    """The change, if it is only one of capitals or spaces."""
    letters, new_letters = "".join(old.split()), "".join(new.split())
    if letters.lower() != new_letters.lower():
        return None
    marks = [character for character in letters if character in ",.?!:;"]
    if len(marks) == 1 and old.lower() != new.lower():
        (before, _, after), (new_before, _, new_after) = old.partition(marks[0]), new.partition(marks[0])
        loses = before[-1:].isspace() and not new_before[-1:].isspace()
        gains = new_after[:1].isspace() and not after[:1].isspace()
        change = ["spaces", "space_after", "no_space_before", "space_moved"][2 * loses + gains]
        return change, marks[0], marks[0]
    if old.lower().split() != new.lower().split():
        if not new_letters.isalpha():
            return "wrong", old, new
        return "joined" if len(new.split()) == 1 else "parted", old, new
    if letters == new_letters:
        return "spaces", old, new
    if letters[1:] != new_letters[1:]:
        return "wrong", old, new
    return "capital" if new_letters[0].isupper() else "small", old, new


def _new_capital(old: str, new: str) -> str | None:
    words = (word.of(new) for word in find_words(new))
    return next((word for word in words if word[0].isupper() and word not in old), None)
