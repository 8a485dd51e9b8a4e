"""The files in a ZIP or a folder, within limits. Their names only label them: nothing is written by one."""

import io
import os
import struct
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import BinaryIO

import regex

from redraft import limits, storage
from redraft.classroom.folder import is_litter, printable
from redraft.classroom.intake.zip_names import member_names
from redraft.errors import RedraftError

_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, struct.error)
# Only these two unpack a bounded amount at a time.
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_END_RECORD = b"PK\x05\x06"
_BYTES_FOR_AN_ENTRY = 1000
_UNPACK_IT = "Unpack it, and open the folder."


@dataclass(frozen=True, slots=True)
class Entry:
    parts: tuple[str, ...]
    """Its folders, and then its name. A ZIP within the download counts as a folder."""
    date: str
    read: Callable[[], bytes]
    """Raises `RedraftError` with the reason if the file cannot be had."""


class _Allowance:
    """What a download may still hold."""

    def __init__(self) -> None:
        self._entries, self._bytes = limits.MAX_DOWNLOAD_ENTRIES, limits.MAX_DOWNLOAD_BYTES

    def check_entries(self, name: str, entries: int) -> None:
        if entries > self._entries:
            raise limits.TooLarge(name, f"{limits.MAX_DOWNLOAD_ENTRIES:,} files and folders")

    def take(self, name: str, entries: int, size: int, depth: int) -> None:
        self.check_entries(name, entries)
        if size > self._bytes:
            raise limits.TooLarge(name, f"{limits.MAX_DOWNLOAD_BYTES // limits.MEGABYTE:,} MB once unpacked")
        if depth > limits.MAX_DOWNLOAD_DEPTH:
            raise RedraftError(
                f"{name} has folders inside folders more than {limits.MAX_DOWNLOAD_DEPTH} deep."
            )
        self._entries, self._bytes = self._entries - entries, self._bytes - size


@contextmanager
def entries_of(path: Path) -> Iterator[list[Entry]]:
    """They can be read until the block ends."""
    allowance, name, place = _Allowance(), printable(path.name), storage.long_path(path)
    if place.is_dir():
        with _reading(name):
            entries = list(_in_folder(path, (), name, allowance))
        yield _with_inner_zips(entries, allowance)
        return
    with _reading(name):
        file = place.open("rb")
    with file:
        yield _with_inner_zips(_in_zip(file, name, allowance), allowance)


def file_bytes(path: Path) -> bytes:
    with _reading(printable(path.name)):
        limits.check_size(storage.long_path(path).stat().st_size, limits.MAX_ARCHIVE_BYTES, path.name)
        return storage.long_path(path).read_bytes()


def date_of(path: Path) -> str:
    with _reading(printable(path.name)):
        return datetime.fromtimestamp(storage.long_path(path).stat().st_mtime).isoformat(timespec="seconds")


def _in_folder(folder: Path, parts: tuple[str, ...], name: str, allowance: _Allowance) -> Iterator[Entry]:
    with os.scandir(storage.long_path(folder)) as found:
        for each in found:
            path, inside = folder / each.name, (*parts, unicodedata.normalize("NFC", printable(each.name)))
            is_file = each.is_file(follow_symlinks=False)
            allowance.take(name, 1, each.stat().st_size if is_file else 0, len(parts))
            if is_litter(each.name):
                continue
            if each.is_dir(follow_symlinks=False):
                yield from _in_folder(path, inside, name, allowance)
            elif is_file:
                yield Entry(inside, date_of(path), partial(file_bytes, path))
            else:
                yield Entry(inside, "", partial(_refuse, f"{inside[-1]} is a link, and is not followed."))


def _in_zip(file: BinaryIO, name: str, allowance: _Allowance) -> list[Entry]:
    with _reading(name):
        allowance.check_entries(name, _stated_entries(file))
        archive = zipfile.ZipFile(file)
        members = archive.infolist()
        allowance.check_entries(name, len(members))
        names = member_names(members)
    paths = [tuple(part for part in regex.split(r"[/\\]", each) if part.strip(". ")) for each in names]
    size, depth = sum(member.file_size for member in members), max(map(len, paths), default=0) - 1
    allowance.take(name, len(members), size, depth)
    if any(member.flag_bits & 1 for member in members):
        raise RedraftError(f"{name} has a password. {_UNPACK_IT}")
    if any(member.compress_type not in _METHODS for member in members):
        raise RedraftError(f"{name} is packed in a way that Redraft does not read. {_UNPACK_IT}")
    return [
        Entry(
            parts,
            "{:04}-{:02}-{:02}T{:02}:{:02}:{:02}".format(*member.date_time),
            partial(_member_bytes, archive, member, parts[-1]),
        )
        for member, whole, parts in zip(members, names, paths, strict=True)
        if parts and not whole.endswith(("/", "\\")) and not any(map(is_litter, parts))
    ]


def _stated_entries(file: BinaryIO) -> int:
    """From the ZIP's last record, before `zipfile` builds an object for each."""
    file.seek(max(0, file.seek(0, os.SEEK_END) - 2**16 - 22))
    _, found, record = file.read().rpartition(_END_RECORD)
    if not found:
        raise zipfile.BadZipFile
    entries, size = struct.unpack_from("<HL", record, 6)
    if size == 0xFFFFFFFF:
        # ZIP64 may leave both to a record of its own.
        file.seek(max(0, file.seek(0, os.SEEK_END) - 2**16 - 98))
        entries, size = struct.unpack_from("<QQ", file.read().rpartition(b"PK\x06\x06")[2], 28)
    return int(max(entries, size // _BYTES_FOR_AN_ENTRY))


def _member_bytes(archive: zipfile.ZipFile, member: zipfile.ZipInfo, name: str) -> bytes:
    limits.check_size(member.file_size, limits.MAX_ARCHIVE_BYTES, name)
    with _reading(name), archive.open(member) as file:
        # Asking for no more than the stated size keeps a false one harmless.
        return file.read(member.file_size + 1)


def _with_inner_zips(entries: list[Entry], allowance: _Allowance) -> list[Entry]:
    """One student's ZIP that cannot be opened is listed, and does not stop the class."""
    opened = []
    for entry in sorted(entries, key=lambda entry: entry.parts):
        if not _is_zip(entry):
            opened.append(entry)
            continue
        try:
            inside = _in_zip(io.BytesIO(entry.read()), entry.parts[-1], allowance)
            if not inside:
                raise RedraftError(f"{entry.parts[-1]} is empty.")
        except RedraftError as error:
            opened.append(replace(entry, read=partial(_refuse, str(error))))
            continue
        for each in inside:
            too_deep = f"{each.parts[-1]} is a ZIP inside a ZIP inside the download, and is not opened."
            read = partial(_refuse, too_deep) if _is_zip(each) else each.read
            opened.append(Entry(entry.parts + each.parts, entry.date, read))
    return opened


def _is_zip(entry: Entry) -> bool:
    return entry.parts[-1].lower().endswith(".zip")


def _refuse(reason: str) -> bytes:
    raise RedraftError(reason)


@contextmanager
def _reading(name: str) -> Iterator[None]:
    try:
        yield
    except FileNotFoundError:
        raise RedraftError(f"Cannot find {name}. Check its name, and that it has not been moved.") from None
    except OSError as error:
        raise RedraftError(f"Cannot read {name}: {error.strerror}.") from error
    except _FAULTS as error:
        raise RedraftError(f"{name} is damaged, or was not fully downloaded. Download it again.") from error
