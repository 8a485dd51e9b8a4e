"""The essay's file: opening, saving, and noticing what other programs do to it."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QFileSystemWatcher, QLockFile, QObject, Signal

from redraft.documents import Document, new_document, open_document
from redraft.session.stored import digest
from redraft.storage import data_dir, long_path
from redraft_gui.learner.essay.essay import Essay

Stamp = tuple[int, int]


def stamp_of(path: Path | None) -> Stamp | None:
    """The file's time and size, or None if it is not there."""
    with suppress(OSError):
        if path:
            status = long_path(path).stat()
            return status.st_mtime_ns, status.st_size
    return None


def claim(path: Path) -> QLockFile | None:
    """A lock that lasts as long as this process, or None if a running Redraft holds it."""
    with suppress(OSError):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    lock = QLockFile(str(path))
    lock.setStaleLockTime(0)
    return lock if lock.tryLock(0) or lock.error() != QLockFile.LockError.LockFailedError else None


class EssayFile(QObject):
    leaving = Signal()
    """The essay is about to be closed."""
    opened = Signal()
    saved = Signal()
    changed_elsewhere = Signal()

    def __init__(self, essay: Essay) -> None:
        super().__init__()
        self._essay = essay
        self._lock: QLockFile | None = None
        self._watcher = QFileSystemWatcher(self)
        self._watcher.fileChanged.connect(self.look)
        self._seen: Stamp | None = None
        self._named_encoding: str | None = None
        self.read: Callable[[Path, str | None], Document] = open_document
        """A window puts in its own, which shows that a long file is being read."""
        self.document = new_document()
        self._settle()

    @property
    def path(self) -> Path | None:
        return self.document.path

    @property
    def name(self) -> str:
        return self.path.name if self.path else self.tr("New essay")

    @property
    def modified(self) -> bool:
        return self._essay.text != self._saved_text or self._gone

    @property
    def differs_on_disk(self) -> bool:
        return stamp_of(self.path) not in (self.stamp, None)

    def new(self, text: str = "") -> None:
        self._show(new_document(), text)

    def open(self, path: Path, encoding: str | None = None) -> None:
        """Raises RedraftError, and then leaves the present essay as it is."""
        document = self.read(path.absolute(), encoding)
        self._named_encoding = encoding
        self._show(document, document.text)

    def reload(self) -> None:
        """Take up the file's present text. Undo brings back the text that was on the page."""
        if self.path:
            self.document = self.read(self.path, self._named_encoding and self.document.encoding)
            self._essay.become(self.document.text)
            self._settle()
            self.saved.emit()

    def save(self, path: Path, encoding: str | None = None) -> None:
        self.document = self.document.save(self._essay.text, path.absolute(), encoding)
        self._settle()
        self.saved.emit()

    def look(self) -> None:
        """Say, once for each change, that the file is no longer the one that was opened."""
        self._watch()
        stamp = stamp_of(self.path)
        if stamp != self._seen:
            self._seen, self._gone = stamp, stamp is None
            self.changed_elsewhere.emit()

    def close(self) -> None:
        self.leaving.emit()
        self._watcher.blockSignals(True)
        self._unlock()

    def _show(self, document: Document, text: str) -> None:
        self.leaving.emit()
        self.document = document
        self._essay.load(text)
        self._settle()
        self.opened.emit()

    def _settle(self) -> None:
        """The page and the file now agree."""
        self._saved_text = self._essay.text
        self.stamp = self._seen = stamp_of(self.path)
        self._gone = False
        self._watch()
        self._unlock()
        if self.path:
            self._lock = claim(data_dir() / "open" / f"{digest(str(self.path.resolve()))}.lock")
        self.open_elsewhere = self.path is not None and self._lock is None

    def _unlock(self) -> None:
        if self._lock:
            self._lock.unlock()
        self._lock = None

    def _watch(self) -> None:
        # A file that is saved by renaming another over it drops out of the watcher.
        if watched := self._watcher.files():
            self._watcher.removePaths(watched)
        if stamp_of(self.path):
            self._watcher.addPath(str(self.path))
