"""The learner's window: its title, size and menus, and what is opened in it."""

from importlib.resources import files
from pathlib import Path

from PySide6.QtCore import QEvent, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent
from PySide6.QtWidgets import QMainWindow, QMenuBar

from redraft.text.spans import Span
from redraft_gui.learner.dialogs.settings import SettingsDialog
from redraft_gui.learner.editor.editor import dropped_file
from redraft_gui.learner.file_commands import FileCommands
from redraft_gui.learner.language import translator
from redraft_gui.learner.menus import LearnerMenus
from redraft_gui.learner.messages import Messenger
from redraft_gui.learner.session import WritingSession
from redraft_gui.learner.settings import Settings
from redraft_gui.learner.status import StatusLine
from redraft_gui.learner.writing_area import WritingArea
from redraft_gui.shared import theme
from redraft_gui.shared.classes import DOWNLOAD_SUFFIXES
from redraft_gui.shared.timer import Timer
from redraft_gui.shared.translation import TRANSLATED

SIZE = QSize(1140, 740)


class LearnerWindow(QMainWindow):
    review_wanted = Signal(Path)
    """A class's folder, or a school's download."""
    caret_moved = Signal()

    def __init__(self, session: WritingSession) -> None:
        super().__init__()
        theme.apply(session.settings.theme)
        self.session, file = session, session.file
        self.setProperty(TRANSLATED, True)
        self.files = FileCommands(session, self)
        self._build()
        self._messenger = Messenger(session, self)
        self._translation = Timer(self, self._translate)
        session.preferences.changed.connect(self._follow_language)
        for signal in (session.essay.changed, file.opened, file.saved, file.changed_elsewhere):
            signal.connect(self._show_title)
        self._lay_out()

    def begin(self, path: Path | None = None) -> None:
        """Show what the learner should see first."""
        if path:
            self.open(path)
        elif not self.session.settings.welcomed:
            self.show_sample()
        self.session.preferences.change(welcomed=True)
        self.files.offer_drafts()

    def open(self, path: Path) -> None:
        if path.is_dir() or path.suffix.lower() in DOWNLOAD_SUFFIXES:
            self.review_wanted.emit(path)
        else:
            self.files.open(path)

    def open_soon(self, path: Path) -> None:
        """For a file that another program hands over. It waits for us, and opening may ask a question."""
        QTimer.singleShot(0, self, lambda: self.open(path))

    def show_sample(self) -> None:
        if self.files.may_leave():
            self.session.file.new((files("redraft_assets") / "sample-essay.txt").read_text("utf-8"))
            # Its mistakes are not the learner's.
            self.session.progress.recording = False
            self._messenger.welcome()
            below_title = self.session.essay.text.index("\n\n") + 2
            self.area.editor.select(Span(below_title, below_title))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.area.find_bar.leave()
            self.area.popup.leave()
            self.area.write()
        else:
            super().keyPressEvent(event)

    def changeEvent(self, event: QEvent) -> None:
        # Network drives do not report changes, so look again whenever the learner comes back.
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            self.session.file.look()
        super().changeEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(dropped_file(event.mimeData()) is not None)

    def dropEvent(self, event: QDropEvent) -> None:
        if path := dropped_file(event.mimeData()):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()
            self.open_soon(path)

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.files.may_leave():
            event.ignore()
            return
        self.session.preferences.change(
            geometry=bytes(self.saveGeometry().data()), splitter=bytes(self.area.saveState().data())
        )
        self.session.close()

    def _build(self) -> None:
        """Make every part that has words, in the learner's language."""
        session = self.session
        translator.use(session.settings.language, session.notices.report)
        self.setLayoutDirection(translator.direction())
        self.area = WritingArea(session)
        self.status = StatusLine(session)
        self.setMenuBar(QMenuBar())
        menus = LearnerMenus(self, session, self.area, self.files)
        menus.sample_wanted.connect(self.show_sample)
        menus.classes.chosen.connect(self.review_wanted)
        self.area.editor.file_dropped.connect(self.open_soon)
        self.area.editor.cursorPositionChanged.connect(self.caret_moved)
        self.setCentralWidget(self.area)
        self.setStatusBar(self.status)
        self._show_title()
        self.area.editor.setFocus()

    def _follow_language(self, old: Settings, new: Settings) -> None:
        if new.language != old.language:
            self._translation.start()  # Not at once: the list that it was chosen from is about to go.

    def _translate(self) -> None:
        """The essay, its undo history and its findings are the session's, so they stay."""
        self.area.write()
        selection, sizes = self.area.editor.selection, self.area.sizes()
        self._build()
        self.area.setSizes(sizes)
        self.area.editor.select(selection)
        self._messenger.repeat()
        self.files.offer_drafts()
        for dialog in self.findChildren(SettingsDialog):
            if dialog.isVisible():
                dialog.close()
                SettingsDialog(self, self.session).open()

    def _lay_out(self) -> None:
        self.setAcceptDrops(True)
        if not self.restoreGeometry(self.session.settings.geometry):
            room = self.screen().availableSize()
            self.resize(SIZE.boundedTo(room * 0.9))
            if self.size() != SIZE:
                self.setWindowState(Qt.WindowState.WindowMaximized)

    def _show_title(self) -> None:
        # Qt reads "[*]" as the place for its mark of unsaved work.
        self.setWindowTitle(self.session.file.name.replace("[*]", "[*][*]") + "[*] – Redraft")
        self.setWindowModified(self.session.file.modified)
