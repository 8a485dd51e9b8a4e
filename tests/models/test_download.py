"""Downloads, against a hub on this machine that can be told to misbehave."""

import hashlib
import os
import random
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from huggingface_hub import close_session, constants, try_to_load_from_cache

from redraft.errors import RedraftError
from redraft.models import spec
from redraft.models.install import download
from redraft.models.install.download import fetch_base

WEIGHTS = random.Random(0).randbytes(100_000)
FILE, SHA256 = "model.safetensors", hashlib.sha256(WEIGHTS).hexdigest()
BASE = spec.Base("tests/tiny", "a" * 40, len(WEIGHTS), {FILE: SHA256}, subwords="", tables=())


class Hub(BaseHTTPRequestHandler):
    def handle(self):
        if self.rfile.peek(1)[:1] == b"\5":  # It is its own SOCKS proxy, which passes nothing on.
            self.rfile.read(self.rfile.read(2)[1])
            self.wfile.write(b"\5\0")
            self.server.proxied.append(self.rfile.read(10))
            self.wfile.write(b"\5\0\0\1" + bytes(6))
        super().handle()

    def do_GET(self):
        hub = self.server
        start = int(self.headers.get("Range", "bytes=0-").removeprefix("bytes=").rstrip("-"))
        hub.tokens.append(self.headers.get("Authorization"))
        if hub.status != 200 or self.path != f"/tests/tiny/resolve/{BASE.revision}/{FILE}":
            self.send_error(hub.status if hub.status != 200 else 404)
            return
        self.send_response(206 if start else 200)
        self.send_header("X-Repo-Commit", BASE.revision)
        self.send_header("ETag", SHA256)
        self.send_header("Content-Length", str(len(hub.body) - start))
        if start:
            self.send_header("Content-Range", f"bytes {start}-{len(hub.body) - 1}/{len(hub.body)}")
        self.end_headers()
        if self.command == "GET":
            hub.asked.append(start)
            self.wfile.write(hub.body[start : hub.cuts.pop() if hub.cuts else None])

    do_HEAD = do_GET

    def log_message(self, *_):
        pass


def point_at(monkeypatch, port):
    template = f"http://127.0.0.1:{port}/{{repo_id}}/resolve/{{revision}}/{{filename}}"
    monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)


@pytest.fixture
def hub(tmp_path, monkeypatch):
    server = ThreadingHTTPServer(("127.0.0.1", 0), Hub)
    server.status, server.body, server.cuts, server.asked, server.tokens = 200, WEIGHTS, [], [], []
    server.proxied = []
    threading.Thread(target=server.serve_forever, args=(0.01,)).start()
    point_at(monkeypatch, server.server_port)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "hub"))
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
    monkeypatch.setattr(download, "STEP_BYTES", 10_000)
    monkeypatch.setattr(time, "sleep", lambda seconds: None)
    monkeypatch.setitem(spec.BASES, "tiny", BASE)
    yield server
    close_session()
    server.shutdown()
    server.server_close()


def weights(progress=None):
    return fetch_base("tiny", progress) / FILE


def test_a_download_shows_progress_and_lands_where_other_tools_look(hub):
    heard = []
    path = weights(lambda *report: heard.append(report))
    assert path.read_bytes() == WEIGHTS
    assert try_to_load_from_cache(BASE.repository, FILE, revision=BASE.revision) == str(path)
    assert len(set(heard)) > 5 and heard == sorted(heard)
    assert heard[-1] == (
        f"Downloading model {len(spec.BASES)} of {len(spec.BASES)}",
        len(WEIGHTS),
        len(WEIGHTS),
    )


def test_a_whole_file_is_not_asked_for_again(hub):
    assert weights() == weights()
    assert hub.asked == [0]


def test_a_cut_download_carries_on_from_where_it_stopped(hub):
    hub.cuts = [60_000]
    assert weights().read_bytes() == WEIGHTS
    assert hub.asked == [0, 60_000]


def test_a_connection_that_stays_cut_is_named_and_the_next_run_works(hub):
    hub.cuts = [60_000] * 20
    with pytest.raises(RedraftError, match="Cannot download tests/tiny"):
        weights()
    hub.cuts = []
    assert weights().read_bytes() == WEIGHTS


def test_progress_can_cancel_a_download(hub, tmp_path):
    def cancel(step, done, total):
        if done:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        weights(cancel)
    assert list(tmp_path.glob("hub/models--*/blobs/*")) == []


def test_the_part_that_a_killed_download_left_is_removed(hub, tmp_path):
    part = tmp_path / "hub" / "models--tests--tiny" / "blobs" / f"{SHA256}.0123abcd.incomplete"
    part.parent.mkdir(parents=True)
    part.write_bytes(WEIGHTS[:100])
    assert weights().read_bytes() == WEIGHTS
    assert not part.exists()


def test_the_users_token_is_not_sent(hub, monkeypatch):
    monkeypatch.setenv("HF_TOKEN", "made-up")
    weights()
    assert set(hub.tokens) == {None}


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


def use_proxy(monkeypatch, address):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("ALL_PROXY", address)
    close_session()


def test_a_socks_proxy_is_used(hub, monkeypatch):
    use_proxy(monkeypatch, f"socks5://127.0.0.1:{hub.server_port}")
    assert weights().read_bytes() == WEIGHTS
    assert hub.proxied


def test_a_proxy_of_an_unknown_kind_is_named_without_its_password(hub, monkeypatch):
    use_proxy(monkeypatch, f"socks4://ana:secret@127.0.0.1:{hub.server_port}")
    with pytest.raises(RedraftError, match="cannot use this computer's proxy") as raised:
        weights()
    assert "secret" not in str(raised.value)


def test_no_network_says_what_to_do(hub, monkeypatch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        point_at(monkeypatch, deaf.getsockname()[1])
        with pytest.raises(RedraftError, match=r"needs the internet once.*models fetch --to"):
            weights()


def test_a_fault_of_the_disk_is_not_blamed_on_the_network(hub, tmp_path):
    (tmp_path / "hub").write_text("a file where the cache should be")
    with pytest.raises(RedraftError, match="Cannot keep tests/tiny"):
        weights()


def test_two_at_once_download_once(hub):
    with ThreadPoolExecutor() as pool:
        paths = list(pool.map(weights, [None] * 4))
    assert [path.read_bytes() for path in paths] == [WEIGHTS] * 4
    assert hub.asked == [0]
