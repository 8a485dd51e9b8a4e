"""The stretches of a sentence that are as the writer means them, however odd they look to a model."""

from collections.abc import Iterator

import regex

from redraft.lexicon.quotations import bare_titles, mentions, quotations
from redraft.lexicon.rare_words import is_abbreviation, is_rare_word
from redraft.lexicon.spelling import is_misspelt, is_word
from redraft.text.protected import OPTIONAL_ENDING, merged
from redraft.text.reading import Reading
from redraft.text.spans import Span

_DOTTED = regex.compile(r"(?<![\w.])(?:\p{L}\.){2,}+|\bPh\.D\b\.?")
_PLAIN_WORD = regex.compile(r"[a-z]{4,}")


def fixed_spans(reading: Reading) -> list[Span]:
    """What no correction may change and no underline may blame, in order and without overlaps."""
    shapes = [
        Span(*match.span()) for shape in (OPTIONAL_ENDING, _DOTTED) for match in shape.finditer(reading.text)
    ]
    return merged([*shapes, *_fixed_words(reading), *mentions(reading)])


def quoted_spans(reading: Reading) -> list[Span]:
    """Speech and titles, with their marks: their errors may be mended, but they are never restyled."""
    return merged([*quotations(reading), *bare_titles(reading)])


def _fixed_words(reading: Reading) -> Iterator[Span]:
    """Names are not among them, since a name may need "'s" or an article."""
    for number, span in enumerate(reading.words):
        word = span.of(reading.text)
        if not word[0].isalpha() or reading.is_protected(span):
            continue
        if is_abbreviation(reading, span):
            yield Span(span.start, span.end + 1)
        elif (word.islower() or number == 0) and _is_unlisted(word) and not is_misspelt(reading, span):
            yield span


def _is_unlisted(word: str) -> bool:
    return is_rare_word(word) or (bool(_PLAIN_WORD.fullmatch(word)) and not is_word(word.upper()))
