"""Putting a download's files into an assignment's folder, each under its student's name. None is lost."""

import itertools
import sys
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path, PurePosixPath

import regex
from msgspec import structs

from redraft import storage
from redraft.classroom.assignment import Assignment, HandIn, Participant, bytes_digest
from redraft.classroom.file_names import base_of
from redraft.classroom.folder import is_ignored, list_essays
from redraft.classroom.intake.download import Download, File, Sender
from redraft.classroom.intake.entries import file_bytes
from redraft.classroom.likeness import digest, fingerprint
from redraft.classroom.store import SUBFOLDER, Store, filed_as
from redraft.documents import SUFFIXES, open_document
from redraft.errors import RedraftError

_LONGEST_STEM = 120
"""In bytes."""
_DEVICE = regex.compile(r"(?i)^(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)")


def safe_name(name: str) -> str:
    """A name that every disk takes, that leads nowhere else, and that is not hidden."""
    encoding = sys.getfilesystemencoding()
    name = name.encode(encoding, "replace")[:_LONGEST_STEM].decode(encoding, "ignore")
    name = regex.sub(r'[\s/\\:*?"<>|\p{Cc}\u202a-\u202e\u2066-\u2069]+', " ", name)
    return _DEVICE.sub(r"\1_", name.lstrip(" .~").rstrip(" .~")) or "Unnamed"


class Filing:
    """One change to an assignment's folder. `save` records all that was done until then."""

    def __init__(self, folder: Path, store: Store) -> None:
        self._folder, self._store = folder, store
        stored = store.assignment()
        self.participants = {each.id: each for each in stored.participants}
        self._files = {each.id: each for each in stored.files}
        self._before = set(stored.participants), set(stored.files)
        self._present: dict[Path, str] = {}
        """The digest of each file that was there already."""
        for file in list_essays(folder):
            self._present[file] = ""
            with suppress(RedraftError):
                self._present[file] = bytes_digest(file_bytes(file))
        self._stems = Counter(file.stem.casefold() for file in self._present)
        self._had = Counter(known for each in stored.files if not each.student for known in each.digests)
        self.added = self.replaced = 0
        self.remarks: list[str] = []

    def save(self, download: Download | None = None) -> None:
        def changed(stored: Assignment) -> Assignment:
            people, files = self._before
            everyone = {each.id: each for each in stored.participants}
            everyone |= {id: each for id, each in self.participants.items() if each not in people}
            handed = {each.id: each for each in stored.files}
            handed |= {id: each for id, each in self._files.items() if each not in files}
            return structs.replace(
                stored,
                date=stored.date or (download.date if download else ""),
                source=stored.source or (download.source if download else ""),
                participants=tuple(everyone.values()),
                files=tuple(handed.values()),
            )

        self._store.change_assignment(changed)

    def participant(self, download: Download, sender: Sender) -> Participant:
        """The one whom the system calls so, or a new one."""
        id = digest(self._folder.name, download.system, sender.key, "" if sender.key else sender.name)
        same = (p for p in self.participants.values() if (p.system, p.key) == (download.system, sender.key))
        known = next(same, None) if sender.key else self.participants.get(id)
        return known or Participant(id, sender.name, download.system, sender.key, sender.account)

    def take(self, download: Download, sender: Sender, has_namesake: bool) -> None:
        read, refusals = [], []
        for file in sender.files:
            try:
                read.append((file, file.read()))
            except RedraftError as error:
                refusals.append(str(error))
        who = replace(self.participant(download, sender), late=sender.late)
        who = replace(who, absence=sender.absence, detail=sender.detail)
        who = replace(who, absence="unopened", detail=" ".join(refusals)) if refusals else who
        if not sender.key:
            for file, data in read:
                self._take_unsigned(sender.name, file, data)
            if who.absence:
                self.participants[who.id] = who
            return
        if who.id not in self.participants:
            # With blind marking every student is "Participant".
            if has_namesake and " " not in who.name and all(s.name == who.name for s in download.senders):
                who, has_namesake = replace(who, name=f"{who.name} {who.key}"), False
            else:
                who = replace(who, given_name=sender.name)
        if not read and not refusals and who.absence != "link" and self._files_of(who):
            who = replace(who, absence="", detail="")  # This is an older download.
        self.participants[who.id] = who
        self._take_signed(who, read, f"{who.name} {who.key}" if has_namesake else who.name)

    def rename(self, names: Mapping[str, str]) -> None:
        """Give participants new names, and their files too unless the teacher has changed those."""
        for id, name in names.items():
            self.participants[id] = replace(self.participants[id], name=name, name_is_settled=True)
        counts = Counter(each.name.casefold() for each in self.participants.values())
        for who in map(self.participants.__getitem__, names):
            own, called = self._files_of(who), who.name + f" {who.key}" * (counts[who.name.casefold()] > 1)
            for each in own:
                if (old := self._place(each)) and filed_as(old) == each.file:
                    self._stems[old.stem.casefold()] -= 1
                    new = self._new_place(_stem(called, each.original, len(own)), old.suffix)
                    self._move(old, new)
                    self._files[each.id] = replace(each, file=filed_as(new))

    def _files_of(self, who: Participant) -> list[HandIn]:
        return [each for each in self._files.values() if each.student == who.id]

    def _take_signed(self, who: Participant, read: Sequence[tuple[File, bytes]], called: str) -> None:
        """A file that takes the place of one of the same student's is its next draft."""
        gone, new = self._files_of(who), []
        count, last = len(gone), max((each.attempt for each in gone), default="")
        for file, data in read:
            known = bytes_digest(data)
            if not (same := next((each for each in gone if known in each.digests), None)):
                new.append((file, data))
                continue
            gone.remove(same)
            if known != same.digests[-1] and file.attempt <= same.attempt:
                self.remarks.append(f"{same.file}: this download has an earlier draft. The later one stays.")
            elif known != same.digests[-1] or not (self._place(same) or self._named(same)):
                self._put(who, same, file, data, _stem(called, file.original, count))
            elif file.attempt > same.attempt:
                self._files[same.id] = replace(same, address=file.address, attempt=file.attempt)
        if new and max(file.attempt for file, _ in read) < last:
            self.remarks.append(f"{who.name}: this download has an earlier attempt. The later one stays.")
            return
        drafts = _paired(gone, [file for file, _ in new])
        count += len(new) - len(drafts)
        for file, data in new:
            self._put(who, drafts.get(file), file, data, _stem(called, file.original, count))

    def _put(self, who: Participant, old: HandIn | None, file: File, data: bytes, stem: str) -> None:
        place = self._place(old) if old else None
        if place:
            self._set_aside(place)
            stem = place.stem if _suffix(file.original) == place.suffix else stem
        path = self._write(stem, _suffix(file.original), data)
        self.replaced, self.added = self.replaced + bool(place), self.added + (not place)
        id = old.id if old else self._new_id(who.id, file.original)
        digests = (*(old.digests if old else ()), bytes_digest(data))
        self._files[id] = HandIn(
            id, who.id, filed_as(path), file.original, digests, file.address, file.attempt
        )

    def _take_unsigned(self, name: str, file: File, data: bytes) -> None:
        """Nothing says whose it is, so it replaces nothing. If it is like another, the teacher is asked."""
        known, suffix = bytes_digest(data), _suffix(file.original)
        if self._had[known]:
            self._had[known] -= 1
        elif not self._has_its_text(safe_name(name), suffix, data):
            path, id = self._write(name, suffix, data, " ({})"), self._new_id(known)
            self._files[id] = HandIn(id, "", filed_as(path), file.original, (known,))
            self.added += 1

    def _has_its_text(self, stem: str, suffix: str, data: bytes) -> bool:
        """Google writes a document's Word file anew for each download."""
        earlier = [file for file in self._present if base_of(file.stem)[0] == base_of(stem)[0]]
        if not earlier:
            return False
        trial = self._folder / SUBFOLDER / f".incoming{suffix}"
        self.save()  # It makes the subfolder.
        storage.write_atomically(trial, data)
        text = _fingerprint(trial)
        storage.long_path(trial).unlink()
        return text is not None and text in map(_fingerprint, earlier)

    def _write(self, stem: str, suffix: str, data: bytes, numbered: str = " {}") -> Path:
        """A file with these bytes that no record claims is from a filing that was cut short."""
        known, claimed = bytes_digest(data), {each.file for each in self._files.values()}
        left = (f for f, there in self._present.items() if there == known and filed_as(f) not in claimed)
        if path := next((file for file in left if file.stem.startswith(safe_name(stem))), None):
            return path
        storage.write_atomically(path := self._new_place(stem, suffix, numbered), data)
        return path

    def _new_place(self, stem: str, suffix: str, numbered: str = " {}") -> Path:
        stems = (safe_name(stem) + numbered.format(n) * (n > 1) for n in itertools.count(1))
        stem = next(s for s in stems if not self._stems[s.casefold()] and not is_ignored(s + suffix))
        self._stems[stem.casefold()] += 1
        return self._folder / f"{stem}{suffix}"

    def _new_id(self, *parts: str) -> str:
        ids = (digest(*parts, str(number)) for number in itertools.count())
        return next(id for id in ids if id not in self._files)

    def _named(self, handed: HandIn) -> Path | None:
        return next((file for file in self._present if filed_as(file) == handed.file), None)

    def _place(self, handed: HandIn) -> Path | None:
        """Its file, if that is still as it came. Another student may have handed in the same bytes."""
        same = [file for file, known in self._present.items() if known == handed.digests[-1]]
        claimed = {each.file for each in self._files.values() if each.digests[-1] == handed.digests[-1]}
        own = [file for file in same if filed_as(file) == handed.file]
        return next(iter(own or (same if len(same) == len(claimed) == 1 else [])), None)

    def _set_aside(self, file: Path) -> None:
        self._stems[file.stem.casefold()] -= 1
        name = f"{file.stem}.{self._present[file][:8]}{file.suffix}"
        self._move(file, kept := self._folder / SUBFOLDER / "replaced" / name)
        del self._present[kept]

    def _move(self, old: Path, new: Path) -> None:
        try:
            storage.long_path(new.parent).mkdir(exist_ok=True)
            storage.rename_patiently(storage.long_path(old), storage.long_path(new))
        except OSError as error:
            raise RedraftError(f"Cannot move {old}: {error.strerror}. Close it, and try again.") from error
        self._present[new] = self._present.pop(old)


def _suffix(original: str) -> str:
    suffix = PurePosixPath(original).suffix.lower()
    return suffix if regex.fullmatch(r"\.[a-z0-9]{1,10}", suffix) else ""


def _stem(student: str, original: str, count: int) -> str:
    """A photo keeps its own name too, for the teacher to ask the student about."""
    if count == 1 and _suffix(original) in SUFFIXES:
        return student
    return f"{student} - {base_of(PurePosixPath(original).stem)[0]}"


def _paired(gone: Iterable[HandIn], new: Sequence[File]) -> dict[File, HandIn]:
    """By name, less the number that a system adds. Otherwise only one essay for one."""

    def name(original: str) -> str:
        return regex.sub(r"-\d+$", "", base_of(PurePosixPath(original).stem)[0]).casefold()

    left, pairs = list(gone), {}
    essays = [file for file in new if _suffix(file.original) in SUFFIXES]
    for is_alike in (lambda a, b: a == b, lambda a, b: name(a) == name(b)):
        for file in (file for file in essays if file not in pairs):
            if old := next((each for each in left if is_alike(each.original, file.original)), None):
                pairs[file] = old
                left.remove(old)
    rest = [file for file in essays if file not in pairs]
    return pairs | ({rest[0]: left[0]} if len(rest) == len(left) == 1 else {})


def _fingerprint(file: Path) -> str | None:
    with suppress(RedraftError):
        return fingerprint(open_document(file).text)
    return None
