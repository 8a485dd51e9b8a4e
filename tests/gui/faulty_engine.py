"""An engine that misbehaves as each sentence tells it to. "Once" means only in its first life."""

import json
import os
import sys
import threading
from pathlib import Path

lives = Path(sys.argv[1])
first_life = not lives.exists()
lives.touch()


def send(message, **fields):
    print(json.dumps({"message": message, **fields}), flush=True)


if lives.name == "fatal" and first_life:
    send("Fatal", reason="No models here.")
    sys.exit(2)
if lives.name == "broken":
    sys.exit("A library is missing.")
send("Ready", device=sys.argv[-1], notice=os.environ.get("REDRAFT_MODELS", ""))
for line in sys.stdin:
    request = json.loads(line)
    if request["message"] == "Cancel":
        continue
    send("Started", id=request["id"])
    fault, _, when = request["sentence"]["text"].partition(" ")
    if when == "always" or first_life:
        if fault == "die":
            os.kill(os.getpid(), 9)
        if fault == "memory":
            raise MemoryError
        if fault in ("garbage", "flood"):
            sys.stdout.buffer.write(b"\xff{]\n" if fault == "garbage" else b"x" * 9_000_000)
            sys.stdout.flush()
        if fault == "muddle":
            send("Corrected", id=request["id"], revision=request["revision"], candidates=[])
        if fault in ("hang", "flood"):
            threading.Event().wait()
    send("Checked", id=request["id"], revision=request["revision"], findings=[])
