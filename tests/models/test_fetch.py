"""Downloads, against a hub on this machine that can be told to misbehave."""

import hashlib
import random
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from types import SimpleNamespace

import pytest
from huggingface_hub import close_session, constants, file_download, try_to_load_from_cache

from redraft.errors import RedraftError
from redraft.models import fetch

WEIGHTS = random.Random(0).randbytes(100_000)
FILE = fetch.File("model.safetensors", len(WEIGHTS), hashlib.sha256(WEIGHTS).hexdigest())
BASE = fetch.Base("tests/tiny", "a" * 40, "Downloading", (FILE,))


class Hub(BaseHTTPRequestHandler):
    def do_GET(self):
        hub = self.server
        start = int(self.headers.get("Range", "bytes=0-").removeprefix("bytes=").rstrip("-"))
        hub.asked.append(start)
        if hub.status != 200 or self.path != f"/tests/tiny/resolve/{BASE.revision}/{FILE.name}":
            self.send_error(hub.status if hub.status != 200 else 404)
            return
        self.send_response(206 if start else 200)
        self.send_header("Content-Length", str(len(hub.body) - start))
        if start:
            self.send_header("Content-Range", f"bytes {start}-{len(hub.body) - 1}/{len(hub.body)}")
        self.end_headers()
        self.wfile.write(hub.body[start : hub.cut])

    def log_message(self, *_):
        pass


def point_at(monkeypatch, port):
    template = f"http://127.0.0.1:{port}/{{repo_id}}/resolve/{{revision}}/{{filename}}"
    monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)


@pytest.fixture
def hub(tmp_path, monkeypatch):
    server = ThreadingHTTPServer(("127.0.0.1", 0), Hub)
    server.status, server.body, server.cut, server.asked = 200, WEIGHTS, None, []
    threading.Thread(target=server.serve_forever, args=(0.01,)).start()
    point_at(monkeypatch, server.server_port)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "hub"))
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
    monkeypatch.setattr(constants, "DOWNLOAD_CHUNK_SIZE", 10_000)
    monkeypatch.setattr(file_download, "time", SimpleNamespace(sleep=lambda seconds: None))
    monkeypatch.setitem(fetch.BASES, "tiny", BASE)
    yield server
    close_session()
    server.shutdown()
    server.server_close()


def weights(progress=None):
    return fetch.fetch_base("tiny", progress) / FILE.name


def test_a_download_shows_progress_and_lands_where_other_tools_look(hub):
    heard = []
    path = weights(lambda *report: heard.append(report))
    assert path.read_bytes() == WEIGHTS
    assert try_to_load_from_cache(BASE.repository, FILE.name, revision=BASE.revision) == str(path)
    assert len(set(heard)) > 5 and heard == sorted(heard)
    assert heard[-1] == ("Downloading", len(WEIGHTS), len(WEIGHTS))


def test_a_whole_file_is_not_asked_for_again(hub):
    assert weights() == weights()
    assert hub.asked == [0]


def test_a_cut_download_carries_on_from_where_it_stopped(hub):
    hub.cut = 60_000
    with pytest.raises(RedraftError, match="Cannot download tests/tiny"):
        weights()
    hub.cut, hub.asked = None, []
    assert weights().read_bytes() == WEIGHTS
    assert hub.asked == [60_000]


@pytest.mark.parametrize("status", [403, 404, 503])
def test_a_refusal_is_named(hub, status):
    hub.status = status
    with pytest.raises(RedraftError, match=rf"tests/tiny was refused \(HTTP {status}\)"):
        weights()


@pytest.mark.parametrize(
    "body", [WEIGHTS[:-1] + b"!", b"<html>Log in to the school's network</html>"], ids=len
)
def test_a_corrupt_download_is_never_kept(hub, body):
    hub.body = body
    with pytest.raises(RedraftError, match="wrong hash"):
        weights()
    hub.body = WEIGHTS
    assert weights().read_bytes() == WEIGHTS


def test_a_file_damaged_in_the_cache_is_fetched_again(hub):
    weights().write_bytes(bytes(len(WEIGHTS)))
    assert weights().read_bytes() == WEIGHTS


def test_no_network_says_what_to_do(hub, monkeypatch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        point_at(monkeypatch, deaf.getsockname()[1])
        with pytest.raises(RedraftError, match=r"needs the internet once.*models fetch --to"):
            weights()


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_is_not_blamed_on_the_network(hub, tmp_path):
    blobs = tmp_path / "hub" / "models--tests--tiny" / "blobs"
    blobs.mkdir(parents=True)
    (blobs / f"{FILE.sha256}.redraft.incomplete").symlink_to("/dev/full")
    with pytest.raises(RedraftError, match="No space left"):
        weights()


def test_two_at_once_download_once(hub):
    with ThreadPoolExecutor() as pool:
        paths = list(pool.map(weights, [None] * 4))
    assert [path.read_bytes() for path in paths] == [WEIGHTS] * 4
    assert hub.asked == [0]
