"""Turns what happens in the session into the few notices that the learner needs."""

from PySide6.QtCore import QObject

from redraft_gui.learner.language.reasons import translated_reason
from redraft_gui.learner.language.translator import english
from redraft_gui.learner.session import WritingSession
from redraft_gui.shared.notices import Notice


class Messenger(QObject):
    def __init__(self, session: WritingSession, parent: QObject) -> None:
        super().__init__(parent)
        self._session = session
        self._told_unchecked = False
        session.engine.state_changed.connect(self._engine_changed)
        session.findings.changed.connect(self._mention_unchecked)
        session.essay.loaded.connect(self._begin)
        session.file.opened.connect(self._mention_asides)
        self._engine_changed()

    def welcome(self) -> None:
        words = self.tr(
            "This is a sample essay. Click an underlined word to see what may be wrong. "
            "Your writing never leaves this computer."
        )
        self._session.notices.post(Notice("welcome", words, warning=False))

    def repeat(self) -> None:
        """Say again, in another language, what is still being said."""
        said = set(self._session.notices.open)
        if "welcome" in said:
            self.welcome()
        if "asides" in said:
            self._mention_asides()
        if "unchecked" in said:
            self._told_unchecked = False
            self._mention_unchecked()
        if "editors" in said:
            self._session.editors.tell()
        if "engine" in said:
            self._engine_changed()

    def _begin(self) -> None:
        self._told_unchecked = False
        self._session.notices.withdraw("unchecked")
        self._session.notices.withdraw("welcome")

    def _mention_asides(self) -> None:
        self._session.notices.withdraw("asides")
        document = self._session.file.document
        if reasons := list(dict.fromkeys(span.reason for span in document.unread)):
            parts = [self.tr("Redraft cannot show or check some of this file's text."), *reasons[:2]]
            if len(reasons) > 2:
                parts.append(self.tr("There is more that it cannot read on later pages."))
            if document.has_asides:
                parts.append(self.tr("Footnotes, text boxes, headers and footers are never checked."))
            self._session.notices.post(Notice("asides", " ".join(parts)))
        elif document.has_asides:
            words = self.tr(
                "Redraft does not show or check this file's footnotes, text boxes, headers or footers. "
                "They stay in the file."
            )
            self._session.notices.post(Notice("asides", words, warning=False))

    def _engine_changed(self) -> None:
        session, state = self._session, self._session.engine.state
        if state.phase == "failed":
            words = self.tr("Your essay is not being checked, but you can write and save. {cause}")
            retry = (self.tr("Try again"), session.start_engine)
            session.notices.post(
                Notice("engine", words.format(cause=english(translated_reason(state.message))), (retry,))
            )
        elif state.phase == "ready" and state.message:
            session.notices.post(Notice("engine", translated_reason(state.message)))
        else:
            session.notices.withdraw("engine")

    def _mention_unchecked(self) -> None:
        """Once for an essay, however much of it is not English."""
        session = self._session
        if not session.findings.settled:
            return
        unchecked = session.findings.unchecked()
        if not unchecked:
            session.notices.withdraw("unchecked")
        elif not self._told_unchecked:
            self._told_unchecked = True
            reason = translated_reason(unchecked[0].reason)
            words = self.tr("The text on grey was not checked. {reason}").format(reason=reason)
            session.notices.post(Notice("unchecked", words))
