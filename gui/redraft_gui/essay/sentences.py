"""Where the essay's sentences are, kept true while the learner types."""

from bisect import bisect_left, bisect_right

from PySide6.QtCore import QObject, QTimer, Signal

from redraft.text.sentences import find_sentences
from redraft.text.spans import Sentence, Span
from redraft_gui.essay.change import Change
from redraft_gui.essay.essay import Essay
from redraft_gui.essay.file import EssayFile

TYPING_PAUSE_MS = 200


class Sentences(QObject):
    """A keystroke only drops the sentence it touched and moves the later ones. A pause finds them afresh."""

    disturbed = Signal(Change, object)
    """A change, and the sentences that it touched, where they were before it."""
    found = Signal()

    def __init__(self, essay: Essay, file: EssayFile) -> None:
        super().__init__()
        self._essay, self._file = essay, file
        self.starts: list[int] = []
        self.keys: list[Sentence] = []
        """Each sentence at offset 0, which is how its results are filed."""
        self.complete = True
        """False from a change until the sentences are found again."""
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.find)
        essay.changed.connect(self._follow)
        essay.loaded.connect(self._forget)
        # Saving in another format changes what is markup.
        file.saved.connect(self._find_soon)

    def find(self) -> None:
        self._timer.stop()
        text = self._essay.text
        sentences = find_sentences(text, self._file.document.markup(text))
        self.starts = [sentence.start for sentence in sentences]
        self.keys = [sentence.at(0) for sentence in sentences]
        self.complete = True
        self.found.emit()

    def touching(self, span: Span) -> range:
        """The numbers of the sentences that touch the span."""
        first = max(0, bisect_left(self.starts, span.start) - 1)
        if first < len(self.keys) and self.starts[first] + self.keys[first].end < span.start:
            first += 1
        return range(first, bisect_right(self.starts, span.end))

    def numbered(self, number: int) -> Sentence:
        return self.keys[number].at(self.starts[number])

    def at(self, offset: int) -> Sentence | None:
        """The sentence that holds the offset, or ends just before it on the same line."""
        number = bisect_right(self.starts, offset) - 1
        if number < 0:
            return None
        sentence = self.numbered(number)
        return None if self._essay.text[sentence.end : offset].strip(" \t\xa0") else sentence

    def close(self) -> None:
        self._timer.stop()

    def _follow(self, change: Change) -> None:
        touched = self.touching(change)
        lost = [self.numbered(number) for number in touched]
        growth = change.growth
        self.starts[touched.start :] = [start + growth for start in self.starts[touched.stop :]]
        del self.keys[touched.start : touched.stop]
        self.complete = False
        self._timer.start(TYPING_PAUSE_MS if change.is_keystroke else 0)
        self.disturbed.emit(change, lost)

    def _forget(self) -> None:
        self.starts, self.keys, self.complete = [], [], False
        self._find_soon()

    def _find_soon(self) -> None:
        self._timer.start(0)
