"""The panel in which a teacher corrects the words, or fills the gap, that they have pointed at."""

from collections.abc import Callable
from functools import partial
from html import escape

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QVBoxLayout, QWidget

from redraft.classroom.fixing import as_corrected, found_suggestions
from redraft.classroom.offers import begun, digit_picks, offers, with_next_word
from redraft.protocol import Reply, Suggested, SuggestRequest
from redraft.session.requests import Requests
from redraft.text.spans import Sentence, Span
from redraft_gui.shared.engine_client import EngineClient
from redraft_gui.shared.widgets import Button, column, empty, label, named, row, scrolling
from redraft_gui.teacher.cursor import MarkCursor
from redraft_gui.teacher.fields import Choice, quoted
from redraft_gui.teacher.marking import Marking

Question = tuple[Sentence, Span, str]


class FixPanel(QWidget):
    finished = Signal()
    """The keys belong to the essay's marks again."""

    def __init__(
        self, engine: EngineClient, marking: Marking, cursor: MarkCursor, comment: Callable[[], None]
    ) -> None:
        super().__init__()
        self._marking, self._cursor = marking, cursor
        self._requests = Requests(engine, self._compose, self._receive)
        self._about: object = None
        """The essay and the place that the field is about."""
        self._words = ""
        self._found: list[str] = []
        self._question: tuple[Sentence, Span] | None = None
        self._answers: dict[Question, tuple[str, ...]] = {}
        self._digits_type = False
        self.offers: list[str] = []
        self.title, self._help = label(role="heading"), label(role="muted")
        self._help.setText(
            self.tr(
                "These are guesses, and most are wrong. Tab takes the next word of the first. Enter marks, "
                "Delete leaves words out, Ctrl+T comments, and Esc goes back."
            )
        )
        self.field = named(QLineEdit(), self.tr("Your correction"))
        self.field.setPlaceholderText(self.tr("Type, or press a number"))
        self._list, listed = QVBoxLayout(), QWidget()
        self._list.setSpacing(3)
        column(listed, self._list).addStretch()
        self._delete = Button(self.tr("Leave out"), self.delete)
        buttons = (
            Button(self.tr("Mark"), self.finish, "primary"),
            self._delete,
            Button(self.tr("Comment"), comment),
        )
        for button in buttons:
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        scroll = scrolling(listed, self.tr("Suggestions"))
        column(self, self.title, self.field, scroll, self._help, row(*buttons, spacing=4), spacing=6)
        self.field.installEventFilter(self)
        self.field.textChanged.connect(self._offer)
        self.field.returnPressed.connect(self.finish)
        cursor.leaving.connect(self._hand_in)
        cursor.changed.connect(self._follow)
        marking.names.changed.connect(self._offer)

    @property
    def waiting(self) -> bool:
        return bool(self._requests.open)

    def type(self, text: str) -> None:
        """A key that was pressed in the essay."""
        if not self._picks(text):
            self.field.setFocus()
            self.field.insert(text)

    def start_typing(self) -> None:
        self._digits_type = True
        self.field.setFocus()

    def finish(self) -> None:
        self._take(self.field.text() or None)

    def delete(self) -> None:
        if self._words:
            self._take("")

    def abandon(self) -> None:
        self.field.clear()
        self._cursor.point(None)
        self.finished.emit()

    def stop(self) -> None:
        self._requests.want({})

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress:
            return False
        if event.key() == Qt.Key.Key_Tab and self.offers and self.field.text():
            self.field.setText(with_next_word(self.field.text(), self.offers[0]))
            return True
        return self._picks(event.text())

    def _picks(self, key: str) -> bool:
        numbered = {str(number): offer for number, offer in enumerate(self.offers, 1)}
        if picks := key in numbered and digit_picks(self.field.text()) and not self._digits_type:
            self._take(numbered[key])
        return picks

    def _take(self, typed: str | None) -> None:
        self._cursor.fix(typed)
        self.finished.emit()

    def _hand_in(self) -> None:
        if self.field.text().strip():
            self._cursor.fix(self.field.text())

    def _follow(self) -> None:
        review, place = self._cursor.review, self._cursor.place
        if (about := (self._cursor.path, place)) == self._about:
            return
        self._about, self._answers, self._digits_type = about, {}, False
        self._words, self._found, self._question = "", [], None
        if review and place:
            self._words, self._found = place.of(review.text), found_suggestions(review, place)
            self._question = as_corrected(review, self._marking.settings.shown(review.marks), place)
        self._delete.setEnabled(bool(self._words))
        self.field.clear()
        self._offer()

    def _offer(self) -> None:
        typed = self.field.text()
        question = self._question and (*self._question, begun(typed))
        self._requests.want({question: 0} if question and question not in self._answers else {})
        suggested = self._answers.get(question, ()) if question else ()
        self.offers = offers(self._words, typed, [*self._found, *suggested])
        disguised = self._marking.names.in_essay
        review, place = self._cursor.review, self._cursor.place
        # Cut from the whole text, since a part of a name is not known for one.
        words = place.of(disguised(review.text)) if review and place else ""
        title = self.tr("Instead of {0}").format(quoted(words))
        self.title.setText(title if words else self.tr("Something is missing here"))
        empty(self._list)
        for number, offer in enumerate(self.offers, 1):
            self._list.addWidget(
                Choice(number, escape(disguised(offer)), partial(self._take, offer), margin=1)
            )

    def _compose(self, question: Question, id: int, priority: int) -> SuggestRequest:
        sentence, span, words = question
        spelling = self._marking.settings.spelling
        return SuggestRequest(
            id=id, revision=0, sentence=sentence, priority=priority, span=span, begun=words, spelling=spelling
        )

    def _receive(self, question: Question, reply: Reply) -> None:
        self._answers[question] = reply.suggestions if isinstance(reply, Suggested) else ()
        self._offer()
