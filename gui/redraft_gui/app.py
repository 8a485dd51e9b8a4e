"""`redraft-gui [FILE]`. Qt is imported late, so that a missing system library gets a plain message."""

import argparse
import ctypes
import os
import sys
from pathlib import Path


def main() -> None:
    parser = argparse.ArgumentParser(prog="redraft-gui", description="Redraft's window.")
    parser.add_argument("file", nargs="?", type=Path, help="an essay, or a class's folder or download")
    path = parser.parse_args().file
    if obstacle := _obstacle():
        print(f"redraft-gui: {obstacle}", file=sys.stderr)
        sys.exit(2)

    from redraft_gui.launch import run

    sys.exit(run(path))


def _obstacle() -> str | None:
    """Why no window can be shown, in one line, or None. Qt's own way is to abort."""
    platform = os.environ.get("QT_QPA_PLATFORM") or (
        "wayland" if os.environ.get("WAYLAND_DISPLAY") else "xcb"
    )
    on_x11 = sys.platform == "linux" and platform == "xcb"
    if on_x11 and not os.environ.get("DISPLAY"):
        return "The window needs a screen, and DISPLAY is not set. In a terminal, use `redraft check FILE`."
    try:
        from PySide6 import QtCore, QtWidgets  # noqa: F401 (importing it is the test)

        if on_x11:
            plugins = Path(QtCore.QLibraryInfo.path(QtCore.QLibraryInfo.LibraryPath.PluginsPath))
            ctypes.CDLL(str(plugins / "platforms" / "libqxcb.so"))
    except (ImportError, OSError) as error:
        return f"The window cannot start: {error}. docs/install.md lists the system libraries that it needs."
    return None
