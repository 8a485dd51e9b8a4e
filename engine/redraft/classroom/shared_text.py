"""Text that most of a class shares, such as the task. It is not the students' writing."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from itertools import groupby
from statistics import median

from msgspec import structs

from redraft.classroom.likeness import fingerprint
from redraft.classroom.review import Review, teachers_work, waiting
from redraft.text.spans import Sentence
from redraft.text.words import count_words

LEAST_STUDENTS = 3
LEAST_WORDS = 5
"""In a row. "Dear Sam," is each student's own, however many wrote it."""
MOST_SHARE = 0.8
"""Essays that usually share more than this are drafts or copies of one text, and all of it is marked."""


def shared_by(reviews: Iterable[Review]) -> set[str]:
    """The sentences that more than half of the students have. Copies of one essay count once."""
    distinct = list({fingerprint(review.text): review for review in reviews}.values())
    writers = defaultdict(set)
    for review in distinct:
        for sentence in review.sentences:
            writers[_key(sentence)].add(review.submission.student)
    least = max(LEAST_STUDENTS, len({review.submission.student for review in distinct}) // 2 + 1)
    shared = {key for key, students in writers.items() if len(students) >= least}
    if not shared:
        return shared
    shares = (sum(map(len, _texts(review, shared))) / len(review.text) for review in distinct)
    return shared if median(shares) <= MOST_SHARE else set()


def with_shared(review: Review, shared: Collection[str]) -> Review:
    """Shared sentences lose the findings that the teacher has not touched, and the others get theirs back."""
    texts = _texts(review, shared)
    if not texts and not review.shared:
        return review
    starts = {sentence.start for sentence in review.sentences if sentence.text in texts}
    freed = waiting(sentence for sentence in review.shared_sentences if sentence.start not in starts)
    due = {span.start: span for span in (*freed, *review.unchecked) if span.start not in starts}
    work = {mark.span for mark in teachers_work(review)}
    marks = tuple(
        mark
        for mark in review.marks
        if not ((sentence := review.sentence_at(mark.start)) and sentence.start in starts)
        or mark.span in work
    )
    unchecked = tuple(due[start] for start in sorted(due))
    if (texts, marks, unchecked) == (review.shared, review.marks, review.unchecked):
        return review
    return structs.replace(review, shared=texts, marks=marks, unchecked=unchecked)


def _texts(review: Review, shared: Collection[str]) -> tuple[str, ...]:
    if not shared:
        return ()
    groups = groupby(review.sentences, key=lambda sentence: _key(sentence) in shared)
    runs = ([sentence.text for sentence in run] for is_shared, run in groups if is_shared)
    return tuple(dict.fromkeys(t for run in runs if count_words(" ".join(run)) >= LEAST_WORDS for t in run))


def _key(sentence: Sentence) -> str:
    return " ".join(sentence.text.replace("’", "'").split())
