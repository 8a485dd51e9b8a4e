"""How long work says where it is."""

from collections.abc import Callable

Progress = Callable[[str, int, int], None]
"""Hears a step, and how many of how many are done (0 of 0 if unknown). It may raise to stop the work."""
