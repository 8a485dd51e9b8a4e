"""The teacher's open windows, one for each assignment."""

from collections.abc import Sequence
from pathlib import Path

import shiboken6
from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QWidget

from redraft.classroom.intake.opening import is_download
from redraft.classroom.term import assignment_at, class_of, make_class
from redraft.errors import RedraftError
from redraft_gui.shared.classes import remember_class
from redraft_gui.shared.engine_client import EngineClient
from redraft_gui.shared.notices import Notice
from redraft_gui.shared.widgets import tell
from redraft_gui.teacher.dialogs.download import DownloadDialog
from redraft_gui.teacher.window import ReviewWindow


class ReviewWindows(QObject):
    """They outlive the learner's window, so they are not its children."""

    def __init__(self, learner: QWidget, engine: EngineClient) -> None:
        super().__init__(learner)
        self._learner, self._engine = learner, engine
        self.windows: list[ReviewWindow] = []

    def open(self, path: Path, asker: QWidget) -> None:
        path = path.absolute()
        if is_download(path):
            dialog = DownloadDialog(asker, path)
            dialog.taken.connect(lambda folder, said: self._show(folder, asker, said))
            dialog.open()
        else:
            self._show(path, asker)

    def end(self) -> None:
        """Save and destroy them all, before Python's exit does."""
        for dialog in self._learner.findChildren(DownloadDialog):
            dialog.reject()
        for window in list(self.windows):
            window.keep()
            window.stop()
            shiboken6.delete(window)

    def _show(self, path: Path, asker: QWidget, said: Sequence[str] = ()) -> None:
        try:
            if (folder := assignment_at(path)) != path:
                make_class(path)
            window = next((each for each in self.windows if each.marking.folder.path == folder), None)
            window = window or self._new(folder)
        except RedraftError as error:
            tell(asker, self.tr("Redraft cannot review this folder."), str(error))
            return
        remember_class(class_of(folder), folder, window.notices.report)
        if said:
            window.notices.post(Notice("download", " ".join(said[:4]), warning=False))
            window.marking.read(again=True)
        window.show()
        window.raise_()
        window.activateWindow()

    def _new(self, folder: Path) -> ReviewWindow:
        window = ReviewWindow(self._engine, folder)
        names = window.marking.names
        # The projector shows whichever window is in front, so the switch is one for them all.
        names.hide(any(each.marking.names.hidden for each in self.windows))
        names.changed.connect(lambda: self._hide_names(names.hidden))
        self.windows.append(window)
        window.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        window.destroyed.connect(lambda: self.windows.remove(window))
        window.commands.wanted.connect(lambda path: self.open(path, window))
        return window

    def _hide_names(self, hidden: bool) -> None:
        for window in self.windows:
            window.marking.names.hide(hidden)
