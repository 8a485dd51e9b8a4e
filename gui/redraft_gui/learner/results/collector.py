"""Turns the learner's corrections into exercises. No widgets."""

from collections.abc import Sequence
from datetime import UTC, datetime

from PySide6.QtCore import QObject

from redraft.practice.deck import Deck
from redraft.practice.exercise import Exercise
from redraft.practice.fixes import Fix, exercise_from, own_fix
from redraft.session.ignored import places_of
from redraft.session.revisions import Change
from redraft.text.results import Finding
from redraft.text.spans import Span
from redraft_gui.learner.essay.essay import Essay
from redraft_gui.learner.essay.progress import Progress
from redraft_gui.learner.essay.sentences import Sentences
from redraft_gui.learner.results.findings import Findings

MOST_FOLLOWED = 200
"""Each keystroke moves them all."""


class Collector(QObject):
    """A fix is stored only if it still stands, in a sentence that has been checked and has no underline."""

    def __init__(
        self, essay: Essay, sentences: Sentences, findings: Findings, progress: Progress, deck: Deck
    ) -> None:
        super().__init__()
        self._essay, self._sentences, self._findings = essay, sentences, findings
        self._progress, self._deck = progress, deck
        self._fixes: list[Fix] = []
        essay.changed.connect(self._follow)
        essay.loaded.connect(self._forget_fixes)

    def note(self, fixes: Sequence[Fix]) -> None:
        if self._progress.is_kept:
            self._fixes = [*self._fixes, *fixes][-MOST_FOLLOWED:]

    def note_own(self, finding: Finding, place: Span) -> None:
        self.note([own_fix(self._essay.text, place, finding)])

    def keep(self) -> None:
        if self._fixes and self._progress.is_kept and self._sentences.complete:
            now = datetime.now(UTC)
            made = {fix: self._exercise(fix, now) for fix in self._fixes}
            self._fixes = [fix for fix, exercise in made.items() if exercise is None]
            self._deck.add(filter(None, made.values()))

    def withdraw(self, finding: Finding) -> None:
        """The learner now says that this is no mistake, though they may once have corrected it."""
        if sentence := self._sentences.at(finding.start):
            own = finding.shifted(-sentence.start)
            places = places_of(sentence.text, own)

            def is_the_same(exercise: Exercise) -> bool:
                text = exercise.sentence.text
                return any(
                    (text == sentence.text and edit.touches(own)) or places & places_of(text, edit)
                    for edit in exercise.edits
                )

            self._deck.remove(is_the_same)

    def erase(self) -> None:
        self._forget_fixes()
        self._deck.erase()

    def _exercise(self, fix: Fix, now: datetime) -> Exercise | None:
        sentence = self._sentences.at(fix.undoings[0].start)
        is_finished = sentence and self._findings.is_underlined(sentence.at(0)) is False
        return exercise_from(fix, sentence, now) if sentence and is_finished else None

    def _follow(self, change: Change) -> None:
        self._fixes = [moved for fix in self._fixes if (moved := fix.after(change))]

    def _forget_fixes(self) -> None:
        self._fixes = []
