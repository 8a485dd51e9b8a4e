"""A few words of praise over the page, which go by themselves and move nothing."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QLabel, QWidget

from redraft_gui.shared.timer import Timer

SHOWN_MS = 4000


class Toast(QLabel):
    def __init__(self, page: QWidget) -> None:
        super().__init__(page)
        self._page = page
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("role", "praise")
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._timer = Timer(self, self.hide, SHOWN_MS)
        self.hide()

    def say(self, words: str) -> None:
        self.setText(words)
        self.adjustSize()
        self.move((self._page.width() - self.width()) // 2, self._page.height() - self.height() - 16)
        self.show()
        self._timer.start()
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, words))
