"""Keyboard shortcuts that more than one part must agree on."""

from PySide6.QtGui import QKeySequence

Key = QKeySequence.StandardKey
Keys = Key | QKeySequence | str


def sequences(*keys: Keys) -> list[QKeySequence]:
    """Every sequence that these stand for on this system, once each: Qt ignores one that is given twice."""
    groups = (QKeySequence.keyBindings(key) if isinstance(key, Key) else [QKeySequence(key)] for key in keys)
    return list({each.toString(): each for group in groups for each in group}.values())


def candidate_keys(number: int) -> QKeySequence:
    return QKeySequence(f"Ctrl+{number}")
