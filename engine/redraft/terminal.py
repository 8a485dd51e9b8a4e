"""Results go to standard output, and progress and warnings to standard error."""

import errno
import os
import re
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress

import typer
from rich.console import Console
from rich.progress import BarColumn, TaskProgressColumn, TextColumn
from rich.progress import Progress as Bars
from rich.text import Text

from redraft.errors import RedraftError
from redraft.progress import Progress

# What a shell reports for SIGINT and SIGPIPE.
INTERRUPTED, PIPE_CLOSED = 130, 141
SECONDS_BETWEEN_LOG_LINES = 5

_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_BREAKS = re.compile(r"[\t-\r\u2028\u2029]")


def inline(text: str) -> str:
    """The text on one line, of the same length, with nothing in it that a terminal would obey."""
    return _CONTROLS.sub("�", _BREAKS.sub(" ", text))


def warn(message: str) -> None:
    with suppress(OSError):
        print(f"redraft: {inline(message)}", file=sys.stderr, flush=True)


def write(text: str) -> None:
    """Exactly this text, line ends included, unless it would drive a terminal."""
    _write(_CONTROLS.sub("�", text) if sys.stdout.isatty() else text)


def show(lines: Iterable[Text]) -> None:
    # Captured colour is escape codes, which the older Windows console would print as they are.
    console = Console(soft_wrap=True, color_system=None if Console().legacy_windows else "auto")
    with console.capture() as capture:
        for line in lines:
            console.print(line)
    _write(capture.get())


def _write(text: str) -> None:
    try:
        unwritten = memoryview(text.encode(errors="replace"))
        while unwritten:  # An unbuffered stream may take only part.
            unwritten = unwritten[sys.stdout.buffer.write(unwritten) :]
        sys.stdout.buffer.flush()
    except OSError as error:
        # Python flushes once more as it exits, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError) or (os.name == "nt" and error.errno == errno.EINVAL):
            raise typer.Exit(PIPE_CLOSED) from error
        raise RedraftError(f"Cannot write to standard output: {error.strerror}.") from error


@contextmanager
def progress_shown() -> Iterator[Progress]:
    """A bar that vanishes on a terminal, and otherwise a line now and then from a step that is slow."""
    if not sys.stderr.isatty():
        yield _progress_log()
        return
    columns = TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn()
    with Bars(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bars:
        shown, task = "Starting", bars.add_task("Starting", total=None)

        def report(step: str, done: int, total: int) -> None:
            nonlocal shown, task
            if step != shown:
                bars.remove_task(task)
                shown, task = step, bars.add_task(inline(step), total=total or None)
            bars.update(task, completed=done, total=total or None)

        yield report


def _progress_log() -> Progress:
    current, last = "", 0.0

    def report(step: str, done: int, total: int) -> None:
        nonlocal current, last
        if step != current:
            current, last = step, time.monotonic()
        elif time.monotonic() - last > SECONDS_BETWEEN_LOG_LINES:
            last = time.monotonic()
            with suppress(OSError):
                share = f": {done / total:.0%}" if total else ""
                print(f"{inline(step)}{share}", file=sys.stderr, flush=True)

    return report
