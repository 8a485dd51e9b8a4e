"""The child process that downloads and prepares the models, so that its peak memory goes when it ends.

It writes one JSON list a line: `[step, done, total]`, or `[reason]` for a failure.
"""

import errno
import json
import os
import shutil
import subprocess
import threading
from pathlib import Path
from tempfile import TemporaryFile

from redraft.child import PREPARE_FLAG, redraft_command, take_streams
from redraft.errors import RedraftError
from redraft.models.spec import BASES
from redraft.progress import Progress

NEARLY_FULL_BYTES = 20_000_000


def prepare_in_worker(folder: Path, progress: Progress) -> None:
    """Run `main` in a child. It exits when its input closes, so it never outlives us."""
    reason = ""
    with (
        TemporaryFile() as log,
        subprocess.Popen(
            [*redraft_command(), PREPARE_FLAG, str(folder), str(folder.parent)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=log,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        ) as child,
    ):
        try:
            for line in child.stdout or ():
                match json.loads(line):
                    case [step, done, total]:
                        progress(step, done, total)
                    case [reason]:
                        pass
            if child.wait() == 0:
                return
        finally:
            child.kill()
        log.seek(0)
        last_line = log.read().decode(errors="replace").strip().rpartition("\n")[2]
    if shutil.disk_usage(folder).free < NEARLY_FULL_BYTES:
        # Each library reports this in its own way, and some as a failed download.
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
    if child.returncode < 0 or not last_line:  # Windows has no signals.
        last_line = "it was stopped, perhaps for lack of memory (it needs 2 GB free)."
    raise RedraftError(reason or f"Preparing the models failed: {last_line}")


def main(folder: Path, downloads: Path) -> int:
    incoming, outgoing = take_streams()

    def leave_with_parent() -> None:
        os.read(incoming.fileno(), 1)
        os._exit(1)

    def tell(*fields: object) -> None:
        outgoing.write(json.dumps(fields).encode() + b"\n")
        outgoing.flush()

    threading.Thread(target=leave_with_parent, daemon=True).start()
    # Plain HTTP keeps no second cache, and is all that a frozen build has.
    os.environ.update(HF_HUB_DISABLE_TELEMETRY="1", HF_HUB_DISABLE_XET="1")
    try:
        # Imported here, so that a run with its models ready never loads a network library.
        from redraft.models.install.download import fetch_base
        from redraft.models.install.prepare import prepare
        from redraft.models.install.spacy_model import fetch_spacy

        tell("Checking the downloads", 0, 0)
        bases = {name: fetch_base(name, tell) for name in BASES}
        fetch_spacy(folder, downloads, tell)
        prepare(bases, folder, tell)
    except RedraftError as error:
        tell(str(error))
    except OSError as error:
        tell(str(cannot_write(folder, error)))
    except MemoryError:
        tell("There is not enough free memory to prepare the models. Close other programs and try again.")
    else:
        return 0
    return 1


def cannot_write(folder: Path, error: OSError) -> RedraftError:
    return RedraftError(f"Cannot write the models to {folder.parent}: {error.strerror or error}.")
