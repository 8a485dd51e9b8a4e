"""Asks the engine about an answer, without waiting for it. No widgets."""

from dataclasses import replace
from enum import Enum, auto

from PySide6.QtCore import QObject, Signal

from redraft.practice.exercise import Exercise
from redraft.practice.marking import Verdict, at_a_glance, on_checking, tidied
from redraft.protocol import Checked, CheckRequest, Corrected, CorrectRequest, Reply, Request
from redraft.session.requests import CARET_CHECK, Requests, is_final
from redraft.text.options import Degree, Spelling
from redraft_gui.shared.engine_client import EngineClient

LEAST_CHANGE: Degree = 2
"""The stop that only makes a sentence correct."""


class Question(Enum):
    BEFORE = auto()
    AFTER = auto()
    BEST = auto()


class Marker(QObject):
    marked = Signal(Verdict)

    def __init__(self, parent: QObject, engine: EngineClient, spelling: Spelling) -> None:
        super().__init__(parent)
        self._engine, self._spelling = engine, spelling
        self._requests = Requests(engine, self._compose, self._receive)
        self._replies: dict[Question, Reply] = {}
        engine.state_changed.connect(self._give_up_if_failed)

    @property
    def waiting(self) -> bool:
        return bool(self._requests.open)

    def mark(self, exercise: Exercise, typed: str) -> None:
        self.stop()
        self._exercise, self._typed, self._replies = exercise, tidied(typed), {}
        if verdict := at_a_glance(exercise, self._typed):
            self.marked.emit(verdict)
        else:
            self._requests.want(dict.fromkeys(Question, CARET_CHECK))
            self._give_up_if_failed()

    def stop(self) -> None:
        self._requests.want({})

    def _give_up_if_failed(self) -> None:
        if self.waiting and self._engine.state.phase == "failed":
            self.stop()
            self.marked.emit(Verdict.UNSURE)

    def _compose(self, question: Question, id: int, priority: int) -> Request:
        sentence, spelling = self._exercise.sentence, self._spelling
        if question is not Question.BEFORE:
            sentence = replace(sentence, text=self._typed)
        if question is Question.BEST:
            return CorrectRequest(
                id=id,
                revision=0,
                sentence=sentence,
                priority=priority,
                spelling=spelling,
                degree=LEAST_CHANGE,
            )
        return CheckRequest(id=id, revision=0, sentence=sentence, priority=priority, spelling=spelling)

    def _receive(self, question: Question, reply: Reply) -> None:
        self._replies[question] = reply
        if self.waiting or not is_final(reply):
            return
        match [self._replies[each] for each in Question]:
            case [Checked(findings=before), Checked(findings=after), Corrected(candidates=[best, *_])]:
                self.marked.emit(on_checking(self._exercise, self._typed, before, after, best))
            case _:
                self.marked.emit(Verdict.UNSURE)
