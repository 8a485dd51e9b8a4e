"""The tables that come from pronunciations: sound-alikes, and which article a word takes."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import combinations, product

from rapidfuzz.distance import OSA

from redraft.lab.lexicon.sources import Change, Phones, frequencies, inflections, pronunciations, vocabulary
from redraft.lexicon.tables import Table
from redraft.lexicon.word_list import word_list
from redraft.text.pairing import is_function_word

_EVERYDAY = 3.2
_CONFUSED = 3
"""Words that only sound similar count when learners confused them this often."""
_TYPED_OFTEN = 5.6
"""Words more frequent than this are mistyped for each other by chance, so they need more cases."""
_ALIKE = {"Z": "S", "V": "F", "D": "T", "DH": "T", "TH": "T", "ER": "R", "HH": "", "Y": ""}


def sound_alike_table(changes: Sequence[Change], misspelt: Sequence[Change]) -> Table:
    """From pronunciations, from all corrections of one word, and from those that are marked as spelling."""
    words, zipf, spoken = word_list(), frequencies(), pronunciations()
    everyday = {
        word
        for word, level in vocabulary().items()
        if word.islower() and len(word) > 1 and level > 1 and word in spoken
        if zipf.get(word, 0) >= _EVERYDAY
    }
    by_sound: dict[Phones, set[str]] = {}
    for word in everyday:
        # Weak forms are left out, or "are" would sound like "or".
        for phones in [one for one in spoken[word] if "1" in "".join(one)] or spoken[word]:
            by_sound.setdefault(_blurred(phones), set()).add(word)
    pairs = {frozenset(pair) for group in by_sound.values() for pair in combinations(group, 2)}
    confusions = Counter(frozenset(map(str.lower, change)) for change in changes)
    pairs |= {
        pair for pair, count in confusions.items() if count >= _CONFUSED and pair <= everyday and _near(*pair)
    }
    slips = Counter(frozenset(map(str.lower, change)) for change in misspelt)
    pairs |= {
        pair
        for pair, count in slips.items()
        if pair <= everyday
        and count >= _CONFUSED * 10 ** max(0, min(map(zipf.__getitem__, pair)) - _TYPED_OFTEN)
    }
    lemmas: dict[str, set[str]] = {word: {words.american.get(word, word)} for word in everyday}
    for lemma, _, forms in inflections():
        for form in everyday.intersection(form for spellings in forms for form in spellings):
            lemmas[form].add(lemma)
    found: dict[str, list[str]] = {}
    for one, other in pairs:
        if not lemmas[one] & lemmas[other]:
            found.setdefault(one, []).append(other)
            found.setdefault(other, []).append(one)
    return {
        word: " ".join(sorted(others, key=lambda one: (-confusions[frozenset((word, one))], -zipf[one], one)))
        for word, others in sorted(found.items())
    }


def _blurred(phones: Phones) -> Phones:
    """Unstressed short vowels all sound the same, as in "accept" and "except"."""
    return tuple(re.sub(r"^(?:AH|IH|EH|AE)0", "ə", phone).rstrip("012") for phone in phones)


def _near(one: str, other: str) -> bool:
    """Whether they differ only in a vowel or in voicing. "In" for "on" is a matter of grammar."""
    if is_function_word(one) and is_function_word(other) and set(one) != set(other):
        return False
    return any(
        _consonants(a) == _consonants(b) and OSA.distance(_blurred(a), _blurred(b)) <= 1 + (len(a) > 4)
        for a, b in product(pronunciations()[one], pronunciations()[other])
    )


def _consonants(phones: Phones) -> str:
    return "".join(_ALIKE.get(phone[:2], "" if phone[-1].isdigit() else phone) for phone in phones)


def article_table() -> Table:
    """The words in "u" and the acronyms, whose first letter does not tell. The value may be "a an"."""
    listed, spoken = word_list().commonness, pronunciations()
    words = {word for word in spoken if word.startswith("u") and word.isalpha()}
    words |= {word for word in listed if word.isupper() and len(word) > 2 and word.lower() not in listed}
    return {
        word: " ".join(sorted({"an" if phones[0][-1].isdigit() else "a" for phones in spoken[word.lower()]}))
        for word in sorted(words)
        if word.lower() in spoken
    }
