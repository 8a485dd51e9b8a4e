"""Tells a misspelt country, nationality, language or large city from a name that we do not know."""

import regex
from rapidfuzz.distance import OSA

from redraft.lexicon.near_words import default_speller, is_same_sound, near_words
from redraft.lexicon.tables import table
from redraft.text.reading import Reading
from redraft.text.spans import Span

_FAMOUS = 4.3
"""The frequency of a place that is likelier meant than a short name that looks like it."""
_PLACE_BEFORE = regex.compile(
    r"(?ri)\b(?:in|from|near|around|across|visit\w*|capital of|city of|(?:speak|learn|stud)\w*"
    r"|(?:go|goes|going|gone|went|been|c[ao]me|back|trip|fl[eiy]\w*|mov\w+|travel\w*) to) (?:the )?\Z"
)
_WORD_BEFORE = regex.compile(r"(?r)(?<=\w[ ,]+)\p{Lu}\p{L}+ \Z")
_WORD_AFTER = regex.compile(r" \p{Lu}\p{Ll}+")


def is_misspelt_place(reading: Reading, span: Span) -> bool:
    """For an unknown word with a capital. The further from the place it is, the more its setting must say."""
    text, word = reading.text, span.of(reading.text).title()
    places, reach = table("places"), 1 + (len(word) > 7)
    if len(word) < 4 or word in places or word in table("names"):
        return False
    before, after = _WORD_BEFORE.search(text, 0, span.start), _WORD_AFTER.match(text, span.end)
    if before and any(
        before[0] + near in places and _distance(word, near) <= reach for near in near_words(word, 10)
    ):
        return True
    is_expected = bool(_PLACE_BEFORE.search(text, 0, span.start))
    for rank, near in enumerate(near_words(word, 3)):
        if near not in places or _distance(word, near) > reach:
            continue
        if after and near + after[0] in places:
            return True
        if before or after or places[near] == "part":
            continue
        is_famous = default_speller().index.frequency(near) >= _FAMOUS and near[0] == word[0]
        longest_name = 4 if is_famous else 5 if places[near] == "land" else 7
        if is_expected or (rank == 0 and _distance(word, near) <= 1 and len(word) > longest_name):
            return True
    return False


def _distance(word: str, near: str) -> int:
    return OSA.distance(word, near) - is_same_sound(word, near)
