"""Wrong spacing at a punctuation mark. The models hardly see spaces, so a rule flags it."""

from collections.abc import Iterable, Sequence

from redraft.lexicon.spelling import is_word
from redraft.text.edits import Edit
from redraft.text.reading import Reading
from redraft.text.spans import Span

MARKS = frozenset(",.!?;:")


def misspaced(reading: Reading) -> dict[int, Edit]:
    """The cure for each such mark, by its place among the words: "late ,so" → "late, so"."""
    end = Span(len(reading.text), len(reading.text))
    neighbours = zip(reading.words, reading.words[1:], (*reading.words[2:], end), strict=False)
    cures = {number: _cure(reading, *three) for number, three in enumerate(neighbours, 1)}
    return {number: cure for number, cure in cures.items() if cure and reading.source_edit(cure)}


def with_spacing(edits: Sequence[Edit], cures: Iterable[Edit]) -> tuple[Edit, ...]:
    """The edits in order, with each cure that none of them gets in the way of."""
    more = [cure for cure in cures if not any(_clashes(edit, cure) for edit in edits)]
    return tuple(sorted([*edits, *more], key=lambda edit: (edit.start, edit.end)))


def _cure(reading: Reading, before: Span, mark: Span, after: Span) -> Edit | None:
    left, sign, right = (span.of(reading.text) for span in (before, mark, after))
    if (
        sign not in MARKS
        or not left[-1].isalnum()
        or any(map(Span(before.start, after.end).overlaps, reading.stand_ins))
    ):
        return None
    # Hidden markup or an emoji may be what a space in the reading stands for.
    between = Span(before.end - 1, min(after.start + 1, len(reading.text)))
    if reading.source_span(between).of(reading.sentence.text) != between.of(reading.text):
        return None
    is_late, is_tight = before.end < mark.start, bool(right) and mark.end == after.start
    if right in MARKS or (is_tight and not _starts_anew(left, sign, right)) or not (is_late or is_tight):
        return None
    return Edit(before.end, mark.end, sign + " " * is_tight)


def _starts_anew(left: str, sign: str, right: str) -> bool:
    """False inside "e.g.", "Ph.D", "self.value", "x,y" and ":D"."""
    if not right[0].isalpha() or (len(right) == 1 and right not in "IAa") or (len(left) == 1 and left != "I"):
        return False
    return sign != "." or (
        right[0].isupper()
        and (is_word(left) or left.islower())
        and is_word(right)
        and right[1:].lower() == right[1:]
    )


def _clashes(edit: Edit, cure: Edit) -> bool:
    swaps_words = edit.start < edit.end and edit.replacement and edit.replacement == edit.replacement.strip()
    return edit.overlaps(cure) or (edit.touches(cure) and not swaps_words)
