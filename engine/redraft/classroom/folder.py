"""A folder of essays, each with its own review. The essays are only ever read."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from redraft import storage
from redraft.classroom.export_names import is_export
from redraft.classroom.file_names import natural
from redraft.classroom.joining import from_copy, merged, with_copy
from redraft.classroom.matching import Matching, started
from redraft.classroom.review import Review, new_review
from redraft.classroom.settings import Settings, Teacher, teacher_path
from redraft.classroom.store import Record, Stamp, Store, blank, stamp
from redraft.documents import SUFFIXES, open_document
from redraft.errors import RedraftError

_LITTER = ("thumbs.db", "desktop.ini")


def list_essays(folder: Path) -> list[Path]:
    """Every file that someone meant to put there, in a person's order: "essay 2" before "essay 10"."""
    try:
        entries = storage.long_path(folder).iterdir()
        files = [folder / path.name for path in entries if not _ignored(path.name) and not path.is_dir()]
    except OSError as error:
        raise RedraftError(f"Cannot open the folder {folder}: {error.strerror}.") from error
    return sorted(files, key=lambda path: natural(path.name))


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

    @property
    def id(self) -> str:
        return self.review.submission.id


@dataclass(frozen=True, slots=True)
class Conflict:
    """A sync client's second copy of a review or of the settings, which holds something that ours lacks."""

    path: Path
    copy: Review | Settings


@dataclass(frozen=True, slots=True)
class Listing:
    essays: dict[Path, Essay]
    skipped: dict[Path, RedraftError]
    doubts: dict[Path, tuple[Review, ...]]
    """Marking that may belong to an essay. It is kept back until the teacher says."""
    absent: list[Review]
    """Marking that no file was found for."""
    renamed: dict[Path, str]
    """The former name of each marked essay that has a new one."""
    conflicts: list[Conflict]


class Folder:
    """`warn` hears of anything that was set aside or could not be used."""

    def __init__(self, path: Path, warn: Callable[[str], None]) -> None:
        self.path = path
        self.files = list_essays(path)
        self.store = Store(path, warn)
        self._warn = warn
        self._read: dict[Path, tuple[Stamp, Essay | RedraftError]] = {}

    def to_read(self) -> list[Path]:
        """List the folder again, and give the files that are new, changed or were not readable."""
        self.files = list_essays(self.path)
        self._read = {file: self._read[file] for file in self.files if file in self._read}
        current = {file for file, (then, result) in self._read.items() if _holds(file, then, result)}
        return [file for file in self.files if file not in current]

    def read(self, file: Path) -> None:
        """The slow part of `listing`, which may be done first, on another thread."""
        before = stamp(file)
        try:
            self._read[file] = before, _blank_essay(file)
            # A review that cannot be read may be this essay's, so no other is started in its place.
            self.store.named_after(file)
        except RedraftError as error:
            self._read[file] = before, error

    def listing(self, held: Iterable[Essay] = ()) -> Listing:
        """Give every file its review. `held` are the essays in memory, which may be ahead of the disk."""
        for file in self.files:
            if file not in self._read:
                self.read(file)
        results = {file: self._read[file][1] for file in self.files}
        skipped = {file: result for file, result in results.items() if isinstance(result, RedraftError)}
        blanks = {file: result for file, result in results.items() if isinstance(result, Essay)}
        records = self.store.records(self.files)
        for essay in held:
            records[essay.id] = _ahead(records.get(essay.id), essay)
        matching = Matching({file: each.review for file, each in blanks.items()}, skipped, records.values())
        essays, renamed, conflicts = {}, {}, self._settings_conflicts()
        for file, review in matching.reviews.items():
            record = matching.found.get(file) or Record(review)
            essays[file] = replace(blanks[file], review=review, saved=record.saved)
            if record.submission.file != review.submission.file and review.has_work:
                renamed[file] = record.submission.file
            conflicts += [Conflict(*each) for each in record.copies.items() if from_copy(review, each[1])]
        return Listing(essays, skipped, matching.doubts(), matching.absent, renamed, conflicts)

    def open(self, file: Path) -> Essay:
        """One essay as it is now. Whose it is depends on the others, so they are read too."""
        for changed in self.to_read():
            self.read(changed)
        listing = self.listing()
        if file not in listing.essays:
            raise listing.skipped.get(file) or RedraftError(f"There is no {file.name} in {self.path}.")
        return listing.essays[file]

    def save(self, essay: Essay, has_file: bool = True) -> Essay:
        """Save a review, joined with whatever another copy of Redraft has saved meanwhile."""
        review = essay.review if essay.id else started(essay.review, essay.path)
        review = self.store.save(review, essay.saved, essay.path if has_file else None)
        return replace(essay, review=review, saved=review)

    def settings(self) -> Settings:
        if saved := self.saved_settings():
            return saved
        teacher = self.teacher()
        return Settings(teacher=teacher.name, codes=teacher.codes, explain_in=teacher.explain_in)

    def saved_settings(self) -> Settings | None:
        return self._usable(self.store.settings)

    def teacher(self) -> Teacher:
        def damaged(aside: Path) -> None:
            self._warn(f"{teacher_path().name} was damaged, and is kept as {aside}.")

        return self._usable(lambda: storage.load(teacher_path(), Teacher, damaged)) or Teacher()

    def save_settings(self, settings: Settings, saved: Settings | None = None) -> Settings:
        """Given the settings as we last saw them on disk, what another copy has changed since is kept."""
        return self.store.save_settings(settings, saved)

    def _settings_conflicts(self) -> list[Conflict]:
        if not (copies := self.store.settings_copies()):
            return []
        settings = self.settings()
        return [
            Conflict(path, copy) for path, copy in copies.items() if with_copy(settings, copy) != settings
        ]

    def _usable(self, load: Callable[[], storage.Stored | None]) -> storage.Stored | None:
        try:
            return load()
        except RedraftError as error:
            self._warn(f"{error} The usual settings are used meanwhile.")
            return None


def _holds(file: Path, then: Stamp, result: Essay | RedraftError) -> bool:
    return isinstance(result, Essay) and then == stamp(file)


def _blank_essay(file: Path) -> Essay:
    if file.suffix.lower() not in SUFFIXES:
        raise RedraftError(f"{file.name} is not one of the formats for essays ({', '.join(SUFFIXES)}).")
    document = open_document(file)
    if not document.text.strip():
        raise RedraftError(f"{file.name} has no text in it.")
    return Essay(file, new_review(document), has_asides=document.has_asides)


def _ahead(record: Record | None, essay: Essay) -> Record:
    if record is None:
        return Record(essay.review)
    if record.saved == essay.saved:
        return replace(record, review=essay.review)
    if essay.review == essay.saved:
        return record
    return replace(record, review=merged(essay.saved or blank(essay.review), essay.review, record.review))
