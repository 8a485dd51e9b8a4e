"""Turns what happens at the desk into the few notices that the learner needs."""

from PySide6.QtCore import QObject

from redraft_gui.desk import Desk
from redraft_gui.notices import Notice


class Messenger(QObject):
    def __init__(self, desk: Desk, parent: QObject) -> None:
        super().__init__(parent)
        self._desk = desk
        self._told_unchecked = False
        desk.engine.state_changed.connect(self._engine_changed)
        desk.findings.changed.connect(self._mention_unchecked)
        desk.essay.loaded.connect(self._begin)
        desk.file.opened.connect(self._mention_asides)
        self._engine_changed()

    def welcome(self) -> None:
        words = self.tr(
            "This is a sample essay. Click an underlined word to see what may be wrong. "
            "Your writing never leaves this computer."
        )
        self._desk.notices.post(Notice("welcome", words, warning=False))

    def _begin(self) -> None:
        self._told_unchecked = False
        self._desk.notices.withdraw("unchecked")
        self._desk.notices.withdraw("welcome")

    def _mention_asides(self) -> None:
        self._desk.notices.withdraw("asides")
        if self._desk.file.document.has_asides:
            words = self.tr(
                "Redraft does not show or check this file's footnotes, text boxes, headers or footers. "
                "They stay in the file."
            )
            self._desk.notices.post(Notice("asides", words, warning=False))

    def _engine_changed(self) -> None:
        desk, state = self._desk, self._desk.engine.state
        if state.phase == "failed":
            words = self.tr("Your essay is not being checked, but you can write and save. {cause}")
            retry = (self.tr("Try again"), desk.start_engine)
            desk.notices.post(Notice("engine", words.format(cause=state.message), (retry,)))
        elif state.phase == "ready" and state.message:
            desk.notices.post(Notice("engine", state.message))
        else:
            desk.notices.withdraw("engine")

    def _mention_unchecked(self) -> None:
        """Once for an essay, however much of it is not English."""
        desk = self._desk
        if not desk.findings.settled:
            return
        unchecked = desk.findings.unchecked()
        if not unchecked:
            desk.notices.withdraw("unchecked")
        elif not self._told_unchecked:
            self._told_unchecked = True
            words = self.tr("The text on grey was not checked. {reason}").format(reason=unchecked[0].reason)
            desk.notices.post(Notice("unchecked", words))
