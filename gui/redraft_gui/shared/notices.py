"""Things to tell the learner or the teacher that need not interrupt their work."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QFrame, QWidget

from redraft_gui.shared.translation import Translate, untranslated
from redraft_gui.shared.widgets import Button, column, empty, label, strip

MOST_SHOWN = 2


@dataclass(frozen=True)
class Notice:
    key: str
    """A notice replaces the one with the same key."""
    text: str
    actions: tuple[tuple[str, Callable[[], object]], ...] = ()
    warning: bool = True
    close: str = ""
    """What to call the button that only closes it."""


class Notices(QObject):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.open: dict[str, Notice] = {}
        self._reported: set[str] = set()

    def post(self, notice: Notice) -> None:
        self.open.pop(notice.key, None)
        self.open[notice.key] = notice
        self.changed.emit()

    def withdraw(self, key: str) -> None:
        if self.open.pop(key, None):
            self.changed.emit()

    def report(self, problem: str) -> None:
        """Say it once, however often it happens."""
        if problem not in self._reported:
            self._reported.add(problem)
            self.post(Notice(problem, problem))


class NoticeBar(QWidget):
    """The newest notices. The others wait their turn, so that the page keeps its room."""

    def __init__(
        self, notices: Notices, shown_as: Callable[[str], str] = str, translate: Translate = untranslated
    ) -> None:
        super().__init__()
        self._notices, self._shown_as, self._ok = notices, shown_as, translate("Buttons", "OK")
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

        actions = (*notice.actions, (notice.close or self._ok, lambda: None))
        buttons = (button(*action) for action in actions)
        return strip(
            label(self._shown_as(notice.text)), *buttons, role="warning" if notice.warning else "notice"
        )
