"""The essay's findings, and which of its sentences are still to be checked."""

from collections.abc import Callable
from itertools import chain

from PySide6.QtCore import QObject, QTimer, Signal

from redraft.protocol import Checked, Reply, Skipped
from redraft.text.options import Detection
from redraft.text.results import Finding, Unchecked
from redraft.text.spans import Sentence, Span
from redraft_gui.engine_client import EngineClient
from redraft_gui.essay.change import Change
from redraft_gui.essay.essay import Essay
from redraft_gui.essay.sentences import Sentences
from redraft_gui.suggestions.backlog import ESSAY_CHECK, Backlog
from redraft_gui.suggestions.sieve import Sieve

STILL_TYPING_MS = 1500
GATHER_MS = 15
SPARE_RESULTS = 300
"""Kept for sentences that are no longer in the essay, so that undo shows their underlines at once."""


class Findings(QObject):
    """Results are filed by the sentence they were computed for, so they can only ever be shown on it.

    While an edited sentence waits to be checked again, the underlines on its untouched words are
    carried along. They are drawn, but their suggestions are not offered.
    """

    changed = Signal()
    edited = Signal(Change, object)
    """A change, and the findings in sentences being edited, where they were before it."""

    def __init__(
        self, essay: Essay, sentences: Sentences, engine: EngineClient, sieve: Sieve, detection: Detection
    ) -> None:
        super().__init__()
        self._essay, self._sentences, self._engine, self._sieve = essay, sentences, engine, sieve
        self._detection = detection
        self._results: dict[Sentence, Checked | Skipped] = {}
        self._sifted: dict[Sentence, tuple[Finding, ...]] = {}
        self._carried: list[Finding] = []
        self._backlog = Backlog(engine, ESSAY_CHECK, self._send, self._receive)
        self._undisturbed = True
        self._caret = self._top = 0
        self._typing_at: int | None = None
        self._typing = QTimer(self, singleShot=True, interval=STILL_TYPING_MS)
        self._typing.timeout.connect(self._stop_typing)
        self._news = QTimer(self, singleShot=True)
        self._news.timeout.connect(self.changed)
        sentences.disturbed.connect(self._carry)
        sentences.found.connect(self._refresh)
        essay.loaded.connect(self._forget)
        engine.started.connect(self._ask_about_skipped)

    @property
    def waiting(self) -> int:
        """How many sentences are still to be checked."""
        return len(self._backlog)

    @property
    def settled(self) -> bool:
        """Whether every sentence has its answer, and none of it is being held back."""
        return self._sentences.complete and not self._backlog and not self._holding_back()

    def within(self, span: Span) -> list[Finding]:
        """The findings to underline that touch the span, in order."""
        found = [finding for number in self._sentences.touching(span) for finding in self._shown(number)]
        shown = (f for f in chain(found, self._carried) if f.touches(span) and not self._being_typed(f))
        return sorted(shown, key=lambda finding: finding.start)

    def all(self) -> list[Finding]:
        return self.within(Span(0, len(self._essay.text)))

    def count(self) -> int:
        return sum(len(self._of(key)) for key in self._sentences.keys) + len(self._carried)

    def is_current(self, finding: Finding) -> bool:
        return any(finding in self._shown(number) for number in self._sentences.touching(finding))

    def is_checked(self, sentence: Sentence) -> bool:
        return isinstance(self._results.get(sentence.at(0)), Checked)

    def unsifted(self, key: Sentence) -> tuple[Finding, ...]:
        result = self._results.get(key)
        return result.findings if isinstance(result, Checked) else ()

    def unchecked(self, span: Span | None = None) -> list[Unchecked]:
        sentences = self._sentences
        return [
            Unchecked(sentences.starts[number], sentences.numbered(number).end, result.reason)
            for number in (sentences.touching(span) if span else range(len(sentences.keys)))
            if isinstance(result := self._results.get(sentences.keys[number]), Skipped)
        ]

    def move_caret(self, caret: int) -> None:
        left, self._caret = self._sentences.at(self._caret), caret
        if self._typing_at not in (None, caret):
            self._stop_typing()
        if self._backlog and self._sentences.complete and self._sentences.at(caret) != left:
            self._ask()

    def look_at(self, top: int) -> None:
        """Check from the top of the page first."""
        moved, self._top = top != self._top, top
        if moved and self._backlog and self._sentences.complete:
            self._ask()

    def set_detection(self, detection: Detection) -> None:
        self._detection = detection
        self._backlog.want(())
        self._results.clear()
        self._sifted.clear()
        self._carried = []
        self._refresh()

    def sift_again(self) -> None:
        self._sifted.clear()
        self._announce()

    def close(self) -> None:
        self._backlog.want(())
        self._typing.stop()
        self._news.stop()

    def _of(self, key: Sentence) -> tuple[Finding, ...]:
        sifted = self._sifted.get(key)
        if sifted is None and key in self._results:
            sifted = self._sifted[key] = self._sieve.findings(key.text, self.unsifted(key))
        return sifted or ()

    def _shown(self, number: int) -> list[Finding]:
        start = self._sentences.starts[number]
        return [finding.shifted(start) for finding in self._of(self._sentences.keys[number])]

    def _being_typed(self, finding: Finding) -> bool:
        """An unfinished word is no misspelling, and an unfinished sentence lacks no full stop."""
        at = self._typing_at
        if at is None or not finding.start <= at <= finding.end + 1:
            return False
        return at <= finding.end or (finding.gap == finding.end and self._essay.text[finding.end].isspace())

    def _holding_back(self) -> bool:
        at = self._typing_at
        numbers = () if at is None else self._sentences.touching(Span(at - 1, at))
        return any(self._being_typed(finding) for number in numbers for finding in self._shown(number))

    def _stop_typing(self) -> None:
        self._typing.stop()
        self._typing_at = None
        self._announce()

    def _carry(self, change: Change, lost: list[Sentence]) -> None:
        before = [f.shifted(sentence.start) for sentence in lost for f in self._of(sentence.at(0))]
        before += self._carried
        self._carried = [moved for finding in before if (moved := change.carry(finding))]
        seen = [finding for finding in before if not self._being_typed(finding)]
        self._typing_at = change.start + len(change.inserted) if change.is_keystroke else None
        self._typing.start()
        self.edited.emit(change, seen)
        # Most keystrokes are in a sentence that is already waiting, and are no news.
        if self._undisturbed or lost or len(self._carried) != len(before):
            self._undisturbed = False
            self._announce()

    def _refresh(self) -> None:
        self._undisturbed = True
        present = set(self._sentences.keys)
        for key in [key for key in self._results if key not in present][:-SPARE_RESULTS]:
            del self._results[key]
            self._sifted.pop(key, None)
        self._ask()
        self._drop_superseded()

    def _ask_about_skipped(self) -> None:
        """What made the last engine stop, such as a lack of memory, may have been mended."""
        self._results = {key: result for key, result in self._results.items() if isinstance(result, Checked)}
        self._sifted.clear()
        if self._sentences.complete:
            self._refresh()

    def _ask(self) -> None:
        keys = self._sentences.keys
        first = self._sentences.touching(Span(self._top, self._top)).start
        at_caret = self._sentences.at(self._caret)
        unknown = (key for key in chain(keys[first:], keys[:first]) if key not in self._results)
        self._backlog.want(unknown, at_caret.at(0) if at_caret else None)

    def _send(self, key: Sentence, priority: int, on_reply: Callable[[Reply], None]) -> int:
        revision = self._essay.revision
        return self._engine.check(
            key, self._detection, revision=revision, priority=priority, on_reply=on_reply
        )

    def _receive(self, key: Sentence, reply: Reply) -> None:
        assert isinstance(reply, Checked | Skipped)
        self._results[key] = reply
        self._drop_superseded()
        if (at_caret := self._sentences.at(self._caret)) and at_caret.at(0) == key:
            self._news.start(0)  # The writer is waiting for this one.

    def _drop_superseded(self) -> None:
        def waits(finding: Finding) -> bool:
            keys = [self._sentences.keys[number] for number in self._sentences.touching(finding)]
            return not any(key in self._results for key in keys) if keys else not self._sentences.complete

        self._carried = [finding for finding in self._carried if waits(finding)]
        self._announce()

    def _forget(self) -> None:
        self._carried, self._typing_at, self._top = [], None, 0
        self._backlog.want(())
        self.sift_again()

    def _announce(self) -> None:
        if not self._news.isActive():
            self._news.start(GATHER_MS)
