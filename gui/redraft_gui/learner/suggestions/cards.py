"""One candidate, with its removals and insertions in place and the reason for each."""

from functools import partial
from html import escape

from PySide6.QtCore import QCoreApplication, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QMouseEvent
from PySide6.QtWidgets import QFrame, QWidget

from redraft.explain.wording import Lesson
from redraft.text.grouped import in_groups
from redraft.text.results import Candidate
from redraft.text.spans import Sentence
from redraft.text.unfixed import unfixed_words
from redraft_gui.learner.language.explanations import lesson_of, message_of_edits
from redraft_gui.learner.language.translator import english
from redraft_gui.learner.suggestions.lesson import LessonView, RuleButton
from redraft_gui.shared.keys import candidate_keys
from redraft_gui.shared.tracked import group_html, tracked_html
from redraft_gui.shared.widgets import Button, column, fill, label, rich_label, row


def still_wrong(words: str) -> str:
    """A warning about the quoted words, if there are any."""
    warning = QCoreApplication.translate("Unfixed", "This may still be wrong: {words}")
    return words and warning.format(words=english(words))


class CandidateCard(QFrame):
    chosen = Signal(object)
    """The edits that the learner wants."""

    def __init__(self, number: int, sentence: Sentence, candidate: Candidate, marked_up: bool = True) -> None:
        super().__init__()
        self.candidate, self._sentence = candidate, sentence
        self._pressed = False
        self._reasons: QWidget | None = None
        self.setProperty("role", "choice")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAccessibleName(self.tr("Use this sentence: {text}").format(text=candidate.text))
        tracked = tracked_html(sentence.text, candidate.edits, sentence.start)
        words = rich_label(tracked if marked_up else f"<span>{escape(candidate.text)}</span>")
        words.setStyleSheet(f"font-size: {self.font().pointSizeF() * 1.1:.1f}pt")
        # A word too long to wrap must not widen the panel.
        words.setMinimumWidth(1)
        self._why = Button(self.tr("Why?"), self._toggle_reasons, "quiet")
        keys = candidate_keys(number).toString(QKeySequence.SequenceFormat.NativeText)
        self._layout = column(self, words, spacing=3)
        self._layout.setContentsMargins(12, 10, 8, 5)
        if warning := still_wrong(unfixed_words(sentence.text, candidate, sentence.start)):
            self.setAccessibleDescription(warning)
            fill(self._layout, label(warning, "warning"))
        fill(self._layout, row(label(keys, "muted", wrap=False), None, self._why))

    def choose(self) -> None:
        self.chosen.emit(self.candidate.edits)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed = event.button() == Qt.MouseButton.LeftButton

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The first click applied a candidate, and this card may have taken its place."""
        self._pressed = False

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, self._pressed = self._pressed, False
        if pressed and self.rect().contains(event.position().toPoint()):
            self.choose()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.hasFocus() and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self.choose()
        else:
            super().keyPressEvent(event)

    def _toggle_reasons(self) -> None:
        if self._reasons is None:
            self._reasons = self._explain()
            self._layout.addWidget(self._reasons)
            self._reasons.hide()
        self._reasons.setVisible(self._reasons.isHidden())
        self._why.setText(self.tr("Why?") if self._reasons.isHidden() else self.tr("Hide"))

    def _explain(self) -> QWidget:
        reasons = QWidget()
        # Clicking a reason while reading it must not apply the whole candidate.
        reasons.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        reasons.setCursor(Qt.CursorShape.ArrowCursor)
        layout = column(reasons, spacing=3)
        layout.setContentsMargins(0, 0, 0, 6)
        for group in in_groups(self.candidate.edits):
            words = self.tr("Use only this") if len(group) == 1 else self.tr("Use only these")
            take = Button(words, partial(self.chosen.emit, tuple(group)), "quiet")
            message = message_of_edits(self._sentence.text, (e.shifted(-self._sentence.start) for e in group))
            take.setAccessibleDescription(message)
            change = row(rich_label(group_html(self._sentence.text, group, self._sentence.start)), take)
            change.setStretch(0, 1)
            layout.addSpacing(5)
            fill(layout, change, label(message, "muted"))
            if lesson := lesson_of(group):
                fill(layout, _folded(lesson))
        return reasons


def _folded(lesson: Lesson) -> QWidget:
    def toggle() -> None:
        view.setVisible(view.isHidden())
        button.show_state(not view.isHidden())

    folded, view, button = QWidget(), LessonView(lesson), RuleButton(toggle)
    column(folded, row(button, None), view, spacing=3)
    view.hide()
    return folded
