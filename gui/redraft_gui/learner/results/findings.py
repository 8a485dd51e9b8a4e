"""Has the essay's sentences checked, the caret's first, and says when the findings have changed."""

from PySide6.QtCore import QObject, Signal

from redraft.protocol import Checked, CheckRequest, Reply, Skipped
from redraft.session.filter import SuggestionFilter
from redraft.session.findings import FindingIndex
from redraft.session.requests import CARET_CHECK, ESSAY_CHECK, SentenceQueue
from redraft.session.revisions import Change
from redraft.text.options import Detection, Spelling
from redraft.text.results import Finding
from redraft.text.spans import Sentence
from redraft_gui.learner.essay.essay import Essay
from redraft_gui.learner.essay.sentences import Sentences
from redraft_gui.shared.engine_client import EngineClient
from redraft_gui.shared.timer import Timer

STILL_TYPING_MS = 1500
GATHER_MS = 15


class Findings(FindingIndex, QObject):
    changed = Signal()
    edited = Signal(Change, object)
    """A change, and the findings in sentences being edited, where they were before it."""
    retyped = Signal(Finding, Finding)

    def __init__(
        self,
        essay: Essay,
        sentences: Sentences,
        engine: EngineClient,
        unwanted: SuggestionFilter,
        detection: Detection,
        spelling: Spelling,
    ) -> None:
        QObject.__init__(self)
        FindingIndex.__init__(self, essay, sentences, unwanted)
        self._detection, self.spelling = detection, spelling
        self._queue = SentenceQueue(engine, ESSAY_CHECK, self._compose, self._receive)
        self._undisturbed = True
        self._caret = self._top = 0
        self._typing = Timer(self, self._stop_typing, STILL_TYPING_MS)
        self._news = Timer(self, self.changed.emit)
        sentences.disturbed.connect(self._disturbed)
        sentences.found.connect(self._refresh)
        essay.loaded.connect(self._loaded)
        engine.started.connect(self._ask_about_skipped)

    @property
    def waiting(self) -> int:
        """How many sentences are still to be checked."""
        return len(self._queue)

    @property
    def settled(self) -> bool:
        """Whether every sentence has its answer, and none of it is being held back."""
        return self._sentences.complete and not self._queue and not self.holding_back

    def move_caret(self, caret: int) -> None:
        left, self._caret = self._sentences.at(self._caret), caret
        if self.typing_at not in (None, caret):
            self._stop_typing()
        if self._queue and self._sentences.complete and self._sentences.at(caret) != left:
            self._ask()

    def look_at(self, top: int) -> None:
        """Check from the top of the page first."""
        moved, self._top = top != self._top, top
        if moved and self._queue and self._sentences.complete:
            self._ask()

    def configure(self, detection: Detection, spelling: Spelling) -> None:
        self._detection, self.spelling, self.carried = detection, spelling, []
        self._queue.want(())
        self.forget(Checked, Skipped)
        self._refresh()

    def filter_again(self) -> None:
        super().filter_again()
        self._announce()

    def on_retyped(self, old: Finding, new: Finding) -> None:
        self.retyped.emit(old, new)

    def close(self) -> None:
        self._queue.want(())
        self._typing.stop()
        self._news.stop()

    def _stop_typing(self) -> None:
        self._typing.stop()
        self.typing_at = None
        self._announce()

    def _disturbed(self, change: Change, lost: list[Sentence]) -> None:
        carried = len(self.carried)
        self._typing.start()
        self.edited.emit(change, self.follow(change, lost))
        # Most keystrokes are in a sentence that is already waiting, and are no news.
        if self._undisturbed or lost or len(self.carried) != carried:
            self._undisturbed = False
            self._announce()

    def _refresh(self) -> None:
        self._undisturbed = True
        self.prune()
        self._ask()
        self._announce()

    def _ask_about_skipped(self) -> None:
        """What made the last engine stop, such as a lack of memory, may have been mended."""
        self.forget(Skipped)
        if self._sentences.complete:
            self._refresh()

    def _ask(self) -> None:
        at_caret = self._sentences.at(self._caret)
        self._queue.want(self.unanswered(self._top), at_caret and at_caret.at(0))

    def _compose(self, key: Sentence, id: int, priority: int) -> CheckRequest:
        return CheckRequest(
            id=id,
            revision=self._essay.revision,
            sentence=key,
            priority=priority,
            detection=self._detection,
            spelling=self.spelling,
            early=priority == CARET_CHECK,
        )

    def _receive(self, key: Sentence, reply: Reply) -> None:
        assert isinstance(reply, Checked | Skipped)
        at_caret = self._sentences.at(self._caret)
        awaited = at_caret if at_caret and at_caret.at(0) == key else None
        if isinstance(reply, Skipped) or reply.final:
            self.record(key, reply)
        elif awaited:
            self.record_early(awaited, reply.findings)
        self._announce()
        if awaited:
            self._news.start(0)

    def _loaded(self) -> None:
        self.carried, self.typing_at, self._top = [], None, 0
        self._queue.want(())
        self.filter_again()

    def _announce(self) -> None:
        self._news.start_if_idle(GATHER_MS)
