"""Notices when the learner has mended a finding with their own hands."""

from dataclasses import dataclass, replace

from PySide6.QtCore import QObject, Signal

from redraft.session.revisions import Change
from redraft.text.results import Finding
from redraft.text.spans import Span
from redraft_gui.learner.essay.essay import Essay
from redraft_gui.learner.essay.sentences import Sentences
from redraft_gui.learner.results.findings import Findings

LARGEST_REPAIR = 40
"""A change of more characters than this is a rewrite, which says nothing about one finding."""


@dataclass(frozen=True)
class Attempt:
    finding: Finding
    span: Span
    """What stands in the finding's place now."""


class RepairWatcher(QObject):
    fixed = Signal(Finding, bool)
    """The finding that has gone, and whether the learner wrote just what Redraft would have."""
    agreed = Signal(Finding, Span)
    """If they did: the finding, and where their words stand."""

    def __init__(self, essay: Essay, sentences: Sentences, findings: Findings) -> None:
        super().__init__()
        self._essay, self._sentences, self._findings = essay, sentences, findings
        self._attempts: list[Attempt] = []
        findings.edited.connect(self._follow)
        findings.changed.connect(self._judge)
        essay.loaded.connect(self.forget)

    def forget(self) -> None:
        self._attempts = []

    def _follow(self, change: Change, findings: list[Finding]) -> None:
        attempts = list(self._attempts)
        for finding in findings:
            # A missing word may be typed on either side of the space.
            place = Span(max(0, finding.start - (finding.gap == finding.start)), finding.end)
            if change.touches(place) and not any(attempt.span.touches(place) for attempt in attempts):
                attempts.append(Attempt(finding, place))
        if change.end - change.start > LARGEST_REPAIR:
            attempts = [attempt for attempt in attempts if not change.touches(attempt.span)]
        moved = (replace(attempt, span=change.stretch(attempt.span)) for attempt in attempts)
        self._attempts = [each for each in moved if each.span.end - each.span.start <= LARGEST_REPAIR]

    def _judge(self) -> None:
        if self._sentences.complete:
            self._attempts = [attempt for attempt in self._attempts if not self._is_over(attempt)]

    def _is_over(self, attempt: Attempt) -> bool:
        finding, span = attempt.finding, attempt.span
        sentence = self._sentences.at(span.start)
        if sentence is None:
            return True
        if not self._findings.is_checked(sentence):
            return False
        written, place = span.of(self._essay.text).strip(), span.shifted(-sentence.start)
        if any(place.overlaps(other) for other in self._findings.unfiltered(sentence.at(0))):
            return False
        agrees = written in (suggestion.strip() for suggestion in finding.suggestions)
        # An emptied place is most often halfway to a new word.
        if not agrees and not written:
            return False
        if written != finding.text.strip():
            self.fixed.emit(finding, agrees)
            if agrees:
                self.agreed.emit(finding, span)
        return True
