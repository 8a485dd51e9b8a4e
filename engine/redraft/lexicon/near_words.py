"""The words that a misspelling was most likely meant for."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache

from rapidfuzz.distance import OSA

from redraft.lexicon.casing import cased_like
from redraft.lexicon.slips import Slips, read_slips, slip_cost
from redraft.lexicon.sound_keys import sound_key
from redraft.lexicon.tables import Table, table
from redraft.lexicon.word_index import WordIndex, index_of
from redraft.lexicon.word_list import word_list

_LONGEST = 30
_SHORTLIST = 16
_SPLIT_COMMONNESS = 4
_IRREGULAR_LEAD = 2.0


@dataclass(frozen=True, slots=True)
class Speller:
    index: WordIndex
    slips: Slips
    misspellings: Table
    """`wich` → `which:40,witch:2`: what learners meant by it, and how often."""
    places: Table


def spellings_for(word: str, limit: int = 5) -> list[tuple[str, float]]:
    """The likeliest first, in the word's own case, each with its log probability among those returned.

    One may be two words, as "a lot" is for "alot".
    """
    scores: dict[str, float] = {}
    for other, score in _ranked(word.replace("’", "'")):
        if len(scores) < limit and (cased := cased_like(word, other)) != word:
            scores.setdefault(cased, score)
    best = max(scores.values(), default=0.0)
    total = best + math.log(sum(math.exp(score - best) for score in scores.values()) or 1)
    return [(other, score - total) for other, score in scores.items()]


def near_words(word: str, limit: int = 5) -> list[str]:
    return [other for other, _ in spellings_for(word, limit)]


def is_same_sound(word: str, other: str) -> bool:
    """Whether `word`, read as it is spelt, sounds roughly like the real word `other`."""
    index = default_speller().index
    return sound_key(word) in index.sounds(other if other in index.entries else other.lower())


def evidence_for(word: str, speller: Speller) -> dict[str, dict[str, float]]:
    """A shortlist of what may have been meant, each with the measures that the table `weights` weighs."""
    index, lowered, key = speller.index, word.lower(), sound_key(word)
    counted = (entry.split(":") for entry in speller.misspellings.get(lowered, "").split(",") if entry)
    seen = {other: int(count) for other, count in counted}
    rough = {}
    for other in {*index.similar(lowered), *_splits(lowered), *seen} - {word}:
        letters = OSA.distance(lowered, other.lower())
        sounds = min([OSA.distance(key, sound) for sound in index.sounds(other)])
        frequency = min(map(index.frequency, other.split())) if " " in other else index.frequency(other)
        cost = letters + 0.8 * sounds - 0.6 * frequency + (word.islower() and other.istitle())
        rough[other] = (cost - 9 * (other in seen), other, letters, sounds, frequency)
    commonness = word_list().commonness
    return {
        other: {
            "slips": (slips := slip_cost(lowered, other.lower(), speller.slips)),
            "slips by ear": slips * (sounds == 0),
            "letters": letters,
            "sounds": sounds,
            "same sound": sounds == 0,
            "same start": lowered[0] == other[0].lower(),
            "new letters": len(set(lowered) - set(other.lower())),
            "length": min(len(other), 12),
            "frequency": frequency,
            "commonness": min(commonness.get(part.removesuffix("'s"), 0) for part in other.split()),
            "seen": math.log1p(seen.get(other, 0)),
            "two words": " " in other,
            "only marks or case": lowered == other.lower().replace("'", ""),
            "gains capital": word.islower() and not other.islower(),
            "keeps capital": word.istitle() and other.istitle(),
            "place": other in speller.places,
        }
        for _, other, letters, sounds, frequency in sorted(rough.values())[:_SHORTLIST]
    }


@cache
def default_speller() -> Speller:
    return Speller(
        index_of(table("index")), read_slips(table("slips")), table("misspellings"), table("places")
    )


@lru_cache(maxsize=2048)
def _ranked(word: str) -> list[tuple[str, float]]:
    if not 0 < len(word) <= _LONGEST:
        return []
    weights = {name: float(weight) for name, weight in table("weights").items()}
    scores = {
        other: sum(weights[name] * value for name, value in evidence.items())
        for other, evidence in evidence_for(word, default_speller()).items()
    }
    best = max(scores.values(), default=0.0)
    for rank, form in enumerate(table("irregular").get(word.lower(), "").split(), 1):
        scores[form] = best + _IRREGULAR_LEAD / rank
    return sorted(scores.items(), key=lambda item: (-item[1], item[0]))


def _splits(word: str) -> Iterator[str]:
    commonness = word_list().commonness
    for cut in range(1, len(word) - 1):
        first, second = "I" if word[:cut] == "i" else word[:cut], word[cut:]
        least = min(commonness.get(first, 0), commonness.get(second, 0))
        if least >= _SPLIT_COMMONNESS and (cut > 1 or first in "aI"):
            yield f"{first} {second}"
