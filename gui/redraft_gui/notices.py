"""Things to tell the learner or the teacher that need not interrupt their work."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QObject, Signal


@dataclass(frozen=True)
class Notice:
    key: str
    """A notice replaces the one with the same key."""
    text: str
    actions: tuple[tuple[str, Callable[[], object]], ...] = ()
    warning: bool = True
    close: str = ""
    """What to call the button that only closes it."""


class Notices(QObject):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.open: dict[str, Notice] = {}
        self._reported: set[str] = set()

    def post(self, notice: Notice) -> None:
        self.open.pop(notice.key, None)
        self.open[notice.key] = notice
        self.changed.emit()

    def withdraw(self, key: str) -> None:
        if self.open.pop(key, None):
            self.changed.emit()

    def report(self, problem: str) -> None:
        """Say it once, however often it happens."""
        if problem not in self._reported:
            self._reported.add(problem)
            self.post(Notice(problem, problem))
