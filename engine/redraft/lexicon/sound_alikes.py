"""The real words that writers take for one another by sound."""

from redraft.lexicon.casing import cased_like
from redraft.lexicon.tables import table


def sound_alikes(word: str) -> tuple[str, ...]:
    """The most often confused first, in the word's own case. Most words have none."""
    others = table("sound_alikes").get(word.lower().replace("’", "'"), "")
    return tuple(cased_like(word, other) for other in others.split())
