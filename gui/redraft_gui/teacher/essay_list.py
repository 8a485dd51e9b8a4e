"""The folder's essays, and how far each is checked and reviewed."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import Qt

from redraft.classroom.assignment import Participant, absence_notice
from redraft.classroom.review import Review
from redraft.classroom.summary import Tally, tally
from redraft_gui.shared.bars import BarList, Row
from redraft_gui.shared.timer import Timer
from redraft_gui.teacher.checking import Checking
from redraft_gui.teacher.marking import Marking


class EssayList(BarList):
    def __init__(self, marking: Marking, checking: Checking) -> None:
        super().__init__("", tall=True)
        self.setAccessibleName(self.tr("Essays"))
        self._marking, self._checking = marking, checking
        self._tallies: dict[Path, tuple[Review, Tally]] = {}
        self._soon = Timer(self, self.refresh)
        for signal in (marking.listed, marking.changed, checking.progressed):
            signal.connect(self._refresh_soon)
        marking.names.changed.connect(self.refresh)
        marking.settings_changed.connect(self._recount)

    def _refresh_soon(self) -> None:
        self._soon.start_if_idle(50)

    def _recount(self) -> None:
        self._tallies.clear()
        self.refresh()

    def refresh(self) -> None:
        remaining = self._checking.remaining
        people = self._marking.folder.assignment.participants
        late = {each.id for each in people if each.late}
        rows = [self._row(file, file in remaining) for file in self._marking.folder.files]
        for number, file in enumerate(self._marking.folder.files):
            if (essay := self._marking.essays.get(file)) and essay.review.submission.student in late:
                rows[number] = replace(rows[number], detail=self.tr("Late · {0}").format(rows[number].detail))
        self.set_rows([*rows, *(self._absent(each) for each in people if each.absence)])
        # With such a row chosen, the essay in view would seem to be that student's.
        for number in range(self.count()):
            item, enabled = self.item(number), Qt.ItemFlag.ItemIsEnabled
            item.setFlags(item.flags() | enabled if number < len(rows) else item.flags() & ~enabled)

    def _absent(self, who: Participant) -> Row:
        details = {
            "nothing": self.tr("Not handed in"),
            "link": self.tr("A link, not opened"),
            "draft": self.tr("A draft, not handed in"),
            "empty": self.tr("Empty"),
            "unopened": self.tr("Skipped"),
        }
        names = self._marking.names
        name, tip = names.student(who.id, who.name), names.in_message(absence_notice(who))
        return Row(who.id, name, "", 0, detail=details[who.absence], warning=True, tip=tip)

    def _row(self, file: Path, waiting: bool) -> Row:
        name = self._marking.names.of(file)
        if (essay := self._marking.essays.get(file)) is None:
            reason = self._marking.names.in_message(self._marking.skipped.get(file, ""))
            detail = self.tr("Skipped") if reason else self.tr("Opening…")
            return Row(file, name, "", 0, detail=detail, warning=bool(reason), tip=reason)
        if file not in self._tallies or self._tallies[file][0] is not essay.review:
            self._tallies[file] = essay.review, tally(essay.review, self._marking.settings)
        counts = self._tallies[file][1]
        if waiting:
            detail = self.tr("{0} words · waiting").format(counts.words)
            return Row(file, name, "", 0, detail=detail)
        rate = self.locale().toString(counts.rate, "f", 1)
        detail = self.tr("{0} words · {1} per 100").format(counts.words, rate)
        if counts.unchecked:
            detail = self.tr("{0} words · part unchecked").format(counts.words)
        finished = counts.total and not counts.unreviewed and not counts.unchecked
        figure = "✓" if finished else f"{counts.decided}/{counts.total}"
        tip = self.tr(
            "{0}: {1} findings per 100 words. {2} confirmed, {3} dismissed, {4} unreviewed."
        ).format(name, rate, counts.confirmed, counts.dismissed, counts.unreviewed)
        share = counts.decided / max(1, counts.total)
        return Row(file, name, figure, share, detail=detail, warning=bool(counts.unchecked), tip=tip)
