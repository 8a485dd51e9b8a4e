"""Turns flagged words into suspects, each with the corrector's cure if it has one."""

from collections.abc import Sequence

from redraft.lexicon.spacing import with_spacing
from redraft.models.labels import Label
from redraft.pipeline.decoding import Decoding
from redraft.pipeline.guards import harmless, words_of
from redraft.pipeline.propose import start_search
from redraft.pipeline.respelling import nearest_word
from redraft.pipeline.toolkit import Toolkit
from redraft.pipeline.values import Clues, Proposal, Suspect, WordScores
from redraft.text.edits import Edit
from redraft.text.reading import Reading
from redraft.text.results import Operation

OPERATIONS: dict[int, Operation] = {
    Label.MISSING: "missing",
    Label.WRONG: "wrong",
    Label.UNNECESSARY: "unnecessary",
}
Cure = tuple[range, tuple[Edit, ...]]
"""Some words, and the edits to them."""


def find_suspects(
    toolkit: Toolkit, clues: Clues, proposal: Proposal, words_scored: WordScores
) -> tuple[Suspect, ...]:
    """One for each flagged word, or for each group of words that one correction covers."""
    reading, scores, flagged = clues.reading, words_scored.errors, words_scored.flagged
    decoding = None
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
            second = None
            if proposal.doubts[word] >= toolkit.calibration.second_choice_doubt:
                decoding = decoding or start_search(toolkit, clues, proposal.degree)[0]
                second = _second_choice(decoding, word, taken)
            respelling = nearest_word(reading, word) if clues.misspelt[word] and not second else ()
            words, edits = second or (range(word, word + 1), respelling)
            taken.update(words)
            found.append(Suspect(words, float(scores[word]), edits, _operation(clues, word), False))
    return tuple(sorted(found, key=lambda suspect: suspect.words[0]))


def _second_choice(decoding: Decoding, word: int, taken: set[int]) -> Cure | None:
    reading, output = decoding.reading, decoding.instead_of(word)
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
