"""Times the real window as its writer feels it, for `redraft lab benchmark`, and prints the seconds as JSON.

Its arguments are the time at which it was launched, an essay, and the sentences to type. It changes the
settings, so give it a REDRAFT_HOME of its own.
"""

import json
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from PySide6.QtCore import QEvent, QEventLoop, QObject, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from redraft.text.options import Degree
from redraft.text.spans import Span
from redraft_gui import launch
from redraft_gui.learner.editor.caret import REST_AFTER_MS
from redraft_gui.learner.essay.sentences import TYPING_PAUSE_MS
from redraft_gui.learner.settings import Preferences

if TYPE_CHECKING:
    from redraft_gui.learner.window import LearnerWindow

BETWEEN_KEYS_MS = 30
RESTING_MS, IDLE_MS = REST_AFTER_MS + 1000, 5000
"""The caret stops blinking before the idle time starts."""
PATIENCE_SECONDS = 900


def rest(milliseconds: int) -> None:
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


class Writer(QObject):
    def __init__(self, window: "LearnerWindow") -> None:
        super().__init__()
        self._session, self._editor = window.session, window.area.editor
        self._painted, self._told = False, False
        self._editor.viewport().installEventFilter(self)
        self._session.findings.changed.connect(self._hear)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        self._painted |= event.type() == QEvent.Type.Paint
        return False

    def measure(self, launched: float, sentences: list[str]) -> dict[str, Any]:
        findings = self._session.findings
        seen: dict[str, Any] = {"platform": QApplication.platformName(), "pause": TYPING_PAUSE_MS / 1000}
        self._wait(lambda: self._painted and self._session.essay.text)
        self._press(" ")
        seen["typing"] = time.time() - launched
        self._wait(lambda: self._editor.visible_findings() or findings.settled)
        seen["underlines"] = time.time() - launched
        seen["busy"], seen["calm"] = defaultdict(list), defaultdict(list)
        while len(sentences) > len(seen["busy"]["offered"]) + 1 and findings.waiting:
            self._write(sentences.pop(), seen["busy"])
        self._wait(lambda: findings.settled)
        seen["checked"] = time.time() - launched
        for sentence in sentences:
            self._write(sentence, seen["calm"])
            self._slide(4, seen["calm"]["unprepared"])
            self._wait(lambda: self._session.candidates.is_prepared)
            self._slide("auto", seen["calm"]["prepared"])
        return seen | self._idle()

    def _write(self, sentence: str, times: dict[str, list[float]]) -> None:
        """Type a new paragraph in the middle of the essay, and wait for its answers."""
        session, essay = self._session, self._session.essay
        middle = essay.text.find("\n\n", len(essay.text) // 2)
        place = middle if middle >= 0 else len(essay.text)
        self._editor.select(Span(place, place))
        for character in f"\n\n{sentence}":
            rest(BETWEEN_KEYS_MS)
            pressed = time.perf_counter()
            self._press(character)
            times["keystroke"].append(time.perf_counter() - pressed)
        paused = pressed + TYPING_PAUSE_MS / 1000
        self._told = False
        typed = Span(place + 2, place + 2 + len(sentence))

        def first() -> bool:
            """Underlines that were drawn while it was being typed do not count."""
            return self._told or len(session.findings.within(typed)) > drawn

        drawn = len(session.findings.within(typed))
        waits = {"first": first, "underlined": lambda: self._told, "offered": self._is_offered}
        while waits:
            self._wait(lambda: session.sentences.complete and any(done() for done in waits.values()))
            QApplication.processEvents()
            for name in [name for name, done in waits.items() if done()]:
                times[name].append(time.perf_counter() - paused)
                del waits[name]

    def _slide(self, degree: Degree, times: list[float]) -> None:
        start = time.perf_counter()
        self._session.preferences.change(degree=degree)
        self._wait(self._is_offered)
        QApplication.processEvents()
        times.append(time.perf_counter() - start)

    def _is_offered(self) -> bool:
        offer = self._session.candidates.offer
        return offer is None or (offer.final and offer.revision == self._session.essay.revision)

    def _hear(self) -> None:
        """Note when the editor is told to redraw with the answer for the caret's sentence."""
        session = self._session
        if session.sentences.complete:
            typed = session.sentences.at(self._editor.caret)
            self._told |= (
                typed is None
                or session.findings.is_checked(typed)
                or bool(session.findings.unchecked(Span(typed.start, typed.end)))
            )

    def _idle(self) -> dict[str, float]:
        import psutil

        engine = psutil.Process(self._session.engine.process_id)

        def used() -> float:
            return time.process_time() + float(sum(engine.cpu_times()[:2]))

        rest(RESTING_MS)
        before = used()
        rest(IDLE_MS)
        return {"idle": (used() - before) * 1000 / IDLE_MS, "memory": engine.memory_info().rss}

    def _press(self, character: str) -> None:
        """Returns once the editor has been painted again."""
        key = Qt.Key.Key_Return if character == "\n" else Qt.Key.Key_unknown
        self._painted = False
        event = QKeyEvent(QEvent.Type.KeyPress, key, Qt.KeyboardModifier.NoModifier, character)
        QApplication.sendEvent(self._editor, event)
        QApplication.processEvents()
        self._wait(lambda: self._painted)

    def _wait(self, condition: Callable[[], object]) -> None:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not condition():
            state = self._session.engine.state
            if state.phase == "failed" or time.monotonic() > deadline:
                sys.exit(state.message or "The window did not answer.")
            rest(2)


class Timed(launch.Application):
    """Takes the place of the application, so that all else starts just as it does for a user."""

    @staticmethod
    def exec() -> int:
        launched, _, *sentences = sys.argv[1:]
        [window] = (
            cast("LearnerWindow", one)
            for one in QApplication.topLevelWidgets()
            if one.inherits("QMainWindow")
        )
        try:
            print(json.dumps(Writer(window).measure(float(launched), sentences)))
        finally:
            window.session.engine.stop()
        return 0


if __name__ == "__main__":
    Preferences().change(device="cpu")
    vars(launch)["Application"] = Timed
    sys.exit(launch.run(Path(sys.argv[2])))
