"""Where Redraft keeps things, and how it writes them so that no fault leaves half a file."""

import errno
import itertools
import json
import ntpath
import os
import secrets
import shutil
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TypeVar

import msgspec
import platformdirs

from redraft.errors import RedraftError

Stored = TypeVar("Stored", bound=msgspec.Struct)

_FOLDERS = platformdirs.PlatformDirs("redraft", appauthor=False)
_WRITE_ADVICE = {
    **dict.fromkeys(
        (errno.ENOSPC, errno.EDQUOT, errno.EFBIG),
        "there is no room on the disk. Free some space, or save it somewhere else.",
    ),
    errno.EACCES: "it or its folder is read-only, or another program has it open. Save it somewhere else.",
    errno.EROFS: "the disk is read-only. Save it somewhere else.",
    errno.ENOENT: "its folder does not exist. Save it somewhere else.",
}
_WAITS = (0.02, 0.05, 0.1, 0.2, 0.4, 0.8)
"""Seconds between tries at a rename."""
_LEFTOVER = f".redraft-{'[0-9a-f]' * 12}.tmp"
_LEFTOVER_SECONDS = 24 * 60 * 60
"""Long enough that no save is still writing it, even by a file server's wrong clock."""
_LONGEST_USUAL_PATH = 230
"""Windows stops at 260 characters, and a temporary file's name needs room."""


class NewerVersion(RedraftError):
    """A stored file that only a later Redraft understands."""


class _Versioned(msgspec.Struct):
    version: int


def data_dir() -> Path:
    return _folder("data", _FOLDERS.user_data_path)


def config_dir() -> Path:
    return _folder("config", _FOLDERS.user_config_path)


def cache_dir() -> Path:
    return _folder("cache", _FOLDERS.user_cache_path)


def _folder(name: str, usual: Path) -> Path:
    """The folder is not made here, since a home may be read-only. `store` makes it."""
    home = os.environ.get("REDRAFT_HOME")
    return Path(home) / name if home else usual


def long_path(path: Path) -> Path:
    """The same place, in a form that Windows opens at any length. It is not for showing or storing."""
    return Path(extended(str(path.absolute()))) if os.name == "nt" else path


def extended(absolute: str) -> str:
    """A long Windows path with the prefix that lifts the limit. Windows tidies no path that has it."""
    if len(absolute) <= _LONGEST_USUAL_PATH or absolute.startswith(("\\\\?\\", "\\\\.\\")):
        return absolute
    tidy = ntpath.normpath(absolute)
    return rf"\\?\UNC\{tidy[2:]}" if tidy.startswith("\\\\") else rf"\\?\{tidy}"


def rename_patiently(source: Path, target: Path) -> None:
    """Windows refuses to rename while a virus scanner or a sync client is looking at either file."""
    for wait in _WAITS:
        with suppress(PermissionError):
            source.replace(target)
            return
        time.sleep(wait)
    source.replace(target)


def write_atomically(path: Path, data: bytes, private: bool = False) -> None:
    """Leave either the old file or the new one, whole. A private file is for its owner's eyes only."""
    try:
        # Replacing the target, not the link, keeps a symbolic link a link.
        _replace(long_path(Path(os.path.realpath(long_path(path)))), data, private)
    except OSError as error:
        raise _not_saved(path, error) from error


def _replace(target: Path, data: bytes, private: bool) -> None:
    exists = target.exists()
    if exists and not target.is_file():
        raise OSError(errno.EINVAL, "it is a folder or a device, not a file")
    # A rename asks only the folder for permission, so it would replace a read-only file.
    if exists and not (target.stat().st_mode & 0o222 and os.access(target, os.W_OK)):
        raise OSError(errno.EACCES, "read-only")
    _remove_leftovers(target.parent)
    temporary = target.with_name(f".redraft-{secrets.token_hex(6)}.tmp")
    mode = 0o600 if private or exists else 0o666
    try:
        with open(temporary, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if temporary.read_bytes() != data:
            raise OSError(errno.EIO, "the disk did not keep what was written. Save it somewhere else")
        if exists and not private:
            _copy_permissions(target, temporary)
        rename_patiently(temporary, target)
    finally:
        with suppress(OSError):
            temporary.unlink()


@cache  # Once a folder, or saving each of its files would list it each time.
def _remove_leftovers(folder: Path) -> None:
    """The temporary files of saves that were killed."""
    with suppress(OSError):
        for leftover in folder.glob(_LEFTOVER):
            with suppress(OSError):
                if time.time() - leftover.lstat().st_mtime > _LEFTOVER_SECONDS:
                    leftover.unlink()


def _copy_permissions(source: Path, target: Path) -> None:
    # A memory stick has no permissions to set, and that must not stop the save.
    with suppress(OSError, LookupError):
        shutil.copymode(source, target)
        if os.name == "posix":
            shutil.chown(target, group=source.stat().st_gid)


def _not_saved(path: Path, error: OSError) -> RedraftError:
    cause = _WRITE_ADVICE.get(error.errno or 0, f"{error.strerror}.")
    return RedraftError(f"Cannot save {path}: {cause}")


def load(path: Path, kind: type[Stored], on_damage: Callable[[Path], None] | None = None) -> Stored | None:
    """Read a stored file, or return None if there is none.

    `kind` has a field `version`, whose default is the newest version that we read. A damaged file is
    moved aside, `on_damage` hears where it went, and it then counts as missing.
    """
    try:
        data = long_path(path).read_bytes().removeprefix(b"\xef\xbb\xbf")
    except FileNotFoundError:
        return None
    except OSError as error:
        raise RedraftError(f"Cannot read {path}: {error.strerror}.") from error
    try:
        if msgspec.json.decode(data, type=_Versioned).version > _newest(kind):
            raise NewerVersion(f"{path} was saved by a newer Redraft. Update Redraft to use it.")
        return msgspec.json.decode(data, type=kind)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        aside = _keep_aside(path)
    if on_damage:
        on_damage(aside)
    return None


def store(path: Path, value: msgspec.Struct, private: bool = False) -> None:
    """Write a stored file, as the newest version, but never over a damaged or a newer one."""
    try:
        long_path(path).parent.mkdir(mode=0o700 if private else 0o777, parents=True, exist_ok=True)
    except OSError as error:
        raise _not_saved(path, error) from error
    load(path, type(value))
    value = msgspec.structs.replace(value, version=_newest(type(value)))
    write_atomically(path, msgspec.json.format(_encoded(value), indent=1) + b"\n", private)


def _newest(kind: type[msgspec.Struct]) -> int:
    return int(next(field.default for field in msgspec.structs.fields(kind) if field.name == "version"))


def _encoded(value: msgspec.Struct) -> bytes:
    try:
        return msgspec.json.encode(value)
    except UnicodeEncodeError:
        # A file's name may hold bytes that are not text. Each becomes "?", rather than cost a whole draft.
        return json.dumps(msgspec.to_builtins(value), ensure_ascii=False).encode(errors="replace")


def _keep_aside(path: Path) -> Path:
    names = (path.with_name(f"{path.name}.damaged-{number}") for number in itertools.count(1))
    try:
        aside = next(name for name in names if not long_path(name).exists())
        rename_patiently(long_path(path), long_path(aside))
    except OSError as error:
        raise RedraftError(f"{path} is damaged, and cannot be moved aside: {error.strerror}.") from error
    return aside
