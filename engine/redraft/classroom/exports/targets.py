"""The three things that a student should work on next, chosen from the notes that they are given."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import regex

from redraft.classroom.codes import OTHER
from redraft.classroom.exports.feedback import Feedback, Note
from redraft.classroom.exports.phrases import filled
from redraft.classroom.exports.pieces import Piece, excerpt
from redraft.classroom.topics import Topic, code_topic
from redraft.explain.languages import isolated

MOST_TARGETS = 3
_MOST_NUMBERS = 8
_POINT_WEIGHT = 2
"""A grammar point has a rule to learn, and a code such as "Wrong word" has none."""
_ENGLISH_WORD = regex.compile(r"\p{Latin}+(?:'\p{Latin}+)*")


@dataclass(frozen=True, slots=True)
class Target:
    title: str
    rule: str
    """Empty for a code, or where it would give an answer that the level keeps back."""
    example: tuple[Piece, ...]
    """The student's own words."""
    where: str
    unreviewed: bool
    """No teacher has seen any of its notes."""


def targets(result: Feedback) -> list[Target]:
    groups: dict[Topic, list[Note]] = defaultdict(list)
    for note in result.notes:
        if note.topic and note.topic.key != OTHER:
            groups[note.topic].append(note)

    def rank(topic: Topic) -> tuple[int, int, bool]:
        weight, notes = _POINT_WEIGHT if topic.lesson else 1, groups[topic]
        return -weight * sum(not note.unreviewed for note in notes), -weight * len(notes), not topic.lesson

    return [_target(result, topic, groups[topic]) for topic in sorted(groups, key=rank)[:MOST_TARGETS]]


def _target(result: Feedback, topic: Topic, notes: Sequence[Note]) -> Target:
    examples = [(note, excerpt(result, note)) for note in notes]
    # The clearest example is a confirmed one with no other error beside it.
    note, example = min(
        examples, key=lambda pair: (pair[0].unreviewed, not pair[1], len({each.note for each in pair[1]}))
    )
    title, rule = topic.title, topic.lesson.rule if topic.lesson else ""
    if result.level != "corrections" and topic.lesson and note.code:
        answers = set[str]().union(
            *(_words(each.mark.correction or "") - _words(each.words) for each in notes)
        )
        title = code_topic(note.code).title if answers & _words(title) else title
        rule = note.advice if answers & _words(rule) else rule
    numbers = [str(each.number) for each in notes[:_MOST_NUMBERS]] + ["…"] * (len(notes) > _MOST_NUMBERS)
    phrase = result.phrases.in_notes if len(notes) > 1 else result.phrases.in_note
    where = filled(phrase, isolated(", ".join(numbers), result.language))
    return Target(title, rule, tuple(example), where, note.unreviewed)


def _words(text: str) -> set[str]:
    return set(_ENGLISH_WORD.findall(text.casefold().replace("’", "'")))
