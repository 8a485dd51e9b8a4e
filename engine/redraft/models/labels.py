"""What the tagger or the judge says of a word."""

from enum import IntEnum


class Label(IntEnum):
    CORRECT = 0
    MISSING = 1
    """Something is missing before this word."""
    WRONG = 2
    UNNECESSARY = 3
