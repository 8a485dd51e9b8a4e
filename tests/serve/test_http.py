"""The HTTP door: whom it lets in, its limits, its place in the queue, and `redraft serve --http`."""

import json
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from queue import SimpleQueue

import psutil
import pytest

from redraft.child import redraft_command
from redraft.cli import run
from redraft.protocol import Checked, CheckRequest, Started
from redraft.serve.http import HttpDoor
from redraft.serve.languagetool import application
from redraft.serve.languagetool.question import MAX_BYTES, MAX_CHARACTERS
from redraft.serve.scheduler import Jobs
from redraft.text.spans import Sentence

from ..gui.scripted_engine import ENDLESS
from .conftest import Editor, start_working

FORM = "language=en&text=She+go."


class WatchedJobs(Jobs):
    def __init__(self):
        super().__init__()
        self.added, self.cancelled = SimpleQueue(), SimpleQueue()

    def add(self, request, reply_to=None):
        super().add(request, reply_to)
        self.added.put(request)

    def cancel(self, ids, reply_to=None):
        super().cancel(ids, reply_to)
        self.cancelled.put(ids)


@pytest.fixture
def loading():
    """A door whose engine does nothing until `start_working`."""
    jobs = WatchedJobs()
    door = HttpDoor(jobs)
    yield jobs, door, Editor(door.listen(0).address)
    door.listen(None)


def test_only_the_loopback_address_is_opened(editor):
    # Wine does not say whose a port is, and macOS lists everyone's only for root.
    own = (psutil if sys.platform == "win32" else psutil.Process()).net_connections()
    assert {each.laddr.ip for each in own if each.laddr.port == editor.port} == {"127.0.0.1"}


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "school.example"},
        {"Host": "localhost.school.example:8081"},
        {"Host": ""},
        {"Origin": "https://school.example"},
        {"Origin": "http://localhost:8000"},
        {"Origin": "null"},
        {"Sec_Fetch_Site": "cross-site"},
    ],
    ids=str,
)
def test_a_web_page_and_a_foreign_host_are_refused(editor, headers):
    for method in ("POST", "OPTIONS"):
        response = editor.send(method, "/v2/check", FORM, **headers)
        assert response.status == 403 and "Access-Control-Allow-Origin" not in response.headers


@pytest.mark.parametrize("origin", ["chrome-extension://abcdef", "moz-extension://0a1b-2c3d"])
def test_a_browser_extension_is_let_in(editor, origin):
    for method in ("OPTIONS", "POST"):
        response = editor.send(method, "/v2/check", FORM, Origin=origin, Host="localhost:8081")
        assert (response.status, response.headers["Access-Control-Allow-Origin"]) == (200, origin)
    assert json.loads(response.text)["matches"]


@pytest.mark.parametrize(
    ("form", "status", "cause"),
    [
        ({"text": "Hi.", "language": None}, 400, "needs a language"),
        ({"text": "Hallo.", "language": "de-DE"}, 400, "only English"),
        ({}, 400, "either text or data"),
        ({"text": "", "data": "{}"}, 400, "either text or data"),
        ({"text": b"caf\xe9"}, 400, "UTF-8"),
        ({"data": "{"}, 400, "not valid"),
        ({"data": "[" * 100_000}, 400, "not valid"),
        ({"data": '{"text": 1}'}, 400, "not valid"),
        ({"data": "{}"}, 400, "text or annotation"),
        ({"data": '{"annotation": [{}]}'}, 400, "text or markup"),
        ({"text": "a" * (MAX_CHARACTERS + 1)}, 413, "100,000 characters"),
        (
            {"data": json.dumps({"annotation": [{"markup": "", "interpretAs": "a" * 60_000}] * 2})},
            413,
            "limit",
        ),
    ],
)
def test_a_bad_request_is_told_its_fault(editor, form, status, cause):
    response = editor.post(**form)
    assert response.status == status and cause in response.text


def test_other_paths_methods_and_a_huge_body_are_refused(editor):
    assert editor.send("GET", "/").status == 404
    assert editor.send("PUT", "/v2/check", FORM).status == 405
    assert editor.send("POST", "/v2/check", Content_Length=str(MAX_BYTES + 1)).status == 413


def test_requests_wait_for_the_models_and_one_too_many_is_refused(loading):
    jobs, _, editor = loading
    with ThreadPoolExecutor(application.MAX_WAITING) as pool:
        waiting = [pool.submit(editor.matches, "She go.") for _ in range(application.MAX_WAITING)]
        for _ in waiting:
            jobs.added.get(timeout=60)
        refused, listed = editor.post("She go."), editor.send("GET", "/v2/languages")
        start_working(jobs)
        assert all(each.result() for each in waiting)
    assert (refused.status, listed.status) == (503, 200) and "others are waiting" in refused.text
    assert editor.matches("She go.")


def test_an_engine_that_never_answers_is_an_error():
    door = HttpDoor(Jobs(), patience=0)
    response = Editor(door.listen(0).address).post("It is fine.")
    door.listen(None)
    assert response.status == 503 and "not checked" in response.text


def test_the_window_goes_first_and_an_editor_that_hangs_up_is_forgotten(loading):
    (jobs, _, editor), window = loading, SimpleQueue()
    start_working(jobs, send=window.put)
    connection = HTTPConnection("127.0.0.1", editor.port)
    connection.request("POST", "/v2/check", f"text=It {ENDLESS}.&language=en")
    assert [window.get(timeout=60) for _ in range(2)][1] == Started(id=-1)
    jobs.add(CheckRequest(id=0, revision=0, priority=9, sentence=Sentence(0, "She go.")))
    assert [type(window.get(timeout=60)) for _ in range(2)] == [Started, Checked]
    connection.close()
    jobs.cancelled.get(timeout=60)
    assert editor.matches("She go.")


def test_closing_tells_those_who_wait_and_frees_the_port(loading):
    jobs, door, editor = loading
    with ThreadPoolExecutor(1) as pool:
        waiting = pool.submit(editor.post, "She go.")
        jobs.added.get(timeout=60)
        assert not door.listen(None).address
    assert waiting.result().status == 503 and "switched off" in waiting.result().text
    assert door.listen(editor.port).address == editor.address


def test_no_log_holds_the_text(editor, monkeypatch, capfd, caplog):
    caplog.set_level("DEBUG")
    editor.send("GET", "/v2/check?language=en&text=My+secret.")
    editor.send("GET", "/secret", Host="secret")
    monkeypatch.setattr(application, "find_sentences", int)
    response = editor.post("My secret.")
    log = "".join(capfd.readouterr()) + caplog.text
    assert response.status == 500 and "ValueError" in log and "secret" not in log + response.text


def test_a_port_in_use_is_one_clear_line(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert run(["serve", "--http", "--port", str(port)]) == 2
    assert f"Cannot open port {port}: another program is using it. Choose" in capsys.readouterr().err
    assert run(["serve", "--port", "8081"]) == 2 and "needs --http" in capsys.readouterr().err


@pytest.mark.slow
def test_the_command_gives_eight_editors_the_models_own_findings(checker):
    texts = [
        f"My sister have {n} beutiful cats. She is very kind." for n in "two three four five".split()
    ] * 2
    command = [*redraft_command(), "serve", "--http", "--port", "0", "--device", "cpu"]
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, text=True, **pipes) as process:
        try:
            editor = Editor(process.stdout.readline().split()[-1])
            with ThreadPoolExecutor(8) as pool:
                together = list(pool.map(editor.matches, texts))
            assert together == list(map(editor.matches, texts))
            process.send_signal(signal.SIGTERM if sys.platform == "win32" else signal.SIGINT)
            log = "".join(process.communicate(timeout=60))
        finally:
            process.kill()
    for text, matches in zip(texts, together, strict=True):
        expected = [(f.start, f.message, f.suggestions[0]) for f in checker.check(text).findings]
        assert [(m["offset"], m["message"], m["replacements"][0]["value"]) for m in matches] == expected != []
    assert "sister" not in log and "Traceback" not in log
