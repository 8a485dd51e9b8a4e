"""From what a teacher downloaded to an assignment of a class. The download is only ever read."""

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from redraft import storage
from redraft.classroom.assignment import Assignment, Participant
from redraft.classroom.file_names import base_of
from redraft.classroom.folder import is_litter, printable
from redraft.classroom.intake.class_lists import WORKSHEET, class_list, is_same
from redraft.classroom.intake.download import Download, File, Sender
from redraft.classroom.intake.entries import Entry, date_of, entries_of, file_bytes
from redraft.classroom.intake.filing import Filing
from redraft.classroom.intake.forms import responses
from redraft.classroom.intake.layouts import downloads_in, has_system_names, loose_files
from redraft.classroom.intake.tables import SHEET_SUFFIXES, rows_of
from redraft.classroom.store import SUBFOLDER, Store
from redraft.classroom.term import Warn, is_class, make_class
from redraft.documents import SUFFIXES
from redraft.errors import RedraftError
from redraft.progress import Progress


@dataclass(frozen=True, slots=True)
class Taken:
    folder: Path
    added: int
    replaced: int
    """Files that a student's later attempt took the place of."""


def is_download(path: Path) -> bool:
    """A folder of essays, and any folder that has been marked, is opened where it is."""
    place = storage.long_path(path)
    if not place.is_dir():
        return path.suffix.lower() in (".zip", *SHEET_SUFFIXES)
    try:
        if is_class(path) or (place / SUBFOLDER).exists() or any(place.glob(f"*/{SUBFOLDER}")):
            return False
        with os.scandir(place) as found:
            is_folder = {each.name: each.is_dir() for each in found if not is_litter(each.name)}
    except OSError:
        return False
    has_essays = any(Path(name).suffix.lower() in SUFFIXES for name in is_folder if not is_folder[name])
    return has_system_names(list(is_folder)) or (any(is_folder.values()) and not has_essays)


def is_class_list(path: Path) -> bool:
    if path.suffix.lower() in SHEET_SUFFIXES:
        with suppress(RedraftError):
            return class_list(rows_of(file_bytes(path), path.name)) is not None
    return False


@contextmanager
def opened(path: Path) -> Iterator[list[Download]]:
    """The assignments in a download, the largest first. Their files can be read until the block ends."""
    name = printable(path.absolute().name)
    is_folder = storage.long_path(path).is_dir()
    title = base_of(name if is_folder else Path(name).stem)[0]
    if path.suffix.lower() in SHEET_SUFFIXES and not is_folder:
        yield [replace(_sheet(file_bytes(path), name, title), date=date_of(path))]
        return
    with entries_of(path) as entries:
        if not entries:
            raise RedraftError(f"There is no essay to read in {name}.")
        if any(SUBFOLDER in entry.parts for entry in entries):
            raise RedraftError(f"{name} holds essays with their marking. Open their own folder, unpacked.")
        date = min((entry.date for entry in entries if entry.date), default="")
        yield [replace(download, date=date) for download in _recognised(entries, title)]


def _sheet(data: bytes, name: str, title: str) -> Download:
    rows = rows_of(data, name)
    if class_list(rows):
        raise RedraftError(f"{name} is a class list. Open the essays first, and then add the list.")
    return responses(rows, name, title)


def _recognised(entries: Sequence[Entry], title: str) -> list[Download]:
    if len(entries) == 1 and (name := entries[0].parts[0]).lower().endswith(SHEET_SUFFIXES):
        # As Google Forms hands out its sheet.
        return [_sheet(entries[0].read(), name, Path(name).stem)]
    downloads, rest = downloads_in(entries, title)
    if not downloads:
        return [loose_files(entries, title)]
    first, strays = downloads[0], []
    for entry in rest:
        data = b""
        with suppress(RedraftError):
            data = entry.read() if entry.parts[-1].lower().endswith(".csv") else b""
            data = data if data and class_list(rows_of(data, entry.parts[-1])) else b""
        if data and not first.class_list:
            first = replace(first, class_list=data)
        else:
            strays.append(entry)
    return [replace(first, senders=first.senders + loose_files(strays, title).senders), *downloads[1:]]


def take_in(download: Download, folder: Path, source: Path, warn: Warn, progress: Progress) -> Taken:
    """Add a download to an assignment, and make the folder above that a class. What was there stays."""
    if folder.resolve().is_relative_to(source.resolve()):
        raise RedraftError(f"The class's folder cannot be inside the download, {source}. Choose another.")
    make_class(folder.parent)
    try:
        storage.long_path(folder / SUBFOLDER).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise RedraftError(f"Cannot make the folder {folder}: {error.strerror}.") from error
    filing = Filing(folder, Store(folder, warn))
    names = Counter(sender.name.casefold() for sender in download.senders)
    try:
        for done, sender in enumerate(download.senders):
            progress("Unpacking the download", done, len(download.senders))
            filing.take(download, sender, names[sender.name.casefold()] > 1)
    finally:
        filing.save(download)
    for remark in filing.remarks:
        warn(remark)
    if download.class_list:
        try:
            _add_list(folder, download.class_list, "The class list in the download", warn)
        except RedraftError as error:
            warn(str(error))
    return Taken(folder, filing.added, filing.replaced)


def add_essays(folder: Path, paths: Sequence[Path], warn: Warn) -> None:
    """Copy single files, such as a draft that came by e-mail, into an assignment. They replace nothing."""
    filing = Filing(folder, Store(folder, warn))
    try:
        for path in paths:
            file = File(printable(path.name), partial(bytes, file_bytes(path)))
            filing.take(Download("files", "", ()), Sender(printable(path.stem), (file,)), False)
    finally:
        filing.save()


def add_class_list(folder: Path, path: Path, warn: Warn) -> None:
    """Take the real names from Canvas's gradebook or Moodle's grading worksheet."""
    _add_list(folder, file_bytes(path), printable(path.name), warn)


def _add_list(folder: Path, data: bytes, name: str, warn: Warn) -> None:
    if not (listed := class_list(rows_of(data, name))):
        raise RedraftError(f"{name} is neither Canvas's gradebook nor Moodle's grading worksheet.")
    if listed.system == "moodle" and data.startswith(b"PK"):
        raise RedraftError(f"{name} has been saved from Excel. Choose the .csv file that Moodle gave you.")
    filing, download = Filing(folder, Store(folder, warn)), Download(listed.system, "", ())
    names, matched = {}, 0
    for person in listed.people:
        who = filing.participant(download, person)
        has_name = listed.system == "moodle" and not person.name.endswith(person.key)
        if who.id not in filing.participants:
            who = replace(who, absence="nothing", given_name=person.name if has_name else "")
        elif is_same(who, person.key, person.name if has_name else None):
            matched += who.absence != "nothing"
        else:
            continue
        filing.participants[who.id] = replace(who, account=person.account, late=who.late or person.late)
        names[who.id] = person.name
    if not matched:
        raise RedraftError(f"{name} is not for these essays: it has none of their students.")
    try:
        filing.rename(names)
    finally:
        filing.save()
    if listed.system == "moodle":
        storage.write_atomically(folder / WORKSHEET, data)


def describe_students(folder: Path, changed: Sequence[Participant], warn: Warn) -> None:
    """Keep the names that the teacher typed, and who they said is who."""
    filing = Filing(folder, Store(folder, warn))
    names: dict[str, str] = {}
    for each in changed:
        known = filing.participants.get(each.id, each)
        filing.participants[each.id] = replace(known, same_as=each.same_as)
        names |= {each.id: each.name} if each.name_is_settled else {}
    try:
        filing.rename(names)
    finally:
        filing.save()


def wants_class_list(stored: Assignment) -> str:
    """The system whose list would add something: Canvas's has the names, and Moodle's takes the grades."""
    systems = {each.system for each in stored.participants if each.key}
    settled = any(each.name_is_settled and each.account for each in stored.participants)
    return "" if settled else next((system for system in ("canvas", "moodle") if system in systems), "")
