"""Joining what two copies of Redraft did to the same review or settings, so that neither's work is lost."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TypeVar

from msgspec import structs

from redraft.classroom.codes import Code
from redraft.classroom.decisions import Change
from redraft.classroom.drafts import both_texts, carried
from redraft.classroom.grades import Grading, Score, in_order
from redraft.classroom.review import Mark, Review, Submission, teachers_work, with_grading, with_marks
from redraft.classroom.settings import Settings
from redraft.text.grouped import where_all, where_any

Value = TypeVar("Value")


def later(base: Value, ours: Value, theirs: Value) -> Value:
    """Whichever changed. If both did, ours is the later."""
    return theirs if ours == base else ours


def _words(base: str, ours: str, theirs: str, between: str) -> str:
    return later(base, ours, theirs) if base in (ours, theirs) else both_texts(theirs, ours, between)


def _members(base: Iterable[str], ours: Iterable[str], theirs: Iterable[str]) -> tuple[str, ...]:
    """With what either added, and without what either removed."""
    was, mine, there = (dict.fromkeys(each) for each in (base, ours, theirs))
    order = later(list(was), list(mine), list(there))
    every = dict.fromkeys([*order, *there])
    return tuple(each for each in every if each not in was or (each in mine and each in there))


def merged(base: Review, ours: Review, theirs: Review) -> Review:
    """Join what two copies did to `base`. Where both decided one thing, ours is the later. All words stay."""
    latest = ours if ours.text != base.text else theirs
    base, ours, theirs = (carried(review, latest) for review in (base, ours, theirs))
    was, mine, there = ({mark.span: mark for mark in review.marks} for review in (base, ours, theirs))

    def found_by_both(mark: Mark) -> bool:
        return mark.span not in was and mark.span in there and mark.untouched

    changed = where_any(ours.marks, lambda mark: mark != was.get(mark.span))
    put = [
        _merged_mark(was.get(mark.span), mark, there.get(mark.span))
        for mark in where_all(changed, lambda mark: not found_by_both(mark))
    ]
    drop = [span for span, mark in was.items() if span not in mine and there.get(span) == mark]
    due, our_due, their_due = ({span.start: span for span in r.unchecked} for r in (base, ours, theirs))
    shared = later(base.shared, ours.shared, theirs.shared)
    unchecked = [
        span
        for start, span in sorted((their_due | our_due).items())
        if (start not in due or (start in our_due and start in their_due))
        and span.of(latest.text) not in shared
    ]
    return structs.replace(
        with_marks(theirs, put, drop),
        unchecked=tuple(unchecked),
        shared=shared,
        closing=_words(base.closing, ours.closing, theirs.closing, "\n"),
        grade=later(base.grade, ours.grade, theirs.grade),
        scores=_merged_scores(base.scores, ours.scores, theirs.scores),
        earlier_grading=later(base.earlier_grading, ours.earlier_grading, theirs.earlier_grading),
        draft=later(base.draft, ours.draft, theirs.draft),
        spelling=later(base.spelling, ours.spelling, theirs.spelling),
        earlier=tuple(dict.fromkeys((*theirs.earlier, *ours.earlier))),
        submission=_merged_submission(base.submission, ours.submission, theirs.submission),
    )


def _merged_mark(base: Mark | None, ours: Mark, theirs: Mark | None) -> Mark:
    if theirs is None or theirs == base:
        return ours
    base = base or (Mark.found(ours.finding) if ours.finding else Mark(ours.start, ours.end))
    comment = _words(base.comment, ours.comment, theirs.comment, " ")
    ours = replace(ours, comment=comment, code=later(base.code, ours.code, theirs.code))
    if ours.group == theirs.group and ours.correction == base.correction:
        ours = replace(ours, correction=theirs.correction, type=theirs.type, point=theirs.point)
    if ours.group is None and theirs.group is None:
        ours = replace(ours, verdict=later(base.verdict, ours.verdict, theirs.verdict))
    return replace(ours, remark=ours.remark and theirs.remark)


def _merged_scores(*versions: Iterable[Score]) -> tuple[Score, ...]:
    was, mine, there = ({score.criterion: score for score in scores} for scores in versions)
    return in_order(filter(None, (later(was.get(id), mine.get(id), there.get(id)) for id in mine | there)))


def _merged_submission(base: Submission, ours: Submission, theirs: Submission) -> Submission:
    return Submission(
        ours.id,
        later(base.student, ours.student, theirs.student),
        later(base.file, ours.file, theirs.file),
        _members(base.follows, ours.follows, theirs.follows),
        _members(base.unrelated, ours.unrelated, theirs.unrelated),
    )


def from_copy(review: Review, copy: Review) -> Change:
    """What a conflict copy would add. The two have no known base, so all of its work counts as new."""
    found = tuple(Mark.found(mark.finding) for mark in review.marks if mark.finding)
    base, copy = structs.replace(review, marks=found, closing=""), carried(copy, review)
    work = structs.replace(with_marks(base, teachers_work(copy)), closing=copy.closing)
    base, work = with_grading(base, Grading()), with_grading(work, copy.grading)
    return difference(review, merged(base, work, review))


def difference(before: Review, after: Review) -> Change:
    """Between two reviews of one text."""
    old, new = set(before.marks), set(after.marks)
    return Change(
        tuple(mark for mark in before.marks if mark not in new),
        tuple(mark for mark in after.marks if mark not in old),
        None if before.closing == after.closing else (before.closing, after.closing),
        None if before.grading == after.grading else (before.grading, after.grading),
    )


def merged_settings(base: Settings, ours: Settings, theirs: Settings) -> Settings:
    return Settings(
        teacher=later(base.teacher, ours.teacher, theirs.teacher),
        codes=merged_codes(base.codes, ours.codes, theirs.codes),
        sensitivity=later(base.sensitivity, ours.sensitivity, theirs.sensitivity),
        focus=later(base.focus, ours.focus, theirs.focus),
        spelling=later(base.spelling, ours.spelling, theirs.spelling),
        rubric=later(base.rubric, ours.rubric, theirs.rubric),
        off_worksheet=_members(base.off_worksheet, ours.off_worksheet, theirs.off_worksheet),
        explain_in=later(base.explain_in, ours.explain_in, theirs.explain_in),
    )


def merged_codes(base: Iterable[Code], ours: Iterable[Code], theirs: Iterable[Code]) -> tuple[Code, ...]:
    was, mine, there = ({code.id: code for code in codes} for codes in (base, ours, theirs))

    def merged_code(id: str) -> Code:
        if id not in mine or id not in there:
            return mine.get(id) or there[id]
        old, one, other = was.get(id, there[id]), mine[id], there[id]
        short, meaning = (
            later(old.short, one.short, other.short),
            later(old.meaning, one.meaning, other.meaning),
        )
        return Code(
            id,
            short,
            meaning,
            _members(old.types, one.types, other.types),
            later(old.key, one.key, other.key),
        )

    return tuple(map(merged_code, _members(was, mine, there)))


def with_copy(settings: Settings, copy: Settings) -> Settings:
    """The settings of a conflict copy, and every code that either has."""
    ids = {code.id for code in copy.codes}
    codes = (*copy.codes, *(code for code in settings.codes if code.id not in ids))
    return structs.replace(
        copy, codes=codes, teacher=copy.teacher or settings.teacher, rubric=copy.rubric or settings.rubric
    )
