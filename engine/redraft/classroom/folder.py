"""A folder of essays, each with its own review. The essays are only ever read."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from msgspec import structs

from redraft import storage
from redraft.classroom.assignment import Assignment, HandIn, bytes_digest
from redraft.classroom.export_names import is_export, is_marked_word
from redraft.classroom.file_names import natural
from redraft.classroom.joining import from_copy, merged, with_copy
from redraft.classroom.matching import Matching, started
from redraft.classroom.review import Review, new_review
from redraft.classroom.settings import Settings, Teacher, teacher_path
from redraft.classroom.shared_text import shared_by, with_shared
from redraft.classroom.store import Record, Stamp, Store, blank, filed_as, stamp
from redraft.documents import SUFFIXES, open_document
from redraft.errors import RedraftError

CLASS_FILE = "redraft-class.json"
_LITTER = ("thumbs.db", "desktop.ini", "__macosx")
_EXPLAINED = ".doc .jpg .jpeg .png .heic .gif .webp .tif .tiff .bmp .svg .url .webloc .gdoc .lnk".split()
"""Opening one of these says what it is, and what to ask the student for."""
_ONE_EXPORT_SECONDS = 60


def list_essays(folder: Path) -> list[Path]:
    """Every file that someone meant to put there, in a person's order: "essay 2" before "essay 10"."""
    try:
        entries = storage.long_path(folder).iterdir()
        files = [folder / path.name for path in entries if _is_listed(path)]
    except OSError as error:
        raise RedraftError(f"Cannot open the folder {folder}: {error.strerror}.") from error
    return sorted(files, key=lambda path: natural(path.name))


def is_litter(name: str) -> bool:
    return name.startswith((".", "~$")) or name.endswith("~") or name.lower() in _LITTER


def is_ignored(name: str) -> bool:
    return is_litter(name) or name == CLASS_FILE or (is_export(name) and not is_marked_word(name))


def _is_listed(path: Path) -> bool:
    if is_ignored(path.name) or path.is_dir():
        return False
    if not is_marked_word(path.name) or not (own := stamp(path)):
        return True
    # No student hands back the Word file and its PDF, written in the same minute.
    twins = (stamp(path.with_suffix(suffix)) for suffix in (".pdf", ".html"))
    return not any(twin and abs(twin[0] - own[0]) < _ONE_EXPORT_SECONDS * 10**9 for twin in twins)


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
    unread: tuple[str, ...] = ()
    """Why its file has more of the essay than `review` does, such as a scanned page."""
    digest: str = field(default="", compare=False)
    """Of the file's bytes."""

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
        self.store = Store(path, warn)
        self._warn = warn
        self._order: Callable[[Path], int] | None = None
        self._list()
        self._read: dict[Path, tuple[Stamp, Essay | RedraftError]] = {}

    def _list(self) -> None:
        files, self.assignment = list_essays(self.path), self.store.assignment()
        self.files = [file for file in files if not _was_exported(file, self.assignment)]
        self.sort(self._order)
        self._handed: dict[str, list[HandIn]] = defaultdict(list)
        for each in self.assignment.files:
            self._handed[each.digests[-1]].append(each)
        self._is_unmarked = False
        with suppress(RedraftError):  # `listing` gives the reason.
            self._is_unmarked = not self.store.has_reviews()

    def sort(self, order: Callable[[Path], int] | None) -> None:
        """Keep `files` in this order, or with None in that of their names."""
        self._order = order
        self.files = sorted(self.files, key=lambda file: (order(file) if order else 0, natural(file.name)))

    def to_read(self) -> list[Path]:
        """List the folder again, and give the files that are new, changed or were not readable."""
        self._list()
        self._read = {file: self._read[file] for file in self.files if file in self._read}
        current = {file for file, (then, result) in self._read.items() if _holds(file, then, result)}
        return [file for file in self.files if file not in current]

    def read(self, file: Path) -> bool:
        """The slow part of `listing`, which may be done first, on another thread. False if it is skipped."""
        before = stamp(file)
        try:
            self._read[file] = before, _blank_essay(file)
            # A review that cannot be read may be this essay's, so no other is started in its place.
            self.store.named_after(file)
        except RedraftError as error:
            self._read[file] = before, error
            return False
        return True

    def early(self, file: Path) -> Essay | None:
        """An essay that has been read, if whose it is cannot depend on the files that have not."""
        if isinstance(essay := self._read[file][1], RedraftError):
            return None
        handed = self._hand_in(essay, only_copy=False)
        if not handed and essay.digest in self._handed:
            return None
        if self._is_unmarked:
            return replace(essay, review=started(essay.review, file, handed=handed))
        with suppress(RedraftError):
            if (review := self.store.named_after(file)) and review.text == essay.review.text:
                is_hers = not handed or not handed.student or handed.id == review.submission.id
                if is_hers and review.submission.file == filed_as(file):
                    return replace(essay, review=review, saved=review)
        return None

    def _hand_in(self, essay: Essay, only_copy: bool) -> HandIn | None:
        """A download's file is known by its bytes. Its name only tells apart two that are the same."""
        same = self._handed.get(essay.digest, [])
        named = (each for each in same if each.file == filed_as(essay.path))
        return next(named, same[0] if only_copy and len(same) == 1 else None)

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
        copies = Counter(each.digest for each in blanks.values())
        handed = {f: h for f, each in blanks.items() if (h := self._hand_in(each, copies[each.digest] == 1))}
        texts = {file: each.review for file, each in blanks.items()}
        matching = Matching(texts, skipped, records.values(), handed)
        doubts = matching.doubts({each.id for each in self.assignment.participants if each.key})
        voters = (review for file, review in matching.reviews.items() if file not in doubts)
        shared = set() if self.assignment.mark_shared else shared_by(voters)
        essays, renamed, conflicts = {}, {}, self._settings_conflicts()
        for file, review in matching.reviews.items():
            record, review = matching.found.get(file) or Record(review), with_shared(review, shared)
            if review.shared and not review.words and not review.has_work:
                only = f"{file.name} is empty but for the text that the class shares, such as the task."
                skipped[file] = RedraftError(only)
                doubts.pop(file, None)
                continue
            essays[file] = replace(blanks[file], review=review, saved=record.saved)
            if record.submission.file != review.submission.file and review.has_work:
                renamed[file] = record.submission.file
            conflicts += [Conflict(*each) for each in record.copies.items() if from_copy(review, each[1])]
        return Listing(essays, skipped, doubts, matching.absent, renamed, conflicts)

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

    def note_exports(self, written: Iterable[Path]) -> None:
        """Word files that are exported among the essays must not pass for drafts that were handed back."""
        here = self.path.resolve()
        ours = [_digest_of(p) for p in written if is_marked_word(p.name) and p.parent.resolve() == here]

        def noted(stored: Assignment) -> Assignment:
            return structs.replace(stored, exports=tuple(dict.fromkeys((*stored.exports, *ours))))

        try:
            if ours:
                self.store.change_assignment(noted)
        except RedraftError as error:
            self._warn(str(error))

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


def _was_exported(file: Path, assignment: Assignment) -> bool:
    return bool(assignment.exports) and is_marked_word(file.name) and _digest_of(file) in assignment.exports


def _digest_of(file: Path) -> str:
    with suppress(OSError):
        return bytes_digest(storage.long_path(file).read_bytes())
    return ""


def _holds(file: Path, then: Stamp, result: Essay | RedraftError) -> bool:
    return isinstance(result, Essay) and then == stamp(file)


def _blank_essay(file: Path) -> Essay:
    if file.suffix.lower() not in (*SUFFIXES, *_EXPLAINED):
        raise RedraftError(f"{file.name} is not one of the formats for essays ({', '.join(SUFFIXES)}).")
    document = open_document(file)
    unread = tuple(dict.fromkeys(place.reason for place in document.unread))
    if not document.text.strip():
        raise RedraftError(" ".join((f"{file.name} has no text in it.", *unread)))
    review, known = new_review(document), bytes_digest(document.source)
    return Essay(file, review, has_asides=document.has_asides, unread=unread, digest=known)


def _ahead(record: Record | None, essay: Essay) -> Record:
    if record is None:
        return Record(essay.review)
    if record.saved == essay.saved:
        return replace(record, review=essay.review)
    if essay.review == essay.saved:
        return record
    return replace(record, review=merged(essay.saved or blank(essay.review), essay.review, record.review))
