"""The stretches of a sentence that are as the writer means them, however odd they look to a model."""

from collections.abc import Iterator

import regex

from redraft.lexicon.quotations import bare_titles, mentions, quotations, quoted_titles
from redraft.lexicon.rare_words import is_abbreviation, is_rare_word
from redraft.lexicon.spelling import is_misspelt, is_shouted
from redraft.lexicon.word_list import word_list
from redraft.text.protected import OPTIONAL_ENDING, merged
from redraft.text.reading import Reading
from redraft.text.spans import Span

_DOTTED = regex.compile(r"(?<![\w.])(?:\p{L}\.){2,}+|\bPh\.D\b\.?")
_INNER_CAPITAL = regex.compile(r"\p{Ll}\p{Lu}|\p{Lu}{2}")


def fixed_spans(reading: Reading) -> list[Span]:
    """What no correction may change and no underline may blame, in order and without overlaps."""
    shapes = [
        Span(*match.span()) for shape in (OPTIONAL_ENDING, _DOTTED) for match in shape.finditer(reading.text)
    ]
    misspelt = (word for word in reading.words if is_misspelt(reading, word))
    titles = bare_titles(reading)
    for word in misspelt if titles else ():
        titles = [title for title in titles if not title.overlaps(word)]
    return merged([*shapes, *_fixed_words(reading), *mentions(reading), *quoted_titles(reading), *titles])


def quoted_spans(reading: Reading) -> list[Span]:
    """Speech and titles, with their marks: their errors may be mended, but they are never restyled."""
    return merged([*quotations(reading), *bare_titles(reading)])


def _fixed_words(reading: Reading) -> Iterator[Span]:
    shouts = is_shouted(reading)
    for span in reading.words:
        word = span.of(reading.text)
        if not word[0].isalpha() or reading.is_protected(span):
            continue
        if is_abbreviation(reading, span):
            yield Span(span.start, span.end + 1)
        elif (is_rare_word(word) or (not shouts and _is_acronym(word))) and not is_misspelt(reading, span):
            yield span


def _is_acronym(word: str) -> bool:
    """Such as "NGOs", "IKEA" and "iPhone". "VERY" and "THe" are ordinary words."""
    listed = word_list().commonness
    word = word.partition("'")[0]
    return bool(_INNER_CAPITAL.search(word)) and (word in listed or word.lower() not in listed)
