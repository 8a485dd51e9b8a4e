"""Finds the words that look or sound like a string of letters."""

from collections.abc import Iterator
from dataclasses import dataclass

from rapidfuzz import process
from rapidfuzz.distance import OSA, Levenshtein

from redraft.lexicon.sound_keys import sound_key
from redraft.lexicon.tables import Table

_MOST = 30
_Shelf = tuple[list[str], list[str]]
"""The strings to search, and the word that each stands for."""


@dataclass(frozen=True, slots=True)
class WordIndex:
    entries: Table
    """Each word that may be suggested, commonest first: its frequency, then its sound keys."""
    by_length: dict[int, _Shelf]
    by_sound: dict[tuple[str, int], _Shelf]
    """By the key's first sound and its length."""

    def frequency(self, word: str) -> float:
        """On the Zipf scale: 3 is once in a million words, and 6 once in a thousand."""
        return float(self.entries.get(word, "0.0")[:3])

    def sounds(self, word: str) -> list[str]:
        return self.entries.get(word, "").split()[1:] or [sound_key(word.replace(" ", ""))]

    def similar(self, word: str) -> Iterator[str]:
        reach = 1 if len(word) < 3 else 2 if len(word) < 7 else 3
        for length in range(len(word) - min(reach, 2), len(word) + reach + 1):
            strings, words = self.by_length.get(length, ([], []))
            found = process.extract(word, strings, scorer=OSA.distance, score_cutoff=reach, limit=_MOST // 2)
            yield from (words[place] for _, _, place in found)
        key = sound_key(word)
        reach = 0 if len(key) < 4 else 1 if len(key) < 7 else 2
        for length in range(len(key) - reach, len(key) + reach + 1):
            strings, words = self.by_sound.get((key[:1], length), ([], []))
            limit = _MOST if length == len(key) else _MOST // 3
            found = process.extract(
                key, strings, scorer=Levenshtein.distance, score_cutoff=reach, limit=limit
            )
            yield from (words[place] for _, _, place in found)


def index_of(entries: Table) -> WordIndex:
    index = WordIndex(entries, {}, {})
    for word, entry in entries.items():
        strings, words = index.by_length.setdefault(len(word), ([], []))
        strings.append(word.lower())
        words.append(word)
        for key in entry.split()[1:]:
            strings, words = index.by_sound.setdefault((key[0], len(key)), ([], []))
            strings.append(key)
            words.append(word)
    return index
