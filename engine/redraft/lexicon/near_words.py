"""The words that a misspelling was most likely meant for."""

import re
from functools import cache, lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from redraft.lexicon.word_list import word_list

_SOUNDS = [
    (re.compile(spelling), sound)
    for spelling, sound in (
        ("ph", "f"),
        ("(?<=.)gh|'", ""),
        ("^[kw](?=[nr])", ""),
        ("(?:t|ss?|c)i(?=[aou])|sh", "s"),
        ("s?c(?=[eiy])|z", "s"),
        ("[cq]", "k"),
        ("x", "ks"),
        ("(?<=w)h|e$", ""),
        ("[aeiouy]+", "a"),
        (r"(.)\1+", r"\1"),
    )
]
_LONGEST = 30
_SPLIT_COMMONNESS = 6


def near_words(word: str, limit: int = 5) -> list[str]:
    """The likeliest first, in the word's own case. One may be two words, as "a lot" is for "alot"."""
    ranked = sorted(
        _costs(word.lower()).items(), key=lambda item: (item[1] + _case_cost(word, item[0]), item[0])
    )
    cased = (_cased_like(word, other) for other, _ in ranked)
    return [other for other in dict.fromkeys(cased) if other != word][:limit]


def sounds_alike(word: str, other: str) -> bool:
    return _sound(word.lower()) == _sound(other.lower())


@lru_cache(maxsize=1024)
def _costs(word: str) -> dict[str, float]:
    if len(word) > _LONGEST:
        return {}
    commonness = word_list().commonness
    common, rare = _spellings()
    reach = 1 if len(word) < 3 else 2 if len(word) < 6 else 3
    found = [
        entries[index]
        for (lowered, entries), cutoff in ((common, reach), (rare, reach - 1))
        for _, _, index in process.extract(word, lowered, scorer=OSA.distance, score_cutoff=cutoff, limit=60)
    ]
    costs = {other: _slip_cost(word, other.lower()) - 0.2 * commonness[other] for other in found}
    for cut in range(1, len(word)):
        first, second = word[:cut].replace("i", "I") if cut == 1 else word[:cut], word[cut:]
        least = min(commonness.get(first, 0), commonness.get(second, 0))
        if least >= _SPLIT_COMMONNESS and len(second) > 1 and (cut > 1 or first in "aI"):
            costs[f"{first} {second}"] = (1.7 if cut == 1 else 2.1) - 0.2 * least
    return costs


def _slip_cost(word: str, other: str) -> float:
    """Learners mostly get the sound and the first letter right, and seldom add letters that are not there."""
    if word == other.replace("'", ""):
        return -1.0
    strangers = len(set(word) - set(other))
    return (
        0.8 * OSA.distance(word, other)
        + 0.5 * OSA.distance(_sound(word), _sound(other))
        + 0.5 * (word[0] != other[0])
        + 0.35 * strangers
    )


def _case_cost(word: str, other: str) -> float:
    return 0.7 * (word.islower() and not other.islower() and word != other.lower().replace("'", ""))


def _cased_like(word: str, other: str) -> str:
    if len(word) > 1 and word.isupper():
        return other.upper()
    return other[0].upper() + other[1:] if word[0].isupper() else other


@lru_cache(maxsize=16384)
def _sound(word: str) -> str:
    for spelling, sound in _SOUNDS:
        word = spelling.sub(sound, word)
    return word


@cache
def _spellings() -> list[tuple[list[str], list[str]]]:
    """The common words, then the rare ones, each in small letters and as listed. Rare names are left out."""
    commonness = word_list().commonness
    common = sorted((word for word in commonness if commonness[word] > 1), key=lambda word: -commonness[word])
    rare = [word for word in commonness if commonness[word] == 1 or (not commonness[word] and word.islower())]
    return [([word.lower() for word in words], words) for words in (common, rare)]
