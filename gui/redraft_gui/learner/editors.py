"""Keeps the engine's port for other editors as the learner chose it, while their window is open."""

from PySide6.QtCore import QObject, Signal

from redraft_gui.learner.language.translator import english
from redraft_gui.learner.settings import Preferences
from redraft_gui.shared.engine_client import EngineClient
from redraft_gui.shared.notices import Notice, Notices


class OtherEditors(QObject):
    changed = Signal()

    def __init__(self, engine: EngineClient, preferences: Preferences, notices: Notices) -> None:
        super().__init__()
        self._engine, self._preferences, self._notices = engine, preferences, notices
        engine.listening_changed.connect(self.tell)
        engine.state_changed.connect(self.changed)
        preferences.changed.connect(self._follow_settings)
        self._follow_settings()

    @property
    def address(self) -> str:
        """Empty while no port is open."""
        return self._engine.listening.address

    @property
    def problem(self) -> str:
        listening = self._engine.listening
        if not listening.in_use:
            return english(listening.problem)
        words = self.tr("Another program is using port {port}. Close that program, or choose another port.")
        return words.format(port=self._engine.port)

    def try_again(self) -> None:
        self._engine.listen(self._engine.port)

    def close(self) -> None:
        """The engine may live on, for a teacher's window."""
        self._ask_for(None)

    def _follow_settings(self) -> None:
        settings = self._preferences.value
        self._ask_for(settings.editors_port if settings.editors else None)

    def _ask_for(self, port: int | None) -> None:
        if port != self._engine.port:
            self._engine.listen(port)

    def tell(self) -> None:
        if self.problem:
            words = self.tr("Other editors cannot use Redraft. {cause}").format(cause=self.problem)
            self._notices.post(Notice("editors", words, ((self.tr("Try again"), self.try_again),)))
        else:
            self._notices.withdraw("editors")
        self.changed.emit()
