import json
import threading
from http.client import HTTPConnection
from types import SimpleNamespace
from urllib.parse import urlencode, urlsplit

import pytest

from redraft.serve.http import HttpDoor
from redraft.serve.scheduler import Jobs, work

from ..gui.scripted_engine import ScriptedChecker


class Editor:
    """A client of one of the tests' own servers."""

    def __init__(self, address):
        self.address, self.port = address, urlsplit(address).port

    def send(self, method, path, body=None, **headers):
        connection = HTTPConnection("127.0.0.1", self.port, timeout=120)
        try:
            connection.request(
                method, path, body, {key.replace("_", "-"): each for key, each in headers.items()}
            )
            response = connection.getresponse()
            return SimpleNamespace(
                status=response.status, headers=response.headers, text=response.read().decode()
            )
        finally:
            connection.close()

    def post(self, text=None, **form):
        fields = {"language": "en", "text": text} | form
        return self.send("POST", "/v2/check", urlencode({k: v for k, v in fields.items() if v is not None}))

    def check(self, text=None, **form):
        response = self.post(text, **form)
        assert response.status == 200, response.text
        return json.loads(response.text)

    def matches(self, text=None, **form):
        return self.check(text, **form)["matches"]


def start_working(jobs, checker=None, send=lambda message: None):
    threading.Thread(target=work, args=(checker or ScriptedChecker(), jobs, send), daemon=True).start()


@pytest.fixture(scope="module")
def editor():
    """Answered from the table in `scripted_engine.py`."""
    jobs = Jobs()
    door = HttpDoor(jobs)
    start_working(jobs)
    yield Editor(door.listen(0).address)
    door.listen(None)
