"""The learner's window is translated and the teacher's is not, though they share a process and widgets.

So a shared part never calls `tr`. It is given a `translate`, or takes that of the window that it is for.
"""

from collections.abc import Callable

from PySide6.QtCore import QCoreApplication, QObject

Translate = Callable[[str, str], str]
"""Takes a context and the English text."""

TRANSLATED = "translated"
"""The property that says whether a window is in the learner's language. Without it, its parent's holds."""


def untranslated(context: str, text: str) -> str:
    return text


def is_translated(part: QObject | None) -> bool:
    while part is not None and part.property(TRANSLATED) is None:
        part = part.parent()
    return part is not None and bool(part.property(TRANSLATED))


def translator_of(part: QObject) -> Translate:
    return QCoreApplication.translate if is_translated(part) else untranslated
