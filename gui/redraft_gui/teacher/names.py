"""What the window calls students and their files. One switch hides their names, for the projector."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path

import regex
from PySide6.QtCore import QObject, Signal

from redraft.classroom.folder import Essay, Folder, printable
from redraft.classroom.likeness import digest
from redraft.classroom.review import Review
from redraft.classroom.term import participants

_WORD = regex.compile(r"[\p{L}\p{M}]{2,}")
_ADDRESS = r"""(?<![\w.+-])[\w.+-]++@[\w-]++\.[\w.-]++|https?://[^\s<>"]++"""
_BLOT = "•"


class Names(QObject):
    """Every widget that shows a name asks here, and shows it again on `changed`."""

    changed = Signal()

    def __init__(self, parent: QObject, folder: Folder) -> None:
        super().__init__(parent)
        self.hidden = False
        self._folder = folder
        self._numbers: dict[str, int] = {}
        self.learn([], [])

    def hide(self, hidden: bool) -> None:
        if hidden != self.hidden:
            self.hidden = hidden
            self.changed.emit()

    def learn(self, essays: Sequence[Essay], absent: Iterable[Review]) -> None:
        """Take in who is in the class now."""
        known = _Known(self._folder, essays, absent)
        # Numbered in no order that the class could work out.
        for id in sorted(known.students.keys() - self._numbers.keys(), key=digest):
            self._numbers[id] = len(self._numbers) + 1
        self._known = known

    def student(self, id: str, name: str) -> str:
        """A participant of this assignment, or a `Student` of the term."""
        if not self.hidden:
            return name
        return self.tr("Student {0}").format(self._numbers.setdefault(id, len(self._numbers) + 1))

    def of(self, file: Path) -> str:
        """An essay, or a file that was skipped."""
        name = printable(file.name)
        return self._of_file(name) if self.hidden else name

    def in_message(self, text: str) -> str:
        """Redraft's own words, which may name files and students."""
        if not self.hidden:
            return text
        return self._known.whole_names.sub(lambda name: self._of_file(name[0]), text)

    def in_essay(self, text: str) -> str:
        """A student's or the teacher's words. Each hidden letter becomes a dot, so offsets still hold."""
        if not self.hidden:
            return text
        return self._known.parts_of_names.sub(lambda name: _BLOT * len(name[0]), text)

    def _of_file(self, name: str) -> str:
        id = self._known.owners.get(name)
        return self.student(id, name) if id else _BLOT * 3 + (Path(name).suffix if "/" not in name else "")


class _Known:
    def __init__(self, folder: Folder, essays: Sequence[Essay], absent: Iterable[Review]) -> None:
        self._essays = essays
        people = participants(folder.assignment, essays).values()
        self.students = {each.id: each.name for each in people}
        self.owners = dict.fromkeys((printable(file.name) for file in folder.files), "")
        """The student of each thing that gives one away, where that is known."""
        self.owners |= {each.detail: "" for each in people}
        self.owners |= {name: each.id for each in people for name in (each.name, each.given_name)}
        self.owners |= {each.file: each.student for each in folder.assignment.files}
        self.owners |= {review.submission.file: review.submission.student for review in absent}
        for essay in essays:
            names = essay.name, essay.stem, *([essay.saved.submission.file] if essay.saved else [])
            self.owners |= dict.fromkeys(names, essay.review.submission.student)
        self.owners.pop("", None)

    @cached_property
    def whole_names(self) -> regex.Pattern[str]:
        names = [name for name in self.owners if not name.isdigit()]
        return regex.compile(rf"(?<!\w)\L<names>(?!\w)|{_ADDRESS}", names=names or [_BLOT])

    @cached_property
    def parts_of_names(self) -> regex.Pattern[str]:
        """A word that the class also writes in small letters, as in "My essay", is no name."""
        common = {word for essay in self._essays for word in _WORD.findall(essay.review.text)}
        words = {word for name in self.students.values() for word in _WORD.findall(name)}
        words = {word for word in words if word.lower() not in common or word.lower() == word.upper()}
        forms = {form for word in words for form in (word[0].upper() + word[1:], word.upper())}
        letter = r"[\p{Latin}\p{Cyrillic}\p{Greek}]"
        return regex.compile(rf"(?<!{letter})\L<forms>(?!{letter})|{_ADDRESS}", forms=forms or [_BLOT])
