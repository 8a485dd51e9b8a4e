"""The window in which a teacher marks a folder of essays."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QSize, Qt, QTimer, QUrl
from PySide6.QtGui import QActionGroup, QCloseEvent, QDesktopServices, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow, QMenu, QProgressBar, QTabWidget, QWidget

from redraft.classroom.exports.job import Choices, Report
from redraft.classroom.folder import Conflict, list_essays, printable
from redraft.classroom.review import Review
from redraft.classroom.term import class_of
from redraft.classroom.topics import focused_topics
from redraft.text.spans import Span
from redraft_gui.shared.dialog import Dialog
from redraft_gui.shared.engine_client import EngineClient
from redraft_gui.shared.keys import Key
from redraft_gui.shared.notices import Notice, NoticeBar, Notices
from redraft_gui.shared.widgets import Button, ask, column, drop_down, label, row
from redraft_gui.shared.wording import spelling_names
from redraft_gui.teacher.checking import Checking
from redraft_gui.teacher.class_commands import ClassCommands
from redraft_gui.teacher.class_page import ClassPage
from redraft_gui.teacher.cursor import MarkCursor
from redraft_gui.teacher.dialogs.codes import CodesDialog
from redraft_gui.teacher.dialogs.confident import ConfidentDialog
from redraft_gui.teacher.dialogs.focus import FocusDialog
from redraft_gui.teacher.dialogs.give_back import FIRST_CHOICES, SUBFOLDER, GiveBackDialog
from redraft_gui.teacher.dialogs.help import HelpDialog
from redraft_gui.teacher.marking import Marking
from redraft_gui.teacher.marking_page import MarkingPage
from redraft_gui.teacher.menus import add_action, add_page_menus
from redraft_gui.teacher.term_page import TermPage

MOST_NAMED = 4
SIZE = QSize(1280, 690)
FRAME = QSize(16, 48)
"""Room for the title bar and the borders, which a window's size leaves out."""


class ReviewWindow(QMainWindow):
    def __init__(self, engine: EngineClient, folder: Path) -> None:
        folder = folder.absolute()
        list_essays(folder)  # A folder that cannot be listed is refused before there is any widget.
        super().__init__()
        self._engine = engine
        self._choices, self._output = FIRST_CHOICES, folder / SUBFOLDER
        self._named: set[str] = set()
        self._questions: dict[str, str] = {}
        self.notices = Notices()
        self.marking = Marking(self, folder)
        self.commands = ClassCommands(self, self.marking, self.notices)
        self.checking = Checking(engine, self.marking)
        self.mark_cursor = MarkCursor(self.marking)
        self.page = MarkingPage(engine, self.marking, self.checking, self.mark_cursor)
        self.class_page = ClassPage(self.marking)
        self.term_page = TermPage(self.marking)
        self.tabs = QTabWidget()
        amounts = {
            "fewer": self.tr("Fewer findings"),
            "normal": self.tr("Normal sensitivity"),
            "more": self.tr("More findings"),
        }
        self.sensitivity = drop_down(self.tr("Sensitivity"), amounts)
        self.spellings = QActionGroup(self)
        self._focus = Button("", self.choose_focus)
        self.status, self._bar = label(role="muted", wrap=False), QProgressBar(textVisible=False)
        self._pause = Button("", lambda: self.checking.pause(not self.checking.paused), "quiet")
        self._lay_out()
        self._add_menus()
        title = " – ".join(printable(each.name) for each in dict.fromkeys((folder, class_of(folder))))
        self.setWindowTitle(self.tr("{0} – Review – Redraft").format(title).replace("[*]", "[*][*]"))
        self.resize((self.screen().availableSize() - FRAME).boundedTo(SIZE))
        self.setAcceptDrops(True)
        self.marking.names.changed.connect(self.notices.changed)
        self.class_page.chosen.connect(self._open)
        self.tabs.currentChanged.connect(self._turned)
        self.sensitivity.activated.connect(self._set_sensitivity)
        self.marking.settings_changed.connect(self._show_settings)
        self.marking.saving_changed.connect(self._show_saving)
        self.marking.warned.connect(self.notices.report)
        self.marking.listed.connect(self._name_skipped)
        self.marking.listed.connect(self._show_questions)
        self.marking.renamed.connect(self._name_renamed)
        for signal in (self.marking.listed, self.checking.progressed, engine.state_changed):
            signal.connect(self._show_progress)
        engine.state_changed.connect(self._show_failure)
        self._show_failure()
        for warning in self.marking.warnings:
            self.notices.report(warning)
        self._show_settings()
        self.marking.read()
        self.page.back_to_essay()

    def _lay_out(self) -> None:
        tools, body = QWidget(), QWidget()
        buttons = (
            self._focus,
            Button(self.tr("Confirm many…"), self.confirm_confident),
            Button(self.tr("Codes…"), self.edit_codes),
            Button(self.tr("Give back…"), self.give_back, "primary"),
        )
        for button in buttons:
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        controls = row(self.sensitivity, *buttons)
        controls.setContentsMargins(0, 3, 8, 4)
        tools.setLayout(controls)
        self.tabs.addTab(self.page, self.tr("Mark the essays"))
        self.tabs.addTab(self.class_page, self.tr("See the class"))
        self.tabs.addTab(self.term_page, self.tr("Across the term"))
        self.tabs.setCornerWidget(tools)
        column(body, NoticeBar(self.notices, self.marking.names.in_message), self.tabs)
        self.setCentralWidget(body)
        self._bar.setFixedWidth(160)
        self._bar.setAccessibleName(self.tr("Checking"))
        self.status.setMinimumWidth(1)
        self.status.setIndent(8)
        self.statusBar().addWidget(self.status, 1)
        self.statusBar().addPermanentWidget(self._bar)
        self.statusBar().addPermanentWidget(self._pause)

    def _add_menus(self) -> None:
        menu = self.menuBar().addMenu(self.tr("C&lass"))
        self.commands.add_to(menu)
        add = partial(add_action, self, menu)
        add(self.tr("&Give back…"), self.give_back, "Ctrl+E")
        add(self.tr("&Look for new essays and drafts"), self.marking.read, "F5")
        add(self.tr("&Mark the essays"), partial(self.tabs.setCurrentIndex, 0), "Ctrl+1")
        add(self.tr("&See the class"), partial(self.tabs.setCurrentIndex, 1), "Ctrl+2")
        add(self.tr("Across the &term"), partial(self.tabs.setCurrentIndex, 2), "Ctrl+3")
        self._add_spellings(menu.addMenu(self.tr("S&pelling")))
        add(self.tr("&Close"), self.close, "Ctrl+W")

        add = partial(add_action, self, self.menuBar().addMenu(self.tr("&Edit")))
        add(self.tr("&Undo"), self.mark_cursor.undo, Key.Undo, repeat=True)
        add(self.tr("&Redo"), self.mark_cursor.redo, Key.Redo, repeat=True)
        add(self.tr("Confirm the con&fident findings…"), self.confirm_confident, "Ctrl+Shift+C")
        add(self.tr("F&ocus on a few kinds…"), self.choose_focus, "Ctrl+F")
        add(self.tr("Marking &codes…"), self.edit_codes)
        add_page_menus(self, self.page, self.mark_cursor)
        menu = self.menuBar().addMenu(self.tr("&Help"))
        add_action(self, menu, self.tr("&How to mark a class"), self.show_help, Key.HelpContents)

    def show_help(self) -> None:
        menus = self.menuBar().findChildren(QMenu)
        HelpDialog(self, (action for menu in menus for action in menu.actions())).open()

    def _add_spellings(self, menu: QMenu) -> None:
        for spelling, name in spelling_names().items():
            action = add_action(self, menu, name, partial(self.marking.configure, spelling=spelling))
            action.setCheckable(True)
            action.setData(spelling)
            self.spellings.addAction(action)

    def give_back(self) -> None:
        self.mark_cursor.leaving.emit()
        dialog = GiveBackDialog(self, self.marking, self.mark_cursor.path, self._choices, self._output)
        dialog.written.connect(self._written)
        dialog.open()

    def confirm_confident(self) -> None:
        dialog = ConfidentDialog(self, self.marking, self.mark_cursor.path)
        dialog.accepted.connect(lambda: self.mark_cursor.open(self.mark_cursor.path))
        dialog.open()

    def choose_focus(self) -> None:
        FocusDialog(self, self.marking).open()

    def edit_codes(self) -> None:
        CodesDialog(self, self.marking).open()

    def keep(self) -> None:
        """Save everything, even what is half typed."""
        self.mark_cursor.leaving.emit()
        self.marking.save_all()

    def stop(self) -> None:
        """End the work in the background. Qt aborts if a running thread is destroyed."""
        for dialog in self.findChildren(Dialog):
            dialog.reject()
        self.commands.stop()
        self.checking.pause(True)
        self.page.stop()
        self.term_page.stop()
        self.marking.close()

    def _open(self, path: Path, span: Span) -> None:
        self.tabs.setCurrentWidget(self.page)
        self.mark_cursor.open(path, span)

    def _turned(self) -> None:
        self.mark_cursor.leaving.emit()
        self._focus_page()

    def _focus_page(self) -> None:
        (self.page.view, self.class_page.kinds, self.term_page.students)[self.tabs.currentIndex()].setFocus()

    def _set_sensitivity(self) -> None:
        self.marking.configure(sensitivity=self.sensitivity.currentData())
        self._focus_page()

    def _show_settings(self) -> None:
        settings = self.marking.settings
        self.sensitivity.setCurrentIndex(self.sensitivity.findData(settings.sensitivity))
        for action in self.spellings.actions():
            action.setChecked(action.data() == settings.spelling)
        points = [topic for topic in focused_topics(settings) if topic.lesson]
        codes = ", ".join([*(code.short for code in settings.focused), *(t.title for t in points)])
        codes = self.fontMetrics().elidedText(codes, Qt.TextElideMode.ElideRight, 110).replace("&", "&&")
        self._focus.setText(self.tr("Focus: {0}").format(codes) if codes else self.tr("Focus…"))

    def _written(self, report: Report, choices: Choices, output: Path) -> None:
        self._choices, self._output = choices, output
        text = self.tr("Files written to {0}: {1}.").format(printable(str(output)), len(report.written))
        show = self.tr("Open the folder"), lambda: QDesktopServices.openUrl(QUrl.fromLocalFile(output))
        self.notices.post(
            Notice("written", f"{text} {self._few(report.warnings)}", (show,), bool(report.warnings))
        )

    def _name_skipped(self) -> None:
        lines = self.marking.left_out
        if not self.marking.reading and (new := [line for line in lines if line not in self._named]):
            self._named.update(new)
            self.notices.post(Notice("skipped", self._few(lines if "skipped" in self.notices.open else new)))

    def _name_renamed(self, names: dict[Path, str]) -> None:
        line = self.tr("{0} is now {1}.")
        lines = [line.format(name, printable(path.name)) for path, name in names.items()]
        text = self.tr("Your marking has followed the essays to their new names. {0}")
        self.notices.post(Notice("renamed", text.format(self._few(lines)), warning=False))

    def _show_questions(self) -> None:
        """Each is posted when it arises or changes, so one that was put off stays away."""
        questions = [self._about_conflict(conflict) for conflict in self.marking.conflicts]
        if names := [printable(path.name) for path in self.marking.doubts]:
            text = self.tr("Some of your marking is kept back until you say whose essays these are: {0}")
            listed = self._few([f"{name}," for name in names[:-1]] + [f"{names[-1]}."])
            ask_now = self.tr("Compare them…"), self._ask_whose
            questions.append(Notice("whose", text.format(listed), (ask_now,), close=self.tr("Later")))
        before, self._questions = self._questions, {each.key: each.text for each in questions}
        for key in before.keys() - self._questions.keys():
            self.notices.withdraw(key)
        for question in questions:
            if before.get(question.key) != question.text:
                self.notices.post(question)

    def _ask_whose(self) -> None:
        self.tabs.setCurrentWidget(self.page)
        self.page.ask_whose()

    def _about_conflict(self, conflict: Conflict) -> Notice:
        def settle(use: bool) -> None:
            self.mark_cursor.leaving.emit()
            self._questions[key] = ""  # To be asked again if the answer cannot be saved.
            self.marking.settle(conflict, use)

        key, copy = f"conflict {conflict.path.name}", conflict.copy
        if isinstance(copy, Review):
            text = self.tr("There is a second copy of your marking of {0}, with other decisions or remarks.")
            names = (essay.name for essay in self.marking.in_order() if essay.id == copy.submission.id)
            text, use = text.format(next(names, copy.submission.file)), self.tr("Add them")
        else:
            text = self.tr("There is a second copy of this class's codes and settings, which differs.")
            use = self.tr("Use it")
        source = self.tr("A sync program may have made it: {0}").format(printable(conflict.path.name))
        actions = (use, partial(settle, True)), (self.tr("Leave it out"), partial(settle, False))
        return Notice(key, f"{text} {source}", actions, close=self.tr("Later"))

    def _few(self, lines: Sequence[str]) -> str:
        more = [self.tr("And {0} more.").format(len(lines) - MOST_NAMED)] if len(lines) > MOST_NAMED else []
        return " ".join([*lines[:MOST_NAMED], *more])

    def _show_failure(self) -> None:
        if self._engine.state.phase == "failed":
            text = self.tr("The essays are not being checked, but you can go on marking.")
            self.notices.post(Notice("engine", text, ((self.tr("Try again"), self._engine.try_again),)))
        else:
            self.notices.withdraw("engine")

    def _show_saving(self) -> None:
        if reason := self.marking.trouble:
            text = self.tr("Your marking is not being saved. {0}").format(reason)
            self.notices.post(Notice("unsaved", text, ((self.tr("Try again"), self.marking.save_all),)))
        else:
            self.notices.withdraw("unsaved")
        self._show_progress()

    def _show_progress(self) -> None:
        state, left = self._engine.state, len(self.checking.remaining)
        total = len(self.marking.folder.files) - len(self.marking.skipped)
        done = len(self.marking.essays) - left
        progress = self.tr("Essays checked: {0} of {1}.").format(done, total)
        if state.phase == "failed" or (left and state.phase != "ready"):
            progress += " " + (state.message or self.tr("The checker is not running."))
            done, total = (state.done * 1000 // state.total, 1000) if state.total else (done, total)
        elif self.marking.trouble:
            progress += " " + self.tr("Your marking is not being saved.")
        elif self.marking.essays:
            progress += " " + self.tr("Each decision is saved at once.")
        self.status.setText(progress)
        self._bar.setRange(0, max(1, total))
        self._bar.setValue(done)
        self._bar.setVisible(bool(left) or self.marking.reading)
        self._pause.setVisible(bool(left))
        self._pause.setText(self.tr("Go on checking") if self.checking.paused else self.tr("Pause"))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(any(url.isLocalFile() for url in event.mimeData().urls()))

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        # The program that they came from waits for us, and we may ask a question.
        QTimer.singleShot(0, self, lambda: self.commands.take(paths))

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            self.marking.read()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.keep()
        if self.marking.would_lose_work:
            reason = self.marking.trouble
            answers = self.tr("Keep it open"), self.tr("Close and lose it")
            if ask(self, self.tr("Some of your marking could not be saved."), reason, answers) != answers[1]:
                event.ignore()
                return
        self.stop()
        event.accept()
