"""Downloading spaCy's model, from a channel on this machine that can be told to misbehave."""

import hashlib
import io
import os
import tarfile
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from redraft.errors import RedraftError
from redraft.models.install import spacy_model

NAME = "spacy-model-en_core_web_sm-3.8.0-0.tar.bz2"


def packed(*names):
    with tarfile.open(fileobj=(data := io.BytesIO()), mode="w:bz2") as archive:
        for name in names:
            archive.addfile(tarfile.TarInfo(f"site-packages/en_core_web_sm/en_core_web_sm-3.8.0/{name}"))
    return data.getvalue()


PACKAGE = packed("config.cfg", "ner/model")


class Channel(BaseHTTPRequestHandler):
    def handle(self):
        if self.rfile.peek(1)[:1] == b"\5":  # It is its own SOCKS proxy, which passes nothing on.
            self.rfile.read(self.rfile.read(2)[1])
            self.wfile.write(b"\5\0")
            self.server.proxied.append(self.rfile.read(10))
            self.wfile.write(b"\5\0\0\1" + bytes(6))
        super().handle()

    def do_GET(self):
        fault = self.server.fault
        if fault == "stalled":
            self.server.closing.wait()
        elif fault == "refused" or self.path != f"/channel/noarch/{NAME}":
            self.send_error(403 if fault else 404)
        else:
            body = bytes(len(PACKAGE)) if fault == "corrupt" else PACKAGE
            start = int(self.headers.get("Range", "bytes=0-")[6:-1]) if fault == "flaky" else 0
            body = body[start:]
            self.send_response(206 if start else 200)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            if fault == "slow":
                for start in range(0, len(body), step := len(body) // 10):
                    self.wfile.write(body[start : start + step])
                    self.server.closing.wait(0.3)
            else:
                self.wfile.write(body[: 50 if fault in ("cut", "flaky") else None])

    def log_message(self, *_):
        pass


@pytest.fixture
def channel(monkeypatch):
    server = ThreadingHTTPServer(("127.0.0.1", 0), Channel)
    server.fault, server.proxied, server.closing = None, [], threading.Event()
    threading.Thread(target=server.serve_forever, args=(0.01,)).start()
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    monkeypatch.setattr(spacy_model, "CHANNEL", f"http://127.0.0.1:{server.server_port}/channel")
    monkeypatch.setattr(spacy_model, "SPACY_PACKAGE", NAME)
    monkeypatch.setattr(spacy_model, "SPACY_SHA256", hashlib.sha256(PACKAGE).hexdigest())
    monkeypatch.setattr(spacy_model, "RETRIES", 0)
    yield server
    server.closing.set()
    server.shutdown()
    server.server_close()


def fetched(tmp_path, folder):
    spacy_model.fetch_spacy(tmp_path / folder, tmp_path / "downloads")
    return [path.name for path in (tmp_path / folder / "spacy").iterdir()]


def test_the_model_is_downloaded_once_and_unpacked_without_its_entity_finder(channel, tmp_path):
    assert fetched(tmp_path, "first") == ["config.cfg"]
    channel.fault = "refused"
    assert fetched(tmp_path, "second") == ["config.cfg"]


def test_a_socks_proxy_is_used(channel, tmp_path, monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("ALL_PROXY", f"socks5://127.0.0.1:{channel.server_port}")
    assert fetched(tmp_path, "first") == ["config.cfg"] and channel.proxied


def test_a_download_that_is_cut_again_and_again_goes_on_from_where_it_was(channel, tmp_path):
    channel.fault = "flaky"
    assert fetched(tmp_path, "first") == ["config.cfg"]


def test_a_slow_download_goes_on_for_as_long_as_it_moves_and_says_so(channel, tmp_path, monkeypatch):
    channel.fault, heard = "slow", []
    monkeypatch.setattr(spacy_model, "PATIENCE_SECONDS", 1)
    spacy_model.fetch_spacy(tmp_path, tmp_path / "downloads", lambda step, done, total: heard.append(done))
    assert len(set(heard)) > 2


@pytest.mark.parametrize("fault", ["refused", "cut", "stalled", "corrupt"])
def test_a_failed_download_is_named_and_leaves_nothing(channel, tmp_path, monkeypatch, fault):
    channel.fault = fault
    with monkeypatch.context() as patch:
        if fault == "stalled":
            patch.setattr(spacy_model, "PATIENCE_SECONDS", 1)
        with pytest.raises(RedraftError, match="damaged" if fault == "corrupt" else "Cannot download"):
            fetched(tmp_path, "first")
    assert list((tmp_path / "downloads").iterdir()) == []
    channel.fault = None
    assert fetched(tmp_path, "second") == ["config.cfg"]
