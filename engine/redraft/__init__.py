"""Redraft: an offline writing assistant for learners of English."""

from typing import TYPE_CHECKING

from redraft.errors import RedraftError

if TYPE_CHECKING:
    from redraft.checker import Checker

__all__ = ["Checker", "RedraftError"]


def __getattr__(name: str) -> object:
    # Lazy, so that the window can import this package without ONNX Runtime and spaCy.
    if name == "Checker":
        from redraft.checker import Checker

        return Checker
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
