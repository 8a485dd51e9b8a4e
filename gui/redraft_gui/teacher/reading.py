"""Reading a class's files in the background."""

from collections.abc import Callable
from pathlib import Path
from typing import Generic, TypeVar

from PySide6.QtCore import QObject, QThread, Signal

from redraft.classroom.folder import Folder
from redraft.errors import Cancelled, RedraftError
from redraft.progress import Progress

Result = TypeVar("Result")


class ReadThread(QThread):
    """Opens files off the window's thread, since a long Word file takes seconds."""

    ready = Signal(object)
    """An `Essay` that can be marked before the others are read."""

    def __init__(self, parent: QObject, folder: Folder, files: list[Path]) -> None:
        super().__init__(parent)
        self._folder, self._files = folder, files

    def run(self) -> None:
        in_order = True
        for file in self._files:
            if self.isInterruptionRequested():
                return
            # None goes ahead of an essay that must wait, or marking would start in the wrong place.
            if self._folder.read(file) and in_order:
                if essay := self._folder.early(file):
                    self.ready.emit(essay)
                in_order = essay is not None


class Task(QThread, Generic[Result]):
    """Work on files that starts at once. Unless stopped, it ends in `done` or `failed`."""

    progressed = Signal(int, int)

    def __init__(
        self,
        parent: QObject,
        work: Callable[[Progress], Result],
        done: Callable[[Result], object],
        failed: Callable[[str], object],
    ) -> None:
        super().__init__(parent)
        self._work, self._done, self._failed = work, done, failed
        self._results: list[Result] = []
        self._problem = self.tr("The files could not be read.")
        self.is_over = False
        self.finished.connect(self._end)
        self.start()

    def run(self) -> None:
        try:
            self._results.append(self._work(self._progress))
        except RedraftError as error:
            self._problem = str(error)
        except Cancelled:
            pass

    def stop(self) -> None:
        self.is_over = True
        self.requestInterruption()
        self.wait()

    def _progress(self, step: str, done: int, total: int) -> None:
        if self.isInterruptionRequested():
            raise Cancelled
        self.progressed.emit(done, total)

    def _end(self) -> None:
        if not self.is_over:
            self.stop()
            self._done(self._results[0]) if self._results else self._failed(self._problem)
