"""Finds the edits of one correction that need each other."""

from collections.abc import Sequence
from itertools import combinations

from redraft.lexicon.near_words import near_words
from redraft.lexicon.spelling import is_misspelt
from redraft.pipeline.places import words_of
from redraft.text.edits import Edit
from redraft.text.reading import Reading
from redraft.text.words import find_words

SMALL_WORDS = frozenset("a an the to of in on at for and".split())
"""One of these that goes here and comes there is two corrections, and no move."""
NEAR = 3
"""Unless it moves this many words or fewer."""


def grouped(
    reading: Reading, edits: Sequence[Edit], followers: Sequence[Edit] = ()
) -> list[tuple[Edit, ...]]:
    """Neighbouring changes go together, and so do the two ends of a move.

    A follower is an edit that the corrector makes only because of an earlier one: "this" → "these", and then
    "is" → "are".
    """
    group = list(range(len(edits)))
    changes = [number for number, edit in enumerate(edits) if not _stands_alone(reading, edit)]
    for first, second in combinations(range(len(edits)), 2):
        one, other = edits[first], edits[second]
        is_next = first in changes and second in changes and changes.index(second) == changes.index(first) + 1
        share_a_word = words_of(reading, one).stop > words_of(reading, other).start and one.start < one.end
        follows = is_next and (other in followers or not _between(reading, one, other))
        if share_a_word or follows or _is_move(reading, one, other):
            group = [group[first] if number == group[second] else number for number in group]
    return [
        tuple(edit for edit, own in zip(edits, group, strict=True) if own == number)
        for number in dict.fromkeys(group)
    ]


def _stands_alone(reading: Reading, edit: Edit) -> bool:
    """Whether it only respells a word, or mends capitals or punctuation."""
    old, new = _words(edit.of(reading.text)), _words(edit.replacement)
    return old == new or (
        len(old) == 1 and bool(new) and is_misspelt(reading, reading.words[words_of(reading, edit)[0]])
    )


def _between(reading: Reading, one: Edit, other: Edit) -> int:
    return len(find_words(reading.text[one.end : other.start]))


def _is_move(reading: Reading, one: Edit, other: Edit) -> bool:
    (old, new), (later_old, later_new) = (
        (_meant(reading, edit), set(_words(edit.replacement))) for edit in (one, other)
    )
    moved = (old - new) & (later_new - later_old) | (new - old) & (later_old - later_new)
    return bool(moved if _between(reading, one, other) <= NEAR else moved - SMALL_WORDS)


def _meant(reading: Reading, edit: Edit) -> set[str]:
    """The words that it takes away. A misspelling may be put right as it moves."""
    own, old = set(_words(edit.replacement)), set(_words(edit.of(reading.text)))
    for word in reading.words:
        if word.overlaps(edit) and is_misspelt(reading, word):
            near = {one.lower() for one in near_words(word.of(reading.text))}
            old |= near if near.isdisjoint(own) else set()
    return old


def _words(text: str) -> list[str]:
    return [word for span in find_words(text) if (word := span.of(text).lower())[0].isalnum()]
