"""The corrections that are offered while a teacher types one."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cache
from heapq import nlargest
from itertools import chain, islice

import regex
from rapidfuzz.distance import Prefix

from redraft.lexicon.tables import table

MOST_OFFERS = 9
"""One for each digit."""
_BEFORE_MOVES = 5
_LAST_WORD = regex.compile(r"(?r)[\p{L}']+\Z")
_LIKENESS = 0.6
"""On the Zipf scale: what each letter is worth that a word begins with as one of the marked words does."""


def offers(words: str, typed: str, suggestions: Sequence[str]) -> list[str]:
    """The engine's suggestions that begin as typed, and then other ways to end the last word."""
    moves = _moves(words) if suggestions else []  # Or their numbers would change when those arrive.
    whole = [*suggestions[:_BEFORE_MOVES], *moves, *suggestions[_BEFORE_MOVES:]]
    found = chain((one for one in whole if one.startswith(typed)), _completions(words, typed))
    return list(islice((one for one in dict.fromkeys(found) if one != words), MOST_OFFERS))


def begun(typed: str) -> str:
    """The finished words, which the engine is asked to go on from."""
    return typed.rpartition(" ")[0].strip()


def digit_picks(typed: str) -> bool:
    """Whether a digit now takes an offer. Once there is a digit, the teacher is typing a number."""
    return not any(map(str.isdigit, typed))


def with_next_word(typed: str, offer: str) -> str:
    return typed + offer[len(typed) :].partition(" ")[0] + " "


def _moves(words: str) -> list[str]:
    """The corrector's search is too short to carry a word past several others."""
    each = words.split()
    return [" ".join(each[cut:] + each[:cut]) for cut in (1, -1)] if len(each) > 2 else []


def _completions(words: str, typed: str) -> Iterator[str]:
    if not (last := _LAST_WORD.search(typed)):
        return
    start, marked, (keys, entries) = last[0], words.lower().split(), _vocabulary()
    first, end = (bisect_left(keys, start.lower() + more) for more in ("", "\uffff"))

    def likelihood(entry: tuple[str, float]) -> float:
        shared = max((Prefix.similarity(entry[0].lower(), word) for word in marked), default=0)
        return entry[1] + _LIKENESS * shared

    fitting = (entry for entry in entries[first:end] if entry[0][0].islower() or start[0].isupper())
    for word, _ in nlargest(MOST_OFFERS + 1, fitting, key=likelihood):
        rest = word[len(start) :]
        yield typed + (rest.upper() if start.isupper() and (words + start)[1:].isupper() else rest)


@cache
def _vocabulary() -> tuple[list[str], list[tuple[str, float]]]:
    """In the order of the words in small letters: those, and each word with its Zipf frequency."""
    entries = sorted(
        ((word, float(entry[:3])) for word, entry in table("index").items()), key=lambda one: one[0].lower()
    )
    return [word.lower() for word, _ in entries], entries
