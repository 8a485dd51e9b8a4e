"""Reading a class's files in the background."""

from pathlib import Path

from PySide6.QtCore import QObject, QThread

from redraft.classroom.folder import Folder


class ReadThread(QThread):
    """Opens files off the window's thread, since a long Word file takes seconds."""

    def __init__(self, parent: QObject, folder: Folder, files: list[Path]) -> None:
        super().__init__(parent)
        self._folder, self._files = folder, files

    def run(self) -> None:
        for file in self._files:
            if self.isInterruptionRequested():
                return
            self._folder.read(file)
