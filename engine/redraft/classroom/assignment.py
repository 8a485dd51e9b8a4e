"""What is stored about one assignment besides its reviews: who takes part, and what each handed in."""

import hashlib
from dataclasses import dataclass
from typing import Literal

from msgspec import Struct, structs

System = Literal["moodle", "canvas", "teams", "blackboard", "forms", "files"]
Absence = Literal["", "nothing", "link", "draft", "empty", "unopened"]


@dataclass(frozen=True, slots=True)
class Participant:
    """A student within one assignment."""

    id: str
    """The `student` of their submissions."""
    name: str
    system: System = "files"
    key: str = ""
    """What the school's system calls them in this assignment. Empty if only a file's name says who it is."""
    account: str = ""
    """What it calls them in every assignment."""
    late: bool = False
    absence: Absence = ""
    """Why there is no file of theirs, or one too few."""
    detail: str = ""
    """The link, or the names of the files, that `absence` is about."""
    given_name: str = ""
    """The name in the download, to check a class list against. Empty where marking is blind."""
    name_is_settled: bool = False
    """A class list or the teacher gave the name, so a later download leaves it."""
    same_as: str | None = None
    """The teacher's answer: a participant in another assignment, or "" for none. None is no answer yet."""


@dataclass(frozen=True, slots=True)
class HandIn:
    """A file that came in a download."""

    id: str
    """The id of its submission."""
    student: str
    file: str
    """The name that it was given in the assignment's folder."""
    original: str
    digests: tuple[str, ...]
    """Of the bytes of each version, the present one last."""
    address: str = ""
    """The start of a name that the school's system takes as feedback on this file."""
    attempt: str = ""
    """Sorts later for a later attempt, where the system says."""


class Assignment(Struct, frozen=True, kw_only=True):
    version: int = 1
    date: str = ""
    """Of the earliest file in its first download, in ISO's form."""
    source: str = ""
    """What the school's system calls it."""
    participants: tuple[Participant, ...] = ()
    files: tuple[HandIn, ...] = ()
    exports: tuple[str, ...] = ()
    """Digests of the Word files that were exported among the essays, which no student has handed back."""
    mark_shared: bool = False
    """Whether text that most of the class shares is marked like any other."""


def with_copied_files(ours: Assignment, copy: Assignment) -> Assignment:
    """Also the files, later versions and students that only the copy has."""
    files, people = {each.id: each for each in ours.files}, {each.id: each for each in ours.participants}
    had = {each.student for each in ours.files}
    files |= {e.id: e for e in copy.files if e.id not in files or len(e.digests) > len(files[e.id].digests)}
    added = {each.student for each in files.values()} - had
    people |= {each.id: each for each in copy.participants if each.id not in people or each.id in added}
    return structs.replace(ours, files=tuple(files.values()), participants=tuple(people.values()))


def bytes_digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]


def absence_notice(who: Participant) -> str:
    return {
        "nothing": f"{who.name} has handed in nothing.",
        "link": f"{who.name} handed in a link, which Redraft does not follow: {who.detail}",
        "draft": f"{who.name} has only a draft that is not handed in: {who.detail}",
        "empty": f"{who.name} handed in an empty answer.",
        "unopened": f"Skipped, from {who.name}: {who.detail}",
    }[who.absence]
