"""Pictures among words. One that stands for a word leaves a hole that the models would fill."""

import re

from redraft.text.protected import ANY_PICTURE

HAS_PICTURE = "There is a picture here, which Redraft cannot read."
_ANY = rf"(?:{ANY_PICTURE}|!\[[^\[\]]*+\]\([^()]*+\)|<img\s[^<>]*+>)"
"""A label, or a picture in Markdown."""
_PICTURE = re.compile(_ANY)
_BESIDE = re.compile(rf"\A(?:{_ANY}\s*+)++(?=[\"“‘(]?[A-Z])|(?<=[.!?])(?:\s*+{_ANY})++\Z")


def needs_picture(sentence: str) -> bool:
    """False where they stand only before its capital or after its stop, as a bullet or an emoji does."""
    return _PICTURE.search(_BESIDE.sub("", sentence)) is not None
