"""The files in a class's subfolder. A review is found by the id inside it, whatever its file is called."""

import hashlib
import itertools
import os
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import filelock
from msgspec import structs

from redraft import storage
from redraft.classroom.assignment import Assignment, with_copied_files
from redraft.classroom.joining import merged, merged_settings
from redraft.classroom.likeness import digest, fingerprint
from redraft.classroom.review import Review, Submission, upgraded, waiting
from redraft.classroom.settings import Settings
from redraft.errors import RedraftError

SUBFOLDER = "redraft-review"
_SUFFIX = ".review.json"
_ASSIGNMENT = "assignment.json"
_LONGEST_NAME = 200
"""In bytes, leaving room for our suffixes within the 255 that file systems allow."""
_LOCK_SECONDS = 3

Stamp = tuple[int, ...] | None


def stamp(path: Path) -> Stamp:
    """Changes when the file does. Two files from one archive may have the same time and size."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino


def filed_as(file: Path) -> str:
    """An essay's name as its review records it."""
    return _recorded(_short_name(file))


def _short_name(file: Path) -> str:
    if len(encoded := os.fsencode(file.name)) > _LONGEST_NAME:
        return f"{file.name[:40]}-{hashlib.sha256(encoded).hexdigest()[:16]}"
    return file.name


def _recorded(name: str) -> str:
    return unicodedata.normalize("NFC", name.encode(errors="replace").decode())


@dataclass(frozen=True, slots=True)
class Record:
    """All that is kept of one submission."""

    review: Review
    saved: Review | None = None
    """What is on the disk, which `review` may be ahead of."""
    drafts: tuple[Review, ...] = ()
    copies: dict[Path, Review] = field(default_factory=dict)
    """Conflict copies."""

    @property
    def submission(self) -> Submission:
        return self.review.submission


class Store:
    """`warn` hears of anything that was set aside or could not be used."""

    def __init__(self, folder: Path, warn: Callable[[str], None]) -> None:
        self._home, self._warn = folder / SUBFOLDER, warn
        self._loaded: dict[Path, tuple[Stamp, Review]] = {}

    def records(self, files: Collection[Path]) -> dict[str, Record]:
        """Each submission, by its id."""
        drafts = self._drafts()
        records = {}
        for id, found in self._reviews(files).items():
            (_, review), *copies = found.items()
            earlier = drafts.get(id.partition("+")[0], {})
            records[id] = Record(review, review, tuple(earlier.values()), dict(copies))
        return records

    def named_after(self, file: Path) -> Review | None:
        """The review that has the essay's name. Only its text can say whether it is still that essay's."""
        return self._cached(self._place(file))

    def has_reviews(self) -> bool:
        return any(map(_is_review, self._listed(self._home)))

    def assignment(self) -> Assignment:
        """With what a sync client's conflict copies add, as when two computers each took in late work."""
        assignment = Assignment()
        with self._warning():
            assignment = self._load(self._home / _ASSIGNMENT, Assignment) or assignment
            for path in self._listed(self._home):
                is_copy = path.name.startswith("assignment") and path.name != _ASSIGNMENT
                if is_copy and not _is_review(path) and (copy := self._load(path, Assignment)):
                    assignment = with_copied_files(assignment, copy)
        return assignment

    def change_assignment(self, change: Callable[[Assignment], Assignment]) -> None:
        """It is read afresh, so that what another copy of Redraft has saved is kept."""
        with self._locked():
            before = self._load(self._home / _ASSIGNMENT, Assignment) or Assignment()
            if (after := change(before)) != before:
                storage.store(self._home / _ASSIGNMENT, after)

    def save(self, review: Review, saved: Review | None, file: Path | None) -> Review:
        """Save a review, joined with whatever another copy of Redraft has saved since `saved`.

        It takes the name of `file`, and another essay's review that has that name is moved out of the way.
        """
        id = review.submission.id
        with self._locked():
            path, theirs = self._find(id, saved, file)
            if theirs is not None and theirs != saved:
                review = merged(saved or blank(review), review, theirs)
            if theirs is not None and fingerprint(theirs.text) != fingerprint(review.text):
                storage.store(self._draft_place(theirs), theirs)
            if path and review != theirs:
                storage.store(path, review)
            place = self._place(file) if file and filed_as(file) == review.submission.file else path
            place = place or self._unused(self._home, id, _SUFFIX)
            if place != path:
                self._clear(place, id)
                if path:
                    path.rename(place)
                else:
                    storage.store(place, review)
            self._loaded.pop(place, None)
        return review

    def settings(self) -> Settings | None:
        return self._settings(self._home / "settings.json")

    def save_settings(self, settings: Settings, saved: Settings | None) -> Settings:
        with self._locked():
            if saved and (theirs := self.settings()):
                settings = merged_settings(saved, settings, theirs)
            storage.store(self._home / "settings.json", settings)
        return settings

    def settings_copies(self) -> dict[Path, Settings]:
        copies = {}
        for path in self._listed(self._home):
            if path.name.startswith("settings") and path.name != "settings.json" and not _is_review(path):
                with self._warning():
                    if settings := self._settings(path):
                        copies[path] = settings
        return copies

    def put_away(self, copy: Path) -> None:
        """Keep a conflict copy where it is no longer read."""
        with self._locked():
            storage.long_path(self._home / "conflicts").mkdir(exist_ok=True)
            if copy.exists():
                copy.rename(self._unused(self._home / "conflicts", copy.stem, copy.suffix))

    def _place(self, file: Path) -> Path:
        return self._home / f"{_short_name(file)}{_SUFFIX}"

    def _find(self, id: str, saved: Review | None, file: Path | None) -> tuple[Path | None, Review | None]:
        if file and (there := self._review(self._place(file))) and there.submission.id == id:
            return self._place(file), there
        for path in self._other_places(id, saved):
            with self._warning(silent=True):
                if (there := self._review(path)) and there.submission.id == id:
                    return path, there
        return None, None

    def _other_places(self, id: str, saved: Review | None) -> Iterator[Path]:
        """The likely ones first, so that saving a whole class does not list it once for each essay."""
        if saved:
            yield self._home / f"{_safe(saved.submission.file)}{_SUFFIX}"
        yield self._home / f"{_safe(id)}{_SUFFIX}"
        if saved:
            yield from self._reviews([]).get(id, {})

    def _clear(self, place: Path, id: str) -> None:
        if (other := self._review(place)) and other.submission.id != id:
            # In version 1 the id comes from the file's name, so it is written down before that changes.
            storage.store(place, other)
            place.rename(self._unused(self._home, other.submission.id, _SUFFIX))

    def _draft_place(self, review: Review) -> Path:
        id, text = review.submission.id, fingerprint(review.text)
        kept = self._drafts().get(id.partition("+")[0], {})
        same = (path for path, draft in kept.items() if fingerprint(draft.text) == text)
        name = _safe(review.submission.file)
        return next(same, self._home / "drafts" / f"{name}.{digest(id, text)[:12]}.json")

    def _reviews(self, files: Collection[Path]) -> dict[str, dict[Path, Review]]:
        """By id. The first of each is the review, and the others are conflict copies."""
        places = {self._place(file) for file in files}
        paths = sorted(
            filter(_is_review, self._listed(self._home)),
            key=lambda path: (path not in places, not path.name.endswith(_SUFFIX), len(path.name), path.name),
        )
        found: dict[str, dict[Path, Review]] = defaultdict(dict)
        for path in paths:
            # `named_after` speaks for those that have an essay's name.
            with self._warning(silent=path in places):
                if review := self._cached(path):
                    found[review.submission.id][path] = review
        return found

    def _drafts(self) -> dict[str, dict[Path, Review]]:
        found: dict[str, dict[Path, Review]] = defaultdict(dict)
        for path in self._listed(self._home / "drafts"):
            with self._warning():
                if review := self._cached(path):
                    found[review.submission.id.partition("+")[0]][path] = review
        return found

    def _listed(self, folder: Path) -> list[Path]:
        try:
            with os.scandir(storage.long_path(folder)) as entries:
                names = sorted(entry.name for entry in entries if entry.is_file())
        except FileNotFoundError:
            return []
        except OSError as error:
            raise RedraftError(f"Cannot read the marking in {folder}: {error.strerror}.") from error
        return [folder / name for name in names if name.endswith(".json") and not name.startswith(".")]

    def _cached(self, path: Path) -> Review | None:
        """Not for a file that is about to be written over: some disks keep only whole seconds."""
        known = self._loaded.get(path)
        return known[1] if known and known[0] == stamp(path) else self._review(path)

    def _review(self, path: Path) -> Review | None:
        now = stamp(path)
        if (review := self._load(path, Review)) is None:
            return None
        review = _with_submission(upgraded(review), path)
        self._loaded[path] = now, review
        return review

    def _settings(self, path: Path) -> Settings | None:
        settings = self._load(path, Settings)
        return settings and structs.replace(settings, version=Settings().version)

    def _load(self, path: Path, kind: type[storage.Stored]) -> storage.Stored | None:
        return storage.load(
            path, kind, lambda aside: self._warn(f"{path.name} was damaged, and is kept as {aside}.")
        )

    @staticmethod
    def _unused(folder: Path, stem: str, suffix: str) -> Path:
        numbers = itertools.chain([""], (f"-{number}" for number in itertools.count(2)))
        paths = (folder / f"{_safe(stem)}{number}{suffix}" for number in numbers)
        return next(path for path in paths if not path.exists())

    @contextmanager
    def _warning(self, silent: bool = False) -> Iterator[None]:
        try:
            yield
        except RedraftError as error:
            if not silent:
                self._warn(str(error))

    @contextmanager
    def _locked(self) -> Iterator[None]:
        """Held only for one read and write, so any number of copies can mark the same folder."""
        try:
            storage.long_path(self._home).mkdir(exist_ok=True)
            with filelock.FileLock(storage.long_path(self._home / ".lock"), timeout=_LOCK_SECONDS):
                yield
        except filelock.Timeout as error:
            raise RedraftError(f"Cannot save in {self._home}: another Redraft is holding it.") from error
        except OSError as error:
            raise RedraftError(f"Cannot save in {self._home}: {error.strerror}.") from error


def _is_review(path: Path) -> bool:
    """Sync clients add their own words to the name, before `.json` or before the first dot."""
    return ".review" in path.name


def _safe(name: str) -> str:
    """A name that was read from a file must not lead out of the folder."""
    name = "".join("_" if each in '/\\:*?"<>|' or each < " " else each for each in name).lstrip(".")
    return name.encode(errors="replace")[:_LONGEST_NAME].decode(errors="ignore")


def _with_submission(review: Review, path: Path) -> Review:
    """Version 1 has only its file's name. The id is `NAME+TEXT` as digests, and its drafts share the NAME."""
    if review.submission.id:
        return review
    is_draft = path.parent.name == "drafts"
    name = _recorded(path.name.rsplit(".", 2)[0] if is_draft else path.name.rpartition(".review")[0])
    id = f"{digest(name)}+{fingerprint(review.text)}"
    return structs.replace(review, submission=Submission(id, id, name))


def blank(review: Review) -> Review:
    """The base of a review that two copies each began."""
    submission = Submission(review.submission.id, review.submission.id)
    unchecked = waiting(review.sentences)
    return Review(text=review.text, sentences=review.sentences, unchecked=unchecked, submission=submission)
