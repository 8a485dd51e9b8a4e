"""Starts the engine and the window, and runs until the last window closes."""

import gc
import signal
import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path

import shiboken6
from PySide6.QtCore import QLibraryInfo, QLocale, QSocketNotifier, QTranslator
from PySide6.QtWidgets import QApplication

from redraft_gui.engine_client import EngineClient
from redraft_gui.settings import Preferences


def run(path: Path | None) -> int:
    application = QApplication(["redraft"])
    application.setApplicationName("Redraft")
    application.setDesktopFileName("redraft")
    _translate(application)
    # The engine goes first, so that the models load while the window is being imported and built.
    problems: list[str] = []
    settings, engine = Preferences(problems.append).value, EngineClient()
    engine.start(settings.device, settings.models)

    from redraft_gui.desk import Desk
    from redraft_gui.editor.caret import RestingCaret
    from redraft_gui.icons import app_icon
    from redraft_gui.window import Window

    application.setWindowIcon(app_icon())
    desk = Desk(engine)
    for problem in problems:
        desk.notices.report(problem)
    window = Window(desk)
    window.editor.cursorPositionChanged.connect(RestingCaret(application).wake)
    gc.freeze()  # A collection that walks all that is loaded by now holds up a keystroke.
    window.show()
    window.begin(path)

    def leave_a_draft(number: int) -> None:
        if window.isVisible():
            desk.drafts.keep()
        application.exit(128 + number)

    with _on_signals(leave_a_draft):
        status = application.exec()
    engine.stop()
    # If Python's exit destroys a window, its last events can crash the process.
    for review in list(window.reviews):
        review.keep()
        review.stop()
        shiboken6.delete(review)
    shiboken6.delete(window)
    return status


def _translate(application: QApplication) -> None:
    """Qt's own buttons change language only along with Redraft's words."""
    ours, qts = QTranslator(application), QTranslator(application)
    if ours.load(QLocale(), "redraft", "_", str(files("redraft_assets") / "translations")):
        application.installTranslator(ours)
        if qts.load(QLocale(), "qtbase", "_", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)):
            application.installTranslator(qts)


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
