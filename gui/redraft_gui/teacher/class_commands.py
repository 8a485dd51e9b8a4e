"""The Class menu's work: other assignments, class lists, who is who, and files that are dropped in."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from msgspec import structs
from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QMenu, QWidget

from redraft.classroom.folder import printable
from redraft.classroom.intake.opening import (
    add_class_list,
    add_essays,
    describe_students,
    is_class_list,
    wants_class_list,
)
from redraft.classroom.term import Work, assignments_in, class_of, is_class, make_class, namesakes, term
from redraft.errors import RedraftError
from redraft_gui.shared.classes import DOWNLOAD_SUFFIXES, ClassChooser
from redraft_gui.shared.notices import Notice, Notices
from redraft_gui.shared.widgets import ask, tell
from redraft_gui.teacher.dialogs.download import choose_class_list
from redraft_gui.teacher.dialogs.students import StudentsDialog
from redraft_gui.teacher.marking import Marking
from redraft_gui.teacher.menus import add_action
from redraft_gui.teacher.reading import Task


class ClassCommands(QObject):
    wanted = Signal(Path)
    """A folder or a download, to open in a window of its own."""

    def __init__(self, window: QWidget, marking: Marking, notices: Notices) -> None:
        super().__init__(window)
        self._window, self._marking, self._notices = window, marking, notices
        self._folder = marking.folder.path
        self._task: Task[list[Work]] | None = None
        self._students_seen: set[str] | None = None
        self.chooser = ClassChooser(window, notices.report)
        self.chooser.chosen.connect(self.wanted)
        marking.listed.connect(self._look_at_students)

    def add_to(self, menu: QMenu) -> None:
        add, names = partial(add_action, self._window, menu), self._marking.names
        self.chooser.add_to(menu)
        menu.addSeparator()
        self.assignments = menu.addMenu(self.tr("&Assignments"))
        students = add(self.tr("St&udents…"), self.show_students)
        add(self.tr("Add a class l&ist…"), self.choose_list)
        self.hide_names = add(
            self.tr("&Hide the names"), lambda: names.hide(not names.hidden), "Ctrl+Shift+H"
        )
        self.mark_shared = add(self.tr("Mark the te&xt that the class shares"), self._toggle_shared)
        for action in (self.hide_names, self.mark_shared):
            action.setCheckable(True)
        names.changed.connect(lambda: self.hide_names.setChecked(names.hidden))
        names.changed.connect(lambda: students.setEnabled(not names.hidden))
        menu.aboutToShow.connect(self.update_menu)
        menu.addSeparator()

    def update_menu(self) -> None:
        self.mark_shared.setChecked(self._marking.folder.assignment.mark_shared)
        self.assignments.clear()
        add, home = partial(add_action, self.assignments, self.assignments), class_of(self._folder)
        if not is_class(home):
            add(self.tr("The folders beside this one are the same class…"), self._make_class)
            return
        try:
            for folder in dict.fromkeys([*assignments_in(home), self._folder]):
                action = add(printable(folder.name).replace("&", "&&"), partial(self.wanted.emit, folder))
                action.setCheckable(True)
                action.setChecked(folder == self._folder)
        except RedraftError as error:
            self._notices.report(str(error))

    def take(self, paths: Sequence[Path]) -> None:
        """Files that were dropped on the window."""
        essays = []
        for path in paths:
            if is_class_list(path):
                self.add_list(path)
            elif path.is_dir() or path.suffix.lower() in DOWNLOAD_SUFFIXES:
                self.wanted.emit(path)
            elif path.parent != self._folder:
                essays.append(path)
        self._change(partial(add_essays, self._folder, essays, self._notices.report) if essays else tuple)

    def choose_list(self) -> None:
        if path := choose_class_list(self._window):
            self.add_list(path)

    def add_list(self, path: Path) -> None:
        if self._change(partial(add_class_list, self._folder, path, self._notices.report)):
            self._notices.post(Notice("list", self.tr("The class list is added."), warning=False))

    def show_students(self) -> None:
        self._marking.names.hide(False)
        self._read_term(self._ask_about_students)

    def stop(self) -> None:
        if self._task:
            self._task.stop()

    def _read_term(self, then: Callable[[list[Work]], None]) -> None:
        self.stop()
        read = partial(term, self._folder, self._marking.warned.emit, self._marking.in_order())
        self._task = Task(self, lambda _: read(), then, self._notices.report)

    def _ask_about_students(self, works: list[Work]) -> None:
        dialog = StudentsDialog(self._window, works, self._folder)
        describe = partial(describe_students, self._folder, warn=self._notices.report)
        dialog.answered.connect(lambda changed: self._change(partial(describe, changed)))
        dialog.answered.connect(lambda: self._notices.withdraw("students"))
        dialog.open()

    def _look_at_students(self) -> None:
        """Each question is asked when the students change, so one that was put off stays away."""
        students = {essay.review.submission.student for essay in self._marking.essays.values()}
        if self._marking.reading or students == self._students_seen:
            return
        self._students_seen = students
        if wants_class_list(self._marking.folder.assignment) == "canvas":
            text = self.tr("Canvas leaves out the real names. Its gradebook (Grades > Export) has them.")
            add = self.tr("Add the gradebook…"), self.choose_list
            self._notices.post(Notice("list", text, (add,), warning=False, close=self.tr("Later")))
        if class_of(self._folder) != self._folder:
            self._read_term(self._name_namesakes)

    def _name_namesakes(self, works: list[Work]) -> None:
        if count := len(namesakes(works, self._folder)):
            text = self.tr("Students with a name from an earlier assignment: {0}. Are they the same people?")
            look = self.tr("Check them…"), self.show_students
            self._notices.post(Notice("students", text.format(count), (look,), False, self.tr("Later")))

    def _toggle_shared(self) -> None:
        wanted, store = not self._marking.folder.assignment.mark_shared, self._marking.folder.store
        self._change(lambda: store.change_assignment(lambda was: structs.replace(was, mark_shared=wanted)))

    def _make_class(self) -> None:
        question = self.tr("Is each folder in “{0}” an assignment of this class?")
        detail = self.tr("Redraft then follows your students through the folders there that you have marked.")
        home = self._folder.parent
        if ask(self._window, question.format(printable(home.name)), detail, [self.tr("Yes")]):
            self._students_seen = None
            self._change(partial(make_class, home))

    def _change(self, act: Callable[[], object]) -> bool:
        """Change the folder, and read it again even if that failed half way."""
        try:
            act()
            return True
        except RedraftError as error:
            tell(
                self._window,
                self.tr("Redraft could not do that."),
                self._marking.names.in_message(str(error)),
            )
            return False
        finally:
            self._marking.read(again=True)
