"""What the word list can say about one word: misspelt, a name, foreign, or another spelling of the same."""

from collections import Counter
from functools import lru_cache

import regex
from rapidfuzz.distance import OSA

from redraft.lexicon.near_words import is_same_sound, near_words
from redraft.lexicon.places import is_misspelt_place
from redraft.lexicon.rare_words import PREFIXES, is_abbreviation, is_rare_word
from redraft.lexicon.tables import table
from redraft.lexicon.word_list import word_list
from redraft.text.protected import OPTIONAL_ENDING
from redraft.text.reading import Reading
from redraft.text.spans import Span
from redraft.text.words import find_words

__all__ = [
    "is_foreign",
    "is_misspelt",
    "is_name",
    "is_shouted",
    "is_well_formed",
    "is_word",
    "near_words",
    "same_word",
    "stays_well_formed",
]

_CLITIC = regex.compile(r"(?i)'(?:s|d|ll|ve|re)$")
_QUOTED = regex.compile(r"""(?<!\w)(["'«])(?:[\p{L}-]++[ ,.!?]{0,2}+){1,5}+["'»](?!\w)""")
_STARTS_SENTENCE = regex.compile(r"""(?r)(?:^|[.!?:]|(?<!\w)["'])\P{L}*+\Z""")
_NAME_BEFORE = regex.compile(r"(?r)(?:\b(?:called|named|name is|name's)|\b(?:Mrs?|Ms|Dr)\.?) \"?\Z")
_CAPITAL_BEFORE = regex.compile(r"(?r)\w[ ,-]+\p{Lu}\p{Ll}\p{L}*[ -]\Z")
_CAPITAL_AFTER = regex.compile(r"[ -]\p{Lu}\p{Ll}")
_INNER_CAPITAL = regex.compile(r"\p{Ll}\p{Lu}\p{Ll}")
_LONGEST_ACRONYM = 5
_FAULTS = {
    "doubled word": regex.compile(r"(?i)(?<![\w'-])(?!(?:had|that|very) )(\p{L}++) \1(?![\w'-])"),
    "doubled mark": regex.compile(r"""[,;:] ?[,;:.!?]|[!?] ?[.,;:]|(?<!\.)\. ?\.(?!\.)|''|""|\( ?\)"""),
    "doubled ending": regex.compile(r"(?i)'\p{L}{1,2}'s\b|s' s\b|(\p{L}{1,3})\(e?\1\)|\(e?s\)e?s\b"),
}
_LOOSE_APOSTROPHE = regex.compile(r"(?i)(?:'s|[^\Ws])'(?!\w)")
_MISPLACED_APOSTROPHE = regex.compile(r"(?i)''|^[^']++'s'(?!\w)")
_OPENING_QUOTE = regex.compile(r"(?<!\w)'\w")


def is_word(word: str) -> bool:
    """Whether it is English as it stands. "London" and "LONDON" are, and "london" is not."""
    word = word.replace("’", "'")
    return _is_listed(word) or _is_listed(_CLITIC.sub("", word))


def same_word(one: str, other: str) -> bool:
    """Whether they are the British and the American spelling of one word, or the very same spelling."""
    return _american(one) == _american(other) and one[:1].isupper() == other[:1].isupper()


def is_misspelt(reading: Reading, span: Span) -> bool:
    """Whether the word is no word at all, nor a name, an acronym, a coinage or a foreign word."""
    word = _CLITIC.sub("", span.of(reading.text))
    if len(word) < 3 or not word.replace("'", "").isalpha() or is_word(span.of(reading.text)):
        return False
    if reading.is_protected(span) or is_foreign(reading, span):
        return False
    if is_abbreviation(reading, span) or _has_optional_ending(reading, span):
        return False
    if word[0].isupper():
        return not is_name(reading, span) and (not is_rare_word(word) or is_misspelt_place(reading, span))
    if usual := word_list().usual_case.get(word.lower()):
        return usual.istitle() or "'" in usual  # "english" is wrong, but "tv" and "ok" will do
    is_prefix = reading.text.startswith("-", span.end) and word in PREFIXES
    is_unit = len(word) <= 3 and reading.text[: span.start].rstrip()[-1:].isdigit()
    if is_prefix or is_unit or is_rare_word(word):
        return False
    if _is_known_slip(word):
        return True
    # A word that is near no everyday word is more likely a technical term, or a dish from home.
    return _is_slip_for(word, reach=min(3, 1 + len(word) // 4), least=1)


def is_name(reading: Reading, span: Span) -> bool:
    """Whether it is a name or an acronym. An ordinary word with a capital, such as "Park", is not."""
    word = _CLITIC.sub("", span.of(reading.text))
    if not word[:1].isupper() or word == "I" or not word.replace("'", "").isalnum():
        return False
    listed = word_list().commonness
    if word.lower() in listed:
        # "Mark" is a name and "mark" a word: only a capital that the sentence does not need tells them apart.
        return word in listed and not _STARTS_SENTENCE.search(reading.text, 0, span.start)
    if is_word(word) or word in table("places") or not word.isascii() or not word.replace("'", "").isalpha():
        return True
    return word.title() in table("names") or not _is_capitalised_slip(reading, span, word)


def is_foreign(reading: Reading, span: Span) -> bool:
    """Whether it has letters that English lacks, or is an unknown word in quotation marks."""
    word = span.of(reading.text)
    if not word.replace("'", "").isalpha() or is_word(word):
        return False
    if not word.isascii():
        return True
    is_quoted = any(Span(*match.span()).overlaps(span) for match in _QUOTED.finditer(reading.text))
    is_introduced = _NAME_BEFORE.search(reading.text, 0, span.start)
    if not (is_quoted or is_introduced) or _is_known_slip(word):
        return False
    return len(word) <= 4 or not _is_slip_for(word, reach=1, least=5 if len(word) < 8 else 3)


def is_well_formed(word: str) -> bool:
    """Whether its apostrophes and brackets stand where English can have them. "Children's'" is not."""
    word = word.replace("’", "'")
    return not (_FAULTS["doubled ending"].search(word) or _MISPLACED_APOSTROPHE.search(word))


def stays_well_formed(source: str, corrected: str) -> bool:
    """False when the correction has a malformed word, or a doubled word or mark, that the source lacked."""
    source, corrected = source.replace("’", "'"), corrected.replace("’", "'")
    if _faults(corrected) - _faults(source):
        return False
    new = _spelt_words(corrected) - _spelt_words(source)
    return all(is_word(word.upper()) or is_rare_word(word) or word.title() in table("places") for word in new)


def is_shouted(reading: Reading) -> bool:
    """Whether the sentence is mostly in capitals, so that they mark no acronym."""
    words = [word.of(reading.text) for word in reading.words]
    capitals = sum(word.isupper() and len(word) > 1 for word in words)
    return capitals > max(1, 2 * sum(map(str.islower, words)))


@lru_cache(16)
def _faults(text: str) -> Counter[str]:
    faults = Counter({name: len(pattern.findall(text)) for name, pattern in _FAULTS.items()})
    loose = len(_LOOSE_APOSTROPHE.findall(text)) - len(_OPENING_QUOTE.findall(text))
    return faults + Counter({"loose apostrophe": loose})


@lru_cache(16)
def _spelt_words(text: str) -> frozenset[str]:
    """In small letters, and without "'s", so that a name may gain or lose one."""
    words = (_CLITIC.sub("", span.of(text).lower()) for span in find_words(text))
    return frozenset(word for word in words if word.replace("'", "").isalpha())


def _has_optional_ending(reading: Reading, span: Span) -> bool:
    """Whether it is the ending itself, or a stem that is a word with it: "stud(ies)"."""
    return "(" in reading.text and any(
        Span(*match.span()).overlaps(span)
        and (match.start() < span.start or is_word(regex.sub("[()]", "", match[0])))
        for match in OPTIONAL_ENDING.finditer(reading.text)
    )


def _is_listed(word: str) -> bool:
    words = word_list()
    if word in words.commonness:
        return True
    return word[:1].isupper() and (word.lower() in words.commonness or word.lower() in words.usual_case)


def _is_known_slip(word: str) -> bool:
    return word.lower() in table("irregular") or word.lower() in table("misspellings")


def _american(word: str) -> str:
    return word_list().american.get(word.lower(), word.lower())


def _is_capitalised_slip(reading: Reading, span: Span, word: str) -> bool:
    """The more a place suggests a name, the nearer and commoner the word that was meant must be."""
    text = reading.text
    if _NAME_BEFORE.search(text, 0, span.start):
        return False
    if word.isupper() and is_shouted(reading):
        return _is_known_slip(word) or _is_slip_for(word, reach=1 + (len(word) > 6), least=3)
    if word.removesuffix("s").isupper() and len(word) <= _LONGEST_ACRONYM:
        return len(word) == _LONGEST_ACRONYM and _is_known_slip(word)
    if _INNER_CAPITAL.search(word):
        return False
    if is_misspelt_place(reading, span):
        return True
    if _CAPITAL_BEFORE.search(text, 0, span.start) or _CAPITAL_AFTER.match(text, span.end):
        return len(word) > 6 and _is_slip_for(word, reach=1, least=5)
    if _STARTS_SENTENCE.search(text, 0, span.start):
        if len(word) > 9 and _is_slip_for(word, reach=1, least=1):
            return True
        return _is_slip_for(word, reach=1 + (len(word) > 6), least=3 if len(word) > 5 else 6)
    return len(word) > 5 and _is_slip_for(word, reach=1 + (len(word) > 7), least=5 if len(word) < 8 else 4)


def _is_slip_for(word: str, reach: int, least: int) -> bool:
    """Whether a word at least this common is within `reach` slips, or further off and sounds the same."""
    words = word_list()
    for near in near_words(word, 3):
        parts = [words.usual_case.get(part, part) for part in near.lower().split()]
        distance = OSA.distance(word.lower(), near.lower())
        if is_same_sound(word, near):
            distance = min(distance, reach) if word.islower() else distance - (len(word) > 6)
        # "August" is common, though "august" is not.
        commonness = max(words.commonness.get(near, 0), min(words.commonness.get(part, 0) for part in parts))
        if distance <= reach and commonness >= least:
            return True
    return False
