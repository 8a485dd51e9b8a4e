"""A class across the term: a folder whose subfolders are its assignments, and who is who among them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from itertools import takewhile
from pathlib import Path

from msgspec import Struct

from redraft import storage
from redraft.classroom.assignment import Assignment, Participant
from redraft.classroom.file_names import base_of, folded, natural, students_named
from redraft.classroom.folder import CLASS_FILE, Essay, list_essays, printable
from redraft.classroom.review import Review
from redraft.classroom.store import SUBFOLDER, Store
from redraft.errors import RedraftError

Warn = Callable[[str], None]


class _Class(Struct, frozen=True):
    """Its presence makes a folder a class. All else is kept with each assignment, which can so be moved."""

    version: int = 1


@dataclass(frozen=True, slots=True)
class Student:
    """One person, equal in all of a term's assignments. Two students may have one name."""

    id: str
    name: str


@dataclass(frozen=True, slots=True)
class Work:
    """One assignment, as the class has done it."""

    title: str
    path: Path
    reviews: tuple[tuple[Student, Review], ...]
    """The latest draft of each essay. A student who handed in two files is here twice."""
    participants: tuple[tuple[Student, Participant], ...] = ()
    """Also those with no essay."""


def is_class(folder: Path) -> bool:
    return storage.long_path(folder / CLASS_FILE).is_file()


def make_class(folder: Path) -> None:
    if not is_class(folder):
        storage.store(folder / CLASS_FILE, _Class())


def class_of(folder: Path) -> Path:
    """The class that an assignment is in. A folder of essays that is in none is a class by itself."""
    return folder.parent if is_class(folder.parent) and not is_class(folder) else folder


def assignments_in(folder: Path, warn: Warn = lambda _: None) -> list[Path]:
    """The subfolders that Redraft has marked or filled, the earliest first."""
    try:
        found = [folder / each.parent.name for each in storage.long_path(folder).glob(f"*/{SUBFOLDER}")]
    except OSError as error:
        raise RedraftError(f"Cannot open the folder {folder}: {error.strerror}.") from error
    return sorted(found, key=lambda path: (_date(path, warn), natural(path.name)))


def assignment_at(folder: Path) -> Path:
    """The latest assignment if this is a class, or a folder of marked folders, and else the folder itself."""
    is_marked = storage.long_path(folder / SUBFOLDER).is_dir()
    if not is_marked and (is_class(folder) or not list_essays(folder)):
        return next(reversed(assignments_in(folder)), folder)
    return folder


def term(folder: Path, warn: Warn, essays: Sequence[Essay] | None = None) -> list[Work]:
    """The assignments of the class that `folder` is, or is in, in order.

    Only saved reviews are read, unless `essays` gives those of `folder` as they are now.
    """
    home = class_of(folder)
    paths = assignments_in(home, warn) if is_class(home) else []
    if folder not in paths and (essays is not None or not is_class(folder)):
        paths.append(folder)
    reviews, people = {}, {}
    for path in paths:
        store = Store(path, warn)
        given = essays if path == folder and essays is not None else _saved_essays(path, store, warn)
        reviews[path] = [essay.review for essay in latest(given)]
        people[path] = participants(store.assignment(), given)
    students = _students(people.values())
    return [
        Work(
            printable(path.name),
            path,
            tuple((students[review.submission.student], review) for review in reviews[path]),
            tuple((students[id], each) for id, each in people[path].items()),
        )
        for path in paths
    ]


def latest(essays: Sequence[Essay]) -> list[Essay]:
    """Without those that another of them is a later draft of."""
    later = {id: essay.review for essay in essays for id in essay.review.submission.follows if id != essay.id}

    def is_replaced(old: Review, new: Review | None) -> bool:
        # A student may hand in again through the school's system after sending a draft by e-mail.
        return new is not None and (old.draft < new.draft or old.text.split() == new.text.split())

    return [essay for essay in essays if not is_replaced(essay.review, later.get(essay.id))]


def participants(assignment: Assignment, essays: Sequence[Essay]) -> dict[str, Participant]:
    """By id. The writer of an essay that came in no download is called after its file."""
    named, _ = students_named(essay.stem for essay in essays)
    found: dict[str, Participant] = {}
    for essay in essays:
        id = essay.review.submission.student
        found.setdefault(id, Participant(id, named.get(essay.stem) or base_of(essay.stem)[0]))
    return found | {each.id: each for each in assignment.participants if each.id in found or each.key}


def namesakes(works: Sequence[Work], path: Path) -> dict[str, Student]:
    """For each participant at `path` whom the teacher should be asked about, the earlier namesake."""
    ours = next((work.participants for work in works if work.path == path), ())
    here = {student for student, _ in ours}
    others: dict[tuple[str, ...], set[Student]] = defaultdict(set)
    known_elsewhere = {student for work in works if work.path != path for student, _ in work.participants}
    for work in takewhile(lambda work: work.path != path, works):
        for student, each in work.participants:
            if student not in here:
                others[folded(each.name)].add(student)
    counts = Counter(folded(each.name) for _, each in ours)
    return {
        each.id: next(iter(others[name]))
        for student, each in ours
        if each.same_as is None and student not in known_elsewhere
        if len(others[name := folded(each.name)]) == counts[name] == 1
    }


def _students(assignments: Iterable[Mapping[str, Participant]]) -> dict[str, Student]:
    """Participants are one student if they have one account, or the teacher said so. A name is not enough."""
    everyone = [each for people in assignments for each in people.values()]
    groups: dict[str, set[str]] = {}
    for each in everyone:
        joined = set[str]().union(
            *(groups.get(key, {key}) for key in (each.id, each.account, each.same_as) if key)
        )
        groups |= dict.fromkeys(joined, joined)
    students: dict[str, Student] = {}
    for each in sorted(everyone, key=lambda each: not each.name_is_settled):
        if each.id not in students:
            students |= dict.fromkeys(groups[each.id], Student(each.id, each.name))
    return students


def _saved_essays(folder: Path, store: Store, warn: Warn) -> list[Essay]:
    essays = []
    for file in list_essays(folder):
        try:
            if review := store.named_after(file):
                essays.append(Essay(file, review))
        except RedraftError as error:
            warn(str(error))
    return essays


def _date(folder: Path, warn: Warn) -> str:
    """A folder that came from no download is as old as its oldest essay."""
    with suppress(OSError, RedraftError):
        return (
            Store(folder, warn).assignment().date
            or min((_modified(file) for file in list_essays(folder)), default="")
        )[:10]
    return ""


def _modified(file: Path) -> str:
    return datetime.fromtimestamp(storage.long_path(file).stat().st_mtime).isoformat()
