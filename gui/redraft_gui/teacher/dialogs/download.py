"""Asking which class and assignment a school's download is, and taking it in."""

from contextlib import ExitStack
from pathlib import Path

from PySide6.QtCore import QStandardPaths, Qt, Signal
from PySide6.QtWidgets import QComboBox, QFileDialog, QFormLayout, QLineEdit, QProgressBar, QWidget

from redraft.classroom.folder import printable
from redraft.classroom.intake.download import Download
from redraft.classroom.intake.filing import safe_name
from redraft.classroom.intake.opening import add_class_list, opened, take_in
from redraft.classroom.intake.placing import class_for, new_place, place_for
from redraft.classroom.term import assignments_in, is_class
from redraft.errors import RedraftError
from redraft.progress import Progress
from redraft_gui.shared.classes import recent_classes, usual_folder
from redraft_gui.shared.dialog import Dialog
from redraft_gui.shared.widgets import Button, label, named, row
from redraft_gui.teacher.reading import Task

Looked = tuple[list[Download], Path | None]


def choose_class_list(parent: QWidget) -> Path | None:
    title = parent.tr("Choose Canvas's gradebook or Moodle's grading worksheet")
    start = usual_folder(QStandardPaths.StandardLocation.DownloadLocation)
    name, _ = QFileDialog.getOpenFileName(parent, title, str(start), parent.tr("Spreadsheets (*.csv *.xlsx)"))
    return Path(name) if name else None


class DownloadDialog(Dialog):
    taken = Signal(Path, list)
    """The assignment, and what there is to say about it."""

    def __init__(self, parent: QWidget, source: Path) -> None:
        super().__init__(parent)
        self._source, self._open = source, ExitStack()
        self._downloads: list[Download] = []
        self._said: list[str] = []
        self.class_list: Path | None = None
        self.about = label(self.tr("Looking at {0}…").format(printable(source.name)))
        self.classes = named(QComboBox(), self.tr("Class"))
        homes = [Path(each.folder) for each in recent_classes(self._said.append) if each.assignment]
        homes = [home for home in homes if is_class(home)]
        self.classes.addItem(self.tr("A new class"))
        for home in homes:
            self.classes.addItem(printable(home.name), str(home))
        self.name = QLineEdit(self._unused_name())
        self.assignment = QComboBox(editable=True)
        self.assignment.setCompleter(None)  # type: ignore[arg-type]
        for box in (self.classes, self.assignment):
            box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self._list = label()
        self._list_row = row(self._list, choose := Button(self.tr("Choose…"), self._choose_list))
        # A button with no alignment holds the row to its own height, which cuts off the wrapped words.
        self._list_row.setAlignment(choose, Qt.AlignmentFlag.AlignVCenter)
        self._list_row.setStretch(0, 1)
        self.outcome, self.problem = label(role="muted"), label(role="warning")
        self.bar = named(QProgressBar(textVisible=False, maximum=0), self.tr("Unpacking"))
        self._fields = QWidget()
        self._form = QFormLayout(self._fields)
        self._form.setContentsMargins(0, 0, 0, 0)
        choice = row(self.classes, Button(self.tr("Another folder…"), self._choose_folder))
        choice.setStretch(0, 1)
        self._form.addRow(self.tr("Class"), choice)
        self._form.addRow(self.tr("Name of the class"), self.name)
        self._form.addRow(self.tr("Assignment"), self.assignment)
        self._form.addRow(self.tr("Class list"), self._list_row)
        self._fields.hide()
        items = self.about, self._fields, self.outcome, self.problem, self.bar
        self.lay_out(self.tr("Open a download"), *items, action=self.tr("Open"))
        self.ok.setEnabled(False)
        self.setMinimumWidth(600)
        self.classes.currentIndexChanged.connect(self._list_assignments)
        self.name.textChanged.connect(self._list_assignments)
        self.assignment.currentTextChanged.connect(self._describe)
        self._task: Task[Looked] | Task[Path] = Task(self, lambda _: self._look(homes), self._ask, self._fail)

    @property
    def _classes_folder(self) -> Path:
        return usual_folder(QStandardPaths.StandardLocation.DocumentsLocation) / "Redraft"

    @property
    def _home(self) -> Path:
        chosen = self.classes.currentData()
        return Path(chosen) if chosen else self._classes_folder / safe_name(self.name.text())

    @property
    def _folder(self) -> Path:
        typed = self.assignment.currentText()
        return self._home / (typed if self.assignment.findText(typed) >= 0 else safe_name(typed))

    def _unused_name(self) -> str:
        return new_place(self.tr("My class"), self._classes_folder).name

    def _look(self, homes: list[Path]) -> Looked:
        downloads = self._open.enter_context(opened(self._source))
        return downloads, class_for(downloads[0], homes)

    def _ask(self, looked: Looked) -> None:
        self._downloads, home = looked
        first, *others = self._downloads
        systems = {"moodle": "Moodle", "canvas": "Canvas", "teams": "Teams", "blackboard": "Blackboard"}
        name, count = printable(self._source.name), len(first.senders)
        about = self.tr("{0}: essays from {1}. Students: {2}.").format(name, systems.get(first.system), count)
        if first.system not in systems:
            about = self.tr("{0}: essays to open: {1}.").format(name, count)
        if others:
            titles = ", ".join(each.title for each in others[:5]) + "…" * (len(others) > 5)
            about += " " + self.tr("Its other assignments are added to the class too: {0}").format(titles)
        self.about.setText(about)
        asks = {
            "canvas": self.tr("Canvas leaves out the real names. Its gradebook (Grades > Export) has them."),
            "moodle": self.tr("To give grades back, add Moodle's grading worksheet."),
        }
        self._list.setText(asks.get(first.system, "") + " " + self.tr("You can also do this later."))
        self._form.setRowVisible(self._list_row, first.system in asks and not first.class_list)
        self.classes.setCurrentIndex(max(0, self.classes.findData(str(home))))
        self._list_assignments()
        self.bar.hide()
        self._fields.show()
        self._make_room()
        (self.assignment if home else self.name).setFocus()
        self.name.selectAll()

    def _list_assignments(self) -> None:
        self._form.setRowVisible(self.name, not self.classes.currentData())
        if not self._downloads:
            return
        self.assignment.clear()
        try:
            ours, first = place_for(self._downloads[0], self._home), self._downloads[0]
            folders = [ours, new_place(first.title, self._home), *reversed(assignments_in(self._home))]
            self.assignment.addItems(list(dict.fromkeys(folder.name for folder in folders)))
        except RedraftError as error:
            self.problem.setText(str(error))
        self._describe()

    def _describe(self) -> None:
        if self._folder.is_dir():
            text = self.tr(
                "This adds to the assignment in {0}. Your marking stays. "
                "A student's new file becomes their next draft."
            )
        else:
            text = self.tr("The essays are copied to {0}, and your marking is kept there.")
        self.outcome.setText(text.format(printable(str(self._folder))))
        has_name = bool(self.classes.currentData() or self.name.text().strip())
        self.ok.setEnabled(has_name and bool(self.assignment.currentText().strip()))
        self._make_room()

    def _make_room(self) -> None:
        """A dialog that is already shown does not grow for its wrapped words."""
        self._form.activate()
        self.resize(self.width(), max(self.height(), self.heightForWidth(self.width())))

    def _choose_folder(self) -> None:
        title = self.tr("Choose the class's folder")
        if folder := QFileDialog.getExistingDirectory(self, title, str(self._classes_folder.parent)):
            self.use_folder(Path(folder))

    def use_folder(self, home: Path) -> None:
        self.classes.addItem(printable(home.name), str(home))
        self.classes.setCurrentIndex(self.classes.count() - 1)

    def _choose_list(self) -> None:
        if path := choose_class_list(self):
            self.class_list = path
            self._list.setText(printable(path.name))

    def accept(self) -> None:
        if self._task.is_over and self.ok.isEnabled():
            folder = self._folder
            self._task = Task(self, lambda progress: self._take(folder, progress), self._finish, self._fail)
            self._task.progressed.connect(self._show_progress)
            self._fields.setEnabled(False)
            self.problem.clear()
            self.bar.show()

    def _take(self, folder: Path, progress: Progress) -> Path:
        first, *others = self._downloads
        is_later, say = folder.is_dir(), self._said.append
        taken = take_in(first, folder, self._source, say, progress)
        if is_later:
            text = self.tr("From this download: {0} new, and {1} in place of an earlier draft.")
            self._said.insert(0, text.format(taken.added, taken.replaced))
        for other in others:
            take_in(other, place_for(other, folder.parent), self._source, say, progress)
        try:
            if self.class_list:
                add_class_list(folder, self.class_list, say)
        except RedraftError as error:
            say(str(error))
        return folder

    def _show_progress(self, done: int, total: int) -> None:
        self.bar.setRange(0, total)
        self.bar.setValue(done)

    def _finish(self, folder: Path) -> None:
        super().accept()
        self.taken.emit(folder, self._said)

    def _fail(self, problem: str) -> None:
        self.problem.setText(printable(problem))
        self.about.setVisible(bool(self._downloads))
        self._fields.setEnabled(True)
        self.bar.hide()

    def done(self, result: int) -> None:
        self._task.stop()
        self._open.close()
        super().done(result)
