"""Real words that the word list lacks: rare ones, coinages and abbreviations."""

import regex
from rapidfuzz.distance import OSA

from redraft.lexicon.near_words import default_speller, near_words
from redraft.lexicon.slips import slip_cost
from redraft.lexicon.tables import table
from redraft.lexicon.word_list import word_list
from redraft.text.reading import Reading
from redraft.text.spans import Span

PREFIXES = (
    "anti auto bio co counter cross cyber de dis eco electro geo hyper inter intra macro mega meta micro "
    "mid mini mis multi nano neo neuro non out over post pre pro pseudo psycho re semi socio sub super trans "
    "ultra un under"
).split()
_SUFFIXES = "able based esque ify ish less like ness proof ship wide wise".split()
_NEGATIONS = ("un", "non", "dis", "in", "im", "il", "ir")
_LIKELY_SLIP = 7.0
"""A slip that costs less than this is a likelier story than a newly made word."""
_GOES_ON = regex.compile(r"\.(?:[,;:]| [\p{Ll}\d$£€(])")
_NUMBER_FOLLOWS = regex.compile(r"\. \d")


def is_rare_word(word: str) -> bool:
    """Whether it is a real word, in any case, though the word list does not have it."""
    word = word.lower()
    if _is_listed(word) or word in word_list().usual_case:
        return False
    return word in table("rare") or _is_coinage(word)


def is_abbreviation(reading: Reading, span: Span) -> bool:
    """Whether the word is cut short, and the full stop after it says so."""
    text, word = reading.text, span.of(reading.text).lower()
    if not text.startswith(".", span.end) or not word.isalpha() or len(word) < 2:
        return False
    if word in table("abbreviations"):
        return True
    if _is_listed(word):
        return len(word) <= 3 and bool(_NUMBER_FOLLOWS.match(text, span.end))  # "no. 5", "fig. 2"
    # Learners often go on in small letters after a real full stop, so it must also be the start of a word.
    return (
        bool(_GOES_ON.match(text, span.end))
        and word not in table("misspellings")
        and any(other.startswith(word) and len(other) > len(word) + 2 for other in table("index"))
    )


def _is_listed(word: str) -> bool:
    return word in word_list().commonness


def _is_coinage(word: str) -> bool:
    """Whether it is built from a known word, as "nonverbal" is, and is no likely slip for another."""
    stems = [word.removeprefix(prefix) for prefix in PREFIXES if word.startswith(prefix)]
    if any(stem in table("irregular") for stem in (word, *stems)):
        return False
    if word.startswith(_NEGATIONS) and any(_is_listed(no + stem) for no in _NEGATIONS for stem in stems):
        return False  # English has chosen its prefix: "unpolite" is "impolite".
    for suffix in filter(word.endswith, _SUFFIXES):
        bare = [one.removesuffix(suffix) for one in (word, *stems)]
        stems += bare + [one + "e" for one in bare if suffix[0] in "aei"]
    if not any(len(stem) > 3 and word_list().commonness.get(stem, 0) for stem in stems):
        return False
    slips = default_speller().slips
    return word not in table("misspellings") and not any(
        slip_cost(word, near.lower(), slips) < _LIKELY_SLIP * (1 + (len(word) > 8) / 2)
        or OSA.distance(word, near) == 1
        for near in near_words(word, 2)
        if " " not in near
    )
