"""What is known about the folder being marked: its essays, the settings, and what can be undone."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from msgspec import structs
from PySide6.QtCore import QObject, Signal

from redraft.classroom.assignment import absence_notice
from redraft.classroom.decisions import Change
from redraft.classroom.drafts import following, unrelated_to
from redraft.classroom.folder import Conflict, Essay, Folder, Listing, skip_notice
from redraft.classroom.grades import Rubric
from redraft.classroom.joining import difference, from_copy, with_copy
from redraft.classroom.review import Mark, Review, teachers_work
from redraft.classroom.settings import Settings
from redraft.classroom.store import blank
from redraft.errors import RedraftError
from redraft_gui.shared.timer import Timer
from redraft_gui.teacher.class_settings import ClassSettings
from redraft_gui.teacher.history import History, Step
from redraft_gui.teacher.names import Names
from redraft_gui.teacher.reading import ReadThread

SAVED_TOGETHER = 10
"""Essays. A step that changes more saves the rest one by one, between the window's other work."""


class Marking(QObject):
    listed = Signal()
    """Essays came or went, or reading them ended."""
    moving = Signal()
    """A file is about to stand for another essay, or for none. What is half typed belongs to the old one."""
    opened = Signal(Path)
    """An essay has a new text, or needs checking afresh."""
    changed = Signal(Path)
    renamed = Signal(object)
    """The former name of each marked essay that has a new one."""
    settings_changed = Signal()
    warned = Signal(str)
    saving_changed = Signal()

    def __init__(self, parent: QObject | None, path: Path) -> None:
        super().__init__(parent)
        self.warnings: list[str] = []
        self.warned.connect(self._keep_warning)
        self.folder = Folder(path, self.warned.emit)
        self.names = Names(self, self.folder)
        self._settings = ClassSettings(self.folder, self.warned.emit)
        self.comments = list(self.folder.teacher().comments)
        self.essays: dict[Path, Essay] = {}
        self.skipped: dict[Path, str] = {}
        self.doubts: dict[Path, tuple[Review, ...]] = {}
        self.absent: list[Review] = []
        self.conflicts: list[Conflict] = []
        self.history = History()
        self._failures: dict[str, str] = {}
        """Why a review could not be saved, by its submission's id."""
        self._fileless: dict[str, Essay] = {}
        """Unsaved reviews whose files have gone."""
        self._reader: ReadThread | None = None
        self._closed = self._read_again = False
        self._to_save: list[Path] = []
        self._saver = Timer(self, self._save_next)

    @property
    def settings(self) -> Settings:
        return self._settings.value

    @property
    def reading(self) -> bool:
        return self._reader is not None

    @property
    def trouble(self) -> str:
        """Why something is not saved, if anything is not."""
        return next(iter(self._failures.values()), self._settings.trouble)

    @property
    def would_lose_work(self) -> bool:
        """Findings alone are not the teacher's work: the next opening makes them again."""
        return bool(self._settings.trouble) or any(
            _work(essay.review) != _work(essay.saved or blank(essay.review))
            for essay in self._held
            if essay.id in self._failures
        )

    @property
    def left_out(self) -> list[str]:
        """A line for each file and each student that has no essay here."""
        absences = (absence_notice(each) for each in self.folder.assignment.participants if each.absence)
        return [*self.skipped.values(), *absences]

    @property
    def _held(self) -> list[Essay]:
        return [*self._fileless.values(), *self.essays.values()]

    def in_order(self) -> list[Essay]:
        return [self.essays[file] for file in self.folder.files if file in self.essays]

    def read(self, again: bool = False) -> None:
        """Read whatever is new in the folder: essays, drafts, and what another copy has saved.

        With `again`, the folder has just changed, so a reading that is under way is not enough.
        """
        if self._reader or self._closed:
            self._read_again |= again
            return
        try:
            files = self.folder.to_read()
        except RedraftError as error:
            self.warned.emit(str(error))
            return
        self.comments = list(dict.fromkeys([*self.folder.teacher().comments, *self.comments]))
        if files:
            self._reader = ReadThread(self, self.folder, files)
            self._reader.finished.connect(self._all_read)
            if not self._held:
                self._reader.ready.connect(self._take_early)
            self._reader.start()
            self.listed.emit()
        else:
            self._arrange()

    def close(self) -> None:
        self._closed = True
        if self._reader:
            self._reader.requestInterruption()
            self._reader.wait()

    def _all_read(self) -> None:
        if self._reader:
            self._reader.wait()
            self._reader.deleteLater()
        self._reader = None
        again, self._read_again = self._read_again, False
        if again:
            self.read()
        elif not self._closed:
            self._arrange()

    def _take_early(self, essay: Essay) -> None:
        if not self._closed and all(essay.id != other.id for other in self.essays.values()):
            self.essays[essay.path] = essay
            self.names.learn(self.in_order(), self.absent)
            self._announce(essay.path, None, None)
            self.listed.emit()

    def _arrange(self) -> None:
        """Give each file its review. On this thread, so that no decision is made meanwhile."""
        if self._reader:
            return
        try:
            listing = self.folder.listing(self._held)
            if any(not _same(essay, listing.essays.get(path)) for path, essay in self.essays.items()):
                self.moving.emit()
                listing = self.folder.listing(self._held)
        except RedraftError as error:
            self.warned.emit(str(error))
            unopened = [file for file in self.folder.files if file not in self.essays]
            self.skipped = {file: skip_notice(file, error) for file in unopened}
        else:
            self._take_in(listing)
        self.listed.emit()

    def _take_in(self, listing: Listing) -> None:
        trouble, before = self.trouble, self.essays
        ids = {essay.id for essay in listing.essays.values()}
        self._fileless = {each.id: each for each in self._held if each.id not in ids and _is_due(each)}
        self._failures = {id: why for id, why in self._failures.items() if id in ids or id in self._fileless}
        self.essays, self.absent = dict(listing.essays), listing.absent
        self.doubts, self.conflicts = listing.doubts, listing.conflicts
        self.skipped = {file: skip_notice(file, error) for file, error in listing.skipped.items()}
        self.names.learn(self.in_order(), self.absent)
        said = (mark.comment for essay in self.essays.values() for mark in essay.review.marks)
        self.comments = list(dict.fromkeys([*self.comments, *filter(None, said)]))
        if self._settings.reload():
            self.settings_changed.emit()
        for path in before.keys() - self.essays.keys():
            self.history.forget(path)
        for path, essay in listing.essays.items():
            if (old := before.get(path)) != essay:
                self._announce(path, old, old.review if old else None)
        due = [path for path, essay in self.essays.items() if _is_due(essay) or essay.id in self._failures]
        for path in due[:SAVED_TOGETHER]:
            self._set(self.essays[path], save=True)
        self._save_later(due[SAVED_TOGETHER:])
        self._save_fileless()
        if listing.renamed:
            self.renamed.emit(listing.renamed)
        if trouble != self.trouble:
            self.saving_changed.emit()

    def _announce(self, path: Path, before: Essay | None, expected: Review | None) -> None:
        """`expected` is the review without what another copy has done to it."""
        essay = self.essays[path]
        if before is None or before.id != essay.id or before.review.text != essay.review.text:
            self.history.forget(path)
            self.opened.emit(path)
        elif expected and expected is not essay.review:
            self.history.forget(path, difference(expected, essay.review))
            if set(essay.review.to_check) - set(expected.to_check):
                self.opened.emit(path)
        self.changed.emit(path)

    def _keep_warning(self, warning: str) -> None:
        if warning not in self.warnings:
            self.warnings.append(warning)

    def update(self, path: Path, revise: Callable[[Review], Review], save: bool = True) -> None:
        essay = self.essays[path]
        self._set(replace(essay, review=revise(essay.review)), save)

    def _set(self, essay: Essay, save: bool) -> None:
        path, trouble, before = essay.path, self.trouble, self.essays[essay.path]
        self.essays[path] = self._saved(essay) if save else essay
        self._announce(path, before, essay.review)
        if trouble != self.trouble:
            self.saving_changed.emit()

    def _saved(self, essay: Essay, has_file: bool = True) -> Essay:
        try:
            essay = self.folder.save(essay, has_file)
            self._failures.pop(essay.id, None)
        except RedraftError as error:
            self._failures[essay.id] = str(error)
        return essay

    def save_all(self) -> None:
        for essay in list(self.essays.values()):
            review = essay.review
            begun = _is_due(essay) or len(review.unchecked) < len(review.sentences)
            if essay.id in self._failures or (begun and review != essay.saved):
                self._set(essay, save=True)
        self._save_fileless()
        if self._settings.trouble:
            self._change_settings(self.settings, self.settings)
        self.saving_changed.emit()

    def _save_fileless(self) -> None:
        essays = [self._saved(essay, has_file=False) for essay in self._fileless.values()]
        self._fileless = {essay.id: essay for essay in essays if essay.id in self._failures}

    def _save_later(self, paths: list[Path]) -> None:
        if paths:
            self._to_save = list(dict.fromkeys([*self._to_save, *paths]))
            self._saver.start()

    def _save_next(self) -> None:
        if self._to_save and (essay := self.essays.get(self._to_save.pop())):
            self._set(essay, save=True)
        if self._to_save:
            self._saver.start()

    def decide(self, changes: dict[Path, Change]) -> None:
        step = Step(tuple((path, change) for path, change in changes.items() if change))
        if step.changes:
            self._take(step)

    def write_closing(self, path: Path, closing: str) -> None:
        """A remark is saved as it is typed, and undone as a whole."""
        change = Change(closing=(self.essays[path].review.closing, closing))
        if not change:
            return
        last = dict(self.history.done[-1].changes).get(path) if self.history.done else None
        if last is not None and last.closing:
            self.history.done.pop()
            change = Change(closing=(last.closing[0], closing))
        self._take(Step(((path, change),)))

    def configure(self, **changes: Any) -> None:
        if (settings := structs.replace(self.settings, **changes)) != self.settings:
            self._take(Step(settings=(self.settings, settings)))

    def use_rubric(self, rubric: Rubric | None) -> None:
        self.configure(rubric=rubric)
        if rubric:
            self._settings.keep_rubric(rubric.name, rubric)

    def forget_rubric(self, rubric: Rubric) -> None:
        """Classes that use it keep their own copy."""
        self._settings.keep_rubric(rubric.name, None)

    def follow_on(self, essay: Essay, earlier: Review) -> None:
        """Treat an essay as the next draft of another, with all that has been marked there by now."""
        now = (each.review for each in self.essays.values() if each.id == earlier.submission.id)
        earlier = next((review for review in now if review.text == earlier.text), earlier)
        if self._answer(essay, partial(following, earlier=earlier)):
            self.history.forget(essay.path)
            self.opened.emit(essay.path)

    def keep_apart(self, essay: Essay, others: Iterable[Review]) -> None:
        """The teacher says that an essay is no draft of these, and is not asked again."""
        self._answer(essay, partial(unrelated_to, others=others))

    def _answer(self, essay: Essay, revise: Callable[[Review], Review]) -> bool:
        """An answer is about the essay that was shown, not about a file that has taken its name since."""
        if still_there := _same(essay, self.essays.get(essay.path)):
            self.update(essay.path, revise)
        self._arrange()
        return still_there

    def settle(self, conflict: Conflict, use: bool) -> None:
        """A conflict copy is put away only once what it adds is saved."""
        copy = conflict.copy
        if use and isinstance(copy, Settings):
            self.configure(**structs.asdict(with_copy(self.settings, copy)))
        elif use and isinstance(copy, Review):
            essays = [essay for essay in self.essays.values() if essay.id == copy.submission.id]
            self.decide({essay.path: from_copy(essay.review, copy) for essay in essays})
            if not essays:
                return
        if not (use and self.trouble):
            try:
                self.folder.store.put_away(conflict.path)
            except RedraftError as error:
                self.warned.emit(str(error))
        self._arrange()

    def undo(self) -> Step | None:
        if step := self.history.undo():
            self._apply(step)
        return step

    def redo(self) -> Step | None:
        if step := self.history.redo():
            self._apply(step)
        return step

    def _take(self, step: Step) -> None:
        self.history.add(step)
        self._apply(step)

    def _apply(self, step: Step) -> None:
        for number, (path, change) in enumerate(step.changes):
            self.update(path, change.applied, save=number < SAVED_TOGETHER)
        self._save_later([path for path, _ in step.changes[SAVED_TOGETHER:]])
        if step.settings:
            self._change_settings(*step.settings)

    def _change_settings(self, before: Settings, after: Settings) -> None:
        self._settings.change(before, after)
        self.settings_changed.emit()
        self.saving_changed.emit()

    def remember(self, comment: str, mark: Mark) -> None:
        """Offer a comment again, in this class and the next."""
        self.comments = list(dict.fromkeys([comment, *self.comments]))
        self._settings.remember(comment, self.settings.topic_of(mark))

    def comments_for(self, mark: Mark) -> list[str]:
        """The earlier comments. Those that were written for the same point or code come first."""
        topic = self.settings.topic_of(mark)
        said = (one for essay in self.essays.values() for one in essay.review.marks if one.comment)
        fitting = {one.comment for one in said if self.settings.topic_of(one) == topic}
        fitting.update(self.folder.teacher().comments_by_topic.get(topic, ()))
        return sorted(self.comments, key=lambda comment: comment not in fitting)


def _same(essay: Essay, other: Essay | None) -> bool:
    return other is not None and essay.id == other.id


def _work(review: Review) -> tuple[object, ...]:
    submission = review.submission
    written = review.closing, review.grading, review.earlier_grading, review.earlier
    return teachers_work(review), *written, submission.follows, submission.unrelated


def _is_due(essay: Essay) -> bool:
    """Opening a folder writes nothing in it until there is something to keep."""
    review = essay.review
    return review != essay.saved and bool(essay.saved or review.marks or any(_work(review)))
