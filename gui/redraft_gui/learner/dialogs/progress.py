"""The learner's commonest mistakes over all their essays, those that are fading, and the way to practise."""

from collections import Counter
from collections.abc import Sequence
from datetime import UTC, datetime

from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QWidget

from redraft.text.kinds import kind_of
from redraft.text.results import Kind
from redraft_gui.learner.essay.progress import Record
from redraft_gui.learner.language.explanations import topic_name
from redraft_gui.learner.language.translator import english
from redraft_gui.learner.practice.dialog import PracticeDialog, what_is_due
from redraft_gui.learner.session import WritingSession
from redraft_gui.shared.bars import BarList, Row
from redraft_gui.shared.dialog import Dialog
from redraft_gui.shared.widgets import Button, ask, label, row

MOST_BARS, MOST_FADING = 8, 4
LEAST_FIGURE = 0.1
LEAST_TIMES = 2
"""A mistake that was made once was never a habit, so it cannot fade."""
FADED_TO = 0.75


def commonest(records: Sequence[Record]) -> list[Row]:
    """Per 100 words."""
    (topics, kinds), words = _topics(records), sum(record.words for record in records)
    most = max(topics.values(), default=1)
    return [
        Row(topic, topic, _figure(100 * times / words), times / most, kind=kinds[topic])
        for topic, times in topics.most_common(MOST_BARS)
    ]


def fading(records: Sequence[Record]) -> list[Row]:
    """The topics that are rarer in the later half of the essays. `records` are in the order written."""
    # A mistake counted without its point may be one that the later essays count under a point.
    by_point = all(record.points is not None for record in records)
    earlier, later = records[: len(records) // 2], records[len(records) // 2 :]
    (before, kinds), (after, _) = _topics(earlier, by_point), _topics(later, by_point)
    words_before, words_after = (sum(record.words for record in half) for half in (earlier, later))
    rates = {
        topic: (100 * times / words_before, 100 * after[topic] / words_after)
        for topic, times in before.items()
        # In a much shorter text, its absence would be no news.
        if times >= LEAST_TIMES and times * words_after >= words_before
    }
    falls = sorted(
        (new - old, topic, old, new) for topic, (old, new) in rates.items() if new <= FADED_TO * old
    )
    most = max((old for _, _, old, _ in falls), default=1)
    return [
        Row(topic, topic, _fall(old, new), new / most, (old - new) / most, kind=kinds[topic])
        for _, topic, old, new in falls[:MOST_FADING]
    ]


def _topics(records: Sequence[Record], by_point: bool = True) -> tuple[Counter[str], dict[str, Kind]]:
    """Without a point, a missing, a wrong and an unnecessary article are one topic to a learner."""
    mistakes = sum((record.tally() for record in records), Counter[tuple[str, str]]())
    topics: Counter[str] = Counter()
    kinds: dict[str, Kind] = {}
    for (point, errant_type), times in mistakes.most_common():
        topic = topic_name(point if by_point else "", errant_type)
        topics[topic] += times
        kinds.setdefault(topic, kind_of(errant_type))
    return topics, kinds


def _figure(rate: float) -> str:
    figure = QLocale().toString(max(rate, LEAST_FIGURE), "f", 1)
    return english(f"< {figure}") if rate < LEAST_FIGURE / 2 else figure


def _fall(old: float, new: float) -> str:
    return english(" → ".join(QLocale().toString(rate, "f", 1) for rate in (old, new)))


class ProgressDialog(Dialog):
    def __init__(self, parent: QWidget, session: WritingSession) -> None:
        super().__init__(parent, translated=True)
        self._session = session
        session.keep_progress()
        title, fading_title = (
            self.tr("Your commonest mistakes, in every 100 words"),
            self.tr("Fading mistakes"),
        )
        self.chart, self.fading = BarList(title), BarList(fading_title)
        for chart in (self.chart, self.fading):
            chart.setProperty("role", "quiet")
            chart.setSelectionMode(BarList.SelectionMode.NoSelection)
        self._note, self._fading_note, self._due = label(role="muted"), label(role="muted"), label()
        self._practise = Button(self.tr("Practise"), self._start_practice, "primary")
        practice = row(self._due, self._practise)
        practice.setStretch(0, 1)
        self.lay_out(
            self.tr("My common mistakes"),
            *(label(title, "heading"), self.chart, self._note),
            *(label(fading_title, "heading"), self.fading, self._fading_note),
            *(label(self.tr("Practice on your own sentences"), "heading"), practice),
            aside=Button(self.tr("Erase my history…"), self._erase),
        )
        self.ok.setProperty("role", "")
        self.setMinimumWidth(self.fontMetrics().horizontalAdvance("x") * 100)
        self._refresh()

    def _refresh(self) -> None:
        records = self._session.progress.history()
        for chart, rows in ((self.chart, commonest(records)), (self.fading, fading(records))):
            chart.set_rows(rows)
            chart.setFixedHeight(chart.sizeHintForRow(0) * len(rows))
            chart.setVisible(bool(rows))
        counted = self.tr(
            "Essays: {essays}. Words: {words}. The chart counts what Redraft found, even if you fixed it. "
            "It is kept only on this computer."
        ).format(essays=len(records), words=sum(record.words for record in records))
        self._note.setText(counted if self.chart.rows else self.tr("There is nothing to show yet."))
        self._fading_note.setText(
            self.tr("You make these less often in your newer essays. The stripes show what has gone.")
            if self.fading.rows
            else self.tr("When you make a mistake less often in your newer essays, you will see it here.")
        )
        self._offer_practice()
        self.fit_height()

    def _offer_practice(self) -> None:
        is_kept = self._session.settings.keep_progress
        exercises = self._session.deck.all() if is_kept else ()
        self._practise.setEnabled(bool(exercises))
        if exercises:
            self._due.setText(what_is_due(exercises, datetime.now(UTC)))
        elif is_kept:
            self._due.setText(
                self.tr("Correct all the underlines in a sentence. Then you can practise it here.")
            )
        else:
            off = self.tr(
                "Practice is off, because Redraft is set not to remember your mistakes. "
                "You can change this in the settings."
            )
            self._due.setText(off)

    def _start_practice(self) -> None:
        self._offer_practice()  # Another window may have erased the sentences.
        if self._practise.isEnabled():
            practice = PracticeDialog(self, self._session)
            practice.finished.connect(self._offer_practice)
            practice.open()

    def _erase(self) -> None:
        detail = self.tr(
            "This erases the charts, your practice sentences and your first drafts. "
            "Your essays stay as they are."
        )
        erase = self.tr("Erase")
        if ask(self, self.tr("Erase your history?"), detail, [self.tr("Keep it"), erase]) == erase:
            self._session.erase_history()
            self._refresh()
