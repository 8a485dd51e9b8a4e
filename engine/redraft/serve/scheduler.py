"""Answers `redraft.protocol` requests, the most urgent first. Any door may submit them, from any thread."""

import heapq
import itertools
import sys
import threading
import traceback
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, NoReturn

from redraft import protocol
from redraft.errors import Cancelled, RedraftError, reason_unchecked
from redraft.interruption import interruptible, stop_if_asked
from redraft.protocol import (
    AnyRequest,
    CheckRequest,
    DescribeRequest,
    EvidenceRequest,
    Message,
    Reply,
    Skipped,
)
from redraft.text.cutting import with_context_trimmed
from redraft.text.options import MAX_CANDIDATES

if TYPE_CHECKING:
    from redraft.sentence_checker import SentenceChecker

Send = Callable[[Message], None]
NO_ID = -1


@dataclass(order=True)
class Job:
    priority: int
    arrival: int
    request: AnyRequest = field(compare=False)
    reply_to: Send | None = field(default=None, compare=False)
    """None for the door that started the engine. Each other asker numbers its requests for itself."""
    first_sent: bool = field(default=False, compare=False)

    @property
    def key(self) -> tuple[Send | None, int]:
        return self.reply_to, self.request.id


class Jobs:
    """The requests that are still wanted. Any thread may add and cancel, and one works."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._arrivals = itertools.count()
        self._wanted: dict[tuple[Send | None, int], Job] = {}
        # Cancelled jobs stay in the heap until they reach its top.
        self._waiting: list[Job] = []

    def add(self, request: AnyRequest, reply_to: Send | None = None) -> None:
        with self._changed:
            job = Job(request.priority, next(self._arrivals), request, reply_to)
            self._wanted[job.key] = job
            self.put_back(job)

    def put_back(self, job: Job) -> None:
        with self._changed:
            heapq.heappush(self._waiting, job)
            self._changed.notify()

    def cancel(self, ids: tuple[int, ...], reply_to: Send | None = None) -> None:
        with self._changed:
            for each in ids:
                self._wanted.pop((reply_to, each), None)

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
            return self._is_wanted(job) and self._wanted.pop(job.key) is job

    def _is_wanted(self, job: Job) -> bool:
        return self._wanted.get(job.key) is job

    def _next(self) -> Job | None:
        while self._waiting and not self._is_wanted(self._waiting[0]):
            heapq.heappop(self._waiting)
        return self._waiting[0] if self._waiting else None


def work(checker: "SentenceChecker", jobs: Jobs, send: Send) -> NoReturn:
    announced = None
    while True:
        ready = protocol.Ready(device=checker.runtime.device, notice=checker.runtime.notice)
        if ready != announced:
            send(ready)
            announced = ready
        job = jobs.take()
        request, reply_to = job.request, job.reply_to or send
        # Also for another's request: a window takes a silent engine for a hung one.
        send(protocol.Started(id=NO_ID if job.reply_to else request.id))
        try:
            with interruptible(partial(jobs.should_yield, job)):
                reply = _answer(checker, job, reply_to)
        except Cancelled:
            jobs.put_back(job)
            continue
        except MemoryError:
            raise
        except Exception as error:
            if not isinstance(error, RedraftError):
                log_failure(error)
            reply = Skipped(id=request.id, revision=request.revision, reason=reason_unchecked(error))
        if jobs.finish(job):
            reply_to(reply)


def log_failure(error: Exception) -> None:
    """An exception's message may quote the essay, so only its type and place are logged."""
    print(*traceback.format_tb(error.__traceback__), type(error).__name__, sep="", file=sys.stderr)


def _answer(checker: "SentenceChecker", job: Job, send: Send) -> Reply:
    request = job.request
    sentence, revision = with_context_trimmed(request.sentence), request.revision
    if isinstance(request, CheckRequest):
        if request.early and request.detection.detector == "fused" and not job.first_sent:
            if early := checker.check(sentence, request.detection, request.spelling, early=True):
                send(protocol.Checked(id=request.id, revision=revision, findings=early, final=False))
            job.first_sent = True
        findings = checker.check(sentence, request.detection, request.spelling)
        return protocol.Checked(id=request.id, revision=revision, findings=findings)
    if isinstance(request, EvidenceRequest):
        evidence = checker.evidence(sentence, request.span)
        return protocol.Explained(id=request.id, revision=revision, evidence=evidence)
    if isinstance(request, DescribeRequest):
        edits = checker.describe(sentence, request.edits)
        return protocol.Described(id=request.id, revision=revision, edits=edits)
    if isinstance(request, protocol.SuggestRequest):
        suggestions = checker.suggest(sentence, request.span, request.begun, request.spelling)
        return protocol.Suggested(id=request.id, revision=revision, suggestions=suggestions)
    if not 1 <= request.n <= MAX_CANDIDATES:
        raise RedraftError(f"Not a valid request: n must be from 1 to {MAX_CANDIDATES}.")
    if request.n > 1 and not job.first_sent:
        first = checker.correct(sentence, request.degree, 1, spelling=request.spelling)
        stop_if_asked()
        send(protocol.Corrected(id=request.id, revision=revision, candidates=first, final=False))
        job.first_sent = True
    candidates = checker.correct(
        sentence, request.degree, request.n, request.search, spelling=request.spelling
    )
    return protocol.Corrected(id=request.id, revision=revision, candidates=candidates)
