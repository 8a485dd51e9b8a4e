"""Text in capitals, which the models take for names and so find nothing in."""

from itertools import groupby

from redraft.text.reading import Reading

IN_CAPITALS = "Redraft cannot check words in CAPITAL LETTERS. Write them in small letters to check them."
_LONGEST_NAME = 3
"""In words, as in "BBC NEWS UK"."""


def is_in_capitals(reading: Reading) -> bool:
    """Whether the sentence is in capitals, or has more of them in a row than a name would."""
    words = [span.of(reading.text) for span in reading.words if not reading.is_protected(span)]
    lettered = [word for word in words if word.lower() != word.upper()]
    if all(map(str.isupper, lettered)):
        # A title of two words has little grammar, and the word list checks its spelling.
        return len(lettered) >= (2 if reading.sentence.closes else 3) and max(map(len, lettered)) > 1
    # A comma ends a row, so that a list of short forms is none.
    rows = ([*row] for capital, row in groupby(words, key=str.isupper) if capital)
    return any(len(row) > _LONGEST_NAME and sum(len(word) > 1 for word in row) > 2 for row in rows)
