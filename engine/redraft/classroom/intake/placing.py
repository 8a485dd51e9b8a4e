"""Which class and assignment a download is for. The teacher can always say otherwise."""

import itertools
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path

from redraft import storage
from redraft.classroom.assignment import Assignment, bytes_digest
from redraft.classroom.file_names import folded
from redraft.classroom.intake.class_lists import is_same
from redraft.classroom.intake.download import Download
from redraft.classroom.intake.filing import safe_name
from redraft.classroom.store import Store
from redraft.classroom.term import assignments_in, is_class
from redraft.errors import RedraftError


def class_for(download: Download, homes: Iterable[Path]) -> Path | None:
    """The first class that has half of the download's students."""
    for home in homes:
        stored = [each for _, each in _assignments(home)]
        accounts = {who.account for each in stored for who in each.participants} - {""}
        names = {folded(who.name) for each in stored for who in each.participants}
        names |= {folded(Path(handed.file).stem) for each in stored for handed in each.files}
        known = sum(each.account in accounts or folded(each.name) in names for each in download.senders)
        if 2 * known >= len(download.senders):
            return home
    return None


def place_for(download: Download, home: Path) -> Path:
    """The assignment of the class that this is a later download of, or else a new one."""
    digests = cache(lambda: _digests(download))
    earlier = (folder for folder, stored in reversed(_assignments(home)) if _is_of(download, stored, digests))
    return next(earlier, None) or new_place(download.title, home)


def new_place(title: str, home: Path) -> Path:
    names = (safe_name(title) + f" {number}" * (number > 1) for number in itertools.count(1))
    return next(home / name for name in names if not storage.long_path(home / name).exists())


def _assignments(home: Path) -> list[tuple[Path, Assignment]]:
    folders = assignments_in(home) if is_class(home) else []
    return [(folder, Store(folder, lambda _: None).assignment()) for folder in folders]


def _is_of(download: Download, stored: Assignment, digests: Callable[[], list[str]]) -> bool:
    """The same students hand in every assignment, and Canvas calls every download "submissions"."""
    people = {each.key: each for each in stored.participants if each.system == download.system and each.key}
    if download.system == "moodle":
        # Its IDs belong to one assignment.
        if again := [each for each in download.senders if each.key in people]:
            return any(is_same(people[each.key], each.key, each.name) for each in again)
        names = {folded(each.given_name or each.name.rstrip("0123456789")) for each in people.values()}
        if any(folded(each.name) in names for each in download.senders):
            return False
    if download.source and download.source == stored.source:
        return True
    if download.source and download.system in ("teams", "blackboard"):
        return False
    if uploads := {each.attempt for each in stored.files if each.attempt and each.address}:
        return any(file.attempt in uploads for sender in download.senders for file in sender.files)
    known = {known for each in stored.files for known in each.digests}
    same = sum(each in known for each in digests()) if known else 0
    return same > 0 and 2 * same >= min(len(digests()), len(stored.files))


def _digests(download: Download) -> list[str]:
    digests = []
    for file in (file for sender in download.senders for file in sender.files):
        with suppress(RedraftError):
            digests.append(bytes_digest(file.read()))
    return digests
