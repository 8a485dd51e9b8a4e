"""The store's faults, with a worker that makes tiny files. end_to_end/test_first_run.py has the real one."""

import errno
import os
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from redraft.errors import RedraftError
from redraft.models.install import store, worker

WORKS = """
(folder / "spacy").mkdir()
(folder / "spacy" / "meta.json").write_text("{}")
(folder / "model.onnx").write_bytes(b"weights")
print('["Preparing", 1, 2]')
"""


@pytest.fixture
def fake_worker(tmp_path, monkeypatch):
    monkeypatch.setenv("REDRAFT_HOME", str(tmp_path))
    monkeypatch.delenv("REDRAFT_MODELS", raising=False)
    runs = tmp_path / "runs"
    runs.touch()

    def use(body):
        start = "import os, pathlib, sys\nfolder = pathlib.Path(sys.argv[2])"
        script = f"{start}\nopen({str(runs)!r}, 'a').write('.')\n{body}"
        monkeypatch.setattr(worker, "redraft_command", lambda: [sys.executable, "-c", script])

    use(WORKS)
    return SimpleNamespace(use=use, runs=lambda: len(runs.read_text()), store=tmp_path / "cache" / "models")


def test_models_are_prepared_once_with_progress(fake_worker):
    heard = []
    folder = store.ready_models(lambda *report: heard.append(report))
    assert heard == [("Preparing", 1, 2)]
    assert store.ready_models() == folder
    assert fake_worker.runs() == 1


def test_two_first_runs_prepare_once(fake_worker):
    with ThreadPoolExecutor() as pool:
        folders = set(pool.map(store.ready_models, [None] * 3))
    assert len(folders) == 1 and fake_worker.runs() == 1


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("model.onnx", b"wEights"),
        ("model.onnx", b""),
        ("spacy/meta.json", None),
        ("manifest.json", None),
        ("manifest.json", b"[]"),
        ("manifest.json", b'{"version": 1, "crc32": {}}'),
        ("manifest.json", b"\xff\x00"),
    ],
)
def test_a_damaged_cache_is_rebuilt(fake_worker, name, content):
    path = store.ready_models() / name
    before = path.read_bytes()
    path.unlink()
    if content is not None:
        path.write_bytes(content)
    assert (store.ready_models() / name).read_bytes() == before
    assert fake_worker.runs() == 2


@pytest.mark.parametrize(
    ("ending", "message"),
    [
        ("""print('["No network."]'); sys.exit(1)""", "^No network.$"),
        ("raise ValueError('odd')", "Preparing the models failed: ValueError: odd"),
        ("os.kill(os.getpid(), 9)", "lack of memory"),
    ],
)
def test_a_failed_first_run_leaves_nothing_and_the_next_works(fake_worker, ending, message):
    fake_worker.use(WORKS + ending)
    with pytest.raises(RedraftError, match=message):
        store.ready_models()
    assert [path for path in fake_worker.store.iterdir() if path.is_dir()] == []
    fake_worker.use(WORKS)
    assert store.is_whole(store.ready_models())


def test_a_full_disk_is_named_however_a_library_reports_it(fake_worker, monkeypatch):
    fake_worker.use("raise RuntimeError('serialisation failed')")
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=0))
    with pytest.raises(RedraftError, match=f"Cannot write the models to .*: {os.strerror(errno.ENOSPC)}"):
        store.ready_models()


def test_leftovers_are_removed_but_not_models_in_recent_use(fake_worker):
    for name in "unfinished-1", "prepared-old", "prepared-recent":
        (fake_worker.store / name).mkdir(parents=True)
    os.utime(fake_worker.store / "prepared-old", (0, 0))
    folder = store.ready_models()
    assert {path.name for path in fake_worker.store.iterdir() if path.is_dir()} == {
        folder.name,
        "prepared-recent",
    }


def test_a_carried_folder_is_used_and_never_written_to(fake_worker, tmp_path, monkeypatch):
    stick = tmp_path / "stick"
    stick.mkdir()
    (stick / "holiday.jpg").touch()
    copy = store.copy_models(stick)
    shutil.rmtree(fake_worker.store)
    monkeypatch.setenv("REDRAFT_MODELS", str(stick))
    before = {path: path.stat().st_mtime_ns for path in stick.rglob("*")}
    assert store.ready_models() == copy
    assert {path: path.stat().st_mtime_ns for path in stick.rglob("*")} == before
    assert (stick / "holiday.jpg").exists() and not fake_worker.store.exists()


def test_a_carried_folder_that_is_missing_or_damaged_is_named(fake_worker, tmp_path, monkeypatch):
    stick = tmp_path / "stick"
    monkeypatch.setenv("REDRAFT_MODELS", str(stick))
    with pytest.raises(RedraftError, match="stick holds no models"):
        store.ready_models()
    assert fake_worker.runs() == 0
    (store.copy_models(stick) / "model.onnx").write_bytes(b"")
    with pytest.raises(RedraftError, match="stick holds damaged models"):
        store.ready_models()
    assert store.copy_models(stick) == store.ready_models()
