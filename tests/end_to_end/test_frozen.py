"""The frozen program, with no Python on the path, in a real window."""

import os
import shlex
import shutil
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from pathlib import Path

import psutil
import pytest

from redraft.models.install.store import copy_models

from ..serve.conftest import Editor

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(
        not (shutil.which("Xvfb") and shutil.which("xdotool")), reason="needs Xvfb and xdotool"
    ),
]

ROOT = Path(__file__).parents[2]
WRONG, RIGHT = "I have three cat.", "I have three cats."


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    """Set REDRAFT_TEST_BUILD to test a build that you have, and not make another."""
    if built := os.environ.get("REDRAFT_TEST_BUILD"):
        yield Path(built)
        return
    folder = tmp_path_factory.mktemp("build")
    places = "--distpath", folder / "dist", "--workpath", folder / "work"
    subprocess.run(
        [sys.executable, "-m", "PyInstaller", "--log-level", "WARN", *places, "build.spec"],
        cwd=ROOT,
        check=True,
    )
    yield (folder / "dist" / "redraft").rename(folder / "Программы и redraft")
    shutil.rmtree(folder)


@pytest.fixture(scope="module")
def display():
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x800x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        yield f":{server.stdout.readline().strip()}"
        server.terminate()


@pytest.fixture
def bare(tmp_path, models):
    """The environment of a school's computer."""
    (tmp_path / "Дом").mkdir()
    return {
        "PATH": "/nowhere",
        "HOME": str(tmp_path / "Дом"),
        "LANG": "C.UTF-8",
        "REDRAFT_MODELS": str(models.parent),
    }


def eventually(condition, seconds):
    """Another program's window sends us no signal to wait for."""
    deadline = time.monotonic() + seconds
    while not condition() and time.monotonic() < deadline:
        threading.Event().wait(0.1)
    return condition()


@contextmanager
def window_on(program, essay, environment):
    def xdotool(*arguments):
        return subprocess.check_output([shutil.which("xdotool"), *arguments], env=environment, timeout=60)

    with subprocess.Popen([program / "redraft-gui", essay], env=environment) as process:
        try:
            window = xdotool("search", "--sync", "--onlyvisible", "--name", essay.name).split()[0]
            xdotool("windowfocus", "--sync", window)
            yield process, lambda *keys: xdotool("key", *keys)
        finally:
            process.kill()


def test_it_is_small_and_has_no_torch(program):
    files = [path for path in program.rglob("*") if path.is_file() and not path.is_symlink()]
    assert sum(path.stat().st_size for path in files) < 470_000_000
    assert not any(path.name.startswith("libtorch") for path in files)


@pytest.mark.parametrize(
    "keys", [("F8", "Return"), ("ctrl+1",)], ids=["an underline's suggestion", "a candidate"]
)
def test_the_window_starts_its_engine_and_corrects(program, display, bare, tmp_path, keys):
    essay = tmp_path / "essay.txt"
    essay.write_text(WRONG)
    with window_on(program, essay, bare | {"DISPLAY": display}) as (process, press):

        def corrected():
            # Until the engine has answered, the keys do nothing, or add a line above the sentence.
            press(*keys, "ctrl+s")
            return eventually(lambda: essay.read_text().strip() == RIGHT, 2)

        assert any(corrected() for _ in range(60)), essay.read_text()
        [engine] = psutil.Process(process.pid).children()
        assert Path(engine.exe()) == program / "redraft"
    assert eventually(lambda: not engine.is_running() or engine.status() == psutil.STATUS_ZOMBIE, 30)


def test_its_first_run_prepares_the_same_models_and_marks_a_class(program, bare, models, tmp_path):
    from huggingface_hub.constants import HF_HUB_CACHE

    def run(*arguments, **options):
        return subprocess.check_output([program / "redraft", *arguments], cwd=tmp_path, env=bare, **options)

    del bare["REDRAFT_MODELS"]
    bare["HF_HUB_CACHE"] = HF_HUB_CACHE
    assert run("correct", "-", input=WRONG.encode()).decode() == RIGHT
    assert (Path(bare["HOME"]) / ".cache" / "redraft" / "models" / models.name).is_dir()
    (tmp_path / "class").mkdir()
    (tmp_path / "class" / "Mina.md").write_text(f"# Pets\n\n{WRONG}\n")
    run("review", "class", "--output", "marked")
    assert {path.suffix for path in (tmp_path / "marked").iterdir()} >= {".docx", ".pdf", ".html", ".csv"}
    shutil.rmtree(bare["HOME"])


def test_it_answers_other_editors(program, bare):
    command = [program / "redraft", "serve", "--http", "--port", "0"]
    with subprocess.Popen(command, env=bare, stdout=subprocess.PIPE, text=True) as process:
        try:
            [match] = Editor(process.stdout.readline().split()[-1]).matches(WRONG, motherTongue="ja")
        finally:
            process.kill()
    assert match["replacements"][0]["value"] == "cats" and "Try" not in match["message"]


def test_it_uses_models_that_are_put_inside_it(program, bare):
    del bare["REDRAFT_MODELS"]
    copy_models(program / "models")
    try:
        said = subprocess.check_output([program / "redraft", "models", "status"], env=bare, text=True)
    finally:
        shutil.rmtree(program / "models")
    assert said.startswith(f"The models are ready in {program / 'models'}")


def test_its_menu_entry_names_where_it_is(program, tmp_path):
    subprocess.run([program / "add-to-menu"], env=os.environ | {"XDG_DATA_HOME": str(tmp_path)}, check=True)
    entry = tmp_path / "applications" / "redraft.desktop"
    [command] = [
        line.removeprefix("Exec=") for line in entry.read_text().splitlines() if line.startswith("Exec=")
    ]
    assert shlex.split(command) == [str(program / "redraft-gui"), "%f"]
    if shutil.which("desktop-file-validate"):
        subprocess.run(["desktop-file-validate", entry], check=True)
