"""Redraft installed as a user would, in an environment with no torch and away from the checkout."""

import subprocess
import sys
import venv
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
PROBE = """
import importlib.util, sys, redraft, redraft_gui.learner.window, redraft_gui.teacher.window
assert redraft.__file__.startswith(sys.prefix), redraft.__file__
assert importlib.util.find_spec("torch") is None
"""


@pytest.fixture(scope="module")
def programs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("my environment")
    venv.create(folder, with_pip=True)
    return folder / "bin"


def wheel(folder):
    subprocess.run([sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", "-w", folder, ROOT], check=True)
    return next(folder.glob("redraft-*.whl"))


def git_url(_):
    if not (ROOT / ".git").exists():
        pytest.skip("not a git checkout")
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_installed_redraft_does_the_main_job(programs, models, tmp_path, source):
    def run(program, *arguments, **options):
        return subprocess.check_output([programs / program, *arguments], cwd=tmp_path, text=True, **options)

    run("python", "-m", "pip", "uninstall", "-q", "--yes", "redraft")
    run("python", "-m", "pip", "install", "-q", "--no-compile", source(tmp_path))
    run("python", "-c", PROBE)
    assert (programs / "redraft-gui").exists()
    assert run("redraft", "correct", "-", input="I have three cat.\n") == "I have three cats.\n"

    (tmp_path / "class").mkdir()
    (tmp_path / "class" / "Mina.txt").write_text("I have three cat.\n")
    run("redraft", "review", "class", "--output", "marked")
    assert {path.suffix for path in (tmp_path / "marked").iterdir()} >= {".docx", ".pdf", ".html", ".csv"}
