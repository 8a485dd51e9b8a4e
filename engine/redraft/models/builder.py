"""The child process that downloads and prepares the models, so that its peak memory goes when it ends.

It writes one JSON list a line: `[step, done, total]`, or `[reason]` for a failure.
"""

import json
import os
import threading
from pathlib import Path

from redraft.child import take_streams
from redraft.errors import RedraftError
from redraft.models.fetch import BASES, fetch_base


def main(folder: Path, downloads: Path) -> int:
    incoming, outgoing = take_streams()

    def leave_with_parent() -> None:
        os.read(incoming.fileno(), 1)
        os._exit(1)

    def tell(*fields: object) -> None:
        outgoing.write(json.dumps(fields).encode() + b"\n")
        outgoing.flush()

    threading.Thread(target=leave_with_parent, daemon=True).start()
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
    try:
        from redraft.models.fetch_spacy import fetch_spacy
        from redraft.models.prepare import prepare

        tell("Checking the downloads", 0, 0)
        bases = {name: fetch_base(name, tell) for name in BASES}
        fetch_spacy(folder, downloads, tell)
        prepare(bases, folder, tell)
    except RedraftError as error:
        tell(str(error))
    except OSError as error:
        tell(f"Cannot write the models to {folder.parent}: {error.strerror or error}.")
    except MemoryError:
        tell("There is not enough free memory to prepare the models. Close other programs and try again.")
    else:
        return 0
    return 1
