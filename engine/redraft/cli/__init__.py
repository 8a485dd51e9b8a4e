"""The `redraft` command. Exit status 0 is success, 1 is findings, and 2 is a failure."""

import io
import sys
from typing import NoReturn

import typer

from redraft.child import keep_torch_out
from redraft.cli.commands import app
from redraft.errors import RedraftError
from redraft.terminal import INTERRUPTED, PIPE_CLOSED, warn


def main() -> NoReturn:
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            # The same bytes under every locale and code page.
            stream.reconfigure(encoding="utf-8", errors="replace")
    if "lab" not in sys.argv[1:2]:
        keep_torch_out()
    sys.exit(run(sys.argv[1:]))


def run(arguments: list[str]) -> int:
    try:
        status = app(arguments or ["--help"], prog_name="redraft", standalone_mode=False) or 0
    except typer.TyperException as error:
        cause = " ".join(error.format_message().split())
    except SystemExit as error:
        # Typer leaves with status 1 when its help meets a closed pipe.
        if isinstance(error.__context__, BrokenPipeError):
            return PIPE_CLOSED
        raise
    except RedraftError as error:
        cause = str(error)
    except MemoryError:
        cause = "There is not enough free memory."
    except OSError as error:
        cause = f"{error.filename}: {error.strerror}." if error.filename else str(error)
    except Exception as error:
        # A traceback would end with status 1, which a script takes for findings.
        cause = f"Unexpected {type(error).__name__}: {error}"
    else:
        if status == INTERRUPTED:
            warn("Interrupted.")
        return int(status)
    warn(cause)
    return 2
