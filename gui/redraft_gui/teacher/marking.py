"""What is known about the folder being marked: its essays, the settings, and what can be undone."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from msgspec import structs
from PySide6.QtCore import QObject, QThread, Signal

from redraft import storage
from redraft.classroom.decisions import Change
from redraft.classroom.drafts import carried
from redraft.classroom.folder import Essay, Folder, Stamp, skip_notice
from redraft.classroom.review import Review, teachers_work, with_marks
from redraft.classroom.settings import Settings, Teacher, teacher_path
from redraft.errors import RedraftError
from redraft.text.grouped import where_any
from redraft_gui.shared.timer import Timer

MOST_COMMENTS = 200
SAVED_TOGETHER = 10
"""Essays. A step that changes more saves the rest one by one, between the window's other work."""


@dataclass(frozen=True, slots=True)
class Step:
    """One thing that the teacher did, and one press of Undo."""

    changes: tuple[tuple[Path, Change], ...] = ()
    settings: tuple[Settings, Settings] | None = None

    def reversed(self) -> "Step":
        changes = tuple((path, change.reversed()) for path, change in self.changes)
        return Step(changes, self.settings and (self.settings[1], self.settings[0]))


class ReadThread(QThread):
    """Opens files off the window's thread, since a long Word file takes seconds."""

    read = Signal(object, object)
    """A path, and its Essay or the RedraftError that says why not."""

    def __init__(self, parent: QObject, folder: Folder, files: list[Path]) -> None:
        super().__init__(parent)
        self._folder, self._files = folder, files

    def run(self) -> None:
        for file in self._files:
            if self.isInterruptionRequested():
                return
            try:
                self.read.emit(file, self._folder.open(file))
            except RedraftError as error:
                self.read.emit(file, error)


class Marking(QObject):
    listed = Signal()
    """Essays came or went, or reading them ended."""
    opened = Signal(Path)
    """An essay has a new text, or needs checking afresh."""
    changed = Signal(Path)
    settings_changed = Signal()
    warned = Signal(str)
    saving_changed = Signal()

    def __init__(self, parent: QObject | None, path: Path) -> None:
        super().__init__(parent)
        self.warnings: list[str] = []
        self.warned.connect(self._keep_warning)
        self.folder = Folder(path, self.warned.emit)
        self.settings = self.folder.settings()
        self.comments = list(self.folder.teacher().comments)
        self.essays: dict[Path, Essay] = {}
        self.skipped: dict[Path, str] = {}
        self.unsaved: dict[Path, str] = {}
        """The essays whose reviews could not be saved, and why."""
        self.done: list[Step] = []
        self.undone: list[Step] = []
        self._stamps: dict[Path, Stamp] = {}
        self._reader: ReadThread | None = None
        self._closed = False
        self._to_save: list[Path] = []
        self._saver = Timer(self, self._save_next)

    @property
    def reading(self) -> bool:
        return self._reader is not None

    def in_order(self) -> list[Essay]:
        return [self.essays[file] for file in self.folder.files if file in self.essays]

    def read(self) -> None:
        """Read whatever is new in the folder: essays, drafts, and decisions made by another copy."""
        if self._reader or self._closed:
            return
        try:
            self.folder = Folder(self.folder.path, self.warned.emit)
        except RedraftError as error:
            self.warned.emit(str(error))
            return
        stamps = {file: self.folder.stamp(file) for file in self.folder.files}
        for gone in self._stamps.keys() - stamps.keys():
            self._forget(gone)
        files = [
            file for file, stamp in stamps.items() if stamp != self._stamps.get(file) or file in self.skipped
        ]
        self._stamps = stamps
        if files:
            self._reader = ReadThread(self, self.folder, files)
            self._reader.read.connect(self._arrived)
            self._reader.finished.connect(self._all_read)
            self._reader.start()
        self.listed.emit()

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
        if not self._closed:
            self.listed.emit()

    def _arrived(self, path: Path, essay: Essay | RedraftError) -> None:
        if self._closed:
            return
        if isinstance(essay, RedraftError):
            self._forget(path)
            self.skipped[path] = skip_notice(path, essay)
            self.listed.emit()
            return
        self.skipped.pop(path, None)
        known = self.essays.get(path)
        if known and (known.review != known.saved or known.saved != essay.saved):
            # The teacher may have decided something while the file was being read.
            essay = replace(essay, review=carried(known.review, essay.review), saved=known.saved)
        self._set(
            essay, save=bool(known or (essay.review != essay.saved and (essay.saved or essay.review.marks)))
        )
        if not known:
            said = dict.fromkeys(mark.comment for mark in essay.review.marks if mark.comment)
            self.comments += [comment for comment in said if comment not in self.comments]
            self.listed.emit()

    def _forget(self, path: Path) -> None:
        self.skipped.pop(path, None)
        if path in self.essays and path not in self.unsaved:
            del self.essays[path]
            self._forget_steps(path)

    def _forget_steps(self, path: Path) -> None:
        """Their offsets no longer fit."""
        for steps in (self.done, self.undone):
            steps[:] = [step for step in steps if path not in dict(step.changes)]

    def _keep_warning(self, warning: str) -> None:
        if warning not in self.warnings:
            self.warnings.append(warning)

    def update(self, path: Path, revise: Callable[[Review], Review], save: bool = True) -> None:
        essay = self.essays[path]
        self._set(replace(essay, review=revise(essay.review)), save)

    def _set(self, essay: Essay, save: bool) -> None:
        path, trouble = essay.path, self.unsaved.get(essay.path)
        if save:
            try:
                essay = self.folder.save(essay)
                self.unsaved.pop(path, None)
            except RedraftError as error:
                self.unsaved[path] = str(error)
        before, self.essays[path] = self.essays.get(path), essay
        if before is None or before.review.text != essay.review.text:
            self._forget_steps(path)
            self.opened.emit(path)
        self.changed.emit(path)
        if trouble != self.unsaved.get(path):
            self.saving_changed.emit()

    def save_all(self) -> None:
        for essay in list(self.essays.values()):
            review = essay.review
            begun = (
                essay.path in self.unsaved or review.marks or len(review.unchecked) < len(review.sentences)
            )
            if begun and review != essay.saved:
                self._set(essay, save=True)

    def _save_next(self) -> None:
        if essay := self.essays.get(self._to_save.pop()):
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
        last = dict(self.done[-1].changes).get(path) if self.done else None
        if last is not None and last.closing:
            self.done.pop()
            change = Change(closing=(last.closing[0], closing))
        self._take(Step(((path, change),)))

    def configure(self, **changes: Any) -> None:
        if (settings := structs.replace(self.settings, **changes)) != self.settings:
            self._take(Step(settings=(self.settings, settings)))

    def follow_on(self, path: Path, earlier: Review) -> None:
        """Treat an essay as the next draft of another. What was decided in the essay itself stands."""
        review = self.essays[path].review
        own, joined = teachers_work(review), carried(earlier, review)
        spans = {mark.span for mark in own}
        joined = with_marks(joined, own, drop=where_any(joined.marks, lambda mark: mark.span in spans))
        self._forget_steps(path)
        self.update(path, lambda _: structs.replace(joined, closing=review.closing or joined.closing))
        self.opened.emit(path)

    def undo(self) -> Step | None:
        return self._move(self.done, self.undone)

    def redo(self) -> Step | None:
        return self._move(self.undone, self.done)

    def _move(self, source: list[Step], target: list[Step]) -> Step | None:
        if not source:
            return None
        target.append(step := source.pop().reversed())
        self._apply(step)
        return step

    def _take(self, step: Step) -> None:
        self.done.append(step)
        self.undone.clear()
        self._apply(step)

    def _apply(self, step: Step) -> None:
        for number, (path, change) in enumerate(step.changes):
            self.update(path, change.applied, save=number < SAVED_TOGETHER)
        if later := [path for path, _ in step.changes[SAVED_TOGETHER:]]:
            self._to_save += later
            self._saver.start()
        if step.settings:
            before, self.settings = step.settings
            self._try(partial(self.folder.save_settings, self.settings))
            if (before.codes, before.teacher) != (self.settings.codes, self.settings.teacher):
                name, codes = self.settings.teacher, self.settings.codes
                self._keep(structs.replace(self.folder.teacher(), name=name, codes=codes))
            self.settings_changed.emit()

    def remember(self, comment: str) -> None:
        """Offer a comment again, in this class and the next."""
        self.comments = list(dict.fromkeys([comment, *self.comments]))
        teacher = self.folder.teacher()
        latest = tuple(dict.fromkeys([comment, *teacher.comments]))[:MOST_COMMENTS]
        self._keep(structs.replace(teacher, comments=latest))

    def _keep(self, teacher: Teacher) -> None:
        self._try(partial(storage.store, teacher_path(), teacher, private=True))

    def _try(self, save: Callable[[], None]) -> None:
        try:
            save()
        except RedraftError as error:
            self.warned.emit(str(error))
