"""Redraft's own files. Trouble with one is reported, and never stops the learner from writing."""

from collections.abc import Callable
from hashlib import sha256
from pathlib import Path

from redraft import storage
from redraft.errors import RedraftError
from redraft.storage import Stored

Report = Callable[[str], None]


def read(path: Path, kind: type[Stored], report: Report) -> Stored | None:
    def damaged(aside: Path) -> None:
        report(f"One of Redraft's own files was damaged, so it is not used. It is kept as {aside}.")

    try:
        return storage.load(path, kind, damaged)
    except RedraftError as error:
        report(str(error))
        return None


def write(path: Path, value: Stored, report: Report) -> bool:
    try:
        storage.store(path, value, private=True)
    except RedraftError as error:
        report(str(error))
        return False
    return True


def erase(path: Path, report: Report) -> None:
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        report(f"Cannot erase {path}: {error.strerror}.")


def digest(*parts: str) -> str:
    """A short name that stands for some text without holding it."""
    return sha256("\0".join(parts).encode("utf-8", "surrogatepass")).hexdigest()[:20]
