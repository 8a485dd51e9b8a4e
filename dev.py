#!/usr/bin/env python3
"""Run, test or build Redraft from its source. Makes .venv, and keeps it in step with pyproject.toml."""

import argparse
import hashlib
import json
import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
STAMP = VENV / "redraft-installed.json"
OLDEST_PYTHON = (3, 11)
TEST_EXTRAS = ("build", "dev", "lab")


def call(*command: object, cwd: "Path | None" = ROOT) -> None:
    if status := subprocess.call([str(part) for part in command], cwd=cwd):
        sys.exit(status)


def install(*extras: str) -> None:
    """The stamp is written last, so an interrupted install is taken up again."""
    # An editable install names its folder, so a moved checkout needs a new one.
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)).hexdigest()
    try:
        installed, present = json.loads(STAMP.read_bytes())
    except (OSError, ValueError):
        installed, present = None, []
    if installed == wanted and set(extras) <= set(present):
        return
    print("Installing Redraft's libraries in .venv. The first time takes a few minutes.", flush=True)
    make_venv()
    everything = sorted({*extras, *present})
    project = f".[{','.join(everything)}]" if everything else "."
    call(PROGRAMS / "python", "-m", "pip", "install", "--editable", project)
    STAMP.write_text(json.dumps([wanted, everything]), "utf-8")


def make_venv() -> None:
    """One that works is kept, whichever Python made it."""
    with suppress(OSError):
        if (
            subprocess.run([PROGRAMS / "python", "-m", "pip", "--version"], capture_output=True).returncode
            == 0
        ):
            return
    if subprocess.call([sys.executable, "-m", "venv", "--clear", VENV]):
        sys.exit("Cannot make .venv. On Debian or Ubuntu, install the package python3-venv.")


def run(arguments: argparse.Namespace) -> None:
    install()
    call(PROGRAMS / "redraft-gui", *filter(None, [arguments.file]), cwd=None)


def test(arguments: argparse.Namespace) -> None:
    install(*TEST_EXTRAS)
    chosen = [] if arguments.all else ["-m", "not slow"]
    # With the filter in pyproject.toml, our code fails a test if it leaves an encoding to the locale.
    call(PROGRAMS / "python", "-X", "warn_default_encoding", "-m", "pytest", *chosen, *arguments.rest)


def lint(_: argparse.Namespace) -> None:
    install(*TEST_EXTRAS)
    call(PROGRAMS / "ruff", "check")
    call(PROGRAMS / "ruff", "format", "--check")
    call(PROGRAMS / "mypy")
    call(PROGRAMS / "lint-imports")


def build(arguments: argparse.Namespace) -> None:
    install("build")
    call(PROGRAMS / "python", "-m", "PyInstaller", "--noconfirm", "build.spec")
    folder = ROOT / "dist" / "redraft"
    if arguments.models:
        call(PROGRAMS / "redraft", "models", "fetch", "--to", folder / "models")
    print(f"The program is in {folder}")


def installer(arguments: argparse.Namespace) -> None:
    for_windows("installer", *["--models"] * arguments.models)


def wine(arguments: argparse.Namespace) -> None:
    for_windows("wine", *arguments.rest)


def for_windows(*arguments: str) -> None:
    install("build")
    os.environ["PYTHONPATH"] = str(ROOT / "packaging")
    call(PROGRAMS / "python", "-m", "redraft_windows", *arguments)


def main() -> None:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("Redraft needs Python {}.{} or newer.".format(*OLDEST_PYTHON))
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    parsers = {}
    for action, purpose in [
        (run, "open the window"),
        (test, "run the tests; further arguments go to pytest"),
        (lint, "check the style, the types and the imports"),
        (build, "make a program that needs no Python, in dist/redraft"),
        (installer, "make the Windows installer in dist, on Windows or under Wine"),
        (
            wine,
            "run the tests and try the installer under Wine; or only `test [ARGUMENTS]` or `trial [FILE]`",
        ),
    ]:
        parsers[action] = commands.add_parser(action.__name__, help=purpose, allow_abbrev=False)
        parsers[action].set_defaults(action=action)
    parsers[run].add_argument("file", nargs="?", help="an essay to open")
    parsers[test].add_argument("--all", action="store_true", help="add the slow tests")
    for maker in parsers[build], parsers[installer]:
        maker.add_argument("--models", action="store_true", help="put the models in it, for offline use")
    arguments, rest = parser.parse_known_args()
    if rest and arguments.action not in (test, wine):
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    arguments.rest = rest
    try:
        arguments.action(arguments)
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()
