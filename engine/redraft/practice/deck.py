"""The stored exercises."""

from collections import Counter
from collections.abc import Callable, Iterable
from datetime import datetime

from msgspec import Struct

from redraft.practice.exercise import Exercise, Recall, practised
from redraft.session import stored
from redraft.storage import data_dir

MOST_EXERCISES, MOST_OF_A_TOPIC = 200, 12


class StoredDeck(Struct, frozen=True):
    version: int = 1
    exercises: tuple[Exercise, ...] = ()


class Deck:
    """It holds nothing itself, so another window's additions are kept and what it erased stays erased."""

    def __init__(self, report: stored.Report) -> None:
        self._path, self._report = data_dir() / "practice.json", report

    def all(self) -> tuple[Exercise, ...]:
        return (stored.read(self._path, StoredDeck, self._report) or StoredDeck()).exercises

    def add(self, exercises: Iterable[Exercise]) -> None:
        """A sentence that is already here keeps its schedule. Past a limit, the oldest go."""
        old = self.all()
        known = {exercise.sentence.text: exercise for exercise in old}
        for exercise in exercises:
            known.setdefault(exercise.sentence.text, exercise)
        topics: Counter[str] = Counter()
        kept: list[Exercise] = []
        for exercise in reversed(known.values()):
            topics[exercise.topic] += 1
            if topics[exercise.topic] <= MOST_OF_A_TOPIC:
                kept.append(exercise)
        self._keep(old, reversed(kept[:MOST_EXERCISES]))

    def rate(self, exercise: Exercise, recall: Recall, now: datetime) -> None:
        old, text = self.all(), exercise.sentence.text
        self._keep(
            old, (practised(each, recall, now) if each.sentence.text == text else each for each in old)
        )

    def remove(self, unwanted: Callable[[Exercise], bool]) -> None:
        old = self.all()
        self._keep(old, (exercise for exercise in old if not unwanted(exercise)))

    def erase(self) -> None:
        for path in self._path.parent.glob(f"{self._path.name}*"):
            stored.erase(path, self._report)

    def _keep(self, old: tuple[Exercise, ...], exercises: Iterable[Exercise]) -> None:
        if (new := tuple(exercises)) != old:
            stored.write(self._path, StoredDeck(exercises=new), self._report)
