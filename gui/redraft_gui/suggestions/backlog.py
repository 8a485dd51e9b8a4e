"""Work on many sentences, handed to the engine a few at a time so that it can be reordered cheaply."""

from collections import deque
from collections.abc import Callable, Iterable
from functools import partial
from itertools import islice

from redraft.protocol import Corrected, Reply
from redraft.text.spans import Sentence
from redraft_gui.engine_client import EngineClient

CARET_CHECK, CARET_CANDIDATES, PREVIEW, ESSAY_CHECK, IDLE = 0, 1, 2, 3, 9
"""Priorities: the lowest goes first."""
IN_FLIGHT = 6

Send = Callable[[Sentence, int, Callable[[Reply], None]], int]


class Backlog:
    def __init__(
        self, engine: EngineClient, priority: int, send: Send, receive: Callable[[Sentence, Reply], None]
    ) -> None:
        self._engine, self._priority, self._send, self._receive = engine, priority, send, receive
        self._waiting: deque[Sentence] = deque()
        self._sent: dict[Sentence, int] = {}
        self._urgent: Sentence | None = None

    def __len__(self) -> int:
        return len(self._waiting) + len(self._sent)

    def want(self, sentences: Iterable[Sentence], urgent: Sentence | None = None) -> None:
        """Ask for these, in this order, and for nothing else. `urgent` is one of them."""
        wanted = dict.fromkeys(sentences)
        urgent = urgent if urgent in wanted else None
        due = {*islice(wanted, IN_FLIGHT), urgent}
        if urgent != self._urgent:
            # A request's priority cannot change, so these two are asked for afresh.
            due -= {urgent, self._urgent}
        self._urgent = urgent
        if withdrawn := [self._sent.pop(sentence) for sentence in list(self._sent) if sentence not in due]:
            self._engine.cancel(withdrawn)
        if urgent and urgent not in self._sent:
            self._request(urgent, CARET_CHECK)
        self._waiting = deque(sentence for sentence in wanted if sentence not in self._sent)
        self._top_up()

    def _top_up(self) -> None:
        while self._waiting and len(self._sent) < IN_FLIGHT:
            self._request(self._waiting.popleft(), self._priority)

    def _request(self, sentence: Sentence, priority: int) -> None:
        self._sent[sentence] = self._send(sentence, priority, partial(self._answered, sentence))

    def _answered(self, sentence: Sentence, reply: Reply) -> None:
        if self._sent.get(sentence) == reply.id and not (isinstance(reply, Corrected) and not reply.final):
            del self._sent[sentence]
            self._top_up()
            self._receive(sentence, reply)
