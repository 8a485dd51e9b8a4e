"""A teacher's comments in the essay's file, following the words they are about."""

from dataclasses import replace

from PySide6.QtCore import QObject, Signal

from redraft.documents import Comment
from redraft.session.revisions import Change
from redraft_gui.learner.essay.essay import Essay
from redraft_gui.learner.essay.file import EssayFile


class Comments(QObject):
    loaded = Signal()

    def __init__(self, essay: Essay, file: EssayFile) -> None:
        super().__init__()
        self._essay, self._file = essay, file
        self.all: list[Comment] = []
        essay.changed.connect(self._follow)
        file.opened.connect(self._load)
        file.saved.connect(self._load)

    def _load(self) -> None:
        self.all = sorted(self._file.document.comments, key=lambda comment: comment.span.start)
        self.loaded.emit()

    def _follow(self, change: Change) -> None:
        self.all = [replace(comment, span=change.stretch(comment.span)) for comment in self.all]
