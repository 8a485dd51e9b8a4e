"""The learner's commonest mistakes, over all their essays."""

from collections import Counter

from PySide6.QtWidgets import QWidget

from redraft.text.kinds import kind_of, label_of
from redraft_gui.desk import Desk
from redraft_gui.dialogs.base import Dialog
from redraft_gui.dialogs.chart import Bar, BarChart
from redraft_gui.widgets import Button, ask, label

MOST_BARS = 8


def commonest(types: Counter[str], words: int) -> list[Bar]:
    """Per 100 words. A missing, a wrong and an unnecessary article are one topic to a learner."""
    topics: Counter[str] = Counter()
    for errant_type, times in types.items():
        topics[label_of(errant_type)] += times
    kinds = {label_of(errant_type): kind_of(errant_type) for errant_type, _ in reversed(types.most_common())}
    return [Bar(topic, 100 * times / words, kinds[topic]) for topic, times in topics.most_common(MOST_BARS)]


class ProgressDialog(Dialog):
    def __init__(self, parent: QWidget, desk: Desk) -> None:
        super().__init__(parent)
        self._progress = desk.progress
        desk.keep_progress()
        title = self.tr("Your commonest mistakes, in every 100 words")
        self.chart, self._note = BarChart(title), label(role="muted")
        self.lay_out(
            self.tr("My common mistakes"),
            label(title, "heading"),
            self.chart,
            self._note,
            beside_close=Button(self.tr("Erase my history…"), self._erase),
        )
        self._refresh()

    def _refresh(self) -> None:
        essays, words, types = self._progress.totals()
        self.chart.set_bars(commonest(types, words))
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
