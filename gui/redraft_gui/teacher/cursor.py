"""The teacher's cursor: which essay and mark it rests on, and what each key does there."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from redraft.classroom import decisions
from redraft.classroom.review import Mark, Review
from redraft.text.grouped import group_of
from redraft.text.results import Candidate
from redraft.text.spans import Sentence, Span
from redraft_gui.teacher.history import Step
from redraft_gui.teacher.marking import Marking


class MarkCursor(QObject):
    leaving = Signal()
    """It is about to act, so anything half typed must be handed in first."""
    moved = Signal()
    changed = Signal()
    """What is under it changed, wherever it is."""

    def __init__(self, marking: Marking) -> None:
        super().__init__(marking)
        self._marking = marking
        self.path: Path | None = None
        self._span: Span | None = None
        marking.listed.connect(self._find_an_essay)
        marking.moving.connect(self.leaving)
        marking.opened.connect(self._reopened)
        marking.changed.connect(self._essay_changed)
        marking.settings_changed.connect(self._settle)

    @property
    def review(self) -> Review | None:
        essay = self._marking.essays.get(self.path) if self.path else None
        return essay.review if essay else None

    @property
    def marks(self) -> list[Mark]:
        return self._marking.settings.shown(self.review.marks) if self.review else []

    @property
    def mark(self) -> Mark | None:
        mark = self.review.mark_at(self._span) if self.review and self._span else None
        return mark if mark and self._is_shown(mark) else None

    @property
    def group(self) -> list[Mark]:
        """The mark and those that are decided with it."""
        mark, review = self.mark, self.review
        return group_of(mark, review.marks) if mark and review else []

    def open(self, path: Path | None, span: Span | None = None) -> None:
        self.leaving.emit()
        self.path, self._span = path, None
        self.go(span or self._next_unreviewed())

    def go(self, span: Span | None) -> None:
        self.leaving.emit()
        self._span = span and Span(span.start, span.end)
        self.changed.emit()
        self.moved.emit()

    def step(self, by: int) -> None:
        """To the next or the previous mark. Between the last and the first lies the end of the essay."""
        spans: list[Span | None] = [*(mark.span for mark in self.marks), None]
        here = spans.index(self._span if self.mark else None)
        self.go(spans[(here + by) % len(spans)])

    def turn(self, by: int) -> None:
        """To the next or the previous essay."""
        files = self._marking.folder.files
        beyond = files[files.index(self.path) :: by][1:] if self.path in files else files
        if following := next((file for file in beyond if file in self._marking.essays), None):
            self.open(following)

    def confirm(self) -> None:
        self.leaving.emit()
        if self.review and self.mark:
            self._decide(decisions.confirm(self.review, [self.mark]))
            self.go(self._next_unreviewed())

    def dismiss(self) -> None:
        self.leaving.emit()
        if group := self.group:
            self._decide(decisions.dismiss(*group))
            self.go(self._next_unreviewed())

    def correct(self, correction: str | None) -> None:
        if mark := self.mark:
            self._revise(replace(mark.corrected(correction), remark=mark.remark and correction is None))

    def choose(self, suggestion: str) -> None:
        self.leaving.emit()
        if self.review and self.mark:
            self._decide(decisions.choose(self.review, self.mark, suggestion))
            self.go(self._next_unreviewed())

    def give_code(self, code: str) -> None:
        if mark := self.mark:
            self._revise(replace(mark, code=code, remark=False))

    def comment(self, comment: str) -> None:
        if (mark := self.mark) and comment != mark.comment:
            self._revise(replace(mark, comment=comment))
            if comment:
                self._marking.remember(comment)

    def accept(self, sentence: Sentence, candidate: Candidate) -> None:
        self.leaving.emit()
        if self.review:
            self._decide(decisions.accept(self.review, candidate, Span(sentence.start, sentence.end)))
            self.go(self._next_unreviewed())

    def add(self, selection: Span, remark: bool = False) -> bool:
        """Mark some words, as an error or only to comment on them. False if there are no words there."""
        self.leaving.emit()
        if not self.review or not (span := decisions.words_at(self.review.text, selection)):
            return False
        mark = self.review.mark_at(span)
        if mark is None or mark.verdict == "dismissed" or not self._is_shown(mark):
            finding = mark.finding if mark else None
            self._revise(Mark(span.start, span.end, remark=remark, finding=finding))
        self.go(span)
        return True

    def undo(self) -> None:
        self.leaving.emit()
        self._visit(self._marking.undo())

    def redo(self) -> None:
        self.leaving.emit()
        self._visit(self._marking.redo())

    def _is_shown(self, mark: Mark) -> bool:
        return bool(self.review and self._marking.settings.shown(group_of(mark, self.review.marks)))

    def _visit(self, step: Step | None) -> None:
        """Nothing is undone out of sight."""
        if step and step.changes:
            changes = dict(step.changes)
            path = self.path if self.path and self.path in changes else step.changes[0][0]
            marks = changes[path].after or changes[path].before
            self.open(path, marks[-1].span if marks else None)

    def _revise(self, mark: Mark) -> None:
        """To work on a finding is to confirm it, so that the work is sure to reach the student."""
        if self.review:
            self._decide(decisions.confirm(self.review, [mark]))

    def _decide(self, change: decisions.Change) -> None:
        if self.path:
            self._marking.decide({self.path: change})

    def _next_unreviewed(self) -> Span | None:
        here = (self._span.start, self._span.end) if self._span else (-1, -1)
        unreviewed = [mark.span for mark in self.marks if mark.verdict == "unreviewed"]
        later = [span for span in unreviewed if (span.start, span.end) > here]
        return next(iter(later or unreviewed), None)

    def _find_an_essay(self) -> None:
        """Marking goes on from the first essay that has work left in it."""
        if self.path in self._marking.folder.files:
            self.changed.emit()
            return
        essays, settings = self._marking.in_order(), self._marking.settings
        unfinished = (
            essay.path
            for essay in essays
            if essay.review.unchecked
            or any(m.verdict == "unreviewed" for m in settings.shown(essay.review.marks))
        )
        self.open(next(unfinished, essays[0].path if essays and not self._marking.reading else None))

    def _reopened(self, path: Path) -> None:
        if path == self.path:
            self._span = None

    def _essay_changed(self, path: Path) -> None:
        if path == self.path:
            self._settle()

    def _settle(self) -> None:
        """With nothing under it, the cursor takes the first finding that arrives."""
        if not self.mark and (span := self._next_unreviewed()):
            self._span = span
            self.changed.emit()
            self.moved.emit()
        else:
            self.changed.emit()
