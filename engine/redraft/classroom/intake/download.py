"""One assignment as a school's system hands it out, in terms that are the same for every system."""

from collections.abc import Callable
from dataclasses import dataclass

from redraft.classroom.assignment import Absence, System


@dataclass(frozen=True, slots=True)
class File:
    original: str
    """The student's own name for it, with any folders."""
    read: Callable[[], bytes]
    address: str = ""
    attempt: str = ""


@dataclass(frozen=True, slots=True)
class Sender:
    """The fields mean what they do in `Participant`."""

    name: str
    files: tuple[File, ...] = ()
    key: str = ""
    account: str = ""
    late: bool = False
    absence: Absence = ""
    detail: str = ""


@dataclass(frozen=True, slots=True)
class Download:
    system: System
    title: str
    senders: tuple[Sender, ...]
    source: str = ""
    """What the system calls the assignment. Empty where it gives every assignment the same name."""
    date: str = ""
    class_list: bytes = b""
    """A grading worksheet or gradebook that lay among the files."""
