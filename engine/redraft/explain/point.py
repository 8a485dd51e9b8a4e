"""How a grammar point is written down: its texts, its examples and its recogniser."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import regex

from redraft.explain.parsed import Change, Word
from redraft.text.edits import Edit

Named = Word | Sequence[Word] | str
Match = Mapping[str, Named] | None
"""What fills the placeholders of a point's texts. Words of the sentence are also its causes."""
Recogniser = Callable[[Change], Match]

PLACEHOLDER = regex.compile(r"\{(\w+)\}")
_MARKED = regex.compile(r"\[([^>\]]*)>([^\]]*)\]")


@dataclass(frozen=True, slots=True)
class GrammarPoint:
    id: str
    title: str
    message: str
    """Why the change is needed. `{old}` and `{new}` are always there to use."""
    hint: str
    rule: str
    exceptions: str
    examples: Sequence[str]
    """Such as `She [go>goes] home.` The first one is shown to learners, and all of them are tests."""
    misses: Sequence[str]
    """Changes that look like this point, and are not."""
    recognise: Recogniser


def point(
    title: str,
    message: str,
    hint: str,
    rule: str,
    exceptions: str,
    examples: Sequence[str],
    misses: Sequence[str] = (),
) -> Callable[[Recogniser], GrammarPoint]:
    """The recogniser's name is the point's id. Users' files store it, so it may never change."""

    def define(recognise: Recogniser) -> GrammarPoint:
        id = recognise.__name__.replace("_", "-")
        return GrammarPoint(id, title, message, hint, rule, exceptions, examples, misses, recognise)

    return define


def when(condition: object, /, **named: Named) -> Match:
    """A match, if the condition holds and every word that it names is there."""
    return named if condition and all(named.values()) else None


def read_example(example: str) -> tuple[str, list[Edit]]:
    """The wrong sentence, and the edits that mend it."""
    edits = []
    for mark in _MARKED.finditer(example):
        start = len(_MARKED.sub(r"\1", example[: mark.start()]))
        edits.append(Edit(start, start + len(mark[1]), mark[2]))
    return _MARKED.sub(r"\1", example), edits
