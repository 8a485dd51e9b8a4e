"""A timer that fires once, so an idle window never wakes."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer


class Timer(QTimer):
    def __init__(self, parent: QObject, action: Callable[[], object], milliseconds: int = 0) -> None:
        super().__init__(parent, singleShot=True, interval=milliseconds)
        self.timeout.connect(action)

    def start_if_idle(self, milliseconds: int) -> None:
        """Unlike `start`, a steady run of calls cannot put the action off for ever."""
        if not self.isActive():
            self.start(milliseconds)
