"""Which words an edit concerns, and where the writer's words are once edits are made."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence

from redraft.text.edits import Edit, new_spans
from redraft.text.reading import Reading
from redraft.text.spans import Span, hull
from redraft.text.words import find_words


def words_of(reading: Reading, edit: Span) -> range:
    """The words that an edit changes, or else the word after it. `len(words)` is the gap at the end."""
    first = last = bisect_right(reading.words, edit.start, key=lambda word: word.end)
    while last < len(reading.words) and reading.words[last].overlaps(edit):
        last += 1
    return range(first, max(last, first + 1))


def edited_words(reading: Reading, edits: Iterable[Edit]) -> list[int]:
    return sorted({word for edit in edits for word in words_of(reading, edit)})


def size_of(reading: Reading, edits: Iterable[Edit]) -> int:
    """How many words they change."""
    return sum(
        max(len(find_words(edit.of(reading.text))), len(find_words(edit.replacement))) for edit in edits
    )


def words_after(reading: Reading, edits: Sequence[Edit]) -> list[Span]:
    """What stands for each word in the edited text: itself, or its replacement, with any new words before."""
    made, end = new_spans(edits), len(reading.text)
    owners = {edit: words_of(reading, edit) for edit in edits}
    places = []
    for number, word in enumerate((*reading.words, Span(end, end))):
        parts = [made[edit] for edit in edits if number in owners[edit]]
        if not any(map(word.overlaps, edits)):
            before = (edit for edit in edits if edit.end <= word.start)
            parts.append(word.shifted(sum(len(one.replacement) - (one.end - one.start) for one in before)))
        places.append(hull(parts))
    return places


def clash(reading: Reading, edits: Sequence[Edit], others: Sequence[Edit]) -> bool:
    """Whether they concern the same word, or meet with no space between them."""
    shared = set(edited_words(reading, edits)) & set(edited_words(reading, others))
    return bool(shared) or any(edit.touches(other) for edit in edits for other in others)
