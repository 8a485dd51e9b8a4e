"""A rough sound for any spelling: "foto" and "photo" are both "fata"."""

import re
from functools import lru_cache

_SOUNDS = [
    (re.compile(spelling), sound)
    for spelling, sound in (
        ("ph", "f"),
        ("(?<=[aeiou])gh|'|^[kw](?=[nr])|^p(?=[sn])", ""),
        ("(?:t|ss?|c)i(?=[aou])|s?ch(?=[lnmw])|sh", "S"),
        ("t?ch|t(?=ure)", "C"),
        ("th", "T"),
        ("d?g(?=[eiy])|dj", "j"),
        ("s?c(?=[eiy])|z", "s"),
        ("qu", "kw"),
        ("[cq]", "k"),
        ("x", "ks"),
        ("(?<=[^aeiou])le(?=s?$)", "al"),
        ("(?<=[aeiouwgkr])h(?![aeiou])|(?<=[wgkr])h|(?<=[aeo])w(?![aeiou])|(?<=..[^aeiou])e$", ""),
        ("[aeiouy]+", "a"),
        (r"(.)\1+", r"\1"),
    )
]


@lru_cache(maxsize=16384)
def sound_key(word: str) -> str:
    """Every run of vowels is "a". The capitals S, C and T stand for "sh", "ch" and "th"."""
    word = word.lower()
    for spelling, sound in _SOUNDS:
        word = spelling.sub(sound, word)
    return word
