"""A learner's hands and eyes on the real window."""

import pytest
from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QFileDialog, QLabel, QMessageBox

from redraft.text.spans import Span
from redraft_gui.learner.session import WritingSession
from redraft_gui.learner.window import LearnerWindow
from redraft_gui.shared.engine_client import EngineClient

PATIENCE_MS = 120_000


class Learner:
    def __init__(self, qtbot, engine):
        self._qtbot = qtbot
        self.session = WritingSession(engine)
        self.window = LearnerWindow(self.session)
        self.editor = self.window.area.editor
        self.questions, self._answers = [], []
        self._watch = QTimer(interval=5, timeout=self._answer)
        self._watch.start()
        if not self.session.settings.geometry:
            self.window.setWindowState(Qt.WindowState.WindowNoState)
            self.window.resize(1024, 600)
        self.window.show()
        self.come_back()

    @property
    def text(self):
        return self.session.essay.text

    @property
    def status(self):
        return self.window.status.checking.text()

    @property
    def underlined(self):
        return [finding.of(self.text).strip() for finding in self.session.findings.all()]

    @property
    def cards(self):
        return self.window.area.panel.sentence.cards

    @property
    def notices(self):
        return " ".join(notice.text for notice in self.session.notices.open.values())

    def reads(self, within=None):
        return " ".join(
            each.text() for each in (within or self.window).findChildren(QLabel) if each.isVisible()
        )

    def wait(self, condition):
        self._qtbot.waitUntil(lambda: bool(condition()), timeout=PATIENCE_MS)

    def come_back(self):
        self.window.activateWindow()
        self.wait(self.window.isActiveWindow)

    def settle(self):
        """Wait until the essay is checked and the panel has all its candidates."""
        session = self.session

        def settled():
            offer = session.candidates.offer
            offered = offer is None or (offer.final and offer.revision == session.essay.revision)
            return session.findings.settled and offered and "Checking" not in self.status

        self.wait(settled)
        QApplication.processEvents()

    def write(self, text):
        """Start on an essay that holds this text, and wait for its findings."""
        self.session.file.new(text)
        self.settle()

    def type(self, text):
        for character in text:
            key = Qt.Key.Key_Return if character == "\n" else Qt.Key.Key_unknown
            event = QKeyEvent(QEvent.Type.KeyPress, key, Qt.KeyboardModifier.NoModifier, character)
            QApplication.sendEvent(self.window.focusWidget(), event)

    def press(self, keys):
        combination = QKeySequence(keys)[0]
        QTest.keyClick(self.window.focusWidget(), combination.key(), combination.keyboardModifiers())

    def paste(self, text):
        QApplication.clipboard().setText(text)
        self.press("Ctrl+V")

    def span_of(self, words):
        start = self.text.index(words)
        return Span(start, start + len(words))

    def select(self, words):
        self.editor.select(self.span_of(words))

    def click_on(self, words):
        point = self.editor.boxes(self.span_of(words))[0].center().toPoint()
        QTest.mouseClick(self.editor.viewport(), Qt.MouseButton.LeftButton, pos=point)

    def button(self, text, within=None):
        buttons = (within or self.window).findChildren(QAbstractButton)
        return next((each for each in buttons if each.isVisible() and each.text() == text), None)

    def click(self, target, within=None):
        QApplication.processEvents()
        widget = self.button(target, within) if isinstance(target, str) else target
        assert widget, f"there is no {target!r} to click"
        QTest.mouseClick(widget, Qt.MouseButton.LeftButton)

    def choose(self, menu_item):
        actions = self.window.menuBar().findChildren(QAction)
        next(action for action in actions if action.text().replace("&", "") == menu_item).trigger()

    def will_answer(self, *answers):
        self._answers += answers

    def _answer(self):
        box = QApplication.activeModalWidget()
        if isinstance(box, QMessageBox) and box in self.window.findChildren(QMessageBox):
            self.questions.append(f"{box.text()} {box.informativeText()}")
            button = self.button(self._answers.pop(0), box) if self._answers else None
            if button is None:
                box.reject()
                pytest.fail(f"unexpected question: {box.text()}")
            button.click()

    def leave(self):
        self._watch.stop()
        if self.window.isVisible():
            self.session.close()
        self.window.deleteLater()
        # Or the garbage collector may destroy them later on some other thread, which Qt does not allow.
        for part in (self.session, *vars(self.session).values()):
            if isinstance(part, QObject) and part is not self.session.engine:
                part.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@pytest.fixture
def arrive(qtbot):
    """Opens a window. With no engine given, it gets one that is never started."""
    learners = []

    def arrive(engine=None):
        learners.append(Learner(qtbot, engine or EngineClient()))
        return learners[-1]

    yield arrive
    QApplication.clipboard().clear()
    for learner in learners:
        learner.leave()


@pytest.fixture
def learner(arrive, engine):
    return arrive(engine)


@pytest.fixture
def writer(arrive):
    """A learner whose models have not loaded."""
    return arrive()


@pytest.fixture
def save_dialog(monkeypatch):
    """The system's dialog is not ours to test: this names the file that it will return."""

    def will_return(path):
        monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(path), ""))

    return will_return
