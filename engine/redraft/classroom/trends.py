"""How often each grammar point goes wrong, assignment by assignment, for one student or the class."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from msgspec import structs

from redraft.classroom.review import WAITING, Review
from redraft.classroom.settings import Settings
from redraft.classroom.summary import standing
from redraft.classroom.term import Student, Work
from redraft.classroom.topics import Topic, topic_of


@dataclass(frozen=True, slots=True)
class Rate:
    """Errors per 100 words."""

    confirmed: float
    unreviewed: float

    @property
    def both(self) -> float:
        return self.confirmed + self.unreviewed


@dataclass(frozen=True, slots=True)
class _Counted:
    student: Student
    words: int
    confirmed: Counter[Topic]
    unreviewed: Counter[Topic]


@dataclass(frozen=True, slots=True)
class Trends:
    titles: tuple[str, ...] = ()
    """Of the assignments, in order."""
    counted: tuple[tuple[_Counted, ...], ...] = ()
    waiting: int = 0
    """Essays that are left out, because one that is not checked yet would look like one with no errors."""

    @property
    def students(self) -> list[Student]:
        return list(dict.fromkeys(essay.student for essays in self.counted for essay in essays))

    def topics(self, student: Student | None) -> list[Topic]:
        """The commonest first."""
        counts: Counter[Topic] = Counter()
        for essay in self._of(student, (essay for essays in self.counted for essay in essays)):
            counts.update(essay.confirmed + essay.unreviewed)
        return sorted(counts, key=lambda topic: (-counts[topic], topic.key))

    def rates(self, student: Student | None, topic: Topic | None) -> list[Rate | None]:
        """None stands for the whole class, for every error, and for an assignment with no essay."""
        return [_rate(self._of(student, essays), topic) for essays in self.counted]

    @staticmethod
    def _of(student: Student | None, essays: Iterable[_Counted]) -> list[_Counted]:
        return [essay for essay in essays if student in (None, essay.student)]


def trends(works: Sequence[Work], settings: Settings) -> Trends:
    """One sensitivity and no focus for all assignments, or they could not be compared."""
    settings = structs.replace(settings, focus=())
    counted = tuple(
        tuple(_counted(student, review, settings) for student, review in work.reviews if _is_checked(review))
        for work in works
    )
    waiting = sum(len(work.reviews) for work in works) - sum(map(len, counted))
    return Trends(tuple(work.title for work in works), counted, waiting)


def _is_checked(review: Review) -> bool:
    unchecked = review.unchecked
    return len(unchecked) < len(review.sentences) and all(span.reason != WAITING for span in unchecked)


def _counted(student: Student, review: Review, settings: Settings) -> _Counted:
    counted = _Counted(student, review.words, Counter(), Counter())
    for mark in standing(review, settings):
        (counted.confirmed if mark.verdict == "confirmed" else counted.unreviewed)[
            topic_of(mark, settings)
        ] += 1
    return counted


def _rate(essays: Sequence[_Counted], topic: Topic | None) -> Rate | None:
    if not (words := sum(essay.words for essay in essays)):
        return None

    def per_100(counts: Iterable[Counter[Topic]]) -> float:
        return 100 * sum(each[topic] if topic else each.total() for each in counts) / words

    return Rate(per_100(essay.confirmed for essay in essays), per_100(essay.unreviewed for essay in essays))
