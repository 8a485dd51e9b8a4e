"""Starting Redraft as a child process, and being one."""

import os
import sys
from pathlib import Path
from typing import BinaryIO

PREPARE_FLAG = "--prepare-into"


def redraft_command() -> list[str]:
    """The command line's program. In a frozen build it lies beside the window's, which has no streams."""
    if getattr(sys, "frozen", False):
        return [str(Path(sys.executable).with_stem("redraft"))]
    # -P: a file in the user's folder must not stand in for one of our modules.
    return [sys.executable, "-P", "-m", "redraft"]


def take_streams() -> tuple[BinaryIO, BinaryIO]:
    """Private copies of standard input and output, which no library can then read or print to.

    ONNX Runtime prints to standard output. On Windows, loading a library waits for any thread
    that is reading standard input.
    """
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nothing = os.open(os.devnull, os.O_RDONLY)
    os.dup2(nothing, 0)
    os.close(nothing)
    os.dup2(2, 1)
    return incoming, outgoing


def keep_torch_out() -> None:
    """spaCy imports torch wherever it is installed, which costs a process of ours seconds for nothing."""
    sys.modules.setdefault("torch", None)  # type: ignore[arg-type]
