"""The strips above the page in which notices are shown."""

from collections.abc import Callable

from PySide6.QtWidgets import QFrame, QWidget

from redraft_gui.notices import Notice, Notices
from redraft_gui.widgets import Button, column, empty, label, strip

MOST_SHOWN = 2


class NoticeBar(QWidget):
    """The newest notices. The others wait their turn, so that the page keeps its room."""

    def __init__(self, notices: Notices) -> None:
        super().__init__()
        self._notices = notices
        self._layout = column(self)
        notices.changed.connect(self._show)
        self._show()

    def _show(self) -> None:
        empty(self._layout)
        for notice in list(self._notices.open.values())[-MOST_SHOWN:]:
            self._layout.addWidget(self._strip(notice))

    def _strip(self, notice: Notice) -> QFrame:
        def button(text: str, action: Callable[[], object]) -> Button:
            def act() -> None:
                self._notices.withdraw(notice.key)
                action()

            return Button(text, act)

        actions = (*notice.actions, (notice.close or self.tr("OK"), lambda: None))
        buttons = (button(*action) for action in actions)
        return strip(label(notice.text), *buttons, role="warning" if notice.warning else "notice")
