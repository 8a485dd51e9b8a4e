"""One student, or the class, across the term's assignments, by grammar point."""

from collections.abc import Sequence

from PySide6.QtCore import QObject, QThread
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from redraft.classroom.file_names import natural
from redraft.classroom.term import Student, term
from redraft.classroom.topics import Topic
from redraft.classroom.trends import Rate, Trends, trends
from redraft.errors import RedraftError
from redraft_gui.shared.timer import Timer
from redraft_gui.shared.widgets import label, named
from redraft_gui.teacher.class_page import card
from redraft_gui.teacher.marking import Marking
from redraft_gui.teacher.term_charts import TermChart, TrendList, TrendRow, figure, highest

EVERY = "every"
"""The key of the whole class, and of all errors."""


class _Reading(QThread):
    """The other assignments' reviews are on the disk, which may be slow."""

    def __init__(self, parent: QObject, marking: Marking) -> None:
        super().__init__(parent)
        self._path, self._essays, self._settings = marking.folder.path, marking.in_order(), marking.settings
        self.trends = Trends()
        self.warnings: list[str] = []

    def run(self) -> None:
        try:
            self.trends = trends(term(self._path, self.warnings.append, self._essays), self._settings)
        except RedraftError as error:
            self.warnings.append(str(error))


class TermPage(QWidget):
    def __init__(self, marking: Marking) -> None:
        super().__init__()
        self._marking, self._trends = marking, Trends()
        self._warnings: list[str] = []
        self._reading: _Reading | None = None
        self.caution, self.title, self.rule = label(role="muted"), label(role="heading"), label(role="muted")
        self.students = TrendList(self.tr("Students"))
        self.points = TrendList(self.tr("Grammar points across the term"))
        self.chart = named(TermChart(), self.tr("Errors per 100 words in each assignment"))
        grid = QGridLayout(self)
        grid.addWidget(self.caution, 0, 0, 1, 2)
        grid.addWidget(card(label(self.tr("Students"), "heading"), self.students), 1, 0, 2, 1)
        grid.addWidget(card(self.title, self.rule, self.chart), 1, 1)
        grid.addWidget(card(label(self.tr("Grammar points"), "heading"), self.points), 2, 1)
        for number in (0, 1):
            grid.setColumnStretch(number, 2 + number)
            grid.setRowStretch(number + 1, 1)
        self._soon = Timer(self, self._read)
        self.students.currentRowChanged.connect(self._show_points)
        self.points.currentRowChanged.connect(self._show_chart)
        for signal in (marking.changed, marking.listed, marking.settings_changed):
            signal.connect(self._read_soon)
        marking.names.changed.connect(self._show)

    @property
    def reading(self) -> bool:
        return self._reading is not None

    def showEvent(self, event: QShowEvent) -> None:
        self._read()

    def stop(self) -> None:
        self._soon.stop()
        if self._reading:
            self._reading.wait()

    def _read_soon(self) -> None:
        if self.isVisible():
            self._soon.start_if_idle(1000)

    def _read(self) -> None:
        if self._reading:
            self._read_soon()
        elif self.isVisible():
            if not self._trends.titles:
                self.caution.setText(self.tr("Reading the term's marking…"))
            self._reading = _Reading(self, self._marking)
            self._reading.finished.connect(self._take_in)
            self._reading.start()

    def _take_in(self) -> None:
        assert self._reading
        self._reading.wait()
        self._reading.deleteLater()
        self._trends, self._warnings, self._reading = self._reading.trends, self._reading.warnings, None
        self._show()

    def _show(self) -> None:
        trends = self._trends
        cautions = [
            self.tr("Each column is an assignment, in errors per 100 words. Lists give the latest."),
            self.tr("Solid is confirmed, and striped is unreviewed."),
            self.tr("Tasks and your marking differ from week to week, so a small change means little."),
        ]
        if len(trends.titles) == 1:
            cautions.append(self.tr("There is only one assignment so far: see Class > Assignments."))
        if trends.waiting:
            cautions.append(self.tr("Essays left out until they are checked: {0}.").format(trends.waiting))
        if self._warnings:
            # The reason may name a student of another assignment.
            hidden = self._marking.names.hidden
            cautions.append(self.tr("Some marking could not be read.") if hidden else self._warnings[0])
        self.caution.setText(" ".join(cautions))
        students = sorted(trends.students, key=lambda student: student.id)
        students.sort(key=lambda student: natural(self._name(student)))
        self._fill(
            self.students, [(each, self._name(each), trends.rates(each, None)) for each in (None, *students)]
        )
        self._show_points()

    def _name(self, student: Student | None) -> str:
        return (
            self._marking.names.student(student.id, student.name) if student else self.tr("The whole class")
        )

    @property
    def _student(self) -> Student | None:
        return key if isinstance(key := self.students.key, Student) else None

    def _title(self, topic: Topic | None) -> str:
        return topic.title if topic else self.tr("All errors")

    def _show_points(self) -> None:
        student, trends = self._student, self._trends
        topics = (None, *trends.topics(student))
        series = [(each, self._title(each), trends.rates(student, each)) for each in topics]
        self._fill(self.points, series, first_apart=True)
        self._show_chart()

    def _fill(
        self,
        view: TrendList,
        series: Sequence[tuple[object, str, list[Rate | None]]],
        first_apart: bool = False,
    ) -> None:
        """The rows share one scale, but the total of the others would flatten them."""
        most = highest(*(rates for _, _, rates in series[first_apart:]))
        rows = []
        for key, name, rates in series:
            latest = figure(self, next(filter(None, reversed(rates)), None))
            tip = f"{name}: {', '.join(figure(self, rate) for rate in rates)}"
            scale = highest(rates) if first_apart and key is None else most
            rows.append(TrendRow(key or EVERY, name, latest, 0, tip=tip, rates=tuple(rates), highest=scale))
        view.set_rows(rows)
        if view.key is None:
            view.choose(EVERY)

    def _show_chart(self) -> None:
        student, trends = self._student, self._trends
        topic = key if isinstance(key := self.points.key, Topic) else None
        self.title.setText(f"\u2068{self._name(student)}\u2069 · {self._title(topic)}")
        notes = [topic.lesson.rule] if topic and topic.lesson else []
        notes += [self.tr("The orange line is the whole class.")] if student else []
        self.rule.setText(" ".join(notes))
        self.rule.setVisible(bool(notes))
        self.chart.show_rates(
            trends.titles, trends.rates(student, topic), trends.rates(None, topic) if student else ()
        )
