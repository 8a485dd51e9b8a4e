"""The `redraft` program as a shell meets it."""

import json
import os
import shutil
import signal
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest

from redraft.child import redraft_command

REDRAFT = redraft_command()
needs_strace = pytest.mark.skipif(not shutil.which("strace"), reason="needs strace")


def run_offline(command, trace, **options):
    """System calls show native libraries and child processes too, which audit hooks would not."""
    watch = [shutil.which("strace"), "-f", "--seccomp-bpf", "-o", trace, "-e", "trace=listen,connect,execve"]
    result = subprocess.run([*watch, *command], capture_output=True, **options)
    assert result.returncode == 0, result.stderr
    calls = trace.read_text().splitlines()
    assert any("execve(" in call for call in calls)
    assert [call for call in calls if "connect(" in call and "AF_INET" in call] == []
    assert [call for call in calls if "listen(" in call] == []
    return result.stdout.decode()


@needs_strace
@pytest.mark.parametrize(
    ("arguments", "said", "made"),
    [
        (["correct", "сочинение.txt", "--degree", "1"], "In Łódź I have three cats.\n", []),
        (["review", ".", "-o", "out"], "Wrote 6 files for 1 essay in out\n", ["out", "redraft-review"]),
    ],
    ids=["correct", "review"],
)
@pytest.mark.any_script
def test_a_carried_folder_in_a_strange_home_needs_no_connection(models, tmp_path, arguments, said, made):
    home = tmp_path / "Дом 学生 home"
    (home / "models").mkdir(parents=True)
    (home / "models" / models.name).symlink_to(models)
    (home / "сочинение.txt").write_text("In Łódź I have three cat.\n", encoding="utf-8")
    environment = {"HOME": str(home), "REDRAFT_MODELS": "~/models", "LC_ALL": "C"}
    assert run_offline([*REDRAFT, *arguments], tmp_path / "trace", cwd=home, env=environment) == said
    assert sorted(path.name for path in home.iterdir()) == ["models", *made, "сочинение.txt"]


@needs_strace
@pytest.mark.slow
def test_writing_in_the_window_opens_no_connection(models, tmp_path):
    (essay := tmp_path / "essay.txt").write_text("I have three cat.\n", encoding="utf-8")
    typist = [sys.executable, "-m", "redraft.lab.benchmark.typist", "0", essay, "She go home."]
    assert json.loads(run_offline(typist, tmp_path / "trace"))["calm"]["offered"]
    assert '"serve"' in (tmp_path / "trace").read_text()


@pytest.mark.skipif(sys.platform == "win32", reason="POSIX signals")
def test_ctrl_c_is_one_line(tmp_path):
    # A shell's background job, as this test run may be, starts with Ctrl-C ignored.
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    pipes = {"stdin": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*REDRAFT, "check", "-"], preexec_fn=heed, **pipes) as process:
        # More than a pipe holds, so once it is written the program is known to be running.
        process.stdin.write(b"word " * 100_000)
        process.stdin.flush()
        process.send_signal(signal.SIGINT)
        errors = process.communicate()[1]
    assert (process.returncode, errors) == (130, b"redraft: Interrupted.\n")


@pytest.mark.parametrize("option", ["--version", "--help"])
def test_a_closed_pipe_is_silent(option):
    if (sys.platform, option) == ("win32", "--help"):
        pytest.skip("Typer prints the help, and knows a closed pipe only by POSIX's error")
    reader, writer = os.pipe()
    os.close(reader)
    result = subprocess.run([*REDRAFT, option], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (result.returncode, result.stderr) == (141, b"")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_output_to_a_full_disk_is_a_failure():
    with Path("/dev/full").open("wb") as full:
        result = subprocess.run([*REDRAFT, "--version"], stdout=full, stderr=subprocess.PIPE, text=True)
    assert result.returncode == 2
    assert result.stderr == "redraft: Cannot write to standard output: No space left on device.\n"


def test_starting_the_command_line_loads_no_heavy_library():
    heavy = "{'huggingface_hub', 'onnxruntime', 'PySide6', 'spacy', 'torch'}"
    script = f"import sys, redraft.cli; print(sorted({heavy} & sys.modules.keys()))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "[]\n"
