"""The teacher's cursor: which essay and mark it rests on, and what each key does there."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from redraft.classroom import decisions, fixing
from redraft.classroom.review import Mark, Review
from redraft.text.grouped import group_of
from redraft.text.results import Candidate
from redraft.text.spans import Sentence, Span
from redraft_gui.teacher.history import Step
from redraft_gui.teacher.marking import Marking
from redraft_gui.teacher.proposals import Proposals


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
        self.place: Span | None = None
        """The words or the gap that the teacher points at. Meanwhile the cursor rests on no mark."""
        self.proposals = Proposals(marking)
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
    def proposed(self) -> list[Mark]:
        return self.proposals.of(self.review) if self.review else []

    @property
    def faint(self) -> list[Mark]:
        """The near misses and the proposals. Neither counts until it is confirmed."""
        return [*self._marking.settings.near_misses(self.review.marks), *self.proposed] if self.review else []

    @property
    def mark(self) -> Mark | None:
        group = self.group
        return next((mark for mark in group if mark.span == self._span), None)

    @property
    def group(self) -> list[Mark]:
        """The mark and those that are decided with it."""
        return self._group_at(self._span) if self._span and not self.place else []

    def _group_at(self, span: Span) -> list[Mark]:
        if not (review := self.review):
            return []
        if mark := review.mark_at(span):
            group, settings = group_of(mark, review.marks), self._marking.settings
            return group if settings.shown(group) or settings.near_misses(group) else []
        return [mark for mark in self.proposed if mark.span == span]

    def open(self, path: Path | None, span: Span | None = None) -> None:
        self.leaving.emit()
        self.path, self._span, self.place = path, None, None
        self.go(span or self._next_unreviewed())

    def go(self, span: Span | None) -> None:
        self.leaving.emit()
        self._span, self.place = span and Span(span.start, span.end), None
        self.changed.emit()
        self.moved.emit()

    def step(self, by: int) -> None:
        """To the next or the previous mark. Between the last and the first lies the end of the essay."""
        self.leaving.emit()
        spans: list[Span | None] = [*_in_order([*self.marks, *self.faint]), None]
        here = spans.index(self._span if self._span in spans else None)
        self.go(spans[(here + by) % len(spans)])

    def turn(self, by: int) -> None:
        """To the next or the previous essay."""
        files = self._marking.folder.files
        beyond = files[files.index(self.path) :: by][1:] if self.path in files else files
        if following := next((file for file in beyond if file in self._marking.essays), None):
            self.open(following)

    def confirm(self) -> None:
        if self._span and not self.place:
            self.decide(self._span, confirmed=True)

    def dismiss(self) -> None:
        if self._span and not self.place:
            self.decide(self._span, confirmed=False)

    def decide(self, span: Span, confirmed: bool) -> None:
        """Decide the mark at a span. If the cursor is on it, it goes on to the next."""
        self.leaving.emit()
        if not (review := self.review) or not (group := self._group_at(span)):
            return
        was_current = not self.place and any(mark.span == self._span for mark in group)
        if confirmed:
            self._decide(decisions.confirm(review, group))
        elif review.mark_at(span):
            self._decide(decisions.dismiss(*group))
        else:  # A proposal is stored as dismissed, or it would be made again.
            self._decide(decisions.put(review, [replace(group[0], verdict="dismissed")]))
        if was_current:
            self.go(self._next_unreviewed())

    def confirm_rest(self) -> None:
        """Every unreviewed finding of the essay, but nothing faint."""
        self.leaving.emit()
        if self.review:
            self._decide(decisions.confirm(self.review, (m for m in self.marks if m.verdict == "unreviewed")))
            self.go(self._next_unreviewed())

    def point(self, selection: Span | None) -> None:
        self.leaving.emit()
        self.place = fixing.place_at(self.review.text, selection) if self.review and selection else None
        self._settle()

    def fix(self, typed: str | None) -> None:
        """Mark the place that is pointed at, and rest on that mark."""
        if self.review and self.place:
            change, self._span = fixing.fix(self.review, self.place, typed)
            self._decide(change)
            self.place = None
            self.changed.emit()

    def correct(self, correction: str | None) -> None:
        if mark := self.mark:
            # A proposal's code was chosen for another correction, and not in this essay.
            code = "" if mark in self.proposed and correction != mark.correction else mark.code
            self._revise(
                replace(mark.corrected(correction), code=code, remark=mark.remark and correction is None)
            )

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
                self._marking.remember(comment, mark)

    def accept(self, sentence: Sentence, candidate: Candidate) -> None:
        self.leaving.emit()
        if self.review:
            self._decide(decisions.accept(self.review, candidate, Span(sentence.start, sentence.end)))
            self.go(self._next_unreviewed())

    def add_remark(self, selection: Span) -> None:
        """Rest on some words in order to comment on them. They need not be an error."""
        self.leaving.emit()
        if not self.review or not (span := decisions.words_at(self.review.text, selection)):
            return
        mark = self.review.mark_at(span)
        if mark is None or mark.verdict == "dismissed" or mark not in self.marks:
            self._revise(Mark(span.start, span.end, remark=True, finding=mark.finding if mark else None))
        self.go(span)

    def undo(self) -> None:
        self.leaving.emit()
        self._visit(self._marking.undo())

    def redo(self) -> None:
        self.leaving.emit()
        self._visit(self._marking.redo())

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
        unreviewed = _in_order(mark for mark in (*self.marks, *self.proposed) if mark.verdict == "unreviewed")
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
            self._span = self.place = None

    def _essay_changed(self, path: Path) -> None:
        if path == self.path:
            self._settle()

    def _settle(self) -> None:
        """With nothing under it, the cursor takes the first finding that arrives."""
        if not self.mark and not self.place and (span := self._next_unreviewed()):
            self._span = span
            self.changed.emit()
            self.moved.emit()
        else:
            self.changed.emit()


def _in_order(marks: Iterable[Mark]) -> list[Span]:
    return sorted((mark.span for mark in marks), key=lambda span: (span.start, span.end))
