"""Tells a misspelt country, nationality, language or large city from a name that we do not know."""

import regex
from rapidfuzz.distance import OSA

from redraft.lexicon.near_words import is_same_sound, near_words
from redraft.lexicon.tables import table
from redraft.text.reading import Reading
from redraft.text.spans import Span

_PLACE_BEFORE = regex.compile(
    r"(?ri)\b(?:in|from|near|around|across|visit\w*|capital of|city of|(?:speak|learn|stud)\w*"
    r"|(?:go|goes|going|gone|went|been|c[ao]me|back|trip|fl[eiy]\w*|mov\w+|travel\w*) to) (?:the )?\Z"
)
_WORD_BEFORE = regex.compile(r"(?r)(?<=\w[ ,]+)\p{Lu}\p{L}+ \Z")
_WORD_AFTER = regex.compile(r" \p{Lu}\p{Ll}+")


def is_misspelt_place(reading: Reading, span: Span) -> bool:
    """For an unknown word with a capital. The further from the place it is, the more its setting must say."""
    text, word = reading.text, span.of(reading.text).title()
    places = table("places")
    if len(word) < 4 or word in places or word in table("names"):
        return False
    before, after = _WORD_BEFORE.search(text, 0, span.start), _WORD_AFTER.match(text, span.end)
    is_expected = bool(_PLACE_BEFORE.search(text, 0, span.start))
    for rank, near in enumerate(near_words(word, 3)):
        distance = OSA.distance(word, near) - is_same_sound(word, near)
        if near not in places or distance > 1 + (len(word) > 7):
            continue
        if (before and before[0] + near in places) or (after and near + after[0] in places):
            return True
        if before or after or places[near] == "part":
            continue
        if is_expected or (rank == 0 and distance <= 1 and len(word) > (5 if places[near] == "land" else 7)):
            return True
    return False
