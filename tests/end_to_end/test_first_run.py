"""The real preparation, from an empty cache. The bases come from the Hugging Face cache, as on an upgrade."""

import os
import shutil
import subprocess

import psutil
import pytest

from redraft.child import redraft_command
from redraft.models.install.download import fetch_base
from redraft.models.spec import BASES

pytestmark = pytest.mark.slow

REDRAFT = redraft_command()
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}


@pytest.fixture
def store(models, tmp_path, monkeypatch):
    for name in BASES:
        fetch_base(name)
    monkeypatch.setenv("REDRAFT_HOME", str(tmp_path / "Дом 学生"))
    monkeypatch.delenv("REDRAFT_MODELS", raising=False)
    yield tmp_path / "Дом 学生" / "cache" / "models"
    shutil.rmtree(tmp_path)


def folders(store):
    return [path.name.partition("-")[0] for path in store.iterdir() if path.is_dir()]


def test_a_killed_first_run_is_finished_by_two_copies_at_once(store, tmp_path):
    with subprocess.Popen([*REDRAFT, "serve"], **PIPES) as killed:
        next(line for line in killed.stdout if "Checking the downloads" in line)
        [worker] = psutil.Process(killed.pid).children()
        killed.kill()
    psutil.wait_procs([worker], timeout=30)
    assert not worker.is_running() or worker.status() == psutil.STATUS_ZOMBIE
    assert folders(store) == ["unfinished"]

    commands = ["models", "fetch"], ["models", "fetch", "--to", tmp_path / "stick"]
    for process in [subprocess.Popen([*REDRAFT, *command], **PIPES) for command in commands]:
        errors = process.communicate()[1]
        assert process.returncode == 0, errors
    assert folders(store) == folders(tmp_path / "stick") == ["prepared"]

    shutil.rmtree(store)
    carried = os.environ | {"REDRAFT_MODELS": str(tmp_path / "stick")}
    result = subprocess.check_output([*REDRAFT, "correct", "-"], input=b"I have three cat.", env=carried)
    assert result == b"I have three cats."


def test_a_disk_that_fills_while_preparing_is_a_plain_failure(store):
    limited = ["sh", "-c", 'ulimit -f 40000 && exec "$@"', "sh", *REDRAFT]
    result = subprocess.run([*limited, "models", "fetch"], **PIPES)
    assert result.returncode == 2 and "Traceback" not in result.stderr
    assert result.stderr.splitlines()[-1].startswith(("redraft: Cannot write", "redraft: Preparing"))
    assert folders(store) == []


def test_no_network_and_no_cache_is_one_plain_line(store, tmp_path):
    offline = os.environ | {"HF_HUB_CACHE": str(tmp_path / "hub"), "HF_HUB_OFFLINE": "1"}
    result = subprocess.run(
        [*REDRAFT, "check", "-"], input="Hello.", env=offline, capture_output=True, text=True
    )
    assert (result.returncode, result.stdout) == (2, "")
    assert result.stderr.startswith(
        "redraft: Cannot download facebook/bart-base. Redraft needs the internet once"
    )
    assert len(result.stderr.splitlines()) == 1
