"""The slider, and the candidates for the caret's sentence."""

from functools import partial

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QCheckBox, QWidget

from redraft.text.edits import Edit
from redraft.text.options import DEGREES, Degree
from redraft.text.unfixed import unfixed_words
from redraft_gui.learner.language.reasons import translated_reason
from redraft_gui.learner.results.candidates import Offer
from redraft_gui.learner.session import WritingSession
from redraft_gui.learner.status import engine_trouble
from redraft_gui.learner.suggestions.cards import CandidateCard, still_wrong
from redraft_gui.learner.suggestions.slider import DegreeChooser
from redraft_gui.shared.widgets import Button, column, empty, fill, label, row, scrolling


class SentenceTab(QWidget):
    def __init__(self, session: WritingSession) -> None:
        super().__init__()
        self._session = session
        self._drawn: object = None
        self._revealed = ""
        self._away = ""
        self.cards: list[CandidateCard] = []
        self.chooser = DegreeChooser()
        self.chooser.setContentsMargins(14, 12, 14, 10)
        self._content = QWidget()
        self._list = column(self._content, spacing=8)
        self._list.setContentsMargins(14, 2, 14, 8)
        self.marked_up = QCheckBox(self.tr("Show what changes"))
        self.marked_up.setChecked(session.settings.show_changes)
        self.marked_up.setToolTip(self.tr("Turn this off to read each candidate as a clean sentence"))
        self.marked_up.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.marked_up.toggled.connect(self._mark_up)
        options = row(self.marked_up, None)
        options.setContentsMargins(14, 0, 14, 8)
        column(self, self.chooser, options, scrolling(self._content, self.tr("Candidates")))
        self.chooser.chosen.connect(self._choose_degree)
        for signal in (session.candidates.changed, session.preferences.changed, session.engine.state_changed):
            signal.connect(self._refresh)
        self._refresh()

    def choose(self, number: int) -> None:
        """Apply the candidate with this number, counting from 1. In learning mode, first ask to see them."""
        if number <= len(self.cards):
            self.cards[number - 1].choose()
        elif number == 1 and self._session.settings.learning:
            self._reveal()

    def stand_aside(self, reason: str) -> None:
        """Say this in place of the candidates, while another page covers the essay."""
        self._away = reason
        self._refresh()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange and self._drawn:
            self._drawn = None
            self._refresh()
        super().changeEvent(event)

    def _choose_degree(self, degree: Degree) -> None:
        self._session.preferences.change(degree=degree)

    def _mark_up(self, on: bool) -> None:
        self._drawn = None
        self._session.preferences.change(show_changes=on)

    def _reveal(self) -> None:
        offer = self._session.candidates.offer
        self._revealed = offer.sentence.text if offer else ""
        self._refresh()

    def _refresh(self) -> None:
        session, offer = self._session, self._session.candidates.offer
        held = bool(offer and session.settings.learning and offer.sentence.text != self._revealed)
        aside = self._away or engine_trouble(session.engine.state)
        stale = bool(offer and offer.revision != session.essay.revision)
        self.chooser.show_degree(session.settings.degree, None if held or aside else _autos_choice(offer))
        self.marked_up.setVisible(not self._away)
        self._content.setEnabled(not stale or bool(aside))
        if (offer, held, aside) != self._drawn:
            self._draw(offer, held, aside)

    def _draw(self, offer: Offer | None, held: bool, aside: str) -> None:
        # The first candidate comes early. Its card stays when the others join it, as it may be in use.
        first = self.cards[0] if self.cards and self._continues(offer, held, aside) else None
        if first:
            self._list.removeWidget(first)
        empty(self._list)
        self._drawn, self.cards = (offer, held, aside), []
        if aside:
            self._say(aside)
        elif offer is None:
            self._say(self.tr("Click in a sentence to see ways to correct it."))
        elif offer.skipped:
            self._say(translated_reason(offer.skipped), self.tr("This sentence was not checked"))
        elif held:
            self._say(self.tr("Read the sentence again, and fix what you can."), self.tr("Your turn first"))
            fill(self._list, row(Button(self.tr("Show the answers"), self._reveal), None))
        else:
            self._list_candidates(offer, first)
        self._list.addStretch()

    def _continues(self, offer: Offer | None, held: bool, aside: str) -> bool:
        if offer is None or held or aside or not isinstance(self._drawn, tuple):
            return False
        same_place = (self._drawn[0].sentence, self._drawn[0].revision) == (offer.sentence, offer.revision)
        return same_place and offer.candidates[:1] == (self.cards[0].candidate,)

    def _list_candidates(self, offer: Offer, first: CandidateCard | None) -> None:
        changes = [candidate for candidate in offer.candidates if candidate.edits]
        if offer.candidates and not offer.candidates[0].edits:
            if offer.underlined is None:
                self._say(self.tr("Reading this sentence…"))
                return
            self._say_unchanged(offer, bool(changes))
        for number, candidate in enumerate(changes, 1):
            if first and number == 1:
                card = first
            else:
                card = CandidateCard(number, offer.sentence, candidate, self.marked_up.isChecked())
                card.chosen.connect(partial(self._accept, offer.revision))
            self.cards.append(card)
            self._list.addWidget(card)
        if not offer.final:
            self._say(self.tr("Looking for more…") if offer.candidates else self.tr("Reading this sentence…"))

    def _say_unchanged(self, offer: Offer, has_others: bool) -> None:
        unsure = self.tr("No sure correction")
        if warning := still_wrong(
            unfixed_words(offer.sentence.text, offer.candidates[0], offer.sentence.start)
        ):
            fill(self._list, label(unsure, "heading"), label(warning, "warning"))
            self._say(self.tr("Read these words again, or move the slider."))
        elif offer.underlined:
            self._say(
                self.tr("Something here may be wrong. Click the underline, or move the slider."), unsure
            )
        else:
            self._say(self.tr("Redraft found nothing in this sentence."), self.tr("Nothing to change"))
        if has_others:
            fill(self._list, label(self.tr("Other ways to write it"), "heading"))

    def _say(self, words: str, title: str = "") -> None:
        if title:
            fill(self._list, label(title, "heading"))
        fill(self._list, label(words, "muted"))

    def _accept(self, revision: int, edits: tuple[Edit, ...]) -> None:
        self._session.accept(edits, revision)


def _autos_choice(offer: Offer | None) -> int | None:
    first = offer.candidates[0] if offer and offer.degree == "auto" and offer.candidates else None
    return first.degree if first and first.edits and first.degree in DEGREES else None
