"""The words of a text."""

import regex

from redraft.text.spans import Span

_LETTERS = r"[\p{L}\p{N}][\p{L}\p{M}\p{N}\xad]*+"
_WORD = regex.compile(rf"{_LETTERS}(?:(?:['’]|(?<=\d)[.,:](?=\d)){_LETTERS})*+|\S")


def find_words(text: str) -> list[Span]:
    """Each word (`don't`), number (`1,250.50`) and punctuation mark. Only white space lies between them."""
    return [Span(*match.span()) for match in _WORD.finditer(text)]


def count_words(text: str) -> int:
    """Counts as a teacher does: `well-known` is one word, and a dash or a bullet is none."""
    return sum(chunk.isalpha() or any(map(str.isalnum, chunk)) for chunk in text.split())
