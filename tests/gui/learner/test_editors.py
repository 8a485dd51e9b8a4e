"""The switch that lets other editors use the window's engine."""

import socket
import sys
from contextlib import closing
from http.client import HTTPConnection

import psutil
import pytest
from PySide6.QtWidgets import QApplication, QSpinBox

from redraft_gui.learner.dialogs.editors import EditorsDialog

from ...serve.conftest import Editor
from ..scripted_engine import ENDLESS


@pytest.fixture
def taken():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield listener


def ports_of(engine, port):
    if sys.platform == "win32":  # A virtual environment's python.exe only starts the process that listens.
        connections = [each for each in psutil.net_connections() if each.laddr.port == port]
    else:
        connections = psutil.Process(engine.process_id).net_connections()
    return [each.laddr.port for each in connections if each.status == psutil.CONN_LISTEN]


def switch_on(learner, port):
    learner.choose("Other editors…")
    dialog = learner.window.findChild(EditorsDialog)
    assert "It is off." in learner.reads(dialog)
    dialog.findChild(QSpinBox).setValue(port)
    learner.button("Let other editors on this computer use Redraft", dialog).click()
    return dialog


def test_the_switch_opens_the_engine_s_port_through_restarts_until_the_window_closes(arrive, engine, taken):
    learner, port = arrive(engine), taken.getsockname()[1]
    taken.close()
    learner.write("She go home.")
    assert ports_of(engine, port) == []
    dialog = switch_on(learner, port)
    learner.wait(lambda: "It is on." in learner.reads(dialog))
    learner.click("Copy", dialog)
    editor = Editor(QApplication.clipboard().text())
    assert ports_of(engine, port) == [port] and editor.matches("She go home.")

    dying = psutil.Process(engine.process_id)
    with closing(HTTPConnection("127.0.0.1", port)) as waiting:
        waiting.request("POST", "/v2/check", f"text=It {ENDLESS}.&language=en")
        dying.kill()
        with pytest.raises(ConnectionError):
            waiting.getresponse()
    learner.wait(lambda: "It is starting" in learner.reads(dialog))
    learner.wait(lambda: "It is on." in learner.reads(dialog))
    assert editor.matches("She go home.")

    dialog.close()
    learner.window.close()
    learner.wait(lambda: ports_of(engine, port) == [])
    next_day = arrive(engine)
    next_day.wait(lambda: next_day.session.editors.address == editor.address)
    next_day.session.preferences.change(editors=False)
    next_day.wait(lambda: ports_of(engine, port) == [])


def test_a_port_in_use_is_explained_and_the_essay_is_still_checked(learner, taken):
    port = taken.getsockname()[1]
    dialog = switch_on(learner, port)
    learner.wait(lambda: f"Another program is using port {port}." in learner.reads(dialog))
    assert not learner.button("Copy", dialog).isEnabled() and f"port {port}" in learner.notices
    dialog.close()
    learner.write("She go home.")
    assert learner.underlined == ["go"]
    taken.close()
    learner.click("Try again")
    learner.wait(lambda: learner.session.editors.address)
    assert not learner.notices
