"""British or American spelling, as the writer chose."""

from collections.abc import Iterator

from redraft.lexicon.casing import cased_like
from redraft.lexicon.fixed import fixed_spans, quoted_spans
from redraft.lexicon.tables import table
from redraft.text.edits import Edit, apply_edits
from redraft.text.options import Spelling
from redraft.text.reading import Reading
from redraft.text.words import find_words


def variety_edits(reading: Reading, spelling: Spelling) -> dict[int, Edit]:
    """The edit for each word that is spelt the other way, by its place among the words."""
    if spelling == "either":
        return {}
    edits = dict(_respellings(reading.text, spelling))
    kept = [*quoted_spans(reading), *fixed_spans(reading)] if edits else []
    return {
        number: edit
        for number, edit in edits.items()
        if not any(map(edit.overlaps, kept))
        and not _is_in_name(reading, number)
        and reading.source_edit(edit)
    }


def in_variety(text: str, spelling: Spelling, reading: Reading) -> str:
    """A replacement, respelt for the variety. Under "either" it follows the sentence, if that shows one.

    A word that it takes over from the sentence stays: whether that is wrong is for `variety_edits` to say.
    """
    if spelling == "either":
        is_british, is_american = (bool(variety_edits(reading, other)) for other in ("american", "british"))
        if is_british == is_american:
            return text
        spelling = "british" if is_british else "american"
    wrong = {edit.of(reading.text) for edit in variety_edits(reading, spelling).values()}
    kept = {word.of(reading.text) for word in reading.words} - wrong
    return apply_edits(text, [edit for _, edit in _respellings(text, spelling) if edit.of(text) not in kept])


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
