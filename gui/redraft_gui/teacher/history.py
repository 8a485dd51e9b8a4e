"""What the teacher has done, for Undo and Redo."""

from dataclasses import dataclass
from pathlib import Path

from redraft.classroom.decisions import Change
from redraft.classroom.settings import Settings


@dataclass(frozen=True, slots=True)
class Step:
    """One thing that the teacher did, and one press of Undo."""

    changes: tuple[tuple[Path, Change], ...] = ()
    settings: tuple[Settings, Settings] | None = None

    def reversed(self) -> "Step":
        changes = tuple((path, change.reversed()) for path, change in self.changes)
        return Step(changes, self.settings and (self.settings[1], self.settings[0]))


class History:
    def __init__(self) -> None:
        self.done: list[Step] = []
        self.undone: list[Step] = []

    def add(self, step: Step) -> None:
        self.done.append(step)
        self.undone.clear()

    def undo(self) -> Step | None:
        """The step to take."""
        return _move(self.done, self.undone)

    def redo(self) -> Step | None:
        return _move(self.undone, self.done)

    def forget(self, path: Path, overtaken_by: Change | None = None) -> None:
        """An essay's steps no longer fit its text, or undoing some would undo another copy's change too."""

        def is_stale(step: Step) -> bool:
            change = dict(step.changes).get(path)
            return change is not None and (overtaken_by is None or change.meets(overtaken_by))

        for steps in (self.done, self.undone):
            steps[:] = [step for step in steps if not is_stale(step)]


def _move(source: list[Step], target: list[Step]) -> Step | None:
    if not source:
        return None
    target.append(step := source.pop().reversed())
    return step
