"""One exercise: find the mistake, type the fix, see the rule."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QTextCursor
from PySide6.QtWidgets import QTextEdit, QWidget

from redraft.practice.exercise import Exercise, Recall
from redraft.practice.marking import Verdict
from redraft.session.offsets import Offsets
from redraft.text.spans import Span
from redraft_gui.learner.language.explanations import hint_of_edits, lesson_of, message_of_edits
from redraft_gui.learner.practice.marker import Marker
from redraft_gui.learner.session import WritingSession
from redraft_gui.learner.status import engine_trouble
from redraft_gui.learner.suggestions.lesson import LessonView
from redraft_gui.shared import theme
from redraft_gui.shared.text_layout import cursor_over
from redraft_gui.shared.tracked import tracked_html
from redraft_gui.shared.widgets import Button, column, fill, label, named, rich_label, row, scrolling

LINES = 4


class AnswerBox(QTextEdit):
    entered = Signal()

    def __init__(self, text: str) -> None:
        super().__init__(acceptRichText=False, tabChangesFocus=True)
        self.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
        self.setStyleSheet(f"QTextEdit {{ font-size: {self.font().pointSizeF() * 1.2:.1f}pt }}")
        self.setPlainText(text)
        self.ensurePolished()
        self.setFixedHeight(LINES * self.fontMetrics().lineSpacing() + 12)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif not event.isAutoRepeat():
            self.entered.emit()

    def light(self, spans: list[Span]) -> None:
        offsets, lights = Offsets(self.toPlainText()), []
        for span in spans:
            light = QTextEdit.ExtraSelection()
            light.cursor = cursor_over(self.document(), offsets, span)
            light.format.setBackground(QColor(theme.current().selection))
            lights.append(light)
        self.setExtraSelections(lights)


class ExercisePage(QWidget):
    answered = Signal(Recall)
    left = Signal()
    rejected = Signal()
    """The learner does not want this sentence again."""

    def __init__(self, session: WritingSession, exercise: Exercise) -> None:
        super().__init__()
        self._engine, self._exercise = session.engine, exercise
        self._was_helped = self._is_over = False
        self.marker = Marker(self, session.engine, session.settings.spelling)
        self.box = named(AnswerBox(exercise.sentence.text), self.tr("The sentence to correct"))
        self._hint, self._verdict = label(), label()
        self._check = Button(self.tr("Check"), self._enter, "primary")
        self._helps = (
            Button(self.tr("Give me a hint"), self._give_hint),
            Button(self.tr("Show the answer"), self._give_up),
        )
        content = QWidget()
        self._feedback = column(content, self._hint, self._verdict, spacing=8)
        self._feedback.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._hint.hide()
        task = label(self.tr("You once wrote this sentence. Find the mistake, and correct it."))
        layout = column(self, task, spacing=8)
        if before := " ".join(exercise.sentence.context):
            fill(layout, label(self.tr("The text before it:"), "muted"), label(before, "muted"))
        drop = Button(self.tr("Do not ask this again"), self.rejected.emit, "quiet")
        fill(layout, self.box, row(self._check, *self._helps, None))
        layout.addWidget(scrolling(content, self.tr("The answer and the rule")), 1)
        fill(layout, row(drop, None))
        self.setFocusProxy(self.box)
        self.box.entered.connect(self._enter)
        self.box.textChanged.connect(self._withdraw_answer)
        self.marker.marked.connect(self._judge)
        session.engine.state_changed.connect(self._say_waiting)

    def _enter(self) -> None:
        if self._is_over:
            self.left.emit()
        else:
            self.box.setFocus()
            self.marker.mark(self._exercise, self.box.toPlainText())
            self._say_waiting()

    def _say_waiting(self) -> None:
        if self.marker.waiting:
            self._say(engine_trouble(self._engine.state) or self.tr("Checking…"), "muted")

    def _withdraw_answer(self) -> None:
        """A verdict is about the words that were checked."""
        self.marker.stop()
        self._verdict.clear()

    def _judge(self, verdict: Verdict) -> None:
        recall = Recall.WITH_HELP if self._was_helped else Recall.AT_ONCE
        if verdict is Verdict.RIGHT:
            self._finish(recall, self.tr("Well done! That is right."), "right")
        elif verdict is Verdict.ALSO_RIGHT:
            words = self.tr("Good. Redraft finds no mistake in your sentence. Here is another way.")
            self._finish(recall, words, "right")
        elif verdict is Verdict.UNSURE:
            words = self.tr(
                "Redraft cannot be sure about your sentence. It may be right or wrong. "
                "Compare it with this one, or ask your teacher."
            )
            self._finish(Recall.WITH_HELP, words, "warning")
        else:
            self._was_helped |= verdict is not Verdict.UNCHANGED
            self._say(self._why_not(verdict), "warning")

    def _why_not(self, verdict: Verdict) -> str:
        return {
            Verdict.UNCHANGED: self.tr("You have not changed the sentence yet."),
            Verdict.DELETED: self.tr("You took words out. Keep the meaning, and correct the mistake."),
            Verdict.REWRITTEN: self.tr(
                "You changed a lot. Keep the sentence, and change only what is wrong."
            ),
            Verdict.STILL_WRONG: self.tr("Redraft thinks that this is not right yet. Try again."),
            Verdict.NEW_ERROR: self.tr("Redraft thinks that there is a new mistake now. Try again."),
        }[verdict]

    def _give_hint(self) -> None:
        """It is about the sentence as it was asked, so that comes back. Undo restores the learner's try."""
        self._was_helped, text = True, self._exercise.sentence.text
        if self.box.toPlainText() != text:
            cursor = self.box.textCursor()
            cursor.select(QTextCursor.SelectionType.Document)
            cursor.insertText(text)
        gaps = ((edit, edit.start == edit.end) for edit in self._exercise.edits)
        length = len(self.box.toPlainText())
        self.box.light([Span(max(0, edit.start - gap), min(length, edit.end + gap)) for edit, gap in gaps])
        self._hint.setText(hint_of_edits(text, self._exercise.edits))
        self._hint.show()
        self.box.setFocus()

    def _give_up(self) -> None:
        self._finish(Recall.FORGOT, self.tr("This is how you corrected it before."), "")

    def _finish(self, recall: Recall, words: str, role: str) -> None:
        text, edits = self._exercise.sentence.text, self._exercise.edits
        self.marker.stop()
        self._is_over = True
        self._say(words, role)
        self.box.setReadOnly(True)
        self.box.setFocus()
        for widget in (self._hint, *self._helps):
            widget.hide()
        self._check.setText(self.tr("Next"))
        fill(self._feedback, rich_label(tracked_html(text, edits)), label(message_of_edits(text, edits)))
        if lesson := lesson_of(edits):
            fill(self._feedback, LessonView(lesson))
        self.answered.emit(recall)

    def _say(self, words: str, role: str) -> None:
        self._verdict.setText(words)
        self._verdict.setProperty("role", role)
        self._verdict.style().polish(self._verdict)
        self.box.setAccessibleDescription(words)
