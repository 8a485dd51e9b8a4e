"""The card beside an underline: what is wrong, and what to write instead."""

from collections.abc import Sequence
from enum import IntEnum
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QColor, QKeyEvent
from PySide6.QtWidgets import QFrame, QGraphicsDropShadowEffect, QWidget

from redraft.session.filter import ways_to_mend
from redraft.session.ignored import may_be_a_word
from redraft.text.results import Finding, Kind
from redraft.text.spans import Span
from redraft_gui.learner.editor.editor import Editor
from redraft_gui.learner.language import explanations
from redraft_gui.learner.language.translator import counted, direction, english
from redraft_gui.learner.session import WritingSession
from redraft_gui.learner.suggestions.lesson import LessonView, RuleButton
from redraft_gui.shared.kinds import Swatch
from redraft_gui.shared.tracked import change_html
from redraft_gui.shared.widgets import Button, column, empty, fill, has_focus_within, label, rich_label, row

MOST_SUGGESTIONS = 3
WIDTH_IN_LETTERS, WIDTH_WITH_RULE = 56, 76


class Help(IntEnum):
    """How much the card gives away. Learning mode starts at the first step."""

    WHERE = 1
    KIND = 2
    ANSWER = 3


class FindingPopup(QFrame):
    """It lies over the page without taking the keyboard, so the learner can simply type their own fix."""

    def __init__(self, session: WritingSession, editor: Editor) -> None:
        super().__init__(editor)
        self._session, self._editor = session, editor
        self.finding: Finding | None = None
        self._help = Help.ANSWER
        self.group: list[Finding] = []
        """The findings on the card. There are none while its sentence waits to be checked again."""
        self._wants_focus = self._shows_rule = False
        self._layout = column(self, margin=14, spacing=8)
        self.setProperty("role", "popup")
        self.setLayoutDirection(direction())
        self.setAccessibleName(self.tr("Help with this finding"))
        # Or a click between its buttons would reach the page beneath.
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        shadow = QGraphicsDropShadowEffect(self, blurRadius=24, color=QColor(0, 0, 0, 70))
        shadow.setOffset(0, 4)
        self.setGraphicsEffect(shadow)
        self.hide()
        editor.installEventFilter(self)
        editor.cursorPositionChanged.connect(self.leave)
        editor.verticalScrollBar().valueChanged.connect(self._place)
        session.essay.changed.connect(self.leave)
        session.essay.loaded.connect(self.leave)
        session.preferences.changed.connect(self.leave)
        session.findings.changed.connect(self._follow)

    def offer(self, finding: Finding, take_focus: bool = False) -> None:
        if finding != self.finding:
            self._help = Help.WHERE if self._session.settings.learning else Help.ANSWER
            self._shows_rule = False
        self.finding, self._wants_focus = finding, take_focus
        self._build(take_focus)

    def leave(self) -> None:
        if self.finding:
            self.finding, self.group = None, []
            self._editor.point_at(())
            if has_focus_within(self):
                self._editor.setFocus()
            self.hide()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if self.finding and event.type() == QEvent.Type.Resize:
            self.leave()
        elif self.finding and isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape:
            self.leave()
            return True
        return False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        focused = self.focusWidget()
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            (focused.click if isinstance(focused, Button) else self.leave)()
            return
        # Typing is the learner's own fix, and goes on to the editor.
        if event.text():
            self._editor.setFocus()
        event.ignore()

    def _follow(self) -> None:
        """A carried underline's card waits for the sentence to be checked again."""
        old, findings = self.finding, self._session.findings
        if old is None or (self.group and self.group == findings.group_of(old)):
            return
        successor = next((finding for finding in findings.within(old) if finding.overlaps(old)), None)
        if successor is None:
            self.leave()
        elif self.group or findings.is_current(successor):
            self.offer(successor, self._wants_focus)

    def _build(self, take_focus: bool) -> None:
        finding = self.finding
        assert finding is not None
        if has_focus_within(self):
            self._editor.setFocus()
        empty(self._layout)
        self.group = self._session.findings.group_of(finding)
        causes = explanations.causes_of(self.group) if self._help > Help.WHERE else []
        self._editor.point_at(self.group or [finding], causes)
        if self.group:
            first = self._explain(finding)
        else:
            # It takes the keyboard too, or an early Enter would break the line.
            first = label(self.tr("Checking this sentence again…"), "muted")
            fill(self._layout, first)
        for child in self.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly):
            if not child.testAttribute(Qt.WidgetAttribute.WA_WState_ExplicitShowHide):
                child.show()
        self._place()
        self.show()
        if take_focus:
            first.setFocus()

    def _explain(self, finding: Finding) -> QWidget:
        """Returns where the keyboard starts. Never on Dismiss, which Enter would press by habit."""
        kind: Kind | None = finding.kind
        title = explanations.title_of(finding, names_point=self._help == Help.ANSWER)
        lesson = explanations.lesson_of([finding, *self.group]) if self._help > Help.WHERE else None
        if self._help == Help.WHERE:
            kind, title, words = None, self.tr("Look here again"), self.tr("Can you fix it yourself?")
            offers = [Button(self.tr("Give me a hint"), self._help_more, "primary")]
        elif self._help == Help.KIND:
            words = explanations.hint_of(self.group)
            offers = [Button(self.tr("Show the answer"), self._help_more, "primary")]
        elif len(self.group) > 1:
            words = self.tr("These changes go together.")
            offers = [self._all_changes()]
        else:
            words = explanations.message_of(finding)
            offers = self._suggestions(finding)
        heading = row(Swatch(kind), label(title, "heading"))
        fill(self._layout, heading, label(words))
        if self._help == Help.ANSWER and len(self.group) > 1:
            for member in self.group:
                change = rich_label(change_html(member.text, member.suggestions[0]))
                fill(self._layout, change, label(explanations.message_of(member), "muted"))
        first = offers[0] if offers else label(self.tr("Redraft has no good suggestion here."), "muted")
        if not offers:
            fill(self._layout, first)
        elif self._fits(offers):
            fill(self._layout, row(*offers, None))
        else:
            fill(self._layout, *offers)
        if self._help == Help.ANSWER and len(self.group) > 1 and len(finding.suggestions) > 1:
            alone = self.tr("Or change only “{words}”:").format(words=english(finding.text.strip()))
            fill(self._layout, label(alone, "muted"), row(*self._suggestions(finding, start=1), None))
        others = [Button(self.tr("Dismiss"), partial(self._session.dismiss, finding), "quiet")]
        if may_be_a_word(finding):
            others.append(
                Button(self.tr("Add to my words"), partial(self._session.add_word, finding), "quiet")
            )
        for button in others:
            button.clicked.connect(self.leave)
        if lesson and self._shows_rule:
            fill(self._layout, LessonView(lesson, titled=lesson.title not in title))
        rule = [RuleButton(self._toggle_rule, self._shows_rule)] if lesson else []
        if self._fits([*rule, *others]):
            fill(self._layout, row(*rule, None, *reversed(others)))
        else:
            fill(self._layout, *(row(button, None) for button in (*rule, *reversed(others))))
        self.setAccessibleDescription(f"{title}. {words}")
        return first

    def _all_changes(self) -> Button:
        count = len(self.group)
        words = counted("FindingPopup", "Make {count} change", "Make all {count} changes", count)
        accept = partial(self._session.accept, ways_to_mend(self.group)[0], self._session.essay.revision)
        return Button(self.tr("Make both changes") if count == 2 else words, accept, "primary")

    def _suggestions(self, finding: Finding, start: int = 0) -> list[Button]:
        buttons: list[Button] = []
        revision = self._session.essay.revision
        for (edit,) in ways_to_mend([finding])[start:MOST_SUGGESTIONS]:
            suggestion = edit.replacement
            if not suggestion.strip():
                words = self.tr("Remove “{words}”").format(words=english(finding.text.strip() or "␣"))
            elif suggestion.split() == finding.text.split():
                words = suggestion.replace(" ", "␣")
            else:
                words = " ".join(suggestion.split())
            accept = partial(self._session.accept, [edit], revision)
            buttons.append(Button(words, accept, "" if buttons or start else "primary"))
            if suggestion.strip():
                buttons[-1].setLayoutDirection(Qt.LayoutDirection.LeftToRight)
        return buttons

    def _help_more(self) -> None:
        self._help = Help(self._help + 1)
        self._build(take_focus=True)

    def _toggle_rule(self) -> None:
        self._shows_rule, had_focus = not self._shows_rule, has_focus_within(self)
        self._build(take_focus=False)
        if had_focus and (buttons := [each for each in self.findChildren(RuleButton) if each.isVisible()]):
            buttons[0].setFocus()

    def _fits(self, buttons: Sequence[Button]) -> bool:
        return sum(button.sizeHint().width() + 6 for button in buttons) < self._width() - 28

    def _width(self) -> int:
        letters = WIDTH_WITH_RULE if self._shows_rule else WIDTH_IN_LETTERS
        return min(self.fontMetrics().horizontalAdvance("x") * letters, self._editor.width() - 32)

    def _place(self) -> None:
        if self.finding is None:
            return
        editor, boxes = self._editor, self._editor.boxes(self.finding)
        if not boxes or not editor.viewport().rect().intersects(boxes[0].toAlignedRect()):
            self.leave()
            return
        width = self._width()
        self._layout.invalidate()
        height = self._layout.totalHeightForWidth(width)
        # The learner needs to read the whole sentence, so the card keeps clear of it if there is room.
        sentence = self._session.sentences.at(self.finding.start)
        lines = editor.boxes(Span(sentence.start, sentence.end)) if sentence else boxes
        tops = [
            top
            for around in (lines, boxes)
            for top in (round(around[-1].bottom()) + 9, round(around[0].top()) - 6 - height)
        ]
        lowest = max(0, editor.height() - height)
        top = next((top for top in tops if 0 <= top <= lowest), min(max(0, tops[2]), lowest))
        left = editor.viewport().x() + round(boxes[0].left()) - 14
        self.setGeometry(max(8, min(left, editor.width() - width - 20)), top, width, height)
