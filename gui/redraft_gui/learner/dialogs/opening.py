"""Reading a large file off the window's thread, since a long PDF takes many seconds."""

from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QDialog, QProgressBar, QWidget

from redraft.documents import Document, open_document
from redraft_gui.learner.essay.file import stamp_of
from redraft_gui.learner.language.translator import english
from redraft_gui.shared.widgets import column, label, named

LARGE_BYTES = 50_000
MOMENT = 0.2
"""Seconds. A file that is read sooner needs no dialog."""


class OpeningDialog(QDialog):
    """Modal until the file is read, so that nothing is typed into the essay that is about to be closed."""

    read = Signal()

    def __init__(self, parent: QWidget, name: str) -> None:
        super().__init__(parent)
        self.setWindowTitle("Redraft")
        self.setWindowFlag(Qt.WindowType.WindowCloseButtonHint, False)
        self.setLayoutDirection(parent.layoutDirection())
        words = self.tr("Opening “{name}”…").format(name=english(name))
        bar = named(QProgressBar(textVisible=False, maximum=0), words)
        column(self, label(words, wrap=False), bar, margin=18, spacing=10)
        self.read.connect(self.accept, Qt.ConnectionType.QueuedConnection)

    def reject(self) -> None:
        """Reading cannot be stopped halfway."""


def read_patiently(window: QWidget, path: Path, encoding: str | None) -> Document:
    _, size = stamp_of(path) or (0, 0)
    if size < LARGE_BYTES:
        return open_document(path, encoding)
    with ThreadPoolExecutor(1) as pool:
        reading = pool.submit(open_document, path, encoding)
        if not wait([reading], MOMENT).done:
            dialog = OpeningDialog(window, path.name)
            reading.add_done_callback(lambda _: dialog.read.emit())
            dialog.exec()
            pool.shutdown()
            dialog.deleteLater()
    return reading.result()
