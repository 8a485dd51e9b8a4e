"""Asks the engine for the type and the point of each correction that the teacher makes."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject

from redraft.classroom.describing import Question, questions, with_descriptions
from redraft.protocol import Described, DescribeRequest, Reply
from redraft.session.requests import Requests
from redraft_gui.shared.engine_client import EngineClient
from redraft_gui.teacher.marking import Marking

PRIORITY = 1
Key = tuple[Path, Question]


class Describer(QObject):
    def __init__(self, engine: EngineClient, marking: Marking) -> None:
        super().__init__(marking)
        self._marking = marking
        self._requests = Requests(engine, self._compose, self._receive)
        self._unanswerable: set[Key] = set()
        self._stopped = False
        marking.changed.connect(self._ask)

    @property
    def busy(self) -> bool:
        return bool(self._requests.open)

    def stop(self) -> None:
        self._stopped = True
        self._requests.want({})

    def _ask(self, path: Path) -> None:
        if not self._stopped and (essay := self._marking.essays.get(path)):
            own = [(path, question) for question in questions(essay.review)]
            keys = [key for key in self._requests.open if key[0] != path]
            keys += [key for key in own if key not in self._unanswerable]
            self._requests.want(dict.fromkeys(keys, PRIORITY))

    def _compose(self, key: Key, id: int, priority: int) -> DescribeRequest:
        sentence, edits = key[1]
        return DescribeRequest(id=id, revision=0, sentence=sentence, priority=priority, edits=edits)

    def _receive(self, key: Key, reply: Reply) -> None:
        path, (sentence, asked) = key
        if essay := self._marking.essays.get(path):
            answers = reply.edits if isinstance(reply, Described) else ()
            describe = partial(with_descriptions, sentence=sentence, asked=asked, described=answers)
            if key[1] in questions(described := describe(essay.review)):
                self._unanswerable.add(key)
            if described != essay.review:
                self._marking.update(path, describe)
