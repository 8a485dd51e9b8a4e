"""Starting the program."""

import ctypes
import subprocess
import sys

import pytest

from redraft_gui import app

STARTER = """
import os, sys
from redraft_gui import launch

def start(*_):
    print(*sys.modules, flush=True)
    os._exit(0)

launch.EngineClient.start = start
launch.run(None)
"""


def test_the_engine_starts_before_the_window_is_imported():
    modules = subprocess.check_output([sys.executable, "-c", STARTER], text=True).split()
    assert "redraft.protocol" in modules
    assert not {"redraft_gui.learner.session", "redraft.documents", "redraft.text.sentences"} & set(modules)


FINDER = """
import sys
from PySide6.QtCore import QTimer
from PySide6.QtGui import QFileOpenEvent
from redraft_gui import launch
from redraft_gui.learner.window import LearnerWindow

def begin(window, path):
    application = launch.QApplication.instance()
    window.session.file.opened.connect(lambda: (print(window.session.essay.text), application.exit()))
    QTimer.singleShot(0, lambda: application.sendEvent(application, QFileOpenEvent(sys.argv[1])))

launch.EngineClient.start = lambda *_: None
LearnerWindow.begin = begin
launch.run(None)
"""


def test_a_file_that_finder_sends_is_opened(tmp_path):
    (path := tmp_path / "essay.txt").write_bytes(b"From Finder.")
    shown = subprocess.check_output([sys.executable, "-c", FINDER, path], text=True, timeout=120)
    assert shown == "From Finder.\n"


def refusal(monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["redraft-gui"])
    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
    with pytest.raises(SystemExit, match="2"):
        app.main()
    [line] = capsys.readouterr().err.splitlines()
    return line


@pytest.mark.skipif(sys.platform != "linux", reason="X11")
def test_a_missing_system_library_is_named_with_where_to_look(monkeypatch, capsys):
    def missing(_):
        raise OSError("libxcb-cursor.so.0: cannot open shared object file: No such file or directory")

    monkeypatch.setenv("DISPLAY", ":1")
    monkeypatch.setattr(ctypes, "CDLL", missing)
    line = refusal(monkeypatch, capsys)
    assert "libxcb-cursor.so.0" in line and "docs/install.md" in line


@pytest.mark.skipif(sys.platform != "linux", reason="X11")
def test_no_screen_is_one_line(monkeypatch, capsys):
    monkeypatch.delenv("DISPLAY", raising=False)
    assert "DISPLAY is not set" in refusal(monkeypatch, capsys)
