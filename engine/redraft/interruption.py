"""Stops long work between two passes of a model, without the work having to know."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from redraft.errors import Cancelled

_should_stop: ContextVar[Callable[[], bool]] = ContextVar("should_stop", default=lambda: False)


@contextmanager
def interruptible(should_stop: Callable[[], bool]) -> Iterator[None]:
    """It holds for this thread only."""
    token = _should_stop.set(should_stop)
    try:
        yield
    finally:
        _should_stop.reset(token)


def stop_if_asked() -> None:
    if _should_stop.get()():
        raise Cancelled
