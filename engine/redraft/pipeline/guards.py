"""Edits that no learner should be offered, however likely the model finds them."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

import regex
from rapidfuzz.distance import OSA, Prefix

from redraft.lexicon.articles import article_for
from redraft.lexicon.fixed import fixed_spans
from redraft.lexicon.near_words import near_words
from redraft.lexicon.spelling import is_foreign, is_misspelt, is_name, is_word, same_word, stays_well_formed
from redraft.pipeline.places import edited_words
from redraft.text.edits import Edit, apply_edits, new_spans
from redraft.text.pairing import is_function_word
from redraft.text.reading import Reading
from redraft.text.spans import Span, hull
from redraft.text.words import find_words

MOST_WORDS_DROPPED = {1: 3, 2: 3, 3: 4, 4: 7}
"""From one group, by degree."""
SUBSTANCE_DROPPED = {1: 0, 2: 0, 3: 0, 4: 2}
"""From the whole sentence, by degree."""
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
_fixed_spans = lru_cache(64)(fixed_spans)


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


def is_fixed(reading: Reading, span: Span) -> bool:
    """Whether it lies in something that is as the writer means it: a rare word, or a quoted mistake."""
    return any(map(span.overlaps, _fixed_spans(reading)))


def is_needless(reading: Reading, edit: Edit) -> bool:
    """Whether it restyles one thing that is right. A correction loses nothing when such an edit goes."""
    spans = [word for word in reading.words if word.overlaps(edit)]
    old, new = tuple(span.of(reading.text) for span in spans), _words(edit.replacement)
    if old != new and len(old) == len(new) and all(map(same_word, old, new)) and all(map(is_word, old)):
        return True
    if len(old) == len(new) == 1 and not _keeps(reading, spans[0], new):
        return True
    return _restyles_citation(reading, edit) or (not spans and is_fixed(reading, edit))


def does_harm(reading: Reading, group: Sequence[Edit], edits: Sequence[Edit], degree: int) -> bool:
    """Whether one group of these edits changes a name or the meaning, or adds what is no word."""
    spans = [word for word in reading.words if any(map(word.overlaps, group))]
    old = [span.of(reading.text) for span in spans]
    new = [word for edit in group for word in _words(edit.replacement)]
    if sum(map(str.isalpha, old)) - sum(map(str.isalpha, new)) > MOST_WORDS_DROPPED[degree]:
        return True
    if _is_opposite(old, new) or _is_opposite(new, old) or _reverses(reading, group, edits):
        return True
    if _spoils_article(reading, group, edits) or any(_loses_misspelling(reading, one, new) for one in spans):
        return True
    written = {word.lower().removesuffix("'s") for word in _words(reading.text)}
    invented = [word for word in new if word.lower().removesuffix("'s") not in written]
    if any(word[0].isalpha() and not is_word(word) for word in invented):
        return True
    if not stays_well_formed(reading.text, apply_edits(reading.text, group)) and not stays_well_formed(
        reading.text, apply_edits(reading.text, edits)
    ):
        return True
    return not all(_keeps(reading, span, new) for span in spans)


def says_the_same(reading: Reading, edits: Sequence[Edit], least: Sequence[Edit], degree: int) -> bool:
    """Beside the `least` change, a correction may not drop words of substance, or say one again."""
    source, base, own = (
        Counter(
            word
            for word in _words(apply_edits(reading.text, some).lower())
            if word.isalpha() and not is_function_word(word)
        )
        for some in ((), least, edits)
    )
    repeats = any(count > max(1, source[word], base[word]) for word, count in own.items())
    return not repeats and own.total() >= min(source.total(), base.total()) - SUBSTANCE_DROPPED[degree]


@lru_cache(64)
def _words(text: str) -> tuple[str, ...]:
    return tuple(span.of(text) for span in find_words(text))


def _keeps(reading: Reading, span: Span, new: Sequence[str]) -> bool:
    """False if the word is a name, a foreign word or a fixed one, and is not among the new words."""
    word = span.of(reading.text)
    if word in new:
        return True
    if is_fixed(reading, span):
        return (
            word[0].isalpha()
            and any(one.partition("'")[0] in (word, f"{word}s", word.capitalize()) for one in new)
            and not is_word(word)
        )
    return not is_foreign(reading, span) and (not is_name(reading, span) or _keeps_name(word, new))


def _spoils_article(reading: Reading, group: Sequence[Edit], edits: Sequence[Edit]) -> bool:
    """Whether it writes "a" or "an" before the wrong sound."""
    text, made = apply_edits(reading.text, edits), new_spans(edits)
    return any(
        word.of(text).lower() in ("a", "an")
        and any(made[edit].overlaps(word) for edit in group)
        and article_for(text[after.start :].partition(" ")[0]) not in (None, word.of(text).lower())
        for word, after in pairwise(find_words(text))
    )


def _reverses(reading: Reading, group: Sequence[Edit], edits: Sequence[Edit]) -> bool:
    """A negation may be respelt or moved, and a double one made single. It may not come or go."""
    if sum(_negations(edit.of(reading.text)) - _negations(edit.replacement) for edit in group) == 0:
        return False
    if any(is_misspelt(reading, word) for word in reading.words if any(map(word.overlaps, group))):
        return False
    words = edited_words(reading, group)
    around = reading.words[max(0, words[0] - NEGATION_REACH) : words[-1] + 1 + NEGATION_REACH]
    clause = hull([*group, *around])
    inside = [other for other in edits if clause.start <= other.start and other.end <= clause.end]
    text = clause.of(reading.text)
    return not 0 < _negations(apply_edits(text, inside, clause.start)) <= _negations(text)


def _negations(text: str) -> int:
    return len(_NEGATION.findall(text))


def _restyles_citation(reading: Reading, edit: Edit) -> bool:
    adds_comma = edit.replacement == "," and edit.start == edit.end
    return adds_comma and bool(_CITED_YEAR.match(reading.text, edit.start))


def _loses_misspelling(reading: Reading, span: Span, new: Sequence[str]) -> bool:
    """The corrector may not know what a misspelling means, and write something else or nothing."""
    if not is_misspelt(reading, span):
        return False
    meant = (
        word for one in (span.of(reading.text), *near_words(span.of(reading.text))) for word in one.split()
    )
    return not any(
        OSA.normalized_similarity(word.lower(), one.lower()) >= 0.5 for word in meant for one in new
    )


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
