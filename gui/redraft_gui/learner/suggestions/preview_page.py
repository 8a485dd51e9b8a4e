"""The whole essay as tracked changes, to accept one by one or all at once."""

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from redraft.text.edits import Edit
from redraft.text.grouped import group_of, in_groups
from redraft_gui.learner.editor.changes_view import ChangesView
from redraft_gui.learner.icons import IconButton
from redraft_gui.learner.language.explanations import causes_of, lesson_of, message_of_edits
from redraft_gui.learner.session import WritingSession
from redraft_gui.learner.status import engine_trouble
from redraft_gui.learner.suggestions.cards import still_wrong
from redraft_gui.learner.suggestions.lesson import LessonView, RuleButton
from redraft_gui.shared.timer import Timer
from redraft_gui.shared.widgets import Button, column, empty, label, strip

REDRAW_MS = 250
MOST_QUOTED = 6


class PreviewPage(QWidget):
    finished = Signal()

    def __init__(self, session: WritingSession) -> None:
        super().__init__()
        self._session, self._preview = session, session.preview
        self.current: Edit | None = None
        self._shown: list[Edit] = []
        self.view = ChangesView(self.tr("The essay with Redraft's changes"))
        self.summary, self._why = label(role="heading"), label()
        self._why.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        self._accept = Button(self.tr("Accept"), self.accept, "primary")
        self._skip = Button(self.tr("Skip"), self.skip)
        self._all = Button(self.tr("Accept all"), self._accept_all)
        self._accept.setToolTip(self.tr("Accept this change (Enter)"))
        self._skip.setToolTip(self.tr("Keep your own words here (Delete)"))
        previous = IconButton("previous", self.tr("Previous change"), lambda: self.step(-1))
        following = IconButton("next", self.tr("Next change"), lambda: self.step(1))
        top = strip(self.summary, self._all, Button(self.tr("Back to writing"), self.finished.emit))
        self._shows_rule = False
        self._rule, self._lesson = RuleButton(self._toggle_rule), QWidget()
        self._lesson_layout = column(self._lesson)
        self._bottom = strip(self._why, self._rule, previous, following, self._skip, self._accept)
        self.left_over = label()
        self._ending = strip(self.left_over, role="warning")
        column(self, top, self._ending, self.view, self._lesson, self._bottom).setStretchFactor(self.view, 1)
        # A click leaves the keyboard with the page, whose keys must go on working.
        for button in (self._rule, previous, following, self._skip, self._accept):
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setFocusProxy(self.view)
        self._timer = Timer(self, self.refresh)
        self.view.clicked.connect(self._point_at)
        self.view.installEventFilter(self)
        session.preview.changed.connect(self._refresh_soon)
        session.findings.changed.connect(self._say_what_is_left)
        session.engine.state_changed.connect(self._refresh_soon)

    def refresh(self) -> None:
        self._timer.stop()
        preview = self._preview
        self._shown = list(preview.pending)
        self.view.show_changes(preview.text, self._shown, preview.accepted, preview.unfixed)
        self.summary.setText(self._describe())
        done, total = preview.progress
        self._all.setEnabled(bool(self._shown) and done == total)
        self._bottom.setVisible(bool(self._shown))
        self._say_what_is_left()
        firsts = (group[0] for group in in_groups(self._shown))
        later = (edit for edit in firsts if self.current is None or edit.start >= self.current.start)
        self._point_at(
            self.current if self.current in self._shown else next(later, next(iter(self._shown), None))
        )

    def step(self, by: int) -> None:
        if self.current:
            firsts = [group[0] for group in in_groups(self._shown)]
            self._point_at(firsts[(firsts.index(self.current) + by) % len(firsts)])

    def accept(self) -> None:
        if self.current:
            self._preview.accept([self.current])
            self.refresh()

    def skip(self) -> None:
        if self.current:
            self._preview.skip([self.current])
            self.refresh()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress:
            return False
        match event.key():
            case Qt.Key.Key_Return | Qt.Key.Key_Enter:
                self.accept()
            case Qt.Key.Key_Delete | Qt.Key.Key_Backspace:
                self.skip()
            case Qt.Key.Key_Left | Qt.Key.Key_Right:
                self.step(1 if event.key() == Qt.Key.Key_Right else -1)
            case _:
                return False
        return True

    def _accept_all(self) -> None:
        self._preview.accept(self._shown)
        self.refresh()
        self.setFocus()

    def _point_at(self, edit: Edit | None) -> None:
        group = group_of(edit, self._shown) if edit else []
        self.current = group[0] if group else None
        self.view.point_at(group, causes_of(group))
        together = [self.tr("These changes go together.")] if len(group) > 1 else []
        self._why.setText(" ".join([*together, message_of_edits(self._preview.text, group)]))
        lesson = lesson_of(group)
        self._rule.setVisible(lesson is not None)
        empty(self._lesson_layout)
        if lesson and self._shows_rule:
            self._lesson_layout.addWidget(LessonView(lesson))

    def _toggle_rule(self) -> None:
        self._shows_rule = not self._shows_rule
        self._rule.show_state(self._shows_rule)
        self._point_at(self.current)

    def _say_what_is_left(self) -> None:
        """An essay with no changes to look at must not pass for a correct one."""
        preview, findings = self._preview, self._session.findings
        done, total = preview.progress
        ended = preview.active and done == total and not preview.pending
        self._ending.setVisible(ended)
        if not ended:
            return
        quotes = list(dict.fromkeys(preview.unfixed_words))
        lines = [still_wrong(", ".join(quotes[:MOST_QUOTED]) + " …" * (len(quotes) > MOST_QUOTED))]
        if preview.skipped:
            lines.append(self.tr("Changes that you skipped: {count}.").format(count=preview.skipped))
        if not findings.settled:
            lines.append(self.tr("Checking your essay again…"))
        elif count := findings.count():
            left = self.tr("Underlines still in your essay: {count}. Go back to writing to see them.")
            lines.append(left.format(count=count))
        lines.append(self.tr("Redraft misses about half of all mistakes, so read your essay again."))
        self.left_over.setText("\n".join(filter(None, lines)))

    def _refresh_soon(self) -> None:
        if self._preview.active:
            # Redrawing a long essay is slow, so it is done less often.
            self._timer.start_if_idle(max(REDRAW_MS, len(self._preview.text) // 50))

    def _describe(self) -> str:
        preview = self._preview
        done, total = preview.progress
        if done < total:
            reading = self.tr("Reading sentence {number} of {total}…").format(number=done + 1, total=total)
            return engine_trouble(self._session.engine.state) or reading
        if preview.pending:
            summary = self.tr("Changes to look at: {count}.").format(count=len(in_groups(preview.pending)))
        else:
            summary = self.tr("No more changes to look at.")
        if preview.unfixed:
            places = self.tr("Places that may still be wrong: {count}.")
            summary += " " + places.format(count=len(preview.unfixed))
        if preview.unchecked:
            summary += " " + self.tr("Sentences not checked: {count}.").format(count=preview.unchecked)
        return summary
