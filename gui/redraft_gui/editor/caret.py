"""Lets the caret stop blinking, which is the only work that an idle window would otherwise do."""

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QApplication

REST_AFTER_MS = 8000


class RestingCaret(QObject):
    def __init__(self, application: QApplication) -> None:
        super().__init__(application)
        self._hints = application.styleHints()
        self._flash_time = self._hints.cursorFlashTime()
        self._timer = QTimer(self, singleShot=True, interval=REST_AFTER_MS)
        self._timer.timeout.connect(self._rest)
        application.focusChanged.connect(self.wake)
        self.wake()

    def wake(self) -> None:
        self._hints.setCursorFlashTime(self._flash_time)
        self._timer.start()

    def _rest(self) -> None:
        self._hints.setCursorFlashTime(0)
