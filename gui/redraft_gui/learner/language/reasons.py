"""What the engine usually says, which reaches the window in English."""

import re

from PySide6.QtCore import QCoreApplication

DOWNLOADING = "Downloading model {number} of {total}"
REASONS = (
    "This does not look like English.",
    "Redraft cannot check words in CAPITAL LETTERS.",
    "Write them in small letters to check them.",
    "This has too many unusual letters or signs to check.",
    "Redraft could not make sense of this sentence.",
    "Redraft stops when it reads this sentence, so it was left out.",
    "This sentence holds a broken character.",
    "Starting the checker",
    "Loading the models",
    "Preparing the models",
    "Copying the models",
    "Downloading the grammar tagger",
    "Waiting for another copy of Redraft to get the models",
    "The checker stopped.",
    "The checker stopped answering.",
    "The checker gave an answer that made no sense.",
    "Starting it again.",
    "Starting it again did not help.",
    "Redraft needs the internet once, to get its models.",
    "Connect and try again, or copy them from another computer (redraft models fetch --to DIR).",
    "The graphics card (GPU) failed, so Redraft is using the processor (CPU) instead.",
)
"""One sentence each, since the engine joins them."""
CONTEXT = "Engine"


def translated_reason(reason: str) -> str:
    """A sentence that is not one of the usual ones stays in English."""
    if match := re.fullmatch(DOWNLOADING.format(number=r"(\d+)", total=r"(\d+)"), reason):
        return QCoreApplication.translate(CONTEXT, DOWNLOADING).format(number=match[1], total=match[2])
    sentences = re.split(r"(?<=\.) ", reason)
    return " ".join(
        QCoreApplication.translate(CONTEXT, each) if each in REASONS else each for each in sentences
    )
