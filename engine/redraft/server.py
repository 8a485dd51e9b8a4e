"""The engine process: answers `redraft.protocol` requests, the most urgent first."""

import gc
import heapq
import itertools
import os
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, BinaryIO, NoReturn

import msgspec

from redraft import protocol
from redraft.child import keep_torch_out, take_streams
from redraft.errors import Cancelled, RedraftError, reason_unchecked
from redraft.protocol import CheckRequest, CorrectRequest, EvidenceRequest, Message, Reply, Skipped
from redraft.text.options import MAX_CANDIDATES, Device

if TYPE_CHECKING:
    from redraft.sentence_checker import SentenceChecker

Send = Callable[[Message], None]
NICENESS = 5
"""With every core busy, a keystroke would otherwise wait its turn behind the models."""


@dataclass(order=True)
class Job:
    priority: int
    arrival: int
    request: CheckRequest | CorrectRequest | EvidenceRequest = field(compare=False)
    first_sent: bool = field(default=False, compare=False)


class Jobs:
    """The requests that are still wanted. One thread adds and cancels, and another works."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._arrivals = itertools.count()
        self._wanted: dict[int, Job] = {}
        # Cancelled jobs stay in the heap until they reach its top.
        self._waiting: list[Job] = []

    def add(self, request: CheckRequest | CorrectRequest | EvidenceRequest) -> None:
        with self._changed:
            job = self._wanted[request.id] = Job(request.priority, next(self._arrivals), request)
            self.put_back(job)

    def put_back(self, job: Job) -> None:
        with self._changed:
            heapq.heappush(self._waiting, job)
            self._changed.notify()

    def cancel(self, ids: tuple[int, ...]) -> None:
        with self._changed:
            for each in ids:
                self._wanted.pop(each, None)

    def take(self) -> Job:
        with self._changed:
            self._changed.wait_for(self._next)
            return heapq.heappop(self._waiting)

    def should_yield(self, job: Job) -> bool:
        """Whether a running job was cancelled, or a more urgent one is waiting."""
        with self._changed:
            waiting = self._next()
            return not self._is_wanted(job) or (waiting is not None and waiting.priority < job.priority)

    def finish(self, job: Job) -> bool:
        """Whether its reply is still wanted."""
        with self._changed:
            return self._is_wanted(job) and self._wanted.pop(job.request.id) is job

    def _is_wanted(self, job: Job) -> bool:
        return self._wanted.get(job.request.id) is job

    def _next(self) -> Job | None:
        while self._waiting and not self._is_wanted(self._waiting[0]):
            heapq.heappop(self._waiting)
        return self._waiting[0] if self._waiting else None


def serve(device: Device = "auto") -> NoReturn:
    """Run until standard input closes, whatever is under way then."""
    incoming, outgoing = take_streams()
    keep_torch_out()
    if sys.platform != "win32":  # Windows itself favours the window in front.
        os.nice(NICENESS)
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
        from redraft.sentence_checker import SentenceChecker

        checker = SentenceChecker(
            device, lambda step, done, total: send(protocol.Loading(step=step, done=done, total=total))
        )
        checker.warm_up()
        gc.freeze()  # Or a collection walks all of spaCy, in the middle of some answer.
        _work(checker, jobs, send)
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
            else:
                jobs.add(message)
    finally:
        os._exit(0)


class _Envelope(msgspec.Struct):
    id: int = -1
    revision: int = -1


def _refusal(line: bytes, error: Exception) -> Skipped:
    envelope = _Envelope()
    with suppress(ValueError, RecursionError):
        envelope = msgspec.json.decode(line, type=_Envelope)
    return Skipped(id=envelope.id, revision=envelope.revision, reason=f"Not a valid request: {error}")


def _work(checker: "SentenceChecker", jobs: Jobs, send: Send) -> NoReturn:
    announced = None
    while True:
        ready = protocol.Ready(device=checker.device, notice=checker.notice)
        if ready != announced:
            send(ready)
            announced = ready
        job = jobs.take()
        request = job.request
        send(protocol.Started(id=request.id))
        try:
            reply = _answer(checker, job, jobs, send)
        except Cancelled:
            jobs.put_back(job)
            continue
        except MemoryError:
            raise
        except Exception as error:
            if not isinstance(error, RedraftError):
                # An exception's message may quote the essay, so only its type and place are logged.
                print(
                    *traceback.format_tb(error.__traceback__), type(error).__name__, sep="", file=sys.stderr
                )
            reply = Skipped(id=request.id, revision=request.revision, reason=reason_unchecked(error))
        if jobs.finish(job):
            send(reply)


def _answer(checker: "SentenceChecker", job: Job, jobs: Jobs, send: Send) -> Reply:
    def interrupt() -> None:
        if jobs.should_yield(job):
            raise Cancelled

    request = job.request
    sentence, revision = request.sentence, request.revision
    if isinstance(request, CheckRequest):
        findings = checker.check(sentence, request.detection, interrupt)
        return protocol.Checked(id=request.id, revision=revision, findings=findings)
    if isinstance(request, EvidenceRequest):
        evidence = checker.evidence(sentence, request.span)
        return protocol.Explained(id=request.id, revision=revision, evidence=evidence)
    if not 1 <= request.n <= MAX_CANDIDATES:
        raise RedraftError(f"Not a valid request: n must be from 1 to {MAX_CANDIDATES}.")
    if request.n > 1 and not job.first_sent:
        first = checker.correct(sentence, request.degree, 1, request.search, interrupt=interrupt)
        interrupt()
        send(protocol.Corrected(id=request.id, revision=revision, candidates=first, final=False))
        job.first_sent = True
    candidates = checker.correct(sentence, request.degree, request.n, request.search, interrupt=interrupt)
    return protocol.Corrected(id=request.id, revision=revision, candidates=candidates)
