"""What the word list can say about one word: misspelt, a name, foreign, or another spelling of the same."""

import regex
from rapidfuzz.distance import OSA

from redraft.lexicon.near_words import near_words, sounds_alike
from redraft.lexicon.word_list import word_list
from redraft.text.reading import Reading
from redraft.text.spans import Span

__all__ = ["is_foreign", "is_misspelt", "is_name", "is_word", "near_words", "same_word"]

_CLITIC = regex.compile(r"(?i)'(?:s|d|ll|ve|re)$")
_PREFIX = regex.compile(
    r"(?:anti|bio|co|counter|cyber|eco|geo|hyper|inter|intra|macro|mega|micro|mid|mini|multi|neo|neuro|non|over"
    r"|post|pre|pro|pseudo|psycho|re|semi|socio|sub|super|ultra|un|under|meta|electro|trans|de|dis|mis)"
)
_SUFFIX = regex.compile(r"(?:ness|less|like|ish|ship|based|wide)$")
_QUOTED = regex.compile(r"""(?<!\w)(["'«])(?:[\p{L}-]++[ ,.!?]{0,2}+){1,5}+["'»](?!\w)""")
_STARTS_SENTENCE = regex.compile(r"""(?r)(?:^|[.!?:]|(?<!\w)["'])\P{L}*+\Z""")
_NAME_BEFORE = regex.compile(r"(?r)(?:\b(?:called|named|name is|name's)|\b(?:Mrs?|Ms|Dr)\.?) \"?\Z")
_CAPITAL_BEFORE = regex.compile(r"(?r)\w[ ,-]+\p{Lu}\p{L}+[ -]\Z")
_CAPITAL_AFTER = regex.compile(r"[ -]\p{Lu}\p{Ll}")
_LONGEST_ACRONYM = 5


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
    if word[0].isupper():
        return not is_name(reading, span)
    if usual := word_list().usual_case.get(word.lower()):
        return usual.istitle() or "'" in usual  # "english" is wrong, but "tv" and "ok" will do
    is_prefix = reading.text.startswith("-", span.end) and _PREFIX.fullmatch(word)
    is_unit = len(word) <= 3 and reading.text[: span.start].rstrip()[-1:].isdigit()
    if is_prefix or is_unit or _is_coinage(word):
        return False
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
    if is_word(word) or not word.isascii() or not word.replace("'", "").isalpha():
        return True
    return not _is_capitalised_slip(reading, span, word)


def is_foreign(reading: Reading, span: Span) -> bool:
    """Whether it has letters that English lacks, or is an unknown word in quotation marks."""
    word = span.of(reading.text)
    if not word.replace("'", "").isalpha() or is_word(word):
        return False
    if not word.isascii():
        return True
    is_quoted = any(Span(*match.span()).overlaps(span) for match in _QUOTED.finditer(reading.text))
    is_introduced = _NAME_BEFORE.search(reading.text, 0, span.start)
    if not (is_quoted or is_introduced):
        return False
    return len(word) <= 4 or not _is_slip_for(word, reach=1, least=5 if len(word) < 8 else 3)


def _is_listed(word: str) -> bool:
    words = word_list()
    if word in words.commonness:
        return True
    return word[:1].isupper() and (word.lower() in words.commonness or word.lower() in words.usual_case)


def _american(word: str) -> str:
    return word_list().american.get(word.lower(), word.lower())


def _is_capitalised_slip(reading: Reading, span: Span, word: str) -> bool:
    """The more a place suggests a name, the nearer and commoner the word that was meant must be."""
    text = reading.text
    if _NAME_BEFORE.search(text, 0, span.start):
        return False
    if word.isupper() and _is_shouted(reading):
        return _is_slip_for(word, reach=1 + (len(word) > 6), least=3)
    if word.removesuffix("s").isupper() and len(word) <= _LONGEST_ACRONYM:
        return False
    if _CAPITAL_BEFORE.search(text, 0, span.start) or _CAPITAL_AFTER.match(text, span.end):
        return len(word) > 6 and _is_slip_for(word, reach=1, least=5)
    if _STARTS_SENTENCE.search(text, 0, span.start):
        return _is_slip_for(word, reach=1 + (len(word) > 6), least=3 if len(word) > 5 else 6)
    return len(word) > 5 and _is_slip_for(word, reach=1 + (len(word) > 7), least=5 if len(word) < 8 else 4)


def _is_shouted(reading: Reading) -> bool:
    return sum(map(str.isupper, reading.text)) > max(
        _LONGEST_ACRONYM * 2, sum(map(str.islower, reading.text))
    )


def _is_slip_for(word: str, reach: int, least: int) -> bool:
    """Whether a word at least this common is within `reach` slips, or one more if it sounds the same."""
    words = word_list()
    for near in near_words(word, 3):
        parts = [words.usual_case.get(part, part) for part in near.lower().split()]
        distance = OSA.distance(word.lower(), near.lower()) - (len(word) > 6 and sounds_alike(word, near))
        # "August" is common, though "august" is not.
        commonness = max(words.commonness.get(near, 0), min(words.commonness.get(part, 0) for part in parts))
        if distance <= reach and commonness >= least:
            return True
    return False


def _is_coinage(word: str) -> bool:
    """Whether it is built from a known word, as "nonverbal" is, and is not one slip from a common one."""
    prefix = _PREFIX.match(word)
    stems = [_SUFFIX.sub("", word), word[prefix.end() :] if prefix else ""]
    return any(len(stem) > 3 and is_word(stem) for stem in stems) and not _is_slip_for(word, reach=2, least=2)
