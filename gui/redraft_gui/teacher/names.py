"""What the window calls students and their files. One switch hides their names, for the projector."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path

import regex
from PySide6.QtCore import QObject, Signal

from redraft.classroom.assignment import Assignment
from redraft.classroom.folder import Essay, Folder, printable
from redraft.classroom.likeness import digest
from redraft.classroom.review import Review
from redraft.classroom.term import participants
from redraft.lexicon.spelling import is_word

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
        self._owners: dict[str, str] = {}
        """The student of each file's name, where that is known. A notice may still hold a former name."""
        self.learn([], [])

    def hide(self, hidden: bool) -> None:
        if hidden != self.hidden:
            self.hidden = hidden
            self._sort()
            self.changed.emit()

    def learn(self, essays: Sequence[Essay], absent: Iterable[Review]) -> None:
        """Take in who is in the class now."""
        self._owners = dict.fromkeys((printable(file.name) for file in self._folder.files), "") | self._owners
        self._owners |= {each.file: each.student for each in self._folder.assignment.files}
        earlier = (review.submission for review in (*absent, *(e.saved for e in essays if e.saved)))
        self._owners |= {each.file: each.student for each in earlier}
        self._owners |= {essay.name: essay.review.submission.student for essay in essays}
        self._known = _Known(self._folder.assignment, essays, self._owners)
        if self.hidden:
            self._sort()

    def student(self, id: str, name: str) -> str:
        """A participant of this assignment, or a `Student` of the term."""
        return self.tr("Student {0}").format(self._number(id)) if self.hidden else name

    def of(self, file: Path) -> str:
        """An essay, or a file that was skipped."""
        name = printable(file.name)
        return self._instead_of(name) if self.hidden else name

    def in_message(self, text: str) -> str:
        """Redraft's own words, which may name files and students."""
        if not self.hidden:
            return text
        return self._known.whole_names.sub(lambda name: self._instead_of(name[0]), text)

    def in_essay(self, text: str) -> str:
        """A student's or the teacher's words. Each hidden letter becomes a dot, so offsets still hold."""
        if not self.hidden:
            return text
        return self._known.parts_of_names.sub(lambda name: _BLOT * len(name[0]), text)

    def _instead_of(self, name: str) -> str:
        owner = self._known.owners.get(name)
        return self.student(owner, name) if owner else _BLOT * 3

    def _number(self, id: str) -> int:
        """In no order that the class could work out, and the same for as long as the window is open."""
        if id not in self._numbers:
            for each in sorted({id, *self._known.students} - self._numbers.keys(), key=digest):
                self._numbers[each] = len(self._numbers) + 1
        return self._numbers[id]

    def _sort(self) -> None:
        """A place in the alphabet would give a student away."""

        def number(file: Path) -> int:
            owner = self._owners.get(printable(file.name))
            return self._number(owner) if owner else 10**9

        self._folder.sort(number if self.hidden else None)


class _Known:
    """Worked out only when names are hidden."""

    def __init__(self, assignment: Assignment, essays: Sequence[Essay], files: Mapping[str, str]) -> None:
        self._assignment, self._essays, self._files = assignment, essays, files

    @cached_property
    def students(self) -> dict[str, str]:
        return {id: each.name for id, each in participants(self._assignment, self._essays).items()}

    @cached_property
    def owners(self) -> dict[str, str]:
        """The student of each thing that gives one away."""
        people = self._assignment.participants
        owners = {each.detail: "" for each in people}
        owners |= {name: each.id for each in people for name in (each.name, each.given_name)}
        owners |= {f"{Path(name).stem}.marked": id for name, id in self._files.items()}
        return {name: id for name, id in {**owners, **self._files}.items() if name and not name.isdigit()}

    @cached_property
    def whole_names(self) -> regex.Pattern[str]:
        return regex.compile(rf"(?<!\w)\L<names>(?!\w)|{_ADDRESS}", names=list(self.owners) or [_BLOT])

    @cached_property
    def parts_of_names(self) -> regex.Pattern[str]:
        """An English word that the class also writes in small letters, as in "My essay", is no name."""
        common = {word for essay in self._essays for word in _WORD.findall(essay.review.text)}
        words = {word for name in self.students.values() for word in _WORD.findall(name)}
        small = {word.lower() for word in words if not is_word(word.lower())}
        words = {word for word in words if word.lower() not in common or word.lower() in small}
        forms = small | {form for word in words for form in (word[0].upper() + word[1:], word.upper())}
        letter = r"[\p{Latin}\p{Cyrillic}\p{Greek}]"
        return regex.compile(rf"(?<!{letter})\L<forms>(?!{letter})|{_ADDRESS}", forms=forms or [_BLOT])
