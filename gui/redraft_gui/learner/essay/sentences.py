"""Finds the essay's sentences again whenever the learner pauses."""

from PySide6.QtCore import QObject, Signal

from redraft.session.revisions import Change
from redraft.session.sentences import SentenceIndex
from redraft_gui.learner.essay.essay import Essay
from redraft_gui.learner.essay.file import EssayFile
from redraft_gui.shared.timer import Timer

TYPING_PAUSE_MS = 200


class Sentences(SentenceIndex, QObject):
    disturbed = Signal(Change, object)
    """A change, and the sentences that it touched, where they were before it."""
    found = Signal()

    def __init__(self, essay: Essay, file: EssayFile) -> None:
        QObject.__init__(self)
        SentenceIndex.__init__(self, essay)
        self._file = file
        self._pause = Timer(self, self.find)
        essay.changed.connect(self._changed)
        essay.loaded.connect(self._loaded)
        # Saving in another format changes what is markup.
        file.saved.connect(lambda: self.find(everywhere=True))

    def find(self, everywhere: bool = False) -> None:
        self._pause.stop()
        self.update(self._file.document.markup(self._essay.text), everywhere)
        self.found.emit()

    def close(self) -> None:
        self._pause.stop()

    def _changed(self, change: Change) -> None:
        self._pause.start(TYPING_PAUSE_MS if change.is_keystroke else 0)
        self.disturbed.emit(change, self.follow(change))

    def _loaded(self) -> None:
        self.clear()
        self._pause.start(0)
