"""The tables of real words that the word list lacks, and of abbreviations."""

import math
import re
from collections.abc import Iterator
from pathlib import Path

from redraft.lab.lexicon.sources import frequencies, is_listed, scowl_words
from redraft.lexicon.slips import read_slips, slip_cost
from redraft.lexicon.sound_keys import sound_key
from redraft.lexicon.tables import Table
from redraft.lexicon.word_list import word_list

_LANGUAGES = ("es", "pt", "fr", "it", "de")
_RAREST = 1.6
_EVERYDAY = 3.3
_BASIC = 5.3
_IN_DICTIONARY = 1.0
"""A word that a large dictionary has counts as ten times as frequent."""


def rare_table(scowl: Path, misspelt: set[str], tables: dict[str, Table]) -> Table:
    """The frequency list holds misspellings too. A real word is commoner than slips alone would make it."""
    zipf, listed = frequencies(), word_list().commonness
    dictionary = scowl_words(scowl, "*-words", 80)
    names = {name.lower() for name in scowl_words(scowl, "*-upper *-proper-names", 80) if name.istitle()}
    wrong = misspelt | set(tables["irregular"]) | {name.lower() for name in tables["places"]}
    wrong |= {word.replace("'", "").lower() for word in listed if "'" in word}
    wrong |= {word.partition("'")[0] for word in listed if word.endswith("n't")}
    slips = read_slips(tables["slips"])
    everyday = {word.lower() for word, entry in tables["index"].items() if float(entry[:3]) >= _EVERYDAY}
    spoken = {word.lower(): entry.split()[1:] for word, entry in tables["index"].items()}
    neighbours: dict[str, list[str]] = {}
    for word in everyday:
        for key in {*_shapes(word), *(f"/{sound}" for sound in spoken[word])}:
            neighbours.setdefault(key, []).append(word)

    # Text messages drop a long word's vowels, as "bcuz" does.
    clipped = {_consonants(word) for word in everyday if len(word) > 5 and zipf.get(word, 0) >= _BASIC}

    def is_real(word: str) -> bool:
        frequency = zipf.get(word, 0.5) + _IN_DICTIONARY * (word in dictionary)
        if frequency < _RAREST or word in wrong or is_listed(word):
            return False
        if word not in dictionary and (word in names or _is_foreign(word) or _is_run_together(word, 13)):
            return False
        if _is_run_together(word, 15) or not re.search("[aeiouy]", word):
            return False
        if len(word) <= 4 and len(_consonants(word)) > 2 and _consonants(word) in clipped:
            return False
        if word.endswith("s") and word[:-1] in everyday:  # The list would have the plural, if there were one.
            return False
        near = {other for key in _shapes(word) for other in neighbours.get(key, ())}
        if any(zipf.get(other, 0) >= _BASIC and sound_key(word) in spoken[other] for other in near):
            frequency = zipf[word]  # Dictionaries record playful spellings, such as "luv".
        return all(
            zipf.get(other, 0) - slip_cost(word, other, slips) / math.log(10) < frequency for other in near
        )

    words = sorted(word for word in zipf if re.fullmatch("[a-z]{3,}", word))
    return dict.fromkeys(filter(is_real, words), "")


def _shapes(word: str) -> Iterator[str]:
    """Two words share one of these when they are a slip apart or sound the same."""
    yield from (word, "/" + sound_key(word))
    yield from (word[:cut] + word[cut + 1 :] for cut in range(len(word)))


def _consonants(word: str) -> str:
    return sound_key(word).replace("a", "")


def _is_foreign(word: str) -> bool:
    """A learner who writes a word of their own language wants the English one."""
    return any(frequencies(language).get(word, 0) > frequencies()[word] + 1 for language in _LANGUAGES)


def _is_run_together(word: str, least: int) -> bool:
    """Such as "ofcourse". It is far rarer than its words, whose commonness sums to at least `least`."""
    zipf, listed = frequencies(), word_list().commonness
    parts = ((listed.get(word[:cut], 0), listed.get(word[cut:], 0)) for cut in range(1, len(word) - 1))
    return zipf[word] < 3.3 and any(min(pair) >= 5 and sum(pair) >= least for pair in parts)


def abbreviation_table(scowl: Path, misspelt: set[str]) -> Table:
    """Those that are no everyday word as well, so that a full stop after one belongs to it."""
    words = scowl_words(scowl, "english-words", 50)
    found = {word.lower() for word in scowl_words(scowl, "*-abbreviations", 80) if word[1:].islower()}
    return dict.fromkeys(sorted(filter(str.isalpha, found - words - misspelt)), "")
