"""Unsaved work, kept every few seconds and found again after a crash."""

from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from uuid import uuid4

from msgspec import Struct
from PySide6.QtCore import QLockFile, QObject

from redraft.errors import RedraftError
from redraft.session import stored
from redraft.storage import data_dir
from redraft_gui.learner.essay.essay import Essay
from redraft_gui.learner.essay.file import EssayFile, Stamp, claim
from redraft_gui.shared.timer import Timer

KEEP_AFTER_MS = 2000


class Draft(Struct, frozen=True, kw_only=True):
    version: int = 1
    text: str
    written: datetime
    path: str | None = None
    encoding: str | None = None
    stamp: Stamp | None = None
    """The file's time and size when the draft parted from it."""


@dataclass(frozen=True)
class Orphan:
    """A draft whose window is gone. Its lock keeps a second window from offering it too."""

    draft: Draft
    path: Path
    lock: QLockFile


class Drafts(QObject):
    def __init__(self, essay: Essay, file: EssayFile, report: stored.Report) -> None:
        super().__init__()
        self._essay, self._file, self._report = essay, file, report
        self.orphans = self._find_orphans()
        self.path = data_dir() / "drafts" / f"{uuid4().hex}.json"
        self._lock = claim(self.path.with_suffix(".lock"))
        self._timer = Timer(self, self.keep)
        essay.changed.connect(self._keep_soon)
        file.changed_elsewhere.connect(self._keep_soon)
        file.saved.connect(self.keep)
        file.opened.connect(self.keep)

    def keep(self) -> bool:
        """Bring the draft up to date. There is one only while there is unsaved work."""
        self._timer.stop()
        file = self._file
        if not file.modified:
            stored.erase(self.path, self._report)
            return True
        draft = Draft(
            text=self._essay.text,
            written=datetime.now(UTC),
            path=str(file.path) if file.path else None,
            encoding=file.document.encoding,
            stamp=file.stamp,
        )
        return stored.write(self.path, draft, self._report)

    def restore(self, orphan: Orphan) -> None:
        """Open the draft's file if it is still there, so that saving keeps its formatting."""
        draft, file = orphan.draft, self._file
        try:
            if draft.path:
                file.open(Path(draft.path), draft.encoding)
                file.stamp = draft.stamp
            else:
                file.new()
        except RedraftError as error:
            self._report(str(error))
            file.new()
        self._essay.become(draft.text)
        if self.keep():
            self.discard(orphan)

    def discard(self, orphan: Orphan) -> None:
        stored.erase(orphan.path, self._report)
        orphan.lock.unlock()
        self.orphans.remove(orphan)

    def close(self) -> None:
        """The learner has saved their work, or has said that they do not want it."""
        self._timer.stop()
        stored.erase(self.path, self._report)
        for lock in (self._lock, *(orphan.lock for orphan in self.orphans)):
            if lock:
                lock.unlock()

    def _keep_soon(self) -> None:
        # Not restarted by each key, or steady typing would never be kept.
        self._timer.start_if_idle(KEEP_AFTER_MS)

    def _find_orphans(self) -> list[Orphan]:
        orphans = []
        for path in sorted((data_dir() / "drafts").glob("*.json")):
            if lock := claim(path.with_suffix(".lock")):
                if draft := stored.read(path, Draft, self._report):
                    orphans.append(Orphan(draft, path, lock))
                else:
                    lock.unlock()
        return sorted(orphans, key=lambda orphan: orphan.draft.written.timestamp())
