"""Keeps a misspelt word's meaning. The corrector sees no letters, so it may guess a synonym."""

import re

from rapidfuzz.distance import OSA, Prefix

from redraft.lexicon.spelling import is_misspelt, is_word, near_words
from redraft.text.edits import Edit
from redraft.text.reading import Reading
from redraft.text.spans import Span

NEAR_WORDS = 4
SHORT = 6
"""An irregular form that starts with another letter, such as "went" or "better", is no longer than this."""
LONG = 7
"""Words run together to this length may hold a slip as well."""
_REGULAR_ENDING = re.compile(r"(?:e?d|e?s|er|est)$")


def respelt(reading: Reading, edit: Edit) -> Edit:
    """The edit, or the nearest real word where it swaps a misspelling for a less similar one."""
    word = Span(edit.start, edit.end)
    if word not in reading.words or not is_misspelt(reading, word):
        return edit
    old, new = word.of(reading.text), edit.replacement
    is_irregular = _is_regularised(old) and (len(new) <= SHORT or new[0] == old[0])
    if is_irregular or _is_parted(old, new) or not (near := near_words(old, NEAR_WORDS)):
        return edit
    if any(_may_be_meant(old, one, near) for one in (new, *new.split())):
        return edit
    return next(iter(nearest_word(reading, reading.words.index(word))), edit)


def nearest_word(reading: Reading, word: int) -> tuple[Edit, ...]:
    """The edit that respells this word, or none."""
    span = reading.words[word]
    edits = (Edit(span.start, span.end, near) for near in near_words(span.of(reading.text), 1))
    return tuple(edit for edit in edits if reading.source_edit(edit))


def _is_parted(old: str, new: str) -> bool:
    """Such as "infact" → "in fact", though "infect" is one slip away too."""
    parts = re.findall(r"[\w']+", new)
    slips = OSA.distance(old.lower(), "".join(parts).lower())
    return len(parts) > 1 and all(map(is_word, parts)) and slips <= (1 if len(old) >= LONG else 0)


def _is_regularised(word: str) -> bool:
    """Such as "teached" or "gooder", whose right form need not look like it."""
    stem = _REGULAR_ENDING.sub("", word)
    return stem != word and len(stem) > 1 and (is_word(stem) or is_word(stem + "e"))


def _may_be_meant(old: str, new: str, near: list[str]) -> bool:
    """Whether `new` is one of the near words, is as close as they are, or is a form of the nearest."""
    old, new, nearest = old.lower(), new.lower(), near[0].lower()
    return is_word(new.title()) and (
        new in map(str.lower, near)
        or OSA.distance(old, new) <= OSA.distance(old, nearest)
        or Prefix.similarity(new, nearest) >= max(3, len(nearest) - 2, len(new) - 3)
    )
