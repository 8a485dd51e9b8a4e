"""Makes the Windows installer, and tries it under Wine. `dev.py installer` and `dev.py wine` run this."""

import shutil
from pathlib import Path

from redraft.errors import RedraftError

ROOT = Path(__file__).resolve().parents[2]


def require(*tools: str) -> None:
    if missing := [tool for tool in tools if not shutil.which(tool)]:
        raise RedraftError(f"Cannot find {', '.join(missing)}. docs/windows.md says what to install.")
