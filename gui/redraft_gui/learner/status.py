"""The status line. It says "nothing found" only of text that a running checker has read."""

from PySide6.QtCore import QCoreApplication
from PySide6.QtWidgets import QProgressBar, QSizePolicy, QStatusBar

from redraft.text.words import count_words
from redraft_gui.learner.language.reasons import translated_reason
from redraft_gui.learner.language.translator import counted, english
from redraft_gui.learner.session import WritingSession
from redraft_gui.shared.engine_client import EngineState
from redraft_gui.shared.widgets import label, named


def engine_trouble(state: EngineState) -> str:
    """Why nothing can be checked just now, or "" if it can."""
    match state.phase:
        case "ready":
            return ""
        case "restarting":
            return translated_reason(state.message)
        case "failed":
            return QCoreApplication.translate("Status", "Not checked: the checker is not running.")
    waiting = QCoreApplication.translate("Status", "Not checked yet.")
    return f"{waiting} {translated_reason(state.message).rstrip('.…')}…" if state.message else waiting


def summary(session: WritingSession) -> str:
    findings, translate = session.findings, QCoreApplication.translate
    if trouble := engine_trouble(session.engine.state):
        return trouble
    count, unchecked = findings.count(), len(findings.unchecked())
    parts = []
    if count:
        parts.append(counted("Status", "{count} finding", "{count} findings", count))
    if findings.waiting > 3:
        parts.append(
            counted(
                "Status",
                "Checking… {count} sentence to go",
                "Checking… {count} sentences to go",
                findings.waiting,
            )
        )
    elif not findings.settled:
        parts.append(translate("Status", "Checking…"))
    elif not count and not unchecked and session.sentences.keys:
        parts.append(translate("Status", "Nothing found"))
    if unchecked:
        parts.append(
            counted("Status", "{count} sentence not checked", "{count} sentences not checked", unchecked)
        )
    return "  ·  ".join(parts)


class StatusLine(QStatusBar):
    def __init__(self, session: WritingSession) -> None:
        super().__init__()
        self._session = session
        self._counts: dict[str, int] = {}
        self.words, self.checking, self.encoding, self.device = (
            label(role="muted", wrap=False) for _ in range(4)
        )
        self.checking.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._progress = named(QProgressBar(textVisible=False), self.tr("Getting the checker ready"))
        self._progress.setFixedWidth(140)
        self.setSizeGripEnabled(False)
        self.addWidget(self.words)
        self.addWidget(self.checking, 1)
        for widget in (self._progress, self.encoding, self.device):
            self.addPermanentWidget(widget)
        self.encoding.setToolTip(self.tr("If some letters look wrong, use File > Open again with encoding"))
        session.sentences.found.connect(self._count_words)
        for signal in (
            session.findings.changed,
            session.engine.state_changed,
            session.file.opened,
            session.file.saved,
        ):
            signal.connect(self._refresh)
        self._count_words()
        self._refresh()

    def _count_words(self) -> None:
        known = self._counts
        paragraphs = self._session.essay.text.split("\n\n")
        self._counts = {each: known[each] if each in known else count_words(each) for each in paragraphs}
        count = sum(map(self._counts.__getitem__, paragraphs))
        self.words.setText(counted("Status", "{count} word", "{count} words", count))

    def _refresh(self) -> None:
        state, document = self._session.engine.state, self._session.file.document
        self.checking.setText(summary(self._session))
        self._progress.setVisible(state.phase == "loading" and state.total > 0)
        self._progress.setValue(100 * state.done // max(state.total, 1))
        self.encoding.setText((document.encoding or "").upper().replace("_", "-") if document.path else "")
        device = english(state.device)
        self.device.setText(self.tr("Runs on: {device}").format(device=device) if device else "")
