"""Starts the engine, joins the learner's window to the teacher's, and runs until the last window closes."""

import gc
import signal
import socket
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import shiboken6
from PySide6.QtCore import QEvent, QObject, QSocketNotifier, Signal
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication, QWidget

from redraft_gui.learner.settings import Preferences
from redraft_gui.shared.engine_client import EngineClient

if TYPE_CHECKING:
    from redraft_gui.teacher.windows import ReviewWindows


class Application(QApplication):
    file_wanted = Signal(Path)
    """macOS sends a file that is opened from Finder as an event, and not as an argument."""

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file():
            self.file_wanted.emit(Path(event.file()))
            return True
        return super().event(event)


class _Reviews(QObject):
    """The teacher's side, which is too slow to import before the window shows."""

    def __init__(self, learner: QWidget, engine: EngineClient) -> None:
        super().__init__(learner)
        self._learner, self._engine = learner, engine
        self._open: ReviewWindows | None = None

    def open(self, path: Path) -> None:
        from redraft_gui.teacher.windows import ReviewWindows

        self._open = self._open or ReviewWindows(self._learner, self._engine)
        self._open.open(path, self._learner)

    def end(self) -> None:
        if self._open:
            self._open.end()


def run(path: Path | None) -> int:
    # macOS also sends each argument as a file to open, and Qt drops those that it was given.
    application = Application(["redraft", *sys.argv])
    application.setApplicationName("Redraft")
    application.setDesktopFileName("redraft")
    # The engine goes first, so that the models load while the window is being imported and built.
    problems: list[str] = []
    settings, engine = Preferences(problems.append).value, EngineClient()
    engine.start(settings.device, settings.models)

    from redraft_gui.learner.editor.caret import RestingCaret
    from redraft_gui.learner.icons import app_icon
    from redraft_gui.learner.session import WritingSession
    from redraft_gui.learner.window import LearnerWindow

    application.setWindowIcon(app_icon())
    session = WritingSession(engine)
    for problem in problems:
        session.notices.report(problem)
    window = LearnerWindow(session)
    reviews = _Reviews(window, engine)
    window.review_wanted.connect(reviews.open)
    application.file_wanted.connect(window.open_soon)
    window.caret_moved.connect(RestingCaret(application).wake)
    gc.freeze()  # A collection that walks all that is loaded by now holds up a keystroke.
    window.show()
    window.begin(path)

    def leave_a_draft(number: int) -> None:
        if window.isVisible():
            session.drafts.keep()
        application.exit(128 + number)

    with _on_signals(leave_a_draft):
        status = application.exec()
    engine.stop()
    # If Python's exit destroys a window, its last events can crash the process.
    reviews.end()
    shiboken6.delete(window)
    return status


@contextmanager
def _on_signals(act: Callable[[int], None]) -> Iterator[None]:
    """Python sees a signal only while it runs, so a socket wakes it from Qt's loop without any timer."""
    reader, writer = socket.socketpair()
    with reader, writer:
        writer.setblocking(False)
        signal.set_wakeup_fd(writer.fileno())
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: None)
        notifier = QSocketNotifier(reader.fileno(), QSocketNotifier.Type.Read)
        notifier.activated.connect(lambda: act(reader.recv(1)[0]))
        yield
        notifier.setEnabled(False)
        signal.set_wakeup_fd(-1)
