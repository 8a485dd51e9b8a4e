"""Says what a Linux system lacks for showing a window. Qt's own way is to abort."""

import ctypes
import os
import re
import sys
from pathlib import Path

_MISSING = re.compile(r"(lib[\w.+-]+?)\.so\.(\d+): cannot open shared object file")
_IRREGULAR_PACKAGES = {"libglib-2.0": "libglib2.0-0", "libgthread-2.0": "libglib2.0-0"}


def explain(error: ImportError | OSError) -> str:
    missing = _MISSING.search(str(error))
    if not missing:
        return f"The window cannot start: {error}"
    name, version = missing.groups()
    # Debian names a library's package after it.
    package = _IRREGULAR_PACKAGES.get(name, f"{name.lower()}{'-' if name[-1].isdigit() else ''}{version}")
    return (
        f"The window needs the system library {name}.so.{version}. "
        f"On Debian or Ubuntu, install it with: sudo apt install {package}"
    )


def obstacle() -> str | None:
    """Why no window can be shown, in one line, or None."""
    try:
        from PySide6 import QtCore, QtWidgets  # noqa: F401 (importing it is the test)

        platform = os.environ.get("QT_QPA_PLATFORM") or (
            "wayland" if os.environ.get("WAYLAND_DISPLAY") else "xcb"
        )
        if sys.platform != "linux" or platform != "xcb":
            return None
        if not os.environ.get("DISPLAY"):
            return (
                "The window needs a screen, and DISPLAY is not set. In a terminal, use `redraft check FILE`."
            )
        plugins = Path(QtCore.QLibraryInfo.path(QtCore.QLibraryInfo.LibraryPath.PluginsPath))
        ctypes.CDLL(str(plugins / "platforms" / "libqxcb.so"))
    except (ImportError, OSError) as error:
        return explain(error)
    return None
