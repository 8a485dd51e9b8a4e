"""The writer's words again, from the ligatures and line-end hyphens of a printed page."""

import re
import unicodedata
from collections.abc import Container

from redraft.lexicon.word_list import word_list

UNKNOWN = "\ufffd"
"""A sign that the file gives no letter for. It protects its word."""

_LIGATURES = str.maketrans({sign: unicodedata.normalize("NFKC", sign) for sign in "ﬀﬁﬂﬃﬄﬅﬆ"} | {"\x02": "-"})
_CALIBRI = str.maketrans({"Ɵ": "ti", "Ō": "ft", "ƞ": "tf", "ƫ": "tti", "Ʃ": "tt"})
"""Windows' PDF printer gives these letters for that font's ligatures."""
_NO_LETTER = re.compile(r"[\x00-\x1f\x7f-\x9f\ue000-\uf8ff\ufffe\uffff]")
_LETTERS = re.compile(r"[^\W\d_]++")
_BROKEN = re.compile(r"([^\W\d_]++)[-‐]\Z")
_ADDRESS = re.compile(r"://|www\.|@")
_ENDING = re.compile(r"(?:e?s|e?d|ly)\Z")
_WIDE = re.compile(r"[\u3000-\u9fff\uff00-\uffef]{2}")


def mended(word: str) -> str:
    if word.isascii() and word.isprintable():
        return word
    if len(word) == 1 and unicodedata.category(word) == "Co":
        return "•"  # Word draws its bullets with a font of symbols.
    word = word.encode("utf-16", "surrogatepass").decode("utf-16", "replace").translate(_LIGATURES)
    word = _LETTERS.sub(lambda part: _without_calibri(part[0]), unicodedata.normalize("NFC", word))
    return _NO_LETTER.sub(UNKNOWN, word[:-1].replace("\xad", "") + word[-1])


def _without_calibri(word: str) -> str:
    spelt = word.translate(_CALIBRI)
    # "Ōsaka" is spelt as it is meant.
    return spelt if spelt != word and spelt.isascii() and (word[0] != "Ō" or _is_word(spelt)) else word


def is_garbled(text: str) -> bool:
    words = text.split()
    known = sum(len(word) > 2 and _is_word(word.strip(".,;:!?")) for word in words)
    return 4 * known < len(words)


def compounds(text: str) -> set[str]:
    """The pairs of words that the writer has joined with a hyphen inside a line."""
    return {f"{one}-{other}" for one, other in re.findall(r"\b(\w++)-(?=(\w++))", text.lower())}


def run_on(above: str, below: str, hyphenated: Container[str]) -> str:
    """`above` as it must end for `below`, the next line of its paragraph, to follow it directly."""
    last = above.rpartition(" ")[2]
    if last.endswith("\xad"):
        return above[:-1]
    if _ADDRESS.search(last):
        is_cut = last[-1] in "-_=&" or (last[-1] in "/?." and re.match(r"[^\sA-Z]*[\w-][/.=_-]\w", below))
        return above if is_cut else f"{above} "
    broken, rest = _BROKEN.search(last[-60:]), _LETTERS.match(below)
    if broken and rest:
        head, tail = broken[1], rest[0]
        if below.startswith(("and ", "or ")) and not _is_word(head + tail):
            return f"{above} "  # pre- and post-war
        return above[:-1] if _is_one_word(head, tail, hyphenated) else above
    is_tight = (len(last) > 1 and last[-1] in "-‐–—/") or re.match(r"—\S", below)
    return above if is_tight or _WIDE.fullmatch(above[-1] + below[0]) else f"{above} "


def _is_one_word(head: str, tail: str, hyphenated: Container[str]) -> bool:
    """Whether the hyphen is the printer's: "neigh" and "bourhood" are one, and "well" and "known" are two."""
    if f"{head}-{tail}".lower() in hyphenated or len(head) == 1 or (tail[0].isupper() and head[-1].islower()):
        return False
    whole = head + tail
    return _is_word(whole) or _is_word(_ENDING.sub("", whole)) or not (_is_word(head) and _is_word(tail))


def _is_word(word: str) -> bool:
    words = word_list()
    return word.lower() in words.commonness or word.lower() in words.usual_case
