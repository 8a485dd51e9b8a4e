"""The engine process: one JSON request a line on standard input, and the replies on standard output."""

import gc
import os
import sys
import threading
from contextlib import suppress
from typing import BinaryIO, NoReturn

import msgspec

from redraft import protocol
from redraft.child import keep_torch_out, take_streams
from redraft.errors import RedraftError
from redraft.protocol import Message, Skipped
from redraft.serve.engine import Load, give_way, load_late
from redraft.serve.http import HttpDoor
from redraft.serve.scheduler import NO_ID, Jobs, Send, work
from redraft.text.options import Device


def serve(device: Device = "auto", load: Load = load_late) -> NoReturn:
    """Run until standard input closes, whatever is under way then."""
    incoming, outgoing = take_streams()
    keep_torch_out()
    give_way()
    writing = threading.Lock()

    def send(message: Message) -> None:
        line = msgspec.json.encode(message) + b"\n"
        with writing:
            try:
                outgoing.write(line)
                outgoing.flush()
            except OSError:
                os._exit(0)

    jobs = Jobs()
    threading.Thread(target=_read, args=(incoming, jobs, send), daemon=True).start()
    try:
        send(protocol.Loading(step="Loading the models", done=0, total=0))
        checker = load(
            device, lambda step, done, total: send(protocol.Loading(step=step, done=done, total=total))
        )
        gc.freeze()  # Or a collection walks all of spaCy, in the middle of some answer.
        work(checker, jobs, send)
    except RedraftError as error:
        send(protocol.Fatal(reason=str(error)))
        _leave(str(error))
    except MemoryError:
        _leave("There is not enough free memory.")
    except KeyboardInterrupt:
        _leave("Interrupted.")
    except Exception as error:
        # No essay has been read by the code that can fail here.
        _leave(f"{type(error).__name__}: {error}")


def _leave(reason: str) -> NoReturn:
    # An orderly shutdown would wait for the reading thread's hold on its stream.
    print("redraft:", *reason.split(), file=sys.stderr, flush=True)
    os._exit(2)


def _read(incoming: BinaryIO, jobs: Jobs, send: Send) -> NoReturn:
    decoder = msgspec.json.Decoder(protocol.ToEngine)
    door = HttpDoor(jobs)
    try:
        for line in incoming:
            if line.isspace():
                continue
            try:
                message = decoder.decode(line)
            except (ValueError, RecursionError) as error:
                send(_refusal(line, error))
                continue
            if isinstance(message, protocol.Cancel):
                jobs.cancel(message.ids)
            elif isinstance(message, protocol.Listen):
                send(door.listen(message.port))
            else:
                jobs.add(message)
    finally:
        os._exit(0)


class _Envelope(msgspec.Struct):
    id: int = NO_ID
    revision: int = -1


def _refusal(line: bytes, error: Exception) -> Skipped:
    envelope = _Envelope()
    with suppress(ValueError, RecursionError):
        envelope = msgspec.json.decode(line, type=_Envelope)
    return Skipped(id=envelope.id, revision=envelope.revision, reason=f"Not a valid request: {error}")
