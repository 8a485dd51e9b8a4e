"""Giving a replacement the capitals of the word that it replaces."""


def cased_like(word: str, other: str) -> str:
    if len(word) > 1 and word.isupper():
        return other.upper()
    return other[0].upper() + other[1:] if word[:1].isupper() else other
