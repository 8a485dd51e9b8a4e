"""Whether a typed sentence mends an exercise. Redraft misses errors, so its silence alone proves little."""

from collections.abc import Sequence
from enum import Enum, auto

from rapidfuzz.distance import Levenshtein

from redraft.practice.exercise import Exercise
from redraft.session.revisions import Change
from redraft.text.edits import Edit, new_spans
from redraft.text.kinds import category_of
from redraft.text.results import Candidate, Finding
from redraft.text.spans import Span
from redraft.text.words import count_words, find_words

SPARE_CHANGES = 3
"""How many more words than ours an answer may change."""
_MAY_BE_DROPPED = ("CONJ", "DET", "PART", "PREP", "PRON", "PUNCT")
"""Where the wrong word is one of these, no word at all may be as right as ours."""


class Verdict(Enum):
    RIGHT = auto()
    ALSO_RIGHT = auto()
    """Not our answer, but the engine sees the mistake in the exercise and none in this."""
    UNSURE = auto()
    UNCHANGED = auto()
    DELETED = auto()
    REWRITTEN = auto()
    STILL_WRONG = auto()
    NEW_ERROR = auto()


def tidied(text: str) -> str:
    return " ".join(text.split())


def at_a_glance(exercise: Exercise, typed: str) -> Verdict | None:
    """None where only the engine can tell."""
    wrong = exercise.sentence.text
    if _plain(typed) == _plain(exercise.answer):
        return Verdict.RIGHT
    if _plain(typed) == _plain(wrong):
        return Verdict.UNCHANGED
    shortfall = min(count_words(wrong), count_words(exercise.answer)) - count_words(typed)
    if shortfall > 2 or not count_words(typed) or _cuts_out_the_trouble(exercise, typed):
        return Verdict.DELETED
    allowed = _distance(wrong, exercise.answer) + min(SPARE_CHANGES, max(1, count_words(wrong) // 3))
    return Verdict.REWRITTEN if _distance(wrong, typed) > allowed else None


def on_checking(
    exercise: Exercise, typed: str, before: Sequence[Finding], after: Sequence[Finding], best: Candidate
) -> Verdict:
    """`before` are the exercise's findings, `after` those of `typed`, and `best` its first candidate."""
    changes = _changes(exercise.sentence.text, typed)
    places = [_moved(edit, changes) for edit in exercise.edits]
    elsewhere = {finding.text for finding in before if not _reaches(finding, exercise.edits)}
    # What was underlined elsewhere all along is something that the learner dismissed.
    wrong = [finding for finding in after if _reaches(finding, places) or finding.text not in elsewhere]
    if wrong:
        is_old = any(_reaches(finding, places) for finding in wrong)
        return Verdict.STILL_WRONG if is_old else Verdict.NEW_ERROR
    sees_the_mistake = any(_reaches(finding, exercise.edits) for finding in before)
    changes_every_place = all(_reaches(edit, changes) for edit in exercise.edits)
    written = [*places, *new_spans(changes).values()]
    has_doubts = any(_reaches(span, written) for span in (*best.edits, *best.unfixed))
    # Any other word is spelt right, without showing that the learner can spell this one.
    is_spelling = any(category_of(edit.type) == "SPELL" for edit in exercise.edits)
    is_sure = sees_the_mistake and changes_every_place and not has_doubts and not is_spelling
    return Verdict.ALSO_RIGHT if is_sure else Verdict.UNSURE


def _cuts_out_the_trouble(exercise: Exercise, typed: str) -> bool:
    wrong = exercise.sentence.text
    for change in _changes(wrong, typed):
        for edit in filter(change.overlaps, exercise.edits):
            ours = count_words(edit.of(wrong)) - count_words(edit.replacement)
            lost = count_words(change.of(wrong)) - count_words(change.replacement)
            if not change.replacement and lost > max(ours, category_of(edit.type) in _MAY_BE_DROPPED):
                return True
    return False


def _changes(old: str, new: str) -> list[Edit]:
    """The runs of words that differ. Each takes in the spaces that keep later offsets true."""
    old_starts, new_starts = ([word.start for word in find_words(text)] + [len(text)] for text in (old, new))
    changes: list[Edit] = []
    for step in Levenshtein.opcodes(_words(old), _words(new)):
        if step.tag != "equal":
            start, words = (
                old_starts[step.src_start],
                new[new_starts[step.dest_start] : new_starts[step.dest_end]],
            )
            if changes and changes[-1].end == start:
                earlier = changes.pop()
                start, words = earlier.start, earlier.replacement + words
            changes.append(Edit(start, old_starts[step.src_end], words))
    return changes


def _moved(span: Span, changes: Sequence[Edit]) -> Span:
    """Where it lies after the changes, with those that reach it taken in."""
    for change in reversed(changes):
        span = Change(change.start, change.end, change.replacement).stretch(span)
    return span


def _reaches(span: Span, others: Sequence[Span]) -> bool:
    """A gap has no letters to share, so it reaches the words on both sides of it."""
    return any(
        span.overlaps(other)
        if span.start < span.end and other.start < other.end
        else _wider(span).touches(other)
        for other in others
    )


def _wider(span: Span) -> Span:
    return Span(span.start - 1, span.end + 1)


def _distance(old: str, new: str) -> int:
    return Levenshtein.distance(_words(old), _words(new))


def _words(text: str) -> list[str]:
    return [_plain(word.of(text)) for word in find_words(text)]


def _plain(text: str) -> str:
    """A keyboard has no curly quotes."""
    return tidied(text).translate(str.maketrans("‘’“”", "''\"\""))
