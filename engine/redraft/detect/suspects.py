"""Turns flagged words into suspects, each with the corrector's cure if it has one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache

from redraft.correct.clues import Clues
from redraft.correct.corrector import Correcting
from redraft.correct.guards import harmless, words_of
from redraft.correct.proposals import Proposal
from redraft.correct.respelling import nearest_word
from redraft.models.labels import Label
from redraft.models.logistic import Numbers
from redraft.text.edits import Edit
from redraft.text.reading import Reading
from redraft.text.results import Operation
from redraft.text.spacing import with_spacing

LEAST_DOUBT = 0.25
"""Where the corrector would copy a flagged word, its second choice is offered if it has this much doubt."""
OPERATIONS: dict[int, Operation] = {
    Label.MISSING: "missing",
    Label.WRONG: "wrong",
    Label.UNNECESSARY: "unnecessary",
}
Cure = tuple[range, tuple[Edit, ...]]
"""Some words, and the edits to them."""


@dataclass(frozen=True, slots=True)
class Suspect:
    """A likely error in a reading, before it is typed and explained."""

    words: range
    score: float
    edits: tuple[Edit, ...]
    """The one correction that is offered, or none."""
    operation: Operation
    is_preferred: bool
    """Whether the corrector makes these edits of its own accord."""


def find_suspects(
    clues: Clues,
    proposal: Proposal,
    flagged: Sequence[int],
    scores: Numbers,
    resume: Callable[[], Correcting],
) -> tuple[Suspect, ...]:
    """One for each flagged word, or for each group of words that one correction covers."""
    reading, resume = clues.reading, cache(resume)
    cures = _grouped(reading, list(proposal.edits))
    taken = {word for words, _ in cures for word in words}
    found = [
        Suspect(words, float(scores[words].max()), edits, _operation(clues, words[0]), True)
        for words, edits in cures
        if not set(words).isdisjoint(flagged)
    ]
    for word in sorted(set(flagged) - taken, key=lambda word: (word in clues.misspaced, -scores[word])):
        # The cure for a neighbour mostly mends this word too, and a second one would clash with it.
        cured = {near for one in found if one.edits for near in (one.words[0] - 1, one.words[-1] + 1)}
        if word in taken:
            continue
        if cure := clues.misspaced.get(word):
            if cure in with_spacing([edit for one in found for edit in one.edits], [cure]):
                taken.add(word)
                found.append(Suspect(range(word, word + 1), float(scores[word]), (cure,), "wrong", False))
        elif word not in cured or clues.misspelt[word]:
            second = _second_choice(resume(), word, taken) if proposal.doubts[word] >= LEAST_DOUBT else None
            respelling = nearest_word(reading, word) if clues.misspelt[word] and not second else ()
            words, edits = second or (range(word, word + 1), respelling)
            taken.update(words)
            found.append(Suspect(words, float(scores[word]), edits, _operation(clues, word), False))
    return tuple(sorted(found, key=lambda suspect: suspect.words[0]))


def _second_choice(correcting: Correcting, word: int, taken: set[int]) -> Cure | None:
    reading, output = correcting.reading, correcting.instead_of(word)
    cures = _grouped(reading, harmless(reading, output.edits)) if output else []
    return next((cure for cure in cures if word in cure[0] and taken.isdisjoint(cure[0])), None)


def _operation(clues: Clues, word: int) -> Operation:
    if word == len(clues.reading.words):
        return "missing"
    return OPERATIONS[max(OPERATIONS, key=lambda label: clues.tags.words[word, label])]


def _grouped(reading: Reading, edits: Sequence[Edit]) -> list[Cure]:
    """Edits that share a word go together, so that no two findings overlap."""
    groups: list[Cure] = []
    for edit in edits:
        words = words_of(reading, edit)
        if groups and words.start < groups[-1][0].stop:
            before, others = groups.pop()
            groups.append((range(before.start, max(before.stop, words.stop)), (*others, edit)))
        else:
            groups.append((words, (edit,)))
    return groups
