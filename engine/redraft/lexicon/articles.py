"""The choice between "a" and "an", which the next word's first sound decides."""

from itertools import pairwise
from typing import Literal

import regex

from redraft.lexicon.fixed import fixed_spans
from redraft.lexicon.spelling import is_misspelt, is_word
from redraft.lexicon.tables import table
from redraft.lexicon.word_list import word_list
from redraft.text.edits import Edit
from redraft.text.pairing import is_function_word
from redraft.text.reading import Reading
from redraft.text.spans import Span

Article = Literal["a", "an"]

_VOWEL_NAMES = "AEFHILMNORSX"
"""The letters whose names start with a vowel."""
_FIRST_PART = regex.compile(r"""["'(]*+(?:[$£€]?(?P<number>\d[\d,]*+)|(?P<word>\p{L}++))""")
_SAYABLE = regex.compile(
    r"(?:[^aeiou]|[bcfgps]l|[bcdfgpt]r|[cpstw]h|s[ckmnptw]|s[cpt]r|tw)?[aeiouy].*+(?<=...)"
)
_EITHER = regex.compile(r"herb|histor|homage|hors$|x|y[^aeiou]")
_SILENT_H = regex.compile(r"hour|hono|honest|heir")
_GLIDE = regex.compile(r"eu|ew|ones?$|onese|onetime|oneness|once$|oui")
_MAY_FOLLOW = frozenset("few little much most more in off out up over".split())
_NAME_BEFORE = regex.compile(r"(?r)\b\p{Lu}\p{Ll}+ \Z")
_LABEL_BEFORE = regex.compile(
    r"(?ri)(?:\b(?:let|letter|vitamin|variable"
    r"|(?<!\b(?:to|I|we|you|they) )(?:point|option|section|type))s? |[-/'&])\Z"
)


def article_for(next_word: str) -> Article | None:
    """None where speakers differ or the sound is unknown, as for an acronym that may be read as a word."""
    first = _FIRST_PART.match(next_word)
    if not first:
        return None
    if number := first["number"]:
        return _for_number(number)
    word = first["word"]
    letters: Article = "an" if word[0].upper() in _VOWEL_NAMES else "a"
    if not word[0].isascii():
        return None
    if len(word) == 1:
        return letters
    if word[:2].isupper():
        return _for_capitals(regex.sub(r"\p{Ll}.*", "", word), letters)
    is_spelt_out = not regex.search("[aeiouy]", word.lower()) or word.lower() not in word_list().commonness
    spoken = _for_word(word.lower())
    if is_spelt_out and not is_word(word.title()) and not _SAYABLE.match(word.lower()):
        return spoken if spoken == letters else None  # "mp3" and "sms"
    return spoken if regex.search("[aeiouy]", word.lower()) or spoken == letters else None


def article_edits(reading: Reading) -> list[Edit]:
    """An edit for each "a" or "an" that is certainly wrong."""
    text, edits = reading.text, []
    for span, after in pairwise(reading.words):
        old, following = span.of(text), after.of(text)
        if old.lower() not in ("a", "an") or span.end == after.start or following == "(":
            continue
        # The letter A, the name An, or a slip for "and".
        is_label = (
            old != old.lower() and regex.search(r'(?r)[^.!?:" ][ "]*+\Z', text, endpos=span.start)
        ) or (_LABEL_BEFORE.search(text, 0, span.start))
        is_stray = is_function_word(following) and following.lower() not in _MAY_FOLLOW and following != "A"
        if is_label or is_stray or any(stand_in.start - span.end in (1, 2) for stand_in in reading.stand_ins):
            continue
        right = article_for(text[after.start :])
        if right and right != old.lower() and not _has_other_cure(reading, span, after):
            edit = Edit(span.start, span.end, right.title() if old[0].isupper() else right)
            if reading.source_edit(edit) and not any(map(edit.overlaps, fixed_spans(reading))):
                edits.append(edit)
    return edits


def _has_other_cure(reading: Reading, article: Span, after: Span) -> bool:
    """In "an books", "Tom an Mary" and "an onest man", changing the article would not mend the phrase."""
    word = after.of(reading.text)
    is_plural = word.islower() and word.endswith("s") and len(word) > 3 and word[-2] not in "su'"
    joins_names = (
        article.of(reading.text) == "an"
        and word.istitle()
        and _NAME_BEFORE.search(reading.text, 0, article.start)
    )
    return bool((is_plural and is_word(word[:-1])) or joins_names) or is_misspelt(reading, after)


def _for_number(number: str) -> Article | None:
    digits = number.replace(",", "")
    if digits.startswith(("11", "18")) and len(number) == 4:
        return None  # "eighteen hundred" or "one thousand eight hundred"
    if digits.startswith("0"):
        return None
    return "an" if digits[0] == "8" or (digits[:2] in ("11", "18") and len(digits) % 3 == 2) else "a"


def _for_capitals(word: str, letters: Article) -> Article | None:
    spoken = _for_word(word.lower())
    listed = word_list().commonness
    if len(word) > 3 and word.lower() in listed and word not in listed:
        return spoken
    if table("articles").get(word) == "a an":
        return None
    if not _SAYABLE.match(word.lower()) or spoken == letters:
        return letters
    if word[0] == "U" and len(word) <= 4:
        return letters
    return _from_table(word)


def _for_word(word: str) -> Article | None:
    if _EITHER.match(word):
        return None
    if word.startswith("u"):
        is_negation = word.startswith("un") and len(word) > 5 and word[2:] in word_list().commonness
        return _from_table(word) if word in table("articles") else "an" if is_negation else None
    return "an" if _SILENT_H.match(word) or (word[0] in "aeio" and not _GLIDE.match(word)) else "a"


def _from_table(word: str) -> Article | None:
    found = table("articles").get(word)
    return "a" if found == "a" else "an" if found == "an" else None
