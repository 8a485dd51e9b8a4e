"""`redraft-gui [FILE]`. Qt is imported late, so that a missing system library gets a plain message."""

import argparse
import sys
from pathlib import Path

from redraft_gui import system


def main() -> None:
    parser = argparse.ArgumentParser(prog="redraft-gui", description="Redraft's window.")
    parser.add_argument("file", nargs="?", type=Path, help="an essay to open, or a class's folder to review")
    path = parser.parse_args().file
    if obstacle := system.obstacle():
        print(f"redraft-gui: {obstacle}", file=sys.stderr)
        sys.exit(2)

    from redraft_gui.launch import run

    sys.exit(run(path))
