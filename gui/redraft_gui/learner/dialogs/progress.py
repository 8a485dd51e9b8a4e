"""The learner's commonest mistakes, over all their essays."""

from collections import Counter

from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QWidget

from redraft.text.kinds import kind_of, label_of
from redraft_gui.learner.session import WritingSession
from redraft_gui.shared.bars import BarList, Row
from redraft_gui.shared.dialog import Dialog
from redraft_gui.shared.widgets import Button, ask, label

MOST_BARS = 8
LEAST_FIGURE = 0.1


def commonest(types: Counter[str], words: int) -> list[Row]:
    """Per 100 words. A missing, a wrong and an unnecessary article are one topic to a learner."""
    topics: Counter[str] = Counter()
    for errant_type, times in types.items():
        topics[label_of(errant_type)] += times
    kinds = {label_of(errant_type): kind_of(errant_type) for errant_type, _ in reversed(types.most_common())}
    most = max(topics.values(), default=1)
    return [
        Row(topic, topic, _figure(100 * times / words), times / most, kind=kinds[topic])
        for topic, times in topics.most_common(MOST_BARS)
    ]


def _figure(rate: float) -> str:
    figure = QLocale().toString(max(rate, LEAST_FIGURE), "f", 1)
    return f"< {figure}" if rate < LEAST_FIGURE / 2 else figure


class ProgressDialog(Dialog):
    def __init__(self, parent: QWidget, session: WritingSession) -> None:
        super().__init__(parent)
        self._progress = session.progress
        session.keep_progress()
        title = self.tr("Your commonest mistakes, in every 100 words")
        self.chart, self._note = BarList(title), label(role="muted")
        self.chart.setProperty("role", "quiet")
        self.chart.setSelectionMode(BarList.SelectionMode.NoSelection)
        self.lay_out(
            self.tr("My common mistakes"),
            label(title, "heading"),
            self.chart,
            self._note,
            aside=Button(self.tr("Erase my history…"), self._erase),
        )
        self._refresh()

    def _refresh(self) -> None:
        essays, words, types = self._progress.totals()
        self.chart.set_rows(commonest(types, words))
        self.chart.setFixedHeight(self.chart.sizeHintForRow(0) * self.chart.count())
        counted = self.tr(
            "Essays: {essays}. Words: {words}. The chart counts what Redraft found, even if you fixed it. "
            "It is kept only on this computer."
        )
        self._note.setText(
            counted.format(essays=essays, words=words) if types else self.tr("There is nothing to show yet.")
        )

    def _erase(self) -> None:
        detail = self.tr("This erases the chart and your first drafts. Your essays stay as they are.")
        erase = self.tr("Erase")
        if ask(self, self.tr("Erase your history?"), detail, [self.tr("Keep it"), erase]) == erase:
            self._progress.erase()
            self._refresh()
