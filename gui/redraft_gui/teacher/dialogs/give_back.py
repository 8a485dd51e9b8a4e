"""Choosing what to give back, and writing it with progress that can be cancelled."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QThread, Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFileDialog,
    QFormLayout,
    QGridLayout,
    QLineEdit,
    QProgressBar,
    QWidget,
)

from redraft.classroom.exports.job import Choices, Format, Report, export
from redraft.classroom.exports.phrases import translation_notice
from redraft.classroom.folder import Essay
from redraft.classroom.summary import tally
from redraft.errors import Cancelled, RedraftError
from redraft.explain.languages import ENGLISH, language_name, languages
from redraft.progress import Progress
from redraft_gui.shared.dialog import Dialog
from redraft_gui.shared.widgets import Button, drop_down, label, row
from redraft_gui.teacher.dialogs.answers import AnswersDialog
from redraft_gui.teacher.dialogs.hand_back import HandBackChoice
from redraft_gui.teacher.marking import Marking

FIRST_CHOICES = Choices("hints", True, frozenset({"word", "pdf", "handback"}))
SUBFOLDER = "marked"


class ExportThread(QThread):
    progressed = Signal(int, int)

    def __init__(self, parent: QObject, write: Callable[[Progress], Report]) -> None:
        super().__init__(parent)
        self._write = write
        self.outcome: Report | RedraftError | None = None

    def run(self) -> None:
        try:
            self.outcome = self._write(self._progress)
        except RedraftError as error:
            self.outcome = error
        except Cancelled:
            pass

    def _progress(self, step: str, done: int, total: int) -> None:
        if self.isInterruptionRequested():
            raise Cancelled
        self.progressed.emit(done, total)


class GiveBackDialog(Dialog):
    written = Signal(Report, Choices, Path)

    def __init__(
        self, parent: QWidget, marking: Marking, path: Path | None, choices: Choices, output: Path
    ) -> None:
        super().__init__(parent)
        self._marking, self._path = marking, path
        self._thread: ExportThread | None = None
        self.whose, self.level = QComboBox(), QComboBox()
        self.whose.addItem(self.tr("Every essay"))
        if path and path in marking.essays:
            self.whose.addItem(self.tr("Only {0}").format(marking.names.of(path)))
        self.whose.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.level.addItem(self.tr("Codes only"), "codes")
        self.level.addItem(self.tr("Codes with hints"), "hints")
        self.level.addItem(self.tr("Full corrections"), "corrections")
        self.level.setCurrentIndex(self.level.findData(choices.level))
        names = {code: language_name(code) for code in languages()}
        self.language = drop_down(self.tr("Explain in"), names, marking.settings.explain_in)
        self.translated = label(role="muted")
        self.answers = Button(self.tr("Read its answers first…"), self._read_answers, "quiet")
        self.unreviewed = QCheckBox(self.tr("Show students the unreviewed findings too, labelled as such"))
        self.unreviewed.setChecked(not choices.confirmed_only)
        self.teacher, self.output = QLineEdit(marking.settings.teacher), QLineEdit(str(output))
        self.teacher.setPlaceholderText(self.tr("Teacher"))
        self.output.setAccessibleName(self.tr("Folder"))
        self.counts, self.problem = label(role="muted"), label(role="warning")
        self.bar = QProgressBar(textVisible=False)
        self.bar.hide()
        self.bar.setAccessibleName(self.tr("Writing"))
        self.formats: dict[Format, QCheckBox] = {
            "word": QCheckBox(self.tr("Word file")),
            "pdf": QCheckBox(self.tr("PDF")),
            "html": QCheckBox(self.tr("Web page")),
            "pile": QCheckBox(self.tr("One PDF, to print on both sides")),
            "class": QCheckBox(self.tr("Class report (web page)")),
            "worksheet": QCheckBox(self.tr("Worksheet and answer key (PDF, Word)")),
            "xlsx": QCheckBox(self.tr("Findings and grades (Excel)")),
            "csv": QCheckBox(self.tr("Findings and grades (CSV)")),
            "m2": QCheckBox(self.tr("Research data (M2)")),
        }
        grid = QGridLayout()
        grid.addWidget(label(self.tr("For each student"), "heading", wrap=False), 0, 0)
        grid.addWidget(label(self.tr("For you"), "heading"), 0, 1)
        for number, (name, box) in enumerate(self.formats.items()):
            box.setChecked(name in choices.formats)
            box.toggled.connect(self._describe)
            grid.addWidget(box, *((number + 1, 0) if number < 3 else (number - 2, 1)))
        grid.addWidget(self.answers, list(self.formats).index("worksheet") - 2, 2)
        form, where = QFormLayout(), QFormLayout()
        form.addRow(self.tr("Essays"), self.whose)
        form.addRow(self.tr("Marking"), self.level)
        form.addRow(self.tr("Explain in"), self.language)
        where.addRow(self.tr("Your name"), self.teacher)
        where.addRow(self.tr("Folder"), row(self.output, Button(self.tr("Choose…"), self._choose_folder)))
        self.hand_back = HandBackChoice(marking, "handback" in choices.formats, self._describe)
        items = (
            form,
            self.translated,
            self.unreviewed,
            self.counts,
            grid,
            self.hand_back,
            where,
            self.problem,
            self.bar,
        )
        self.lay_out(self.tr("Give back"), *items, action=self.tr("Write the files"))
        self.language.currentIndexChanged.connect(self._describe)
        self.whose.currentIndexChanged.connect(self._describe)
        self._describe()
        self.setMinimumWidth(680)

    def _essays(self) -> list[Essay]:
        return [e for e in self._marking.in_order() if self.whose.currentIndex() == 0 or e.path == self._path]

    def _choices(self) -> Choices:
        formats = frozenset(name for name, box in self.formats.items() if box.isChecked() and box.isEnabled())
        formats |= self.hand_back.formats
        return Choices(self.level.currentData(), not self.unreviewed.isChecked(), formats)

    def _describe(self) -> None:
        # One essay's files must not replace the class's.
        for box in list(self.formats.values())[3:]:
            box.setEnabled(self.whose.currentIndex() == 0)
        self.answers.setEnabled(self.whose.currentIndex() == 0)
        language = self.language.currentData()
        notice = translation_notice(language, ENGLISH)
        self.translated.setText(notice and f"{notice} {self.tr('Your own words stay as you wrote them.')}")
        self.translated.setVisible(bool(notice))
        tallies = [tally(essay.review, self._marking.settings) for essay in self._essays()]
        text = self.tr("Confirmed: {0}. Unreviewed: {1}.").format(
            sum(counts.confirmed for counts in tallies), sum(counts.unreviewed for counts in tallies)
        )
        if unchecked := sum(bool(counts.unchecked) for counts in tallies):
            text += " " + self.tr("Essays that are not fully checked: {0}.").format(unchecked)
        if doubts := sum(essay.path in self._marking.doubts for essay in self._essays()):
            kept = self.tr("Essays whose earlier marking is kept back until you say whose they are: {0}.")
            text += " " + kept.format(doubts)
        if self._marking.conflicts:
            text += " " + self.tr("What is only in a sync program's second copy is left out.")
        self.counts.setText(text)
        self.ok.setEnabled(bool(tallies and self._choices().formats) and not self._thread)

    def _read_answers(self) -> None:
        AnswersDialog(self, self._marking).open()

    def _choose_folder(self) -> None:
        if folder := QFileDialog.getExistingDirectory(
            self, self.tr("Folder"), str(self._marking.folder.path)
        ):
            self.output.setText(folder)

    def accept(self) -> None:
        if self._thread:
            return
        marking, choices = self._marking, self._choices()
        marking.configure(teacher=self.teacher.text().strip(), explain_in=self.language.currentData())
        output = marking.folder.path / (self.output.text().strip() or SUBFOLDER)
        write = partial(export, marking.folder, self._essays(), marking.settings, choices, output)
        skipped = marking.left_out
        self._job = choices, output
        self._thread = ExportThread(self, lambda progress: write(progress, skipped))
        self._thread.progressed.connect(self._show_progress)
        self._thread.finished.connect(self._finished)
        self._thread.start()
        self.ok.setEnabled(False)
        self.problem.clear()
        self.bar.show()

    def _show_progress(self, done: int, total: int) -> None:
        self.bar.setRange(0, total)
        self.bar.setValue(done)

    def reject(self) -> None:
        if self._thread:
            self._thread.requestInterruption()
            self._thread.wait()
            self._thread = None
        super().reject()

    def _finished(self) -> None:
        if not self._thread:
            return
        self._thread.wait()
        outcome, self._thread = self._thread.outcome, None
        if isinstance(outcome, Report):
            self.written.emit(outcome, *self._job)
            super().accept()
        else:
            problem = str(outcome or self.tr("The files could not be written."))
            self.problem.setText(self._marking.names.in_message(problem))
            self.bar.hide()
            self._describe()
