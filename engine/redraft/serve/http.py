"""The door for other editors: an HTTP server on the loopback address, in front of the scheduler."""

import errno
import gc
import logging
import signal
import socket
import threading
import time
from collections.abc import Callable
from functools import partial
from http import HTTPStatus
from queue import Empty, SimpleQueue
from typing import Any, NoReturn, cast

from waitress import wasyncore
from waitress.server import BaseWSGIServer, create_server

from redraft import protocol
from redraft.errors import RedraftError
from redraft.limits import MEGABYTE
from redraft.protocol import Checked, CheckRequest, Listening, Skipped
from redraft.serve.engine import Load, give_way, load_late
from redraft.serve.languagetool.application import MAX_WAITING, Application
from redraft.serve.languagetool.question import MAX_BYTES, Question, Refusal
from redraft.serve.scheduler import Jobs, work
from redraft.terminal import progress_shown, warn, write
from redraft.text.options import Device
from redraft.text.spans import Sentence

LOOPBACK = "127.0.0.1"
PRIORITY = 500_000
"""After all that a learner's window asks, and before a teacher's class, which nobody is typing."""
PATIENCE = 60.0
"""Seconds to wait for one sentence."""
GLANCE = 0.2
"""Seconds between looks at whether the editor is still there."""


class HttpDoor:
    """Closed until it is told to listen."""

    def __init__(self, jobs: Jobs, patience: float = PATIENCE) -> None:
        self._jobs, self._patience = jobs, patience
        self._close: Callable[[], None] | None = None

    def listen(self, port: int | None) -> Listening:
        """Closes the port that was open, if one was."""
        if self._close:
            self._close()
            self._close = None
        if port is None:
            return Listening()
        try:
            listener = socket.create_server((LOOPBACK, port))
        except OSError as error:
            in_use = error.errno == errno.EADDRINUSE
            said = str(error.strerror).partition(" (while")[0].rstrip(".")
            cause = "another program is using it" if in_use else said
            return Listening(problem=f"Cannot open port {port}: {cause}.", in_use=in_use)
        self._close = self._run(listener)
        return Listening(address=f"http://{LOOPBACK}:{listener.getsockname()[1]}/v2")

    def _run(self, listener: socket.socket) -> Callable[[], None]:
        """Returns the way to stop."""
        # Its messages may quote a request.
        logging.getLogger("waitress").setLevel(logging.CRITICAL + 1)
        closing, closed, sockets = threading.Event(), threading.Event(), dict[int, Any]()
        application = Application(partial(self._check, closing))
        server = cast(BaseWSGIServer, create_server(application, sockets, sockets=[listener], **_SETTINGS))

        def run() -> None:
            while not closed.is_set():
                wasyncore.loop(timeout=1, map=sockets, count=1)

        def close() -> None:
            closing.set()  # Those who are waiting hear why, before their connections end.
            server.task_dispatcher.shutdown()
            closed.set()
            server.pull_trigger()
            thread.join()
            wasyncore.close_all(sockets)

        thread = threading.Thread(target=run, daemon=True)
        thread.start()
        return close

    def _check(
        self, closing: threading.Event, question: Question, sentence: Sentence, has_left: Callable[[], bool]
    ) -> Checked | Skipped:
        """An editor has one sentence in the queue at a time, so a thesis does not hold up a paragraph."""
        replies: SimpleQueue[protocol.Message] = SimpleQueue()
        request = CheckRequest(
            id=0,
            revision=0,
            sentence=sentence,
            priority=PRIORITY,
            spelling=question.spelling,
            detection=question.detection,
        )
        self._jobs.add(request, replies.put)
        deadline = time.monotonic() + self._patience
        while not (closing.is_set() or has_left() or time.monotonic() > deadline):
            try:
                return cast(Checked | Skipped, replies.get(timeout=GLANCE))
            except Empty:
                continue
        self._jobs.cancel((request.id,), replies.put)
        cause = "was switched off" if closing.is_set() else "is still loading, or is busy"
        raise Refusal(HTTPStatus.SERVICE_UNAVAILABLE, f"The text was not checked: Redraft {cause}.")


_SETTINGS: dict[str, Any] = {
    "ident": "Redraft",
    # The spare threads are there to say that the others are busy.
    "threads": MAX_WAITING + 2,
    "max_request_body_size": MAX_BYTES,
    # Past these sizes a text would be put in a temporary file.
    "inbuf_overflow": 2 * MAX_BYTES,
    "outbuf_overflow": 1000 * MEGABYTE,
    # Reading on is how the server sees that an editor has hung up.
    "channel_request_lookahead": 1,
}


def serve(port: int, device: Device = "auto", load: Load = load_late) -> NoReturn:
    """Run until interrupted. The port opens first, so a request waits for the models."""
    jobs = Jobs()
    listening = HttpDoor(jobs).listen(port)
    if listening.problem:
        raise RedraftError(f"{listening.problem} Choose another with --port.")
    write(f"Give your editor the address {listening.address}\n")
    give_way()
    with progress_shown() as progress:
        checker = load(device, progress)
    gc.freeze()
    # On Windows, Python's own handler cannot wake a thread that waits for work. There is nothing to save.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    work(checker, jobs, _announce)


def _announce(message: protocol.Message) -> None:
    if isinstance(message, protocol.Ready):
        warn(message.notice or "Ready. Press Ctrl+C to stop.")
