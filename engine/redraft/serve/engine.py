"""What a process does to become the engine, whichever door started it."""

import os
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING

from redraft.progress import Progress
from redraft.text.options import Device

if TYPE_CHECKING:
    from redraft.sentence_checker import SentenceChecker

Load = Callable[[Device, Progress], "SentenceChecker"]
NICENESS = 5


def load_late(device: Device, progress: Progress) -> "SentenceChecker":
    """The models' libraries take seconds to import, and by then the door is open."""
    from redraft.sentence_checker import load_checker

    return load_checker(device, progress)


def give_way() -> None:
    """With every core busy, a keystroke would otherwise wait its turn behind the models."""
    if sys.platform != "win32":  # Windows itself favours the window in front.
        os.nice(NICENESS)
