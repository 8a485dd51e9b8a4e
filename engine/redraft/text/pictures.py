"""Pictures among words. One that stands for a word leaves a hole that the models would fill."""

import re

from redraft.text.protected import ANY_PICTURE

HAS_PICTURE = "There is a picture here, which Redraft cannot read."
_PICTURE = re.compile(ANY_PICTURE)
_BESIDE = re.compile(rf"\A(?:{ANY_PICTURE}\s*+)++(?=[\"“‘(]?[A-Z])|(?<=[.!?])(?:\s*+{ANY_PICTURE})++\Z")


def needs_picture(sentence: str) -> bool:
    """False where they stand only before its capital or after its stop, as a bullet or an emoji does."""
    return "⟦" in sentence and _PICTURE.search(_BESIDE.sub("", sentence)) is not None
