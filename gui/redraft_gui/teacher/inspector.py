"""The mark under the cursor: what it is, why it was flagged, and what the teacher can do with it."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from html import escape

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtWidgets import QFormLayout, QLineEdit, QVBoxLayout, QWidget

from redraft.classroom.decisions import corrections, edit_of, typed_correction
from redraft.classroom.exports.feedback import engine_advice
from redraft.classroom.review import Mark
from redraft.explain.wording import lesson
from redraft.text.edits import apply_edits
from redraft.text.results import Candidate
from redraft.text.spans import Sentence
from redraft.text.words import find_words
from redraft_gui.shared.tracked import tracked_html
from redraft_gui.shared.widgets import Button, column, empty, label, rich_label, row, scrolling
from redraft_gui.shared.wording import unfixed_warning
from redraft_gui.teacher.advice import Advice
from redraft_gui.teacher.cursor import MarkCursor
from redraft_gui.teacher.dialogs.alike import AlikeDialog
from redraft_gui.teacher.fields import Choice, CodePalette, CommentField, quoted
from redraft_gui.teacher.marking import Marking


def _change_html(words: str, correction: str | None) -> str:
    if edit := edit_of(words, Mark(0, len(words), correction=correction)):
        return tracked_html(words, [edit])
    return escape(quoted(words))


class Inspector(QWidget):
    finished = Signal()
    """The teacher is done with a field, and the keys belong to the essay again."""

    def __init__(self, marking: Marking, cursor: MarkCursor, advice: Advice) -> None:
        super().__init__()
        self._marking, self._cursor, self._advice = marking, cursor, advice
        self._shown: tuple[object, ...] = ()
        self._place: object = None
        """The essay and span that the fields are about."""
        marking.listed.connect(self._count_alike)
        self.choices: list[Choice] = []
        self.title, self.status = label(role="heading"), label(role="muted")
        self.change, self.message, self.why = rich_label(""), label(), label(role="muted")
        self.correction, self.comment, self.code = QLineEdit(), CommentField(self._earlier), CodePalette()
        self.point, self.rule = label(role="heading"), label()
        self.alike = Button("", self.decide_alike, "quiet")
        self.correction.setPlaceholderText(self.tr("Leave these words out"))
        self.comment.setPlaceholderText(self.tr("Type, or press ↓ to reuse one"))
        self.code.setAccessibleName(self.tr("Code"))
        self._dismiss = Button("", cursor.dismiss)
        self._list = QVBoxLayout()
        self._list.setSpacing(4)
        self._lay_out()
        self.correction.editingFinished.connect(self.commit)
        self.comment.editingFinished.connect(self.commit)
        self.correction.returnPressed.connect(self.finished)
        self.comment.returnPressed.connect(self.finished)
        self.comment.offers.activated.connect(self._reuse)
        self.code.picked.connect(self._coded)
        cursor.leaving.connect(self.commit)
        cursor.changed.connect(self.refresh)
        advice.arrived.connect(self._show_advice)

    def _lay_out(self) -> None:
        form = QFormLayout()
        for name, key, field in (
            (self.tr("Correction"), "E", self.correction),
            (self.tr("Comment"), "T", self.comment),
        ):
            field.setAccessibleName(name)
            form.addRow(label(f"{name} ({key})", "muted", wrap=False), field)
        details = QWidget()
        column(
            details, self.change, self.message, self._list, self.point, self.rule, self.why, spacing=6
        ).addStretch()
        scroll = scrolling(details, self.tr("Candidates and evidence"))
        scroll.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        confirm = Button(self.tr("Confirm (C)"), self._cursor.confirm, "primary")
        following = Button(self.tr("Next (N)"), partial(self._cursor.step, 1))
        buttons = row(confirm, self._dismiss, following, spacing=4)
        for button in (confirm, self._dismiss, following, self.alike):
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        codes = label(self.tr("Code (Shift and its letter)"), "muted", wrap=False)
        column(self, self.title, self.status, scroll, self.alike, form, codes, self.code, buttons, spacing=5)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange and self._shown:
            self._shown = ()
            self.refresh()

    def commit(self) -> None:
        mark, review = self._cursor.mark, self._cursor.review
        typed = [field.text() if field.isModified() else None for field in (self.correction, self.comment)]
        self._forget_typing()
        if mark and review:
            if typed[0] is not None:
                self._cursor.correct(typed_correction(mark.of(review.text), typed[0]))
            if typed[1] is not None:
                self._cursor.comment(typed[1].strip())

    def abandon(self) -> None:
        """Close the list of comments, or else forget what is half typed."""
        if self.comment.close_offers():
            return
        self._forget_typing()
        self._shown = ()
        self.refresh()
        self.finished.emit()

    def ask_for_code(self) -> None:
        self.code.setFocus()

    def decide_alike(self) -> None:
        self._cursor.leaving.emit()
        path, group = self._cursor.path, self._cursor.group
        if path and group and not group[0].remark:
            dialog = AlikeDialog(
                self, self._marking, (path, group), self._cursor.proposals.alike(path, group)
            )
            dialog.accepted.connect(lambda: self._cursor.open(self._cursor.path))
            dialog.open()

    def pick(self, number: int) -> None:
        if number <= len(self.choices):
            self.choices[number - 1].pick()

    def _forget_typing(self) -> None:
        for field in (self.correction, self.comment):
            field.setModified(False)

    def _reuse(self, comment: str) -> None:
        self.comment.setModified(False)
        self._cursor.comment(comment)

    def _earlier(self) -> list[str]:
        return self._marking.comments_for(mark) if (mark := self._cursor.mark) else []

    def _coded(self, code: str) -> None:
        self._cursor.give_code(code)
        self.finished.emit()

    def refresh(self) -> None:
        mark, review, settings = self._cursor.mark, self._cursor.review, self._marking.settings
        # Findings arrive while the teacher types, and must not disturb the fields.
        group = self._cursor.group
        hidden, disguised = self._marking.names.hidden, self._marking.names.in_essay
        if (
            shown := (self._cursor.path, mark, group, settings, review and review.text, hidden)
        ) == self._shown:
            return
        self._shown = shown
        # A new draft moves the cursor unasked, and what was typed for one mark must not decide another.
        if (place := (self._cursor.path, mark and mark.span)) != self._place:
            self._place = place
            self._forget_typing()
        if not mark or not review:
            self._advice.look_at(None, None)
            self.choices = []
            return
        sentence = None if mark.remark else review.sentence_at(mark.start)
        self._advice.look_at(sentence, mark.span if mark.finding else None, settings.spelling)
        code, words = settings.code_of(mark), mark.of(review.text)
        self.title.setText(self.tr("Your comment") if mark.remark else f"{code.short}  {code.meaning}")
        self.status.setText(self._status(mark))
        is_own = not mark.finding and mark.verdict == "confirmed"
        self._dismiss.setText(self.tr("Remove (D)") if is_own else self.tr("Dismiss (D)"))
        changes = " … ".join(_change_html(member.of(review.text), member.correction) for member in group)
        self.change.setText(f"<big>{disguised(changes)}</big>")
        messages = [finding.message for member in group if (finding := engine_advice(member, settings))]
        together = [self.tr("These changes are confirmed or dismissed together.")] if len(group) > 1 else []
        self.message.setText(disguised(" ".join(dict.fromkeys([*together, *messages]))))
        self.message.setVisible(bool(self.message.text()))
        for field, text in (
            (self.correction, words if mark.correction is None else mark.correction),
            (self.comment, mark.comment),
        ):
            if not field.isModified() and field.text() != disguised(text):
                field.setText(disguised(text))
            field.setReadOnly(disguised(text) != text and not field.isModified())
        self.code.show_codes(settings.codes, None if mark.remark else code.id)
        self._show_lesson(mark)
        self._show_alike(group)
        self._show_advice()

    def _show_lesson(self, mark: Mark) -> None:
        """A teacher who chose another code has said that the point is not the reason."""
        settings = self._marking.settings
        holds = not mark.remark and settings.code_of(mark) == settings.code_of(replace(mark, code=""))
        taught = lesson(mark.point.id) if mark.point and holds else None
        for widget, text in ((self.point, taught and taught.title), (self.rule, taught and taught.rule)):
            widget.setText(text or "")
            widget.setVisible(bool(text))

    def _count_alike(self) -> None:
        if not self._marking.reading and (group := self._cursor.group):
            self._show_alike(group)

    def _show_alike(self, group: list[Mark]) -> None:
        path = self._cursor.path
        others = self._cursor.proposals.alike(path, group) if path and not group[0].remark else []
        self.alike.setText(self.tr("Decide for the class: {0} more (A)").format(len(others)))
        self.alike.setVisible(bool(others))

    def _status(self, mark: Mark) -> str:
        if mark in self._cursor.proposed:
            return self.tr("You marked the same words in another place")
        if (mark.finding is None or mark.remark) and mark.verdict != "dismissed":
            return self.tr("Marked by you") if mark.verdict == "confirmed" else self.tr("From the last draft")
        if mark.finding is None:
            return self.tr("Dismissed")
        is_faint = bool(self._marking.settings.near_misses(self._cursor.group))
        verdict = {
            "unreviewed": self.tr("Near miss") if is_faint else self.tr("Unreviewed"),
            "confirmed": self.tr("Confirmed"),
            "dismissed": self.tr("Dismissed"),
        }[mark.verdict]
        confidence = self.tr("confidence {0}%").format(math.floor(100 * mark.finding.score))
        return f"{verdict} · {confidence} · {mark.type}"

    def _show_advice(self) -> None:
        mark, review, sentence = self._cursor.mark, self._cursor.review, self._advice.sentence
        empty(self._list)
        self.choices = []
        if not mark or not review:
            return
        suggestions = mark.finding.suggestions if mark.finding and not mark.remark else ()
        if mark.finding and not suggestions and mark.correction is None and not mark.remark:
            self._list.addWidget(label(self.tr("Redraft has no correction for these words."), "muted"))
        if set(suggestions) - {mark.correction}:
            self._list.addWidget(label(self.tr("Corrections"), "muted"))
            for suggestion in suggestions:
                html = _change_html(mark.of(review.text), suggestion)
                self._offer(html, partial(self._cursor.choose, suggestion))
        if sentence and (candidates := self._beyond(review.text, sentence)):
            self._list.addWidget(label(self.tr("Or correct the whole sentence"), "muted"))
            for candidate in candidates:
                html = tracked_html(sentence.text, candidate.edits, sentence.start)
                if warning := unfixed_warning(sentence, candidate):
                    html += f"<br><i>{escape(warning)}</i>"
                self._offer(html, partial(self._cursor.accept, sentence, candidate))
        self.why.setText(self._marking.names.in_essay(self._evidence(mark)))
        self.why.setVisible(bool(self.why.text()))

    def _beyond(self, text: str, sentence: Sentence) -> list[Candidate]:
        """The candidates that do more than confirming the mark would."""
        edits = corrections(text, self._cursor.group).values()
        confirmed = apply_edits(sentence.text, edits, sentence.start)
        return [candidate for candidate in self._advice.candidates or () if candidate.text != confirmed]

    def _offer(self, html: str, pick: Callable[[], None]) -> None:
        self.choices.append(Choice(len(self.choices) + 1, self._marking.names.in_essay(html), pick))
        self._list.addWidget(self.choices[-1])

    def _evidence(self, mark: Mark) -> str:
        if not mark.finding or mark.remark:
            return ""
        if (evidence := self._advice.evidence) is None:
            # Two lines, as the answer will be, so that the candidates below do not move.
            return self._advice.refusal or self.tr("Working out why it was flagged…") + "\n"
        why = self.tr("Wrong? Context: {0}%. Corrector: {4}%.\nChance of {1}: {2} here, usually {3}.")
        chances = map(self._chance, (evidence.log_probability, evidence.baseline))
        return why.format(
            round(100 * evidence.context),
            self._named(mark.finding.text, evidence.subword),
            *chances,
            round(100 * evidence.doubt),
        )

    def _named(self, words: str, subword: str) -> str:
        """A model reads a rare word in pieces, which mean nothing to a person."""
        piece = subword.removeprefix("##").casefold()
        each = [word.of(words) for word in find_words(words)]
        if piece == subword.casefold() and (same := [word for word in each if word.casefold() == piece]):
            return quoted(same[0])
        return self.tr("part of {0}").format(quoted(next((w for w in each if piece in w.casefold()), words)))

    def _chance(self, log_probability: float) -> str:
        if log_probability < math.log(1e-5):
            return self.tr("under {0}%").format(self.locale().toString(0.001))
        percent = 100 * math.exp(log_probability)
        decimals = max(0, -math.floor(math.log10(percent)))
        return f"{self.locale().toString(percent, 'f', decimals)}%"
