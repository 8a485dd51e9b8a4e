"""Keeps track of what the teacher has marked by hand, so that it can be proposed across the class."""

from pathlib import Path

from redraft.classroom.elsewhere import Pattern, alike, patterns, proposals, signature
from redraft.classroom.review import Mark, Review
from redraft.classroom.settings import Settings
from redraft_gui.teacher.marking import Marking


class Proposals:
    """Each essay is read again only when it has changed."""

    def __init__(self, marking: Marking) -> None:
        self._marking = marking
        self._read: dict[Path, tuple[Review, Settings, tuple[Pattern, ...]]] = {}
        self._last: tuple[Review, list[Pattern], list[Mark]] | None = None

    def _patterns(self) -> list[Pattern]:
        settings, essays = self._marking.settings, self._marking.essays
        for path, essay in essays.items():
            read = self._read.get(path)
            if read is None or read[0] is not essay.review or read[1] is not settings:
                self._read[path] = essay.review, settings, tuple(patterns(essay.review, settings))
        return [pattern for path in essays for pattern in self._read[path][2]]

    def of(self, review: Review) -> list[Mark]:
        known = self._patterns()
        if self._last is None or self._last[0] is not review or self._last[1] != known:
            self._last = review, known, proposals(review, known)
        return self._last[2]

    def alike(self, path: Path, group: list[Mark]) -> list[tuple[Path, list[Mark]]]:
        """The class's other undecided groups that say the same as this one."""
        text, known = self._marking.essays[path].review.text, self._patterns()
        as_now = [Mark(mark.start, mark.end, correction=mark.correction) for mark in group]
        wanted = {signature(text, group), signature(text, as_now)}
        return [
            (essay.path, other)
            for essay in self._marking.in_order()
            for other in alike(essay.review, wanted, known)
            if (essay.path, other[0].span) != (path, group[0].span)
        ]
