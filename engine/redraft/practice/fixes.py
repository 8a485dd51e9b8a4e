"""Corrections that the learner made, followed through the essay until they can become exercises."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from redraft.practice.exercise import Exercise
from redraft.session.revisions import Change
from redraft.text.edits import Edit, apply_edits, new_spans
from redraft.text.grouped import in_groups
from redraft.text.results import Finding
from redraft.text.spans import Sentence, Span

LONGEST_SENTENCE = 250
"""In characters. One mistake in more than this is a search, not an exercise."""
LARGEST_FIX = 40


@dataclass(frozen=True, slots=True)
class Fix:
    undoings: tuple[Edit, ...]
    """They would bring the mistake back, and have the type and the point of the correction."""

    def after(self, change: Change) -> "Fix | None":
        """None once the learner has undone it, or changed its words again."""
        moved = tuple(filter(None, map(change.carry, self.undoings)))
        return Fix(moved) if len(moved) == len(self.undoings) else None


def accepted_fixes(text: str, edits: Sequence[Edit], findings: Sequence[Finding]) -> list[Fix]:
    """Where they lie once `edits` are made in `text`. A change with no underline is a matter of style."""
    places, fixes = new_spans(edits), []
    for group in in_groups(edits):
        # An essay's findings are in order, and there may be thousands.
        first = bisect_left(findings, group[0].start, key=lambda finding: finding.end)
        near = findings[first : bisect_right(findings, group[-1].end, key=lambda finding: finding.start)]
        if any(edit.touches(finding) for edit in group for finding in near):
            undoings = (_undoing(places[edit], edit.of(text), edit, near) for edit in group)
            fixes.append(Fix(tuple(undoings)))
    return fixes


def own_fix(text: str, place: Span, finding: Finding) -> Fix:
    """`place` holds one of the finding's suggestions, which the learner typed, and perhaps a space."""
    written = place.of(text).strip()
    if written:
        span, old = Span(0, len(written)).shifted(text.index(written, place.start)), finding.text.strip()
    else:
        at = place.end if finding.text.endswith(" ") else place.start
        span, old = Span(at, at), finding.text
    return Fix((_undoing(span, old, Edit(finding.start, finding.end, written, finding.type), [finding]),))


def exercise_from(fix: Fix, sentence: Sentence, now: datetime) -> Exercise | None:
    """`sentence` is the one that holds the fix now, and has nothing left to correct."""
    undoings = [undoing.shifted(-sentence.start) for undoing in fix.undoings]
    is_inside = all(undoing.start >= 0 and undoing.end <= len(sentence.text) for undoing in undoings)
    is_small = all(max(each.end - each.start, len(each.replacement)) <= LARGEST_FIX for each in undoings)
    wrong = apply_edits(sentence.text, undoings)
    if not is_inside or not is_small or sentence.markup or len(wrong) > LONGEST_SENTENCE:
        return None
    if wrong.split() == sentence.text.split():
        return None
    edits = (
        replace(undoing, start=span.start, end=span.end, replacement=undoing.of(sentence.text))
        for undoing, span in new_spans(undoings).items()
    )
    context = tuple(each[-LONGEST_SENTENCE:] for each in sentence.context)
    return Exercise(replace(sentence, start=0, text=wrong, context=context), tuple(edits), now)


def _undoing(place: Span, old: str, edit: Edit, findings: Iterable[Finding]) -> Edit:
    # A finding's point is true only of its first suggestion.
    suggested = (
        finding.point
        for finding in findings
        if (finding.start, finding.end) == (edit.start, edit.end)
        and [each.strip() for each in finding.suggestions[:1]] == [edit.replacement.strip()]
    )
    point = edit.point or next(suggested, None)
    # Its causes lie in the sentence as it was before the other corrections.
    return Edit(place.start, place.end, old, edit.type, point=point and replace(point, causes=()))
