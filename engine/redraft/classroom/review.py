"""The review of one essay, as it is stored: its text, what was checked, and the teacher's decisions."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal

from msgspec import Struct, structs

from redraft.classroom.grades import Grading, Score
from redraft.documents import Document
from redraft.text.grouped import where_all, where_any
from redraft.text.options import Spelling
from redraft.text.points import Point
from redraft.text.results import Check, Finding, Unchecked
from redraft.text.sentences import find_sentences
from redraft.text.spans import Sentence, Span
from redraft.text.words import count_words

Verdict = Literal["unreviewed", "confirmed", "dismissed"]
Outcome = Literal["fixed", "rewritten", "removed", "unchanged"]

WAITING = "It has not been checked yet."


@dataclass(frozen=True, slots=True)
class Mark(Span):
    """A finding with the teacher's decision, or something that the teacher marked. No two share a span."""

    verdict: Verdict = "unreviewed"
    correction: str | None = None
    """Replaces the span. Empty deletes it, and None offers no correction."""
    type: str = "UNK"
    code: str = ""
    """The id of the code that the teacher chose. Empty leaves it to the table of codes."""
    comment: str = ""
    remark: bool = False
    """A comment that points at no error, such as praise. It is not counted."""
    finding: Finding | None = None
    group: int | None = None
    """Marks whose corrections need each other share this number, and their verdict."""
    point: Point | None = None
    """The grammar point behind `correction`, if the engine knows one."""

    @staticmethod
    def found(finding: Finding) -> "Mark":
        correction = finding.suggestions[0] if finding.suggestions else None
        return Mark(
            finding.start,
            finding.end,
            correction=correction,
            type=finding.type,
            finding=finding,
            group=finding.group,
            point=finding.point,
        )

    def corrected(self, correction: str | None) -> "Mark":
        """A type and a point are true of one correction. Another has none until the engine describes it."""
        if correction == self.correction:
            return self
        found = Mark.found(self.finding) if self.finding else None
        if found and correction in (found.correction, None):
            point = found.point if correction == found.correction else None
            return replace(self, correction=correction, type=found.type, point=point)
        return replace(self, correction=correction, type="UNK", point=None)

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)

    @property
    def untouched(self) -> bool:
        """Whether it holds none of the teacher's work."""
        return self.finding is not None and self == Mark.found(self.finding)

    def shifted(self, by: int) -> "Mark":
        finding = self.finding.shifted(by) if self.finding else None
        group = None if self.group is None else self.group + by
        start, end, point = self.start + by, self.end + by, self.point and self.point.shifted(by)
        return replace(self, start=start, end=end, finding=finding, group=group, point=point)


@dataclass(frozen=True, slots=True)
class Earlier:
    """What became of a confirmed mark when its sentence changed in a new draft."""

    sentence: str
    mark: Mark
    """Its offsets count into `sentence`."""
    now: str
    outcome: Outcome
    draft: int
    """The draft that was marked."""


@dataclass(frozen=True, slots=True)
class Submission:
    """One student's piece of work, through all its drafts and file names."""

    id: str = ""
    student: str = ""
    """Shared by the submissions that are known to have one writer."""
    file: str = ""
    """The name that it last had. A name can raise a question, and never settles one alone."""
    follows: tuple[str, ...] = ()
    """The submissions that the teacher said are its earlier drafts."""
    unrelated: tuple[str, ...] = ()
    """Those that are known not to be."""


class Review(Struct, frozen=True, kw_only=True):
    version: int = 2
    text: str
    sentences: tuple[Sentence, ...]
    unchecked: tuple[Unchecked, ...]
    """The sentences that have no answer from the engine. They are asked about at the next opening."""
    marks: tuple[Mark, ...] = ()
    closing: str = ""
    grade: str = ""
    """As the teacher typed it."""
    scores: tuple[Score, ...] = ()
    """On the class's rubric."""
    earlier_grading: Grading = Grading()
    """That of the last draft that had one. It is shown to the teacher, and never handed back."""
    draft: int = 1
    earlier: tuple[Earlier, ...] = ()
    spelling: Spelling = "either"
    """The spelling that the findings were made for."""
    submission: Submission = Submission()
    shared: tuple[str, ...] = ()
    """The texts of the sentences that most of the class has too. They are not checked or counted."""

    def __post_init__(self) -> None:
        # msgspec reports this as a decoding error, so a file with wrong offsets counts as damaged.
        if not (
            all(0 <= mark.start < mark.end <= len(self.text) for mark in self.marks)
            and all(self.text[part.start : part.end] == part.text for part in self.sentences)
            and all(one.end <= other.start for one, other in pairwise(self.sentences))
        ):
            raise ValueError("the offsets do not fit the text")

    def mark_at(self, span: Span) -> Mark | None:
        return next((mark for mark in self.marks if (mark.start, mark.end) == (span.start, span.end)), None)

    def sentence_at(self, position: int) -> Sentence | None:
        index = bisect_right(self.sentences, position, key=lambda sentence: sentence.start) - 1
        return self.sentences[index] if index >= 0 and position < self.sentences[index].end else None

    def sentences_in(self, span: Span) -> tuple[Sentence, ...]:
        """Those that share a character with the span."""
        first = bisect_right(self.sentences, span.start, key=lambda sentence: sentence.end)
        last = bisect_left(self.sentences, span.end, key=lambda sentence: sentence.start)
        return self.sentences[first:last]

    def around(self, span: Span) -> Span:
        """The whole sentences that a span lies in."""
        first, last = self.sentence_at(span.start), self.sentence_at(span.end - 1)
        return Span(first.start if first else span.start, last.end if last else span.end)

    @property
    def grading(self) -> Grading:
        return Grading(self.grade, self.scores)

    @property
    def has_work(self) -> bool:
        """Whether the teacher has written or decided anything in it."""
        written = self.closing or self.earlier or self.grading or self.earlier_grading
        return bool(written) or not all(mark.untouched for mark in self.marks)

    @property
    def shared_sentences(self) -> list[Sentence]:
        shared = set(self.shared)
        return [sentence for sentence in self.sentences if sentence.text in shared] if shared else []

    @property
    def words(self) -> int:
        """The student's own."""
        return count_words(self.text) - sum(count_words(each.text) for each in self.shared_sentences)

    @property
    def to_check(self) -> list[Sentence]:
        starts = {span.start for span in self.unchecked}
        return [sentence for sentence in self.sentences if sentence.start in starts]


def new_review(document: Document) -> Review:
    sentences = tuple(find_sentences(document.text, document.markup(document.text)))
    return Review(text=document.text, sentences=sentences, unchecked=waiting(sentences))


def upgraded(review: Review) -> Review:
    """Version 1 has no contexts. Its findings stay, as they do after any update of Redraft."""
    if review.version > 1:
        return review
    markup = [span.shifted(sentence.start) for sentence in review.sentences for span in sentence.markup]
    contexts = {sentence.start: sentence.context for sentence in find_sentences(review.text, markup)}
    sentences = tuple(replace(each, context=contexts.get(each.start, ())) for each in review.sentences)
    return structs.replace(review, version=2, sentences=sentences)


def waiting(sentences: Iterable[Sentence]) -> tuple[Unchecked, ...]:
    return tuple(Unchecked(sentence.start, sentence.end, WAITING) for sentence in sentences)


def with_marks(review: Review, put: Iterable[Mark] = (), drop: Iterable[Span] = ()) -> Review:
    """Drop the marks at some spans, then put others, each in place of any at its span."""
    marks = {(mark.start, mark.end): mark for mark in review.marks}
    for span in drop:
        marks.pop((span.start, span.end), None)
    marks |= {(mark.start, mark.end): mark for mark in put}
    return structs.replace(review, marks=tuple(marks[key] for key in sorted(marks)))


def with_grading(review: Review, grading: Grading) -> Review:
    return structs.replace(review, grade=grading.grade, scores=grading.scores)


def with_answers(review: Review, findings: Iterable[Finding], answers: dict[int, str | None]) -> Review:
    """Record the engine's answers, keyed by sentence start: None if checked, or else why it was not.

    A finding never displaces the teacher's work or part of a group, and a sentence is answered only once.
    """
    due = {span.start for span in review.unchecked if answers.get(span.start, WAITING) is None}
    taken = [mark for mark in review.marks if mark.group is not None or not mark.untouched]
    found = [
        Mark.found(finding)
        for finding in findings
        if finding.start < finding.end
        and (sentence := review.sentence_at(finding.start))
        and sentence.start in due
    ]
    unchecked = tuple(
        replace(span, reason=answers.get(span.start) or span.reason)
        for span in review.unchecked
        if span.start not in due
    )
    return structs.replace(with_marks(review, not_covered(review, found, taken)), unchecked=unchecked)


def not_covered(review: Review, found: list[Mark], taken: Iterable[Mark]) -> list[Mark]:
    """The findings, in whole groups, that no taken mark stands for. Each is compared within its sentence."""
    near: dict[int, list[Mark]] = defaultdict(list)
    for mark in taken:
        for part in review.sentences_in(mark):
            near[part.start].append(mark)

    def is_free(new: Mark) -> bool:
        return not any(_covers(mark, new) for part in review.sentences_in(new) for mark in near[part.start])

    return where_all(found, is_free)


def _covers(mark: Mark, new: Mark) -> bool:
    """In another context, the engine may underline the same error a little wider or narrower."""
    if not mark.overlaps(new):
        return False
    return mark.span == new.span or mark.correction is not None or bool(mark.finding and not mark.remark)


def with_check(review: Review, check: Check) -> Review:
    """Record a check of the whole essay."""
    answers: dict[int, str | None] = {sentence.start: None for sentence in review.sentences}
    for span in check.unchecked:
        answers |= {sentence.start: span.reason for sentence in review.sentences_in(span)}
    return with_answers(review, check.findings, answers)


def to_check_again(review: Review) -> Review:
    """Forget the engine's answers, and keep the teacher's work."""
    marks = tuple(teachers_work(review))
    own = (sentence for sentence in review.sentences if sentence.text not in review.shared)
    return structs.replace(review, marks=marks, unchecked=waiting(own))


def teachers_work(review: Review) -> list[Mark]:
    return where_any(review.marks, lambda mark: not mark.untouched)


def in_spelling(review: Review, spelling: Spelling) -> Review:
    """Findings that were made for another spelling are made again."""
    if review.spelling == spelling:
        return review
    return structs.replace(to_check_again(review), spelling=spelling)
