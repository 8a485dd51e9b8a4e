"""Edits that no learner should be offered, however likely the model finds them."""

from bisect import bisect_right
from collections.abc import Sequence

import regex
from rapidfuzz.distance import OSA, Prefix

from redraft.lexicon.spelling import is_foreign, is_misspelt, is_name, is_word, same_word
from redraft.text.edits import Edit, apply_edits
from redraft.text.reading import Reading
from redraft.text.spans import Span
from redraft.text.words import find_words

MOST_WORDS_DROPPED = 3
LONG_WORD = 5
NEGATION_REACH = 3
"""Negations within this many words of each other are taken to be in one clause."""
_NEGATION = regex.compile(
    r"(?i)\b(?:no|not|never|none|nothing|nobody|nowhere|neither|nor|cannot|without|hardly|\w+n ?'t"
    r"|(?:do|does|did|is|was|are|were|ca|wo|could|would|should|have|has|had)'?nt)\b"
)
_CITED_YEAR = regex.compile(r"(?<=\([^()]{0,200}(?:\b\p{Lu}[\p{L}'-]*|\bet al)\.?) (?:19|20)\d\d")
"""Some styles cite as "(Okafor, 2011)" and some as "(Okafor 2011)"."""
_OPPOSITE = regex.compile(r"(?i)(?:non-?|un|dis|i[nmrl])(\p{L}{5,})")


def words_of(reading: Reading, edit: Span) -> range:
    """The words that an edit changes, or else the word after it. `len(words)` is the gap at the end."""
    first = last = bisect_right(reading.words, edit.start, key=lambda word: word.end)
    while last < len(reading.words) and reading.words[last].overlaps(edit):
        last += 1
    return range(first, max(last, first + 1))


def lost_words(reading: Reading, edit: Edit) -> list[int]:
    """The long words, which mostly carry meaning, that an edit takes out and puts nothing like in."""
    new = [span.of(edit.replacement).lower() for span in find_words(edit.replacement)]
    return [
        number
        for number, word in enumerate(reading.words)
        if word.overlaps(edit)
        and len(old := word.of(reading.text).lower()) >= LONG_WORD
        and not any(OSA.normalized_similarity(old, one) >= 0.5 for one in new)
    ]


def covers_misspelling(reading: Reading, edit: Edit) -> bool:
    return any(word.overlaps(edit) and is_misspelt(reading, word) for word in reading.words)


def harmless(reading: Reading, edits: Sequence[Edit]) -> list[Edit]:
    """The edits less those that change a name or the meaning, add a non-word, or restyle what is right."""
    kept = [edit for edit in edits if not _does_harm(reading, edit)]
    return [edit for edit in kept if not _reverses(reading, edit, kept)]


def _reverses(reading: Reading, edit: Edit, edits: Sequence[Edit]) -> bool:
    """A negation may be respelt or moved, and a double one made single. It may not come or go."""
    if _negations(edit.of(reading.text)) == _negations(edit.replacement):
        return False
    if covers_misspelling(reading, edit):
        return False
    words = words_of(reading, edit)
    around = reading.words[max(0, words.start - NEGATION_REACH) : words.stop + NEGATION_REACH]
    clause = Span(min(edit.start, around[0].start), max(edit.end, around[-1].end))
    inside = [other for other in edits if clause.start <= other.start and other.end <= clause.end]
    text = clause.of(reading.text)
    return not 0 < _negations(apply_edits(text, inside, clause.start)) <= _negations(text)


def _negations(text: str) -> int:
    return len(_NEGATION.findall(text))


def _does_harm(reading: Reading, edit: Edit) -> bool:
    spans = [word for word in reading.words if word.overlaps(edit)]
    old = [span.of(reading.text) for span in spans]
    new = [span.of(edit.replacement) for span in find_words(edit.replacement)]
    if old != new and len(old) == len(new) and all(map(same_word, old, new)) and all(map(is_word, old)):
        return True
    if sum(map(str.isalpha, old)) - sum(map(str.isalpha, new)) > MOST_WORDS_DROPPED:
        return True
    if _restyles_citation(reading, edit) or _is_opposite(old, new) or _is_opposite(new, old):
        return True
    if (len(old) > 1 or not new) and _loses_misspelling(reading, edit):
        return True
    written = {word.of(reading.text).lower().removesuffix("'s") for word in reading.words}
    invented = [word for word in new if word.lower().removesuffix("'s") not in written]
    if any(word[0].isalpha() and not is_word(word) for word in invented):
        return True
    return any(
        is_foreign(reading, span) or (is_name(reading, span) and not _keeps_name(word, new))
        for span, word in zip(spans, old, strict=True)
        if word not in new
    )


def _restyles_citation(reading: Reading, edit: Edit) -> bool:
    adds_comma = edit.replacement == "," and edit.start == edit.end
    return adds_comma and bool(_CITED_YEAR.match(reading.text, edit.start))


def _loses_misspelling(reading: Reading, edit: Edit) -> bool:
    """The corrector cannot read a misspelt word, so it may rewrite the phrase without it."""
    return any(is_misspelt(reading, reading.words[word]) for word in lost_words(reading, edit))


def _is_opposite(words: Sequence[str], others: Sequence[str]) -> bool:
    """Such as "nonverbal" among the words, and "verbal" alone on the other side."""
    return any(match and [match[1]] == list(others) for match in map(_OPPOSITE.fullmatch, words))


def _keeps_name(name: str, new: Sequence[str]) -> bool:
    """A name may gain "'s". A listed one may change its ending or its case: "Spain" → "Spanish"."""
    stem = name.removesuffix("'s")
    if any(word.removesuffix("'s") == stem for word in new):
        return True
    return is_word(name) and any(
        word.lower() == name.lower() or (word[0].isupper() and Prefix.similarity(word, name) >= 3)
        for word in new
    )
