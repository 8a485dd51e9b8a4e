"""Edit at random in the real window while its engine is killed, and report what went wrong.

Run it by hand: `.venv/bin/python tests/soak.py --minutes 30`. The exit status is 1 if text was lost, an
underline was stale, an exception was raised, or the engine did not come back.
"""

import argparse
import os
import random
import sys
import tempfile
import time
from collections import Counter
from contextlib import suppress
from importlib.resources import files
from pathlib import Path

import psutil
from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from redraft.models.install.store import ready_models
from redraft.session.filter import ways_to_mend
from redraft.text.edits import apply_edits
from redraft.text.spans import Span
from redraft_gui.learner.session import WritingSession
from redraft_gui.learner.window import LearnerWindow
from redraft_gui.shared.engine_client import EngineClient

SAMPLE = (files("redraft_assets") / "sample-essay.txt").read_text("utf-8")
WORDS = [word for word in SAMPLE.split() if word.isascii()]
PASTES = ["🎉 ", "\n\n", "饺子 ", "It’s\u00a0fine. ", "https://example.org/a ", *SAMPLE.split(". ")]
LONGEST = 4000
FAULTS = ("lost text", "stale underlines", "exceptions", "engine gave up")


def wait(milliseconds):
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


class Writer:
    """Keeps its own copy of what the essay should be."""

    def __init__(self, window, seed):
        self.window, self.session, self.editor = window, window.session, window.area.editor
        self.random = random.Random(seed)
        self.expected = self.session.essay.text
        self.counts = Counter()

    def act(self):
        actions = {self.type: 8, self.delete: 3, self.paste: 2, self.accept: 3, self.slide: 1, self.save: 1}
        self.random.choices(list(actions), list(actions.values()))[0]()
        self.counts["actions"] += 1
        self.inspect()
        wait(self.random.choice([0, 20, 100, 600]))
        self.inspect()

    def inspect(self):
        text = self.session.essay.text
        self.counts["lost text"] += text != self.expected
        self.expected = text
        findings = self.session.findings.all()
        self.counts["underlines inspected"] += len(findings)
        self.counts["stale underlines"] += sum(each.of(text) != each.text for each in findings)

    def select(self, longest, replacement):
        start = self.random.randint(0, len(self.expected))
        end = min(len(self.expected), start + self.random.randint(0, longest))
        self.editor.select(Span(start, end))
        self.expected = self.expected[:start] + replacement + self.expected[end:]
        return end > start

    def type(self):
        word = self.random.choice(WORDS) + " "
        self.select(0, word)
        QTest.keyClicks(self.editor, word)

    def delete(self):
        if self.select(600 if len(self.expected) > LONGEST else 12, ""):
            QTest.keyClick(self.editor, Qt.Key.Key_Delete)

    def paste(self):
        text = self.random.choice(PASTES)
        self.select(5, text)
        QApplication.clipboard().setText(text)
        self.editor.paste()

    def accept(self):
        findings = self.session.findings
        if offered := [each for each in findings.all() if each.suggestions and findings.is_current(each)]:
            edits = self.random.choice(ways_to_mend(findings.group_of(self.random.choice(offered))))
            self.session.accept(edits, self.session.essay.revision)
            self.counts["suggestions accepted"] += 1
            if self.random.random() < 0.3:
                self.editor.undo()
            else:
                self.expected = apply_edits(self.expected, edits)

    def slide(self):
        self.session.preferences.change(degree=self.random.choice([1, 2, 3, 4, "auto"]))

    def save(self):
        self.window.files.save()
        self.counts["lost text"] += self.session.file.path.read_text("utf-8") != self.expected


def megabytes(process_id):
    with suppress(psutil.Error):
        return psutil.Process(process_id).memory_info().rss // 1_000_000
    return 0


def soak(home, minutes, kill_every, seed):
    session = WritingSession(EngineClient())
    session.start_engine()
    window = LearnerWindow(session)
    window.show()
    (home / "essay.txt").write_text(SAMPLE, "utf-8")
    window.begin(home / "essay.txt")
    writer, engine = Writer(window, seed), session.engine

    def note(*exception):
        writer.counts["exceptions"] += 1
        sys.__excepthook__(*exception)

    sys.excepthook = note
    start = last_kill = time.monotonic()
    while time.monotonic() - start < minutes * 60 and engine.state.phase != "failed":
        writer.act()
        if engine.state.phase == "ready" and time.monotonic() - last_kill > kill_every:
            window_size, engine_size = megabytes(os.getpid()), megabytes(engine.process_id)
            print(f"{time.monotonic() - start:5.0f} s: window {window_size} MB, engine {engine_size} MB")
            psutil.Process(engine.process_id).kill()
            writer.counts["engine kills"] += 1
            last_kill = time.monotonic()
    deadline = time.monotonic() + 300
    while not session.findings.settled and engine.state.phase != "failed" and time.monotonic() < deadline:
        wait(100)
    writer.counts["engine gave up"] += not session.findings.settled
    writer.inspect()
    writer.save()
    window.close()
    engine.stop()
    return writer.counts


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=30)
    parser.add_argument("--kill-every", type=float, default=60, metavar="SECONDS")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    os.environ["REDRAFT_MODELS"] = str(ready_models().parent)
    _application = QApplication(["soak", "-platform", "offscreen"])
    with tempfile.TemporaryDirectory() as home:
        os.environ["REDRAFT_HOME"] = home
        counts = soak(Path(home), options.minutes, options.kill_every, options.seed)
    for name in dict.fromkeys([*counts, *FAULTS]):
        print(f"{name}: {counts[name]}")
    sys.exit(any(counts[name] for name in FAULTS))


if __name__ == "__main__":
    main()
