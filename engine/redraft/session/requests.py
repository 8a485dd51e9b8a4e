"""Which requests are open at the engine, so that only the answers that are still wanted arrive."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from itertools import islice
from typing import Generic, Protocol, TypeVar

from redraft.protocol import (
    Checked,
    CheckRequest,
    Corrected,
    CorrectRequest,
    Described,
    DescribeRequest,
    EvidenceRequest,
    Explained,
    Reply,
    Request,
    Skipped,
    Suggested,
    SuggestRequest,
)
from redraft.text.spans import Sentence

CARET_CHECK, CARET_CANDIDATES, PREVIEW, ESSAY_CHECK, IDLE = 0, 1, 2, 3, 9
"""Priorities: the lowest goes first."""
IN_FLIGHT = 6
_REPLIES: dict[type[Request], type[Reply]] = {
    CheckRequest: Checked,
    CorrectRequest: Corrected,
    EvidenceRequest: Explained,
    DescribeRequest: Described,
    SuggestRequest: Suggested,
}

Key = TypeVar("Key")
Compose = Callable[[Key, int, int], Request]
"""Makes the request for a key, given its id and its priority."""


class Engine(Protocol):
    def new_id(self) -> int: ...
    def send(self, request: Request, on_reply: Callable[[Reply], None]) -> None: ...
    def cancel(self, ids: Iterable[int]) -> None: ...


def is_final(reply: Reply) -> bool:
    return not isinstance(reply, Checked | Corrected) or reply.final


def is_answer(reply: Reply, request: Request) -> bool:
    """Whether the reply is of a kind that this request can get."""
    return isinstance(reply, (Skipped, _REPLIES[type(request)]))


class Requests(Generic[Key]):
    """Each is filed under a key that says what it is about, from `ask` until its final reply."""

    def __init__(self, engine: Engine, compose: Compose[Key], receive: Callable[[Key, Reply], None]) -> None:
        self._engine, self._compose, self._receive = engine, compose, receive
        self.open: dict[Key, Request] = {}

    def ask(self, key: Key, priority: int) -> None:
        request = self.open[key] = self._compose(key, self._engine.new_id(), priority)
        self._engine.send(request, partial(self._answered, key))

    def withdraw(self, keys: Iterable[Key]) -> None:
        self._engine.cancel([self.open.pop(key).id for key in list(keys)])

    def want(self, priorities: Mapping[Key, int]) -> None:
        """Have exactly these open. A request's priority cannot change, so such a one is asked afresh."""
        self.withdraw(key for key, request in self.open.items() if priorities.get(key) != request.priority)
        for key, priority in priorities.items():
            if key not in self.open:
                self.ask(key, priority)

    def _answered(self, key: Key, reply: Reply) -> None:
        if key in self.open and self.open[key].id == reply.id:
            if is_final(reply):
                del self.open[key]
            self._receive(key, reply)


class SentenceQueue:
    """Work on many sentences, handed to the engine a few at a time so that it can be reordered cheaply."""

    def __init__(
        self,
        engine: Engine,
        priority: int,
        compose: Compose[Sentence],
        receive: Callable[[Sentence, Reply], None],
    ) -> None:
        self._requests = Requests(engine, compose, self._answered)
        self._priority, self._receive = priority, receive
        self._wanted: dict[Sentence, int] = {}

    def __len__(self) -> int:
        return len(self._wanted)

    def want(self, sentences: Iterable[Sentence], urgent: Sentence | None = None) -> None:
        """Ask for these, in this order, and for nothing else. `urgent` goes first, if it is one of them."""
        self._wanted = dict.fromkeys(sentences, self._priority)
        if urgent and self._wanted.pop(urgent, None) is not None:
            self._wanted = {urgent: CARET_CHECK} | self._wanted
        self._top_up()

    def _top_up(self) -> None:
        self._requests.want(dict(islice(self._wanted.items(), IN_FLIGHT)))

    def _answered(self, sentence: Sentence, reply: Reply) -> None:
        if is_final(reply):
            del self._wanted[sentence]
            self._top_up()
        self._receive(sentence, reply)
