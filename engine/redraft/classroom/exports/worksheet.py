"""Exercises made of the class's own wrong sentences. Only confirmed corrections reach an answer key."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest

import regex

from redraft.classroom.codes import Code
from redraft.classroom.decisions import corrections
from redraft.classroom.folder import Essay
from redraft.classroom.settings import Settings
from redraft.classroom.summary import passages
from redraft.text.edits import Edit, apply_edits
from redraft.text.words import count_words

MOST_EXERCISES = 20
_WORDS = range(5, 36)
_MOST_ERRORS = 3
_NAME = regex.compile(r"\p{L}{2,}")
_INTRODUCES = regex.compile(r"(?i)\bname(?:['’]s| is|:)|\S@\S")


@dataclass(frozen=True, slots=True)
class Exercise:
    sentence: str
    edits: tuple[Edit, ...]
    """Their offsets count into `sentence`."""
    codes: tuple[Code, ...]

    @property
    def answer(self) -> str:
        return apply_edits(self.sentence, self.edits)


def exercises(essays: Sequence[Essay], settings: Settings) -> list[Exercise]:
    """Takes each code in turn, in an order that gives no author away.

    The shortest sentences come first, being the least likely to hide an error that nobody marked.
    """
    names = _names(essays)
    groups: dict[Code, list[Exercise]] = defaultdict(list)
    distinct = {exercise.sentence: exercise for essay in essays for exercise in _usable(essay, settings)}
    for exercise in distinct.values():
        taught = [code for code in exercise.codes if code in settings.focused or not settings.focused]
        if taught and not _names_someone(exercise.sentence + " " + exercise.answer, names):
            groups[taught[0]].append(exercise)
    queues = [
        sorted(group, key=lambda exercise: (len(exercise.sentence), _shuffled(exercise)))
        for group in sorted(groups.values(), key=len, reverse=True)
    ]
    in_turn = [exercise for turn in zip_longest(*queues) for exercise in turn if exercise]
    return sorted(in_turn[:MOST_EXERCISES], key=_shuffled)


def _shuffled(exercise: Exercise) -> bytes:
    return hashlib.sha256(exercise.sentence.encode()).digest()


def _usable(essay: Essay, settings: Settings) -> Iterator[Exercise]:
    review = essay.review
    for span, inside in passages(review, settings):
        marks = [mark for mark in inside if mark.verdict != "dismissed"]
        edits = corrections(review.text, marks)
        # The key must mend every error that is marked in the sentence.
        if (
            0 < len(edits) == len(marks) <= _MOST_ERRORS
            and all(mark.verdict == "confirmed" for mark in marks)
            and all(span.start <= edit.start and edit.end <= span.end for edit in edits.values())
            and count_words(span.of(review.text)) in _WORDS
        ):
            shifted = tuple(edit.shifted(-span.start) for edit in edits.values())
            yield Exercise(span.of(review.text), shifted, tuple(map(settings.code_of, marks)))


def _names(essays: Iterable[Essay]) -> set[str]:
    """The words in file names and signatures, less those that the class also writes in lower case."""
    names, common = set(), set()
    for essay in essays:
        lines = essay.review.text.strip().splitlines()
        signatures = [line for line in (*lines[:1], *lines[-2:]) if len(line.split()) <= 3]
        names |= {word.casefold() for word in _NAME.findall(" ".join([essay.stem, *signatures]))}
        own = {word.casefold() for word in _NAME.findall(essay.stem)}
        common |= {word for word in _NAME.findall(essay.review.text) if word.islower()} - own
    return names - common


def _names_someone(text: str, names: set[str]) -> bool:
    return bool(_INTRODUCES.search(text)) or any(word.casefold() in names for word in _NAME.findall(text))
