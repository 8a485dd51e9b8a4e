"""What `dev.py installer` and `dev.py wine` do."""

import argparse
import subprocess
import sys
from pathlib import Path

from redraft.errors import RedraftError
from redraft.models.install.store import ready_models
from redraft.terminal import progress_shown
from redraft_windows import ROOT, trial, wine
from redraft_windows.installer import build_installer

NEED_TORCH = ("tests/lab", "tests/models/test_graphs.py")


def make_installer(with_models: bool) -> None:
    def python(*arguments: object) -> None:
        subprocess.run([sys.executable, *map(str, arguments)], cwd=ROOT, check=True)

    if sys.platform == "win32":
        installer = build_installer(python, with_models)
    else:
        with wine.started() as windows:
            installer = build_installer(windows.python, with_models)
    print(f"The installer is {installer}")


def under_wine(part: str | None, rest: list[str]) -> None:
    with wine.started() as windows:
        if part != "trial":
            with progress_shown() as progress:
                ready_models(progress)
            chosen = "-m", "not slow", *(f"--ignore={path}" for path in NEED_TORCH)
            windows.python("-X", "warn_default_encoding", "-m", "pytest", *chosen, *rest)
        if part != "test":
            installer = (
                Path(rest[0]).absolute() if rest else build_installer(windows.python, with_models=True)
            )
            trial.run(windows, installer)


def main() -> None:
    parser = argparse.ArgumentParser(prog="dev.py")
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("installer").add_argument("--models", action="store_true")
    rig = commands.add_parser("wine")
    rig.add_argument("part", nargs="?", choices=["test", "trial"])
    rig.add_argument("rest", nargs=argparse.REMAINDER, help="pytest's arguments, or an installer with models")
    arguments = parser.parse_args()
    try:
        if arguments.command == "installer":
            make_installer(arguments.models)
        else:
            under_wine(arguments.part, arguments.rest)
    except (RedraftError, subprocess.CalledProcessError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
