"""A short session of exercises, and then how well each topic is remembered."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from statistics import fmean

from PySide6.QtCore import QCoreApplication
from PySide6.QtWidgets import QWidget

from redraft.practice.exercise import Exercise, Recall, chance_of_recall, session_from
from redraft_gui.learner.language.explanations import topic_name
from redraft_gui.learner.language.translator import counted
from redraft_gui.learner.practice.exercise_page import ExercisePage
from redraft_gui.learner.session import WritingSession
from redraft_gui.shared.bars import BarList, Row
from redraft_gui.shared.dialog import Dialog
from redraft_gui.shared.widgets import column, empty, fill, label

AHEAD = timedelta(days=7)
DAY = timedelta(days=1)


def fading_from_memory(exercises: Iterable[Exercise], now: datetime) -> list[Row]:
    """The weakest topic first. Just after practice all are remembered, so it looks a week ahead."""
    chances = defaultdict(list)
    for exercise in exercises:
        if exercise.memory:
            topic = topic_name(exercise.point, exercise.edits[0].type)
            chances[topic].append(chance_of_recall(exercise.memory, now + AHEAD))
    means = sorted((fmean(each), topic) for topic, each in chances.items())
    return [Row(topic, topic, f"{mean:.0%}", mean) for mean, topic in means]


def what_is_due(exercises: Iterable[Exercise], now: datetime) -> str:
    """There must be at least one exercise."""
    times = [exercise.due for exercise in exercises]
    if due := sum(time <= now for time in times):
        return counted("Practice", "{count} sentence is ready.", "{count} sentences are ready.", due)
    days = max(1, round((min(times) - now) / DAY))
    later = counted("Practice", "Come back in {count} day.", "Come back in {count} days.", days)
    return f"{QCoreApplication.translate('Practice', 'You have practised enough for now.')} {later}"


class PracticeDialog(Dialog):
    def __init__(self, parent: QWidget, session: WritingSession) -> None:
        super().__init__(parent, translated=True)
        self._session, self._deck = session, session.deck
        exercises, now = self._deck.all(), datetime.now(UTC)
        self._exercises = session_from([each for each in exercises if each.due <= now] or exercises)
        self._number = self._right = self._answered = 0
        self.page: ExercisePage | None = None
        self.chart: BarList | None = None
        self._heading, body = label(role="heading"), QWidget()
        self._body = column(body, spacing=8)
        self.lay_out(self.tr("Practice"), self._heading, body)
        self.ok.setProperty("role", "")
        metrics = self.fontMetrics()
        self.resize(metrics.horizontalAdvance("x") * 92, min(600, metrics.lineSpacing() * 38))
        self.finished.connect(self._leave_page)
        self._turn()

    def _turn(self) -> None:
        self._leave_page()
        empty(self._body)
        if self._number == len(self._exercises):
            self._sum_up()
            return
        self.page = ExercisePage(self._session, self._exercises[self._number])
        self._number += 1
        heading = self.tr("Sentence {number} of {total}")
        self._heading.setText(heading.format(number=self._number, total=len(self._exercises)))
        self.page.answered.connect(self._rate)
        self.page.left.connect(self._turn)
        self.page.rejected.connect(self._remove)
        self._body.addWidget(self.page)
        self.page.setFocus()

    def _leave_page(self) -> None:
        if self.page:
            self.page.marker.stop()
            self.page = None

    def _rate(self, recall: Recall) -> None:
        self._answered += 1
        self._right += recall == Recall.AT_ONCE
        self._deck.rate(self._exercises[self._number - 1], recall, datetime.now(UTC))

    def _remove(self) -> None:
        text = self._exercises[self._number - 1].sentence.text
        self._deck.remove(lambda exercise: exercise.sentence.text == text)
        self._turn()

    def _sum_up(self) -> None:
        exercises, now = self._deck.all(), datetime.now(UTC)
        score = self.tr("Right without help: {right} of {total}")
        self._heading.setText(score.format(right=self._right, total=self._answered))
        title = self.tr("How much you may still remember in a week")
        self.chart = BarList(title)
        self.chart.setProperty("role", "quiet")
        self.chart.setSelectionMode(BarList.SelectionMode.NoSelection)
        self.chart.set_rows(fading_from_memory(exercises, now))
        guess = self.tr("This is a guess from your answers. The short bars fade first, and come back sooner.")
        due = what_is_due(exercises, now) if exercises else ""
        fill(self._body, label(due), label(title, "heading"), self.chart, label(guess, "muted"))
        self.ok.setFocus()
