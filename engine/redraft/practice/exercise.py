"""A sentence that the learner once got wrong, and when to ask it again."""

from collections import Counter
from collections.abc import Iterable
from datetime import UTC, datetime
from enum import IntEnum
from typing import Annotated

from fsrs import Card, Rating, Scheduler, State
from msgspec import Meta, Struct, structs

from redraft.text.edits import Edit, apply_edits
from redraft.text.kinds import category_of
from redraft.text.spans import Sentence

Time = Annotated[datetime, Meta(tz=True)]

SESSION_LENGTH = 6
# A session is too short for repeats within minutes, so the first one comes after a day or more.
_SCHEDULER = Scheduler(learning_steps=(), relearning_steps=(), maximum_interval=365, enable_fuzzing=False)


class Recall(IntEnum):
    FORGOT = Rating.Again
    WITH_HELP = Rating.Hard
    AT_ONCE = Rating.Good


class Memory(Struct, frozen=True):
    """As the FSRS scheduler has it."""

    stability: Annotated[float, Meta(gt=0)]
    difficulty: Annotated[float, Meta(ge=1, le=10)]
    practised: Time
    due: Time


class Exercise(Struct, frozen=True):
    sentence: Sentence
    """At offset 0. It has one known mistake: the learner's other corrections are made."""
    edits: Annotated[tuple[Edit, ...], Meta(min_length=1)]
    """The group that mends it."""
    added: Time
    memory: Memory | None = None

    @property
    def answer(self) -> str:
        return apply_edits(self.sentence.text, self.edits)

    @property
    def point(self) -> str:
        return next((edit.point.id for edit in self.edits if edit.point), "")

    @property
    def topic(self) -> str:
        return self.point or category_of(self.edits[0].type)

    @property
    def due(self) -> datetime:
        return self.memory.due if self.memory else self.added


def practised(exercise: Exercise, recall: Recall, now: datetime) -> Exercise:
    card, _ = _SCHEDULER.review_card(_card(exercise.memory), Rating(recall), now.astimezone(UTC))
    assert card.stability is not None and card.difficulty is not None
    return structs.replace(exercise, memory=Memory(card.stability, card.difficulty, now, card.due))


def chance_of_recall(memory: Memory, when: datetime) -> float:
    return _SCHEDULER.get_card_retrievability(_card(memory), when)


def session_from(exercises: Iterable[Exercise]) -> list[Exercise]:
    """The longest due first, with topics taking turns. A sentence comes once, or it would tell answers."""
    seen: Counter[str] = Counter()
    turns = []
    for exercise in sorted(exercises, key=lambda exercise: exercise.due):
        turns.append((seen[exercise.topic], exercise))
        seen[exercise.topic] += 1
    by_answer: dict[str, Exercise] = {}
    for _, exercise in sorted(turns, key=lambda turn: turn[0]):
        by_answer.setdefault(exercise.answer, exercise)
    return list(by_answer.values())[:SESSION_LENGTH]


def _card(memory: Memory | None) -> Card:
    if memory is None:
        return Card(card_id=0)
    return Card(0, State.Review, None, memory.stability, memory.difficulty, memory.due, memory.practised)
