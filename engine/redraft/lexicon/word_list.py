"""The English word list, British and American, which `redraft.lab.word_list` builds."""

import lzma
from dataclasses import dataclass
from functools import cache
from importlib import resources

FILE_NAME = "words.txt.xz"
COMMONEST = 9
"""Commonness runs from 0, for a rare word, to this. Each step is about three times as frequent."""


@dataclass(frozen=True, slots=True)
class WordList:
    commonness: dict[str, int]
    """Each word in its usual case: `apple`, `London`, `NATO`. Possessives are not listed."""
    usual_case: dict[str, str]
    """`london` → `London`, for the words that are never written in small letters."""
    american: dict[str, str]
    """`colour` → `color`."""


@cache
def word_list() -> WordList:
    """Each line is a word and a digit for its commonness, then its American spelling if that differs."""
    packed = (resources.files("redraft_assets") / FILE_NAME).read_bytes()
    commonness, american = {}, {}
    for line in lzma.decompress(packed).decode("utf-8").splitlines():
        entry, _, other = line.partition(" ")
        commonness[entry[:-1]] = int(entry[-1])
        if other:
            american[entry[:-1]] = other
    usual_case = {word.lower(): word for word in commonness if word.lower() not in commonness}
    return WordList(commonness, usual_case, american)
