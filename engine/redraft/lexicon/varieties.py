"""British or American spelling, as the writer chose."""

from collections.abc import Iterator

from redraft.lexicon.casing import cased_like
from redraft.lexicon.fixed import fixed_spans, quoted_spans
from redraft.lexicon.tables import table
from redraft.text.edits import Edit, apply_edits
from redraft.text.options import Spelling
from redraft.text.reading import Reading, reading_of
from redraft.text.spans import Sentence
from redraft.text.words import find_words


def variety_edits(reading: Reading, spelling: Spelling) -> list[Edit]:
    """An edit for each of the writer's own words that is spelt the other way."""
    if spelling == "either":
        return []
    edits = dict(_respellings(reading.text, spelling))
    kept = [*quoted_spans(reading), *fixed_spans(reading)] if edits else []
    return [
        edit
        for number, edit in edits.items()
        if not any(map(edit.overlaps, kept))
        and not _is_in_name(reading, number)
        and reading.source_edit(edit)
    ]


def in_variety(text: str, spelling: Spelling) -> str:
    """The text respelt for the variety, but for its names, quotations and titles."""
    if spelling == "either":
        return text
    reading = reading_of(Sentence(0, text))
    return apply_edits(text, filter(None, map(reading.source_edit, variety_edits(reading, spelling))))


def _respellings(text: str, spelling: Spelling) -> Iterator[tuple[int, Edit]]:
    for number, span in enumerate(find_words(text)):
        word, apostrophe, ending = span.of(text).partition("'")
        if other := table(spelling).get(word.lower()):
            yield number, Edit(span.start, span.end, cased_like(word, other) + apostrophe + ending)


def _is_in_name(reading: Reading, number: int) -> bool:
    """ "Pearl Harbor" and "Labour Party": a capital that the start of the sentence does not explain."""
    words = [word.of(reading.text) for word in reading.words]
    if not words[number].partition("'")[0].istitle():
        return False
    return any(map(str.isalnum, words[:number])) or "".join(words[number + 1 : number + 2]).istitle()
