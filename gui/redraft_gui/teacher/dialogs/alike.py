"""Deciding one finding for the whole class, as one step."""

from collections import defaultdict
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from redraft.classroom.decisions import words_at
from redraft.classroom.elsewhere import decided_like
from redraft.classroom.review import Mark, Review
from redraft_gui.shared.dialog import Dialog
from redraft_gui.shared.widgets import Button, label, named
from redraft_gui.teacher.fields import quoted
from redraft_gui.teacher.marking import Marking

Place = tuple[Path, list[Mark]]
REACH = 45
"""Characters of the sentence on either side of the words."""


class AlikeDialog(Dialog):
    def __init__(self, parent: QWidget, marking: Marking, model: Place, others: list[Place]) -> None:
        super().__init__(parent)
        self._marking, self._model, self._places = marking, model[1], [model, *others]
        self._reviews = {path: marking.essays[path].review for path, _ in self._places}
        self.list = named(QListWidget(), self.tr("Places"))
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        for path, group in self._places:
            item = QListWidgetItem(self._line(path, group), self.list)
            item.setCheckState(Qt.CheckState.Checked)
        text = self._reviews[model[0]].text
        changes = (self._change(mark.of(text), mark.correction) for mark in self._model)
        note = self.tr(
            "Untick any place that is different. The correction and the code are copied, but not your "
            "comment. You can undo this."
        )
        if any(essay.review.unchecked for essay in marking.essays.values()):
            note += " " + self.tr("Some sentences are not checked yet, so there may be more.")
        self.dismiss = Button(self.tr("Dismiss them (D)"), lambda: self._decide(confirmed=False))
        self.dismiss.setShortcut("D")
        self.list.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        items = label(marking.names.in_essay(" … ".join(changes)), "heading"), label(note, "muted"), self.list
        self.lay_out(
            self.tr("Decide for the whole class"), *items, action=self.tr("Confirm them"), aside=self.dismiss
        )
        self.resize(760, 420)

    def _change(self, words: str, correction: str | None) -> str:
        if correction == "":
            return self.tr("Leave out {0}").format(quoted(words))
        return quoted(words) if correction is None else f"{quoted(words)} → {quoted(correction)}"

    def _line(self, path: Path, group: list[Mark]) -> str:
        names = self._marking.names
        text = names.in_essay(self._reviews[path].text)
        mark = words_at(text, group[0]) or group[0]
        around = self._reviews[path].around(mark)
        first, last = max(around.start, mark.start - REACH), min(around.end, mark.end + REACH)
        before = "…" * (first > around.start) + text[first : mark.start]
        after = text[mark.end : last] + "…" * (last < around.end)
        return " ".join(f"{before}[{mark.of(text)}]{after} – {names.of(path)}".split())

    def accept(self) -> None:
        self._decide(confirmed=True)

    def _decide(self, confirmed: bool) -> None:
        """A place is left alone if a new draft, or another window, has changed it since it was listed."""
        chosen: dict[Path, list[list[Mark]]] = defaultdict(list)
        essays = self._marking.essays
        for number, (path, group) in enumerate(self._places):
            before, now = self._reviews[path], essays[path].review if path in essays else None
            is_ticked = self.list.item(number).checkState() == Qt.CheckState.Checked
            if is_ticked and now and _state(now, group) == _state(before, group):
                chosen[path].append([now.mark_at(mark) or mark for mark in group])
        self._marking.decide(
            {
                path: decided_like(essays[path].review, groups, self._model, confirmed)
                for path, groups in chosen.items()
            }
        )
        super().accept()


def _state(review: Review, group: list[Mark]) -> object:
    marks = (review.mark_at(mark) for mark in group)
    return review.submission.id, review.text, [mark and (mark.verdict, mark.correction) for mark in marks]
