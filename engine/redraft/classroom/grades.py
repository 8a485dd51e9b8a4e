"""Grades and rubrics. The teacher sets every one of them: nothing here is worked out from the findings."""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Criterion:
    id: str
    """What scores refer to, so that they follow a criterion when the teacher renames it."""
    name: str
    out_of: int
    description: str = ""


@dataclass(frozen=True, slots=True)
class Rubric:
    name: str
    criteria: tuple[Criterion, ...]


@dataclass(frozen=True, slots=True)
class Score:
    criterion: str
    value: float
    out_of: int
    """4 out of 5 must not become 4 out of 10 when the teacher changes the scale."""


@dataclass(frozen=True, slots=True)
class Grading:
    grade: str = ""
    scores: tuple[Score, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.grade or self.scores)

    def value_of(self, criterion: Criterion) -> float | None:
        wanted = criterion.id, criterion.out_of
        return next((each.value for each in self.scores if (each.criterion, each.out_of) == wanted), None)

    def with_value(self, criterion: Criterion, value: float | None) -> "Grading":
        others = [score for score in self.scores if score.criterion != criterion.id]
        own = [] if value is None else [Score(criterion.id, value, criterion.out_of)]
        return Grading(self.grade, in_order([*others, *own]))

    def total(self, rubric: Rubric | None) -> str:
        """Such as `14/20`. Empty until every criterion has a score, since a part would read as the whole."""
        criteria = rubric.criteria if rubric else ()
        values = [value for criterion in criteria if (value := self.value_of(criterion)) is not None]
        if not values or len(values) < len(criteria):
            return ""
        return fraction(sum(values), sum(criterion.out_of for criterion in criteria))


def in_order(scores: Iterable[Score]) -> tuple[Score, ...]:
    return tuple(sorted(scores, key=lambda score: score.criterion))


def fraction(value: float, out_of: int) -> str:
    return f"{value:g}/{out_of}"
