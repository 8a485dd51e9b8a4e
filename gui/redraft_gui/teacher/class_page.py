"""The class at a glance: which essays, which kinds of error, and the sentences behind each bar."""

from html import escape
from pathlib import Path

from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtGui import QPainter, QShowEvent, QTextDocument
from PySide6.QtWidgets import (
    QFrame,
    QGridLayout,
    QLayout,
    QListView,
    QListWidget,
    QListWidgetItem,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from redraft.classroom.decisions import edit_of
from redraft.classroom.summary import Occurrence, TopicCount, by_code, by_point, tally
from redraft.classroom.topics import focus_of
from redraft.text.spans import Span
from redraft_gui.shared import theme
from redraft_gui.shared.bars import PADDING, BarList, Index, Row, draw_choice, set_length
from redraft_gui.shared.timer import Timer
from redraft_gui.shared.tracked import tracked_html
from redraft_gui.shared.widgets import column, drop_down, frame, label, named, row
from redraft_gui.teacher.marking import Marking

HTML = Qt.ItemDataRole.UserRole
WHOLE_CLASS = "class"


class ClassPage(QWidget):
    chosen = Signal(Path, Span)

    def __init__(self, marking: Marking) -> None:
        super().__init__()
        self._marking = marking
        self._counts: list[TopicCount] = []
        self._listed: list[Occurrence] = []
        self.caution = label(role="muted")
        self.essays = BarList(self.tr("Findings per 100 words in each essay"))
        self.kinds = BarList(self.tr("Kinds of error"))
        self.sentences = named(QListWidget(), self.tr("Sentences"))
        self.sentences.setFrameShape(QFrame.Shape.NoFrame)
        self.sentences.setItemDelegate(_SentencePainter(self.sentences))
        self.sentences.setResizeMode(QListView.ResizeMode.Adjust)
        self.sentences.setLayoutMode(QListView.LayoutMode.Batched)
        self.sentences.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.sentences.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._kinds_title, self._sentences_title = label(role="heading"), label(role="heading")
        groupings = {"point": self.tr("By grammar point"), "code": self.tr("By code")}
        self.grouping, self.rule = drop_down(self.tr("Count"), groupings), label(role="muted")
        heading = row(self._kinds_title, self.grouping)
        heading.setStretch(0, 1)
        grid = QGridLayout(self)
        grid.addWidget(self.caution, 0, 0, 1, 2)
        grid.addWidget(card(heading, self.kinds), 1, 0)
        grid.addWidget(card(label(self.tr("Essays, per 100 words"), "heading"), self.essays), 2, 0)
        grid.addWidget(card(self._sentences_title, self.rule, self.sentences), 1, 1, 2, 1)
        for number in (0, 1):
            grid.setColumnStretch(number, 1)
            grid.setRowStretch(number + 1, 5 - number)
        self._soon = Timer(self, self.refresh)
        self.essays.currentRowChanged.connect(self._show_kinds)
        self.grouping.currentIndexChanged.connect(self._show_kinds)
        self.kinds.currentRowChanged.connect(self._show_sentences)
        self.sentences.itemClicked.connect(self._open)
        self.sentences.itemActivated.connect(self._open)
        marking.changed.connect(self._refresh_soon)
        marking.listed.connect(self._refresh_soon)
        marking.settings_changed.connect(self.refresh)
        marking.names.changed.connect(self.refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange and self.isVisible():
            self.refresh()

    def _refresh_soon(self) -> None:
        if self.isVisible():
            self._soon.start_if_idle(1000)

    def refresh(self) -> None:
        if not self.isVisible():
            return
        settings = self._marking.settings
        tallies = [(essay, tally(essay.review, settings)) for essay in self._marking.in_order()]
        highest = max((counts.rate for _, counts in tallies), default=0) or 1
        rows = [Row(WHOLE_CLASS, self.tr("The whole class"), "", 0)]
        for essay, counts in tallies:
            confirmed, unreviewed = map(counts.per_100_words, (counts.confirmed, counts.unreviewed))
            figure = " + ".join(self.locale().toString(rate, "f", 1) for rate in (confirmed, unreviewed))
            detail = self.tr("not all checked") if counts.unchecked else ""
            bars = confirmed / highest, unreviewed / highest
            rows.append(
                Row(
                    essay.path,
                    self._marking.names.of(essay.path),
                    figure,
                    *bars,
                    detail,
                    bool(counts.unchecked),
                )
            )
        self.essays.set_rows(rows)
        if self.essays.key is None:
            self.essays.choose(WHOLE_CLASS)
        cautions = [
            self.tr("Solid bars are confirmed, and striped bars are unreviewed."),
            self.tr("Automatic counts miss many errors and include some false alarms. They are not a grade."),
        ]
        if focus_of(settings):
            cautions.append(self.tr("The focus is on: {0}.").format(focus_of(settings)))
        if unchecked := sum(bool(counts.unchecked) for _, counts in tallies):
            cautions.append(self.tr("Essays that are not fully checked: {0}.").format(unchecked))
        self.caution.setText(" ".join(cautions))
        self._show_kinds()

    def _show_kinds(self) -> None:
        everyone = self._marking.in_order()
        one = [essay for essay in everyone if essay.path == self.essays.key]
        counted = by_point if self.grouping.currentData() == "point" else by_code
        self._counts = counted(one or everyone, self._marking.settings)
        whose = self._marking.names.of(one[0].path) if one else self.tr("the whole class")
        self._kinds_title.setText(self.tr("Errors in {0}").format(whose))
        most = max((len(count.occurrences) for count in self._counts), default=1)
        self.kinds.set_rows(
            [
                Row(
                    count.topic.key,
                    count.topic.title,
                    f"{count.confirmed} + {count.unreviewed}",
                    count.confirmed / most,
                    count.unreviewed / most,
                )
                for count in self._counts
            ]
        )
        if self.kinds.key is None and self._counts:
            self.kinds.choose(self._counts[0].topic.key)
        self._show_sentences()

    def _show_sentences(self) -> None:
        count = next((count for count in self._counts if count.topic.key == self.kinds.key), None)
        self._listed = list(count.occurrences) if count else []
        title = self.tr("{0} · click a sentence to open it")
        self._sentences_title.setText(title.format(count.topic.title) if count else self.tr("No sentences"))
        self.rule.setText(count.topic.lesson.rule if count and count.topic.lesson else "")
        self.rule.setVisible(bool(self.rule.text()))
        set_length(self.sentences, len(self._listed))
        for number, found in enumerate(self._listed):
            verdict = self.tr("confirmed") if found.mark.verdict == "confirmed" else self.tr("unreviewed")
            source = f"{self._marking.names.of(found.essay.path)} · {verdict}"
            below = f'<small style="color:{theme.current().muted}">{escape(source)}</small>'
            html = f"{self._marking.names.in_essay(_sentence_html(found))}<br>{below}"
            if (item := self.sentences.item(number)).data(HTML) != html:
                sentence = self._marking.names.in_essay(found.before + found.words + found.after)
                item.setText(f"{sentence} ({source})")
                item.setData(HTML, html)
                self.sentences.scheduleDelayedItemsLayout()

    def _open(self, item: QListWidgetItem) -> None:
        found = self._listed[self.sentences.row(item)]
        self.chosen.emit(found.essay.path, found.mark.span)


def _sentence_html(found: Occurrence) -> str:
    sentence = found.before + found.words + found.after
    if edit := edit_of(sentence, found.mark.shifted(len(found.before) - found.mark.start)):
        return tracked_html(sentence, [edit])
    return f"{escape(found.before)}<b><u>{escape(found.words)}</u></b>{escape(found.after)}"


def card(*items: QWidget | QLayout) -> QFrame:
    """Some lines of heading, and then a chart or a list, which takes the room that is left."""
    framed = frame("card")
    for heading in items[:-1]:
        heading.setContentsMargins(PADDING, 4, PADDING, 0)
    column(framed, *items, margin=4, spacing=4).setStretch(len(items) - 1, 1)
    return framed


class _SentencePainter(QStyledItemDelegate):
    def __init__(self, view: QListWidget) -> None:
        super().__init__(view)
        self._view = view

    def _document(self, index: Index) -> QTextDocument:
        document = QTextDocument()
        document.setDefaultFont(self._view.font())
        document.setDocumentMargin(7)
        document.setHtml(f'<div style="color:{theme.current().text}">{index.data(HTML) or ""}</div>')
        document.setTextWidth(self._view.viewport().width() - 6)
        return document

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(0, round(self._document(index).size().height()))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        painter.save()
        draw_choice(painter, option)
        painter.translate(option.rect.left() + 3, option.rect.top())
        self._document(index).drawContents(painter)
        painter.restore()
