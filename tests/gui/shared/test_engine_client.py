import subprocess
import sys

import psutil
import pytest
from PySide6.QtCore import QTimer

from redraft.protocol import Checked, CheckRequest, Skipped
from redraft.text.spans import Sentence
from redraft_gui.shared.engine_client import EngineClient, Patience

LONG = 120_000


@pytest.fixture
def faulty(qtbot, faulty_command):
    clients = []

    def make(name="lives", working=60, command=None, delays=(0, 0.01, 0.02)):
        client = EngineClient(
            command=command or faulty_command(name), patience=Patience(working, delays=delays)
        )
        client.seen = []
        client.state_changed.connect(client.seen.append)
        clients.append(client)
        return client

    yield make
    for client in clients:
        client.stop()


def ask(client, text, replies):
    request = CheckRequest(id=client.new_id(), revision=7, sentence=Sentence(0, text))
    client.send(request, replies.append)
    return request.id


def answers(qtbot, client, *texts):
    replies = []
    ids = [ask(client, text, replies) for text in texts]
    qtbot.waitUntil(lambda: len(replies) == len(texts), timeout=LONG)
    return sorted(replies, key=lambda reply: ids.index(reply.id))


def phases(client):
    return [state.phase for state in client.seen]


@pytest.mark.parametrize("fault", ["die", "memory", "garbage", "flood", "hang", "muddle"])
def test_a_faulty_engine_is_restarted_and_no_request_is_lost(qtbot, faulty, fault):
    client = faulty(working=1 if fault == "hang" else 60)
    client.start()
    replies = answers(qtbot, client, "fine", f"{fault} once", "fine too")
    assert [(type(reply), reply.revision) for reply in replies] == [(Checked, 7)] * 3
    assert phases(client)[:4] == ["loading", "ready", "restarting", "ready"]


@pytest.mark.parametrize("fault", ["die", "muddle"])
def test_a_sentence_that_always_upsets_the_engine_is_set_aside(qtbot, faulty, fault):
    client = faulty()
    client.start()
    for _ in range(2):
        replies = answers(qtbot, client, "fine", f"{fault} always", "fine too")
        assert [type(reply) for reply in replies] == [Checked, Skipped, Checked]
        assert phases(client).count("restarting") == 2


def test_an_engine_that_never_works_is_given_up_with_its_last_words(qtbot, faulty):
    client = faulty("broken")
    client.start()
    qtbot.waitUntil(lambda: client.state.phase == "failed", timeout=LONG)
    assert "A library is missing." in client.state.message
    assert client.process_id is None


def test_each_restart_waits_longer_than_the_last(qtbot, faulty):
    client, waits = faulty("broken", delays=Patience().delays[:3]), []
    client._restart.timeout.connect(lambda: waits.append(client._restart.interval()))
    client.start()
    qtbot.waitUntil(lambda: client.state.phase == "failed", timeout=LONG)
    assert waits == [200, 500, 1000]


def test_a_missing_program_is_a_failure(qtbot, faulty, tmp_path):
    client = faulty(command=[str(tmp_path / "absent")])
    client.start()
    qtbot.waitUntil(lambda: client.state.phase == "failed", timeout=LONG)
    assert "could not start" in client.state.message


def test_a_fatal_cause_waits_to_be_mended_and_requests_wait_with_it(qtbot, faulty, tmp_path):
    client, replies = faulty("fatal"), []
    ask(client, "fine", replies)
    client.start()
    qtbot.waitUntil(lambda: client.state.phase == "failed", timeout=LONG)
    assert (phases(client), client.state.message, replies) == (["loading", "failed"], "No models here.", [])
    client.start("cpu", tmp_path)
    qtbot.waitUntil(lambda: len(replies) == 1, timeout=LONG)
    assert (client.state.device, client.state.message) == ("cpu", str(tmp_path))


def test_a_cancelled_reply_is_not_delivered_even_if_it_was_on_its_way(qtbot, faulty):
    client, replies = faulty(), []
    client.start()
    client.cancel([ask(client, "fine", replies)])
    answers(qtbot, client, "fine too")
    assert replies == []


def test_half_a_surrogate_pair_is_skipped(qtbot, faulty):
    assert isinstance(answers(qtbot, faulty(), "We won \ud83c.")[0], Skipped)


def test_no_timer_runs_when_idle_and_no_process_after_stop(qtbot, faulty):
    client = faulty()
    client.start()
    answers(qtbot, client, "fine")
    assert [timer.isActive() for timer in client.findChildren(QTimer)] == [False, False]
    process = client.process_id
    client.stop()
    assert not psutil.pid_exists(process)


def test_an_engine_comes_back_from_a_kill(qtbot, engine):
    before = answers(qtbot, engine, "She go home.")[0].findings
    process = engine.process_id
    psutil.Process(process).kill()
    assert answers(qtbot, engine, "She go home.")[0].findings == before != ()
    assert engine.process_id != process


def test_the_real_engine_does_not_outlive_a_killed_window():
    window = """
from PySide6.QtCore import QCoreApplication
from redraft_gui.shared.engine_client import EngineClient
application, client = QCoreApplication(), EngineClient()
client.state_changed.connect(lambda state: "models" in state.message and print(client.process_id, flush=True))
client.start()
application.exec()
"""
    with subprocess.Popen([sys.executable, "-c", window], stdout=subprocess.PIPE) as parent:
        engine = psutil.Process(int(parent.stdout.readline()))
        parent.kill()
    try:
        engine.wait(30)
    except psutil.TimeoutExpired:
        # An orphan that nothing has reaped yet is dead all the same.
        assert engine.status() == psutil.STATUS_ZOMBIE
