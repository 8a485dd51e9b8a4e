"""Every finding in the essay, and the text that was not checked."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QAbstractListModel, QModelIndex, QRect, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QShowEvent
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from redraft.text.grouped import in_groups
from redraft.text.results import Finding, Kind, Unchecked
from redraft.text.spans import Span
from redraft_gui.learner.icons import IconButton
from redraft_gui.learner.language.explanations import title_of
from redraft_gui.learner.language.reasons import translated_reason
from redraft_gui.learner.language.translator import english
from redraft_gui.learner.session import WritingSession
from redraft_gui.learner.status import summary
from redraft_gui.shared import theme
from redraft_gui.shared.bars import Index
from redraft_gui.shared.kinds import KINDS, draw_gap, draw_underline, kind_name
from redraft_gui.shared.timer import Timer
from redraft_gui.shared.widgets import column, drop_down, label, named, row

CONTEXT = 40
RELIST_MS = 1000


@dataclass(frozen=True)
class Line:
    title: str
    before: str
    words: str
    after: str
    kind: Kind | None
    gap: int | None = None
    """0 if something is missing before the words, and 1 if after."""
    advice: str = ""


Item = Sequence[Finding] | Unchecked
"""A group of findings has one card."""


class _Model(QAbstractListModel):
    def __init__(self, session: WritingSession, parent: QWidget) -> None:
        super().__init__(parent)
        self._session = session
        self.items: Sequence[Item] = ()
        self._text = ""

    def replace(self, items: Sequence[Item]) -> None:
        self.beginResetModel()
        self.items, self._text = items, self._session.essay.text
        self.endResetModel()

    def line(self, number: int) -> Line:
        item, text = self.items[number], self._text
        if isinstance(item, Unchecked):
            words = item.of(text).replace("\n", " ")
            title = self.tr("Not checked: {reason}").format(reason=translated_reason(item.reason))
            return Line(title, "", "", words, None)
        first, last = item[0], item[-1]
        before = text[max(0, first.start - CONTEXT) : first.start].rpartition("\n")[2]
        after = text[last.end : last.end + CONTEXT].partition("\n")[0]
        words = " … ".join(finding.of(text) for finding in item).replace("\n", " ")
        gap = None if first.gap is None or len(item) > 1 else int(first.gap == first.end)
        if not self.gives_advice:
            return Line(self.tr("Look here again"), before, words, after, None, gap)
        return Line(title_of(first), before, words, after, first.kind, gap, self._advice(item))

    @property
    def gives_advice(self) -> bool:
        return not self._session.settings.learning

    def _advice(self, group: Sequence[Finding]) -> str:
        def said(suggestion: str) -> str:
            return " ".join(suggestion.split()) or english(self.tr("(remove)"))

        if len(group) > 1:
            changes = (f"{said(finding.text)} → {said(finding.suggestions[0])}" for finding in group)
            return self.tr("Together: {changes}").format(changes=english(", ".join(changes)))
        suggestions = "  ·  ".join(map(said, group[0].suggestions))
        return f"→ {suggestions}" if suggestions else self.tr("No suggestion")

    def rowCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008 (Qt's signature)
        return 0 if parent.isValid() else len(self.items)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        if role != Qt.ItemDataRole.DisplayRole:
            return None
        line = self.line(index.row())
        return f"{line.words or line.after}. {line.title}. {line.advice}".removesuffix(". ")


class _Painter(QStyledItemDelegate):
    def __init__(self, model: _Model) -> None:
        super().__init__(model)
        self._model = model

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(1, (2 + self._model.gives_advice) * (option.fontMetrics.height() + 4) + 14)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        line, colours, metrics = self._model.line(index.row()), theme.current(), option.fontMetrics
        selected = option.state & QStyle.StateFlag.State_Selected
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QColor(colours.accent if selected else colours.border))
        painter.setBrush(QColor(colours.page))
        painter.drawRoundedRect(option.rect.toRectF().adjusted(0.5, 0.5, -0.5, -5.5), 7, 7)
        area = QRect(option.rect).adjusted(10, 6, -10, 0)
        bold = QFont(option.font)
        bold.setWeight(QFont.Weight.DemiBold)
        words = QFontMetrics(bold).elidedText(line.words, Qt.TextElideMode.ElideRight, area.width())
        width = QFontMetrics(bold).horizontalAdvance(words)
        before = metrics.elidedText(line.before, Qt.TextElideMode.ElideLeft, (area.width() - width) // 2)
        left, baseline = area.left() + metrics.horizontalAdvance(before), area.top() + metrics.ascent()
        after = metrics.elidedText(line.after, Qt.TextElideMode.ElideRight, area.right() - left - width)
        painter.setPen(QColor(colours.text))
        painter.drawText(area.left(), baseline, before)
        painter.drawText(left + width, baseline, after)
        advice = metrics.elidedText(line.advice, Qt.TextElideMode.ElideRight, area.width())
        painter.drawText(area.left(), baseline + 2 * (metrics.height() + 4), english(advice))
        painter.setPen(QColor(colours.muted))
        title = metrics.elidedText(line.title, Qt.TextElideMode.ElideRight, area.width())
        indent = area.width() - metrics.horizontalAdvance(title) if option.widget.isRightToLeft() else 0
        painter.drawText(area.left() + indent, baseline + metrics.height() + 4, english(title))
        if words:
            painter.setFont(bold)
            painter.setPen(QColor(colours.text))
            painter.drawText(left, baseline, words)
            if line.gap is None:
                draw_underline(painter, line.kind, left, left + max(width, 8), baseline + 4.5)
            else:
                draw_gap(painter, line.kind, left - 2 + line.gap * (width + 4), baseline + 2.5)
        painter.restore()


class FindingsTab(QWidget):
    picked = Signal(Span, bool)
    """A finding or unchecked text, and whether the learner wants to act on it from the keyboard."""
    step_wanted = Signal(int)

    def __init__(self, session: WritingSession) -> None:
        super().__init__()
        self._session = session
        self._listed: object = None
        self._revision = -1
        kinds: dict[str, str] = {"": self.tr("All kinds"), **{kind: kind_name(kind) for kind in KINDS}}
        self.filter = drop_down(self.tr("Which kind of finding to list"), kinds)
        self._model = _Model(session, self)
        self.list = named(QListView(uniformItemSizes=True), self.tr("Findings"))
        self.list.setProperty("role", "quiet")
        self.list.setModel(self._model)
        self.list.setItemDelegate(_Painter(self._model))
        self.list.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self._note = label(role="muted")
        top = row(
            self.filter,
            IconButton("previous", self.tr("Previous finding"), lambda: self.step_wanted.emit(-1)),
            IconButton("next", self.tr("Next finding"), lambda: self.step_wanted.emit(1)),
        )
        column(self, top, self._note, self.list, spacing=8).setContentsMargins(14, 10, 14, 0)
        self.list.clicked.connect(lambda index: self._pick(index, False))
        self.list.activated.connect(lambda index: self._pick(index, True))
        self.filter.currentIndexChanged.connect(self._refresh)
        self._soon = Timer(self, self._refresh)
        session.findings.changed.connect(self._follow)
        for signal in (session.preferences.changed, session.engine.state_changed):
            signal.connect(self._refresh)

    def wanted(self) -> list[list[Finding]]:
        kind, groups = self._kind(), in_groups(self._session.findings.all())
        return [group for group in groups if kind is None or any(each.kind == kind for each in group)]

    def point_at(self, finding: Finding) -> None:
        for number, item in enumerate(self._model.items):
            if not isinstance(item, Unchecked) and finding in item:
                self.list.setCurrentIndex(self._model.index(number))

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _kind(self) -> Kind | None:
        # In learning mode the filter would tell the kind, which is a step of its own.
        return None if self._session.settings.learning else self.filter.currentData() or None

    def _pick(self, index: QModelIndex, from_keyboard: bool) -> None:
        if self._revision == self._session.essay.revision:
            item = self._model.items[index.row()]
            self.picked.emit(item if isinstance(item, Unchecked) else item[0], from_keyboard)

    def _follow(self) -> None:
        """Listing takes in the whole essay, so a run of answers is listed together."""
        session = self._session
        if not (session.findings.waiting and self._model.items and self._revision == session.essay.revision):
            self._refresh()
        else:
            self._soon.start_if_idle(RELIST_MS)

    def _refresh(self) -> None:
        self._soon.stop()
        session = self._session
        if not self.isVisible() or not session.sentences.complete:
            return
        self.filter.setEnabled(not session.settings.learning)
        items: list[Item] = [*self.wanted(), *session.findings.unchecked()]
        other_kinds = session.findings.count() and self._kind()
        self._note.setText(self.tr("Nothing of this kind found.") if other_kinds else summary(session))
        self._note.setVisible(not items)
        self._revision = session.essay.revision
        if (listed := (items, session.settings.learning, self._revision)) != self._listed:
            self._listed = listed
            scrolled, current = self.list.verticalScrollBar().value(), self.list.currentIndex().row()
            chosen = self._model.items[current] if current >= 0 else None
            self._model.replace(items)
            if chosen and not isinstance(chosen, Unchecked):
                self.point_at(chosen[0])
            self.list.doItemsLayout()
            self.list.verticalScrollBar().setValue(scrolled)
