"""Lets the caret stop blinking, which is the only work that an idle window would otherwise do."""

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QApplication

from redraft_gui.shared.timer import Timer

REST_AFTER_MS = 8000


class RestingCaret(QObject):
    def __init__(self, application: QApplication) -> None:
        super().__init__(application)
        self._hints = application.styleHints()
        self._flash_time = self._hints.cursorFlashTime()
        self._timer = Timer(self, self._rest, REST_AFTER_MS)
        application.focusChanged.connect(self.wake)
        self.wake()

    def wake(self) -> None:
        self._hints.setCursorFlashTime(self._flash_time)
        self._timer.start()

    def _rest(self) -> None:
        self._hints.setCursorFlashTime(0)
