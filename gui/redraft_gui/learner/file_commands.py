"""The File menu's work, and every question that must be asked so that no word is lost."""

import re
from functools import partial
from pathlib import Path

from PySide6.QtCore import QDateTime, QLocale, QObject, QStandardPaths
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFileDialog, QWidget

from redraft.documents import SUFFIXES, WRITTEN, EncodingTooNarrow
from redraft.errors import RedraftError
from redraft_gui.learner.dialogs.opening import read_patiently
from redraft_gui.learner.essay.drafts import Orphan
from redraft_gui.learner.essay.file import stamp_of
from redraft_gui.learner.language.translator import english, undirected
from redraft_gui.learner.session import WritingSession
from redraft_gui.shared.notices import Notice
from redraft_gui.shared.widgets import ask, tell

MOST_RECENT = 8


class FileCommands(QObject):
    def __init__(self, session: WritingSession, window: QWidget) -> None:
        super().__init__(window)
        self._session, self._file, self._window = session, session.file, window
        session.file.read = partial(read_patiently, window)
        session.file.opened.connect(self._arrived)
        session.file.saved.connect(self._arrived)
        session.file.changed_elsewhere.connect(self._changed_elsewhere)

    def may_leave(self) -> bool:
        """Whether the essay may be closed, having asked about unsaved work."""
        QGuiApplication.inputMethod().commit()
        if not self._file.modified:
            return True
        save, discard = self.tr("Save"), self.tr("Don't save")
        question = self.tr("Save your changes to “{name}”?").format(name=english(self._file.name))
        answer = ask(
            self._window, question, self.tr("If you don't save, they will be lost."), [save, discard]
        )
        return self.save() if answer == save else answer == discard

    def new(self) -> None:
        if self.may_leave():
            self._file.new()

    def choose_and_open(self) -> None:
        kinds = self.tr("Essays ({patterns});;All files (*)").format(patterns="*" + " *".join(SUFFIXES))
        name, _ = QFileDialog.getOpenFileName(
            self._window, self.tr("Open an essay"), str(self.folder()), kinds
        )
        if name:
            self.open(Path(name))

    def open(self, path: Path, encoding: str | None = None) -> None:
        try:
            if self.may_leave():
                self._file.open(path, encoding)
        except RedraftError as error:
            tell(self._window, self.tr("Redraft cannot open this file."), str(error))

    def save(self) -> bool:
        path = self._file.path
        return self._save_to(path) if path and not self._file.document.is_read_only else self.save_as()

    def save_as(self, copy: bool = False) -> bool:
        title = " ".join(re.findall(r"\w+", self._session.essay.text[:60].strip().partition("\n")[0])[:7])
        path = self._file.path or self.folder() / f"{title or undirected(self._file.name)}.txt"
        is_read_only = self._file.document.is_read_only
        if is_read_only:
            path = path.with_suffix(".docx")
        # A PDF often lies beside the Word file that it was made from.
        if copy or (is_read_only and stamp_of(path)):
            path = path.with_stem(undirected(self.tr("{name} (copy)")).format(name=path.stem))
        kinds = {
            ".txt": self.tr("Plain text (*.txt)"),
            ".docx": self.tr("Word (*.docx)"),
            ".odt": self.tr("LibreOffice Writer (*.odt)"),
            ".md": self.tr("Markdown (*.md)"),
        }
        name, kind = QFileDialog.getSaveFileName(
            self._window,
            self.tr("Save the essay"),
            str(path),
            ";;".join(kinds.values()),
            kinds.get(path.suffix.lower(), ""),
        )
        if not name:
            return False
        target = Path(name)
        if target.suffix.lower() not in WRITTEN and (is_read_only or target != self._file.path):
            suffix = next((suffix for suffix, each in kinds.items() if each == kind), ".txt")
            target = target.with_name(target.name + suffix)
            # The dialog asked about the name that was typed, not this one.
            question = self.tr("“{name}” already exists. Replace it?").format(name=english(target.name))
            if stamp_of(target) and not ask(self._window, question, "", [self.tr("Replace")]):
                return False
        return self._save_to(target)

    def print(self) -> None:
        from redraft_gui.learner.printing import print_essay

        print_essay(self._window, self._session.essay.text, self._file.name)

    def folder(self) -> Path:
        if recent := self._session.settings.recent:
            return Path(recent[0]).parent
        documents = Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation))
        return documents if documents.is_dir() else Path.home()

    def offer_drafts(self) -> None:
        for orphan in self._session.drafts.orphans:
            draft = orphan.draft
            when = QDateTime.fromSecsSinceEpoch(int(draft.written.timestamp()))
            name = Path(draft.path).name if draft.path else " ".join(draft.text[:200].split()[:5]) + "…"
            words = self.tr("Redraft closed before “{name}” was saved ({when}). Your work was kept.").format(
                name=english(name), when=english(QLocale().toString(when, QLocale.FormatType.ShortFormat))
            )
            actions = (
                (self.tr("Bring it back"), partial(self._restore, orphan)),
                (self.tr("Delete it"), partial(self._discard, orphan)),
            )
            self._session.notices.post(Notice(str(orphan.path), words, actions, close=self.tr("Later")))

    def _restore(self, orphan: Orphan) -> None:
        if self.may_leave():
            self._session.drafts.restore(orphan)
        self.offer_drafts()

    def _discard(self, orphan: Orphan) -> None:
        question, detail = self.tr("Delete this unsaved work?"), self.tr("You cannot get it back.")
        if ask(self._window, question, detail, [self.tr("Keep it"), self.tr("Delete")]) == self.tr("Delete"):
            self._session.drafts.discard(orphan)
        self.offer_drafts()

    def _save_to(self, path: Path, encoding: str | None = None) -> bool:
        # A word that an input method is still composing is on the page, but not yet in the essay.
        QGuiApplication.inputMethod().commit()
        try:
            if encoding is None and (doubt := self._doubt(path)):
                question, detail, go_on = doubt
                copy = self.tr("Save a copy…")
                answer = ask(
                    self._window, question, detail, [copy, go_on] if path == self._file.path else [go_on]
                )
                if answer != go_on:
                    return answer == copy and self.save_as(copy=True)
            self._file.save(path, encoding)
        except EncodingTooNarrow:
            question = self.tr("Some of your letters do not fit in this file's encoding.")
            detail = self.tr("UTF-8 can hold every letter, and nearly all programs can read it.")
            agreed = ask(self._window, question, detail, [self.tr("Save as UTF-8")])
            return bool(agreed) and self._save_to(path, "utf-8")
        except RedraftError as error:
            elsewhere = self.tr("Save somewhere else…")
            agreed = ask(self._window, self.tr("The essay was not saved."), str(error), [elsewhere])
            return bool(agreed) and self.save_as()
        return True

    def _doubt(self, path: Path) -> tuple[str, str, str] | None:
        """What saving here would lose: a question, its detail, and the answer that goes on regardless."""
        losses = self._file.document.losses(self._session.essay.text, path)
        if path == self._file.path and self._file.differs_on_disk:
            question = self.tr("Another program has changed “{name}”.").format(name=english(path.name))
            detail = self.tr("If you replace the file, those changes will be lost.")
            return question, "\n".join([detail, *losses]), self.tr("Replace the file")
        if losses:
            return (
                self.tr("Some things cannot be kept in this file."),
                "\n".join(losses),
                self.tr("Save anyway"),
            )
        return None

    def _arrived(self) -> None:
        notices, file = self._session.notices, self._file
        notices.withdraw("disk")
        notices.withdraw("elsewhere")
        notices.withdraw("read-only")
        if file.document.is_read_only:
            words = self.tr(
                "Redraft can read this file, but cannot change it. Save puts your text in a new file."
            )
            notices.post(Notice("read-only", words, warning=False))
        if file.open_elsewhere:
            words = self.tr("This essay is also open in another Redraft window. Write in only one of them.")
            notices.post(Notice("elsewhere", words))
        if file.path:
            recent = dict.fromkeys((str(file.path), *self._session.settings.recent))
            self._session.preferences.change(recent=tuple(recent)[:MOST_RECENT])

    def _changed_elsewhere(self) -> None:
        notices = self._session.notices
        if self._file.differs_on_disk:
            words, show = self.tr("Another program has changed this file."), self.tr("Show the new text")
            notices.post(Notice("disk", words, ((show, self._reload),), close=self.tr("Keep mine")))
        elif stamp_of(self._file.path) is None:
            words = self.tr("This file was moved or deleted. Your text is still here.")
            notices.post(
                Notice("disk", words, ((self.tr("Save it again"), self.save),), close=self.tr("Later"))
            )
        else:
            notices.withdraw("disk")

    def _reload(self) -> None:
        if self._file.modified:
            question, replace = self.tr("Replace your text with the new text?"), self.tr("Replace")
            if ask(self._window, question, self.tr("Your changes are not saved."), [replace]) != replace:
                self._changed_elsewhere()
                return
        try:
            self._file.reload()
        except RedraftError as error:
            tell(self._window, self.tr("Redraft cannot open this file."), str(error))
