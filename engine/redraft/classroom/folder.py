"""A folder of essays, and the reviews that are saved in its subfolder. The essays are only ever read."""

import hashlib
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import filelock
import regex

from redraft import storage
from redraft.classroom.drafts import carried, merged
from redraft.classroom.export_names import is_export
from redraft.classroom.review import Review, new_review, upgraded, waiting
from redraft.classroom.settings import Settings, Teacher, teacher_path
from redraft.documents import SUFFIXES, open_document
from redraft.errors import RedraftError

SUBFOLDER = "redraft-review"
_SUFFIX = ".review.json"
_LONGEST_NAME = 200
"""In bytes, leaving room for our suffixes within the 255 that file systems allow."""
_LITTER = ("thumbs.db", "desktop.ini")
_LOCK_SECONDS = 3

Stamp = tuple[tuple[int, int] | None, ...]


def list_essays(folder: Path) -> list[Path]:
    """Every file that someone meant to put there, in a person's order: "essay 2" before "essay 10"."""
    try:
        files = [path for path in folder.iterdir() if not _ignored(path.name) and not path.is_dir()]
    except OSError as error:
        raise RedraftError(f"Cannot open the folder {folder}: {error.strerror}.") from error
    return sorted(files, key=lambda path: (regex.sub(r"\d+", _padded, path.name.casefold()), path.name))


def _padded(number: regex.Match[str]) -> str:
    return number[0].zfill(20)


def _ignored(name: str) -> bool:
    return name.startswith((".", "~$")) or name.endswith("~") or name.lower() in _LITTER or is_export(name)


def printable(text: str) -> str:
    """A file's name may hold bytes that are not text, which no export could encode."""
    return text.encode(errors="replace").decode()


def skip_notice(file: Path, error: RedraftError) -> str:
    return printable(f"Skipped: {error}" if file.name in str(error) else f"Skipped {file.name}: {error}")


@dataclass(frozen=True, slots=True)
class Essay:
    path: Path
    review: Review
    saved: Review | None = None
    """The review as we last saw it on disk, from which to tell our changes from another copy's."""
    has_asides: bool = False

    @property
    def name(self) -> str:
        return printable(self.path.name)

    @property
    def stem(self) -> str:
        return printable(self.path.stem)


class Folder:
    """Reads and writes the subfolder. `warn` hears of anything that was set aside or could not be used."""

    def __init__(self, path: Path, warn: Callable[[str], None]) -> None:
        self.path = path
        self.files = list_essays(path)
        self._warn = warn
        self._home = path / SUBFOLDER

    def open(self, file: Path) -> Essay:
        """Read an essay and its review, carried over to the essay's present text."""
        if file.suffix.lower() not in SUFFIXES:
            raise RedraftError(f"{file.name} is not one of the formats for essays ({', '.join(SUFFIXES)}).")
        document = open_document(file)
        fresh = new_review(document)
        if not fresh.text.strip():
            raise RedraftError(f"{file.name} has no text in it.")
        saved = self._review(self._review_path(file))
        if saved is None:
            # A renamed essay is known by its text.
            known = next((old for old in self.orphans.values() if old.text == fresh.text), None)
        else:
            # The wrong file may be handed in, and then the right one again.
            replaced = self._review(self._draft_path(file, fresh)) if saved.text != fresh.text else None
            known = replaced or saved
        return Essay(file, carried(known, fresh) if known else fresh, saved, document.has_asides)

    def save(self, essay: Essay) -> Essay:
        """Save a review, joined with whatever another copy of Redraft has saved meanwhile."""
        path, review = self._review_path(essay.path), essay.review
        with self._locked():
            theirs = self._review(path)
            if theirs is not None and theirs != essay.saved:
                review = merged(essay.saved or _blank(review), review, theirs)
            if theirs is not None and theirs.text != review.text:
                storage.store(self._draft_path(essay.path, theirs), theirs)
            if review != theirs:
                storage.store(path, review)
        return replace(essay, review=review, saved=review)

    def stamp(self, file: Path) -> Stamp:
        """Changes when the essay or its review does."""
        return _stamp(file), _stamp(self._review_path(file))

    @cached_property
    def orphans(self) -> dict[str, Review]:
        """The reviews whose essays are no longer in the folder, by the essay's name, the latest first."""
        used = {self._review_path(file) for file in self.files}
        found = {}
        paths = [path for path in self._home.glob(f"*{_SUFFIX}") if path not in used and path.is_file()]
        for path in sorted(paths, key=os.path.getmtime, reverse=True):
            try:
                if not path.name.startswith(".") and (review := self._review(path)):
                    found[printable(path.name.removesuffix(_SUFFIX))] = review
            except RedraftError as error:
                self._warn(str(error))
        return found

    def settings(self) -> Settings:
        if saved := self._usable(self._home / "settings.json", Settings):
            return saved
        teacher = self.teacher()
        return Settings(teacher=teacher.name, codes=teacher.codes)

    def teacher(self) -> Teacher:
        return self._usable(teacher_path(), Teacher) or Teacher()

    def save_settings(self, settings: Settings) -> None:
        with self._locked():
            storage.store(self._home / "settings.json", settings)

    def _review_path(self, file: Path) -> Path:
        name = file.name
        if len(encoded := os.fsencode(name)) > _LONGEST_NAME:
            name = f"{name[:40]}-{hashlib.sha256(encoded).hexdigest()[:16]}"
        return self._home / f"{name}{_SUFFIX}"

    def _draft_path(self, file: Path, review: Review) -> Path:
        name = self._review_path(file).name.removesuffix(_SUFFIX)
        return self._home / "drafts" / f"{name}.{hashlib.sha256(review.text.encode()).hexdigest()[:12]}.json"

    def _load(self, path: Path, kind: type[storage.Stored]) -> storage.Stored | None:
        return storage.load(
            path, kind, lambda aside: self._warn(f"{path.name} was damaged, and is kept as {aside}.")
        )

    def _review(self, path: Path) -> Review | None:
        review = self._load(path, Review)
        return review and upgraded(review)

    def _usable(self, path: Path, kind: type[storage.Stored]) -> storage.Stored | None:
        try:
            return self._load(path, kind)
        except RedraftError as error:
            self._warn(f"{error} The usual settings are used meanwhile.")
            return None

    @contextmanager
    def _locked(self) -> Iterator[None]:
        """Held only for one read and write, so any number of copies can mark the same folder."""
        try:
            self._home.mkdir(exist_ok=True)
            with filelock.FileLock(self._home / ".lock", timeout=_LOCK_SECONDS):
                yield
        except filelock.Timeout as error:
            raise RedraftError(f"Cannot save in {self._home}: another Redraft is holding it.") from error
        except OSError as error:
            raise RedraftError(f"Cannot save in {self._home}: {error.strerror}.") from error


def _stamp(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size


def _blank(review: Review) -> Review:
    return Review(text=review.text, sentences=review.sentences, unchecked=waiting(review.sentences))
