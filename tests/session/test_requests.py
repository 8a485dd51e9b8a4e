import itertools

import pytest

from redraft.protocol import Corrected, CorrectRequest
from redraft.session.requests import CARET_CHECK, ESSAY_CHECK, IN_FLIGHT, Requests, SentenceQueue
from redraft.text.spans import Sentence

SENTENCES = [Sentence(0, f"Sentence {number}.") for number in range(2 * IN_FLIGHT)]
FIRST, SECOND, *_, LAST = SENTENCES


class LateEngine:
    """Answers when it is told to, even a request that was cancelled."""

    def __init__(self):
        self.new_id = itertools.count().__next__
        self.sent, self.cancelled, self.received = [], [], []

    def send(self, request, on_reply):
        self.sent.append((request, on_reply))

    def cancel(self, ids):
        self.cancelled += ids

    def answer(self, id, final=True):
        self.sent[id][1](Corrected(id=id, revision=0, candidates=(), final=final))

    def receive(self, key, reply):
        self.received.append((key, reply.id))


def compose(sentence, id, priority):
    return CorrectRequest(id=id, revision=0, sentence=sentence, priority=priority)


@pytest.fixture
def engine():
    return LateEngine()


def test_only_what_is_no_longer_wanted_or_has_a_new_priority_is_cancelled(engine):
    requests = Requests(engine, compose, engine.receive)
    requests.want({FIRST: 1, SECOND: 1, LAST: 1})
    requests.want({FIRST: 1, SECOND: 0})
    assert engine.cancelled == [1, 2]
    for id in range(4):
        engine.answer(id)
    assert engine.received == [(FIRST, 0), (SECOND, 3)]


def test_a_request_is_open_until_its_final_reply(engine):
    requests = Requests(engine, compose, engine.receive)
    requests.ask(FIRST, 0)
    engine.answer(0, final=False)
    assert FIRST in requests.open
    engine.answer(0)
    assert not requests.open and len(engine.received) == 2


def test_a_queue_sends_a_few_at_a_time_and_the_urgent_one_first(engine):
    queue = SentenceQueue(engine, ESSAY_CHECK, compose, engine.receive)
    queue.want(SENTENCES, urgent=LAST)
    first, _ = engine.sent[0]
    assert (first.sentence, first.priority, len(engine.sent)) == (LAST, CARET_CHECK, IN_FLIGHT)
    for id in range(len(SENTENCES)):
        engine.answer(id)
    assert [key for key, _ in engine.received] == [LAST, *SENTENCES[:-1]]
    assert not queue and not engine.cancelled
