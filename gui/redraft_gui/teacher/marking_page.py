"""The page on which essays are marked: the list, the essay, and the mark under the cursor."""

from pathlib import Path

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QFrame, QPlainTextEdit, QSplitter, QStackedLayout, QVBoxLayout, QWidget

from redraft.classroom.decisions import words_at
from redraft.classroom.folder import Essay
from redraft.classroom.review import WAITING, Review
from redraft.classroom.summary import tally
from redraft.documents import SUFFIXES
from redraft_gui.shared.engine_client import EngineClient
from redraft_gui.shared.timer import Timer
from redraft_gui.shared.widgets import Button, column, frame, has_focus_within, label, named, row, strip
from redraft_gui.teacher.advice import Advice
from redraft_gui.teacher.checking import Checking
from redraft_gui.teacher.cursor import MarkCursor
from redraft_gui.teacher.describer import Describer
from redraft_gui.teacher.dialogs.earlier import EarlierDialog, outcomes
from redraft_gui.teacher.dialogs.follows import FollowsDialog
from redraft_gui.teacher.essay_list import EssayList
from redraft_gui.teacher.essay_view import EssayView
from redraft_gui.teacher.fix_panel import FixPanel
from redraft_gui.teacher.grade_box import GradeBox
from redraft_gui.teacher.inspector import Inspector
from redraft_gui.teacher.marking import Marking


class MarkingPage(QSplitter):
    def __init__(
        self, engine: EngineClient, marking: Marking, checking: Checking, cursor: MarkCursor
    ) -> None:
        super().__init__()
        self._marking, self._checking, self._cursor = marking, checking, cursor
        self.advice = Advice(self, engine)
        self.list = EssayList(marking, checking)
        self.view = EssayView(marking.names.in_essay)
        self.inspector = Inspector(marking, cursor, self.advice)
        self.fix = FixPanel(engine, marking, cursor, self.edit_comment)
        self.describer = Describer(engine, marking)
        self.closing = named(QPlainTextEdit(), self.tr("Closing remark"))
        self.closing.setPlaceholderText(self.tr("Closing remark to the student (R)"))
        self.closing.setTabChangesFocus(True)
        self.closing.setFrameShape(QFrame.Shape.NoFrame)
        self.closing.document().setDocumentMargin(8)
        self.closing.setFixedHeight(2 * self.fontMetrics().lineSpacing() + 20)
        self.grading = GradeBox(marking, cursor)
        self._closing_typed = False
        self._closing_pause = Timer(self, self._keep_closing, 400)
        self.draft, self.unchecked = label(), label()
        self._draft_strip = strip(self.draft, Button(self.tr("What was fixed"), self.show_earlier))
        doubt = label(self.tr("This may be a new draft of an essay that you marked."))
        self.doubt_strip = strip(doubt, Button(self.tr("Compare them…"), self.ask_whose), role="warning")
        self._unchecked_strip = strip(self.unchecked, role="warning")
        shared = self.tr("Most of the class has the grey text, so it is not checked or counted.")
        self.shared_strip = strip(label(shared))
        self.heading, self.summary = label(role="heading"), label(role="muted")
        self._next = Button(self.tr("Next essay (Enter)"), lambda: cursor.turn(1), "primary")
        self._next.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._lay_out()
        self.list.currentRowChanged.connect(self._chosen)
        self.list.itemClicked.connect(self.back_to_essay)
        self.list.itemActivated.connect(self.back_to_essay)
        self.view.clicked.connect(cursor.go)
        self.view.decided.connect(cursor.decide)
        self.view.pointed.connect(cursor.point)
        self.view.typed.connect(self.fix.type)
        self.fix.finished.connect(self.view.deselect)
        self.fix.finished.connect(self.back_to_essay)
        self.inspector.finished.connect(self.back_to_essay)
        self.grading.finished.connect(self.back_to_essay)
        self.closing.textChanged.connect(self._closing_changed)
        cursor.leaving.connect(self._keep_closing)
        cursor.changed.connect(self.refresh)
        for act in (cursor.leaving.emit, self.inspector.refresh, self.refresh):
            marking.names.changed.connect(act)
        cursor.moved.connect(self._follow)
        checking.progressed.connect(self._show_summary)
        self.refresh()

    def _lay_out(self) -> None:
        middle, ending, panel = QWidget(), QWidget(), frame("panel")
        strips = self.doubt_strip, self._draft_strip, self._unchecked_strip, self.shared_strip
        column(middle, *strips, self.view, row(self.closing, self.grading), spacing=2)
        keys = self.tr(
            "C or Enter confirms, and D dismisses.\nN or Space moves on, and P goes back.\n"
            "To correct something yourself, click the word or the gap and type. For a comment, press Ctrl+T."
        )
        end = column(ending, self.heading, self.summary, row(self._next, None), spacing=6)
        end.addStretch()
        end.addWidget(label(keys, "muted"))
        self._panels = QStackedLayout()
        self._panels.addWidget(ending)
        self._panels.addWidget(self.inspector)
        self._panels.addWidget(self.fix)
        QVBoxLayout(panel).addLayout(self._panels)
        for widget, stretch in ((self.list, 0), (middle, 1), (panel, 0)):
            self.addWidget(widget)
            self.setStretchFactor(self.count() - 1, stretch)
        self.setChildrenCollapsible(False)
        self.setHandleWidth(2)
        em = self.fontMetrics().horizontalAdvance("m")
        self.setSizes([18 * em, 34 * em, 26 * em])

    def back_to_essay(self) -> None:
        self.view.setFocus()

    def go_on(self) -> None:
        """Enter confirms, and at the end of an essay turns to the next."""
        if (place := self._cursor.place) and place.start == place.end and not self.fix.field.text():
            self.fix.abandon()  # The caret may be there only from reading or scrolling.
        elif place:
            self.fix.finish()
        elif self._cursor.mark:
            self._cursor.confirm()
        elif self._cursor.path not in self._checking.remaining:
            self._cursor.turn(1)

    def mark_error(self) -> None:
        review = self._cursor.review
        if review and not self._cursor.place:
            self._cursor.point(words_at(review.text, self.view.selection))
        if self._cursor.place:
            self.fix.start_typing()

    def delete(self) -> None:
        """Leave out the words that are pointed at, or else dismiss the mark."""
        if self._cursor.place:
            self.fix.delete()
        else:
            self._cursor.dismiss()

    def escape(self) -> None:
        if self._cursor.place:
            self.fix.abandon()
        else:
            self.inspector.abandon()

    def stop(self) -> None:
        self.advice.look_at(None, None)
        self.fix.stop()
        self.describer.stop()

    def edit_correction(self) -> None:
        if self._cursor.mark:
            self.inspector.correction.setFocus()
            self.inspector.correction.selectAll()

    def edit_code(self) -> None:
        if self._cursor.mark:
            self.inspector.ask_for_code()

    def edit_comment(self) -> None:
        if not self._cursor.mark:
            self._cursor.add_remark(self._cursor.place or self.view.selection)
        if self._cursor.mark:
            self.inspector.comment.setFocus()

    def show_earlier(self) -> None:
        if (review := self._cursor.review) and review.draft > 1:
            EarlierDialog(self, review, self._marking.settings, self._marking.names.in_essay).open()

    def link_draft(self) -> None:
        self._cursor.leaving.emit()
        marking = self._marking
        if self._cursor.path and (essay := marking.essays.get(self._cursor.path)):
            others = [other.review for other in marking.in_order() if other is not essay]
            FollowsDialog(self, marking, essay, [*marking.absent, *others]).open()

    def ask_whose(self) -> None:
        """Ask about each essay in doubt, the one in view first, until the teacher puts one off."""
        self._cursor.leaving.emit()
        doubts = sorted(self._marking.doubts.items(), key=lambda doubt: doubt[0] != self._cursor.path)
        self._ask([(self._marking.essays[path], reviews) for path, reviews in doubts])

    def _ask(self, doubts: list[tuple[Essay, tuple[Review, ...]]]) -> None:
        if doubts:
            dialog = FollowsDialog(self, self._marking, *doubts[0], doubt=True)
            dialog.accepted.connect(lambda: self._ask(doubts[1:]))
            dialog.open()

    def check_again(self) -> None:
        if self._cursor.path and self._cursor.review:
            self._checking.again(self._cursor.path)

    def _chosen(self) -> None:
        if isinstance(path := self.list.key, Path):
            self._cursor.open(path)

    def _closing_changed(self) -> None:
        self._closing_typed = True
        self._closing_pause.start()

    def _keep_closing(self) -> None:
        typed, self._closing_typed = self._closing_typed, False
        if typed and self._cursor.path and self._cursor.review:
            self._marking.write_closing(self._cursor.path, self.closing.toPlainText())

    def _follow(self) -> None:
        self._checking.first = self._cursor.path
        if self.list.key != self._cursor.path:
            self.list.refresh()
            self.list.choose(self._cursor.path)
        # A finding that arrives must not take away the words that the teacher is selecting.
        if (mark := self._cursor.mark) and not self.view.dragging:
            self.view.reveal(mark)
        elif not self._cursor.place and not self.view.dragging:
            self.view.deselect()

    def refresh(self) -> None:
        review, mark = self._cursor.review, self._cursor.mark
        place = self._cursor.place
        self.view.show_review(review, self._marking.settings, self._cursor.group, self._cursor.faint, place)
        if (not mark and has_focus_within(self.inspector)) or (not place and has_focus_within(self.fix)):
            self.back_to_essay()
        self._panels.setCurrentIndex(2 if place else bool(mark))
        self.closing.setEnabled(review is not None)
        closing = self._marking.names.in_essay(review.closing) if review else ""
        self.closing.setReadOnly(review is not None and closing != review.closing and not self._closing_typed)
        self.shared_strip.setVisible(review is not None and bool(review.shared))
        if not self._closing_typed and closing != self.closing.toPlainText():
            with QSignalBlocker(self.closing):
                self.closing.setPlainText(closing)
                self.closing.moveCursor(QTextCursor.MoveOperation.End)
        self.doubt_strip.setVisible(self._cursor.path in self._marking.doubts)
        self._draft_strip.setVisible(review is not None and review.draft > 1)
        if review and review.draft > 1:
            self.draft.setText(self.tr("Draft {0}. {1}").format(review.draft, outcomes(review)))
        reasons = dict.fromkeys(span.reason for span in review.unchecked) if review else {}
        reasons.pop(WAITING, None)
        cautions = [self.tr("The shaded sentences were not checked."), *reasons] if reasons else []
        essay = self._marking.essays[self._cursor.path] if review and self._cursor.path else None
        cautions += essay.unread if essay else ()
        if essay and essay.has_asides:
            cautions.append(
                self.tr(
                    "Footnotes, text boxes, headers, footers and inserted files are not shown or checked."
                )
            )
        self._unchecked_strip.setVisible(bool(cautions))
        self.unchecked.setText(" ".join(cautions))
        self._show_summary()

    def _show_summary(self) -> None:
        path, review, marking = self._cursor.path, self._cursor.review, self._marking
        if self._cursor.mark:
            return
        if review:
            heading, summary = self._summary(review)
        elif path in marking.skipped:
            heading, summary = (
                self.tr("This file was skipped"),
                marking.names.in_message(marking.skipped[path]),
            )
        elif marking.reading:
            heading, summary = self.tr("Opening the essays…"), ""
        else:
            heading = self.tr("There are no essays in this folder")
            summary = self.tr("Redraft reads {0} files, and does not look in subfolders.")
            summary = summary.format(", ".join(SUFFIXES))
        self.heading.setText(heading)
        self.summary.setText(summary)
        files = marking.folder.files
        later = files[files.index(path) + 1 :] if path in files else []
        self._next.setVisible(
            path not in self._checking.remaining and any(f in marking.essays for f in later)
        )

    def _summary(self, review: Review) -> tuple[str, str]:
        counts = tally(review, self._marking.settings)
        summary = self.tr("{0} confirmed, {1} dismissed, {2} unreviewed.").format(
            counts.confirmed, counts.dismissed, counts.unreviewed
        )
        misses = self.tr("Redraft misses about half of all errors, so read the essay too.")
        if self._cursor.path in self._checking.remaining:
            return self.tr("Not checked yet"), self.tr("The shaded sentences are waiting to be checked.")
        if counts.unchecked:
            return self.tr("Not all checked"), f"{summary}\n\n{misses}"
        if not counts.total:
            return self.tr("Nothing found"), misses
        heading = self.tr("End of the essay") if counts.unreviewed else self.tr("Every finding is reviewed")
        return heading, f"{summary}\n\n{misses}"
