"""Turns flagged words into suspects, with their cures, and says which ones a candidate leaves."""

from collections.abc import Iterator, Sequence

import numpy as np

from redraft.models.labels import Label
from redraft.pipeline.fusion import may_be_flagged
from redraft.pipeline.places import clash, edited_words, words_of
from redraft.pipeline.toolkit import Toolkit
from redraft.pipeline.values import Clues, Group, Proposal, Respelling, Suspect, WordScores
from redraft.text.edits import Edit
from redraft.text.options import SAFE
from redraft.text.reading import Reading
from redraft.text.results import Operation

OPERATIONS: dict[int, Operation] = {
    Label.MISSING: "missing",
    Label.WRONG: "wrong",
    Label.UNNECESSARY: "unnecessary",
}
MOST_SUGGESTIONS = 3
Cure = tuple[range, tuple[Edit, ...]]
"""Some words, and the edits to them."""


def find_suspects(
    toolkit: Toolkit,
    clues: Clues,
    respellings: tuple[Respelling, ...],
    corrections: tuple[Proposal, ...],
    scored: WordScores,
) -> tuple[Suspect, ...]:
    """One for each flagged word, or for the words that one edit covers. A group is flagged as a whole."""
    reading, scores, found = clues.reading, scored.errors, list[Suspect]()
    for number, group in enumerate(_cures(toolkit, clues, respellings, corrections, scored.flagged)):
        cures, score = (
            _by_words(reading, group.edits),
            float(scores[edited_words(reading, group.edits)].max()),
        )
        for words, edits in cures:
            others = _others(toolkit, clues, respellings, corrections, words) if len(cures) == 1 else ()
            more = tuple(dict.fromkeys(one for one in others if one != edits))[: MOST_SUGGESTIONS - 1]
            found.append(Suspect(words, score, edits, _operation(clues, words[0]), more, number))
    # The cure for a neighbour mostly mends this word too.
    near = {word for one in found for word in range(one.words.start - 1, one.words.stop + 1)}
    taken = {word for one in found for word in one.words}
    found += [
        Suspect(range(word, word + 1), float(scores[word]), (), _operation(clues, word))
        for word in scored.flagged
        if word not in (taken if clues.misspelt[word] else near)
    ]
    return tuple(sorted(found, key=lambda suspect: suspect.words[0]))


def early_suspects(toolkit: Toolkit, clues: Clues, nothing: Proposal, least: float) -> tuple[Suspect, ...]:
    """The words that are plainly wrong before the corrector is asked. The sentence may still be growing."""
    # Suspicion is 1 for any word that our list lacks, even where the judge is at ease with it.
    scores = np.where(clues.misspelt, np.sqrt(clues.verdict.errors), clues.suspicion)[:-1]
    allowed, least = may_be_flagged(clues, nothing), least + toolkit.calibration.early_margin
    return tuple(
        Suspect(range(word, word + 1), score, (), _operation(clues, word))
        for word, score in enumerate(scores.tolist())
        if score >= least and allowed[word]
    )


def left_unfixed(
    toolkit: Toolkit, clues: Clues, suspects: tuple[Suspect, ...], proposal: Proposal
) -> tuple[Suspect, ...]:
    """The underlined suspects that the judge still sees, and any other word that it is fairly sure of."""
    calibration, residuals = toolkit.calibration, proposal.residuals
    if clues.is_quiet or not residuals:
        return ()
    edited = set(edited_words(clues.reading, proposal.edits))
    is_timid = proposal.degree == SAFE or not edited  # Then no other edit can have mended a suspect.
    seen = 0 if is_timid else calibration.still_seen
    left = [
        one
        for one in suspects
        if one.score >= calibration.underline["normal"]
        and edited.isdisjoint(one.words)
        and any(residuals[word] >= seen or clues.misspelt[word] or word in clues.cures for word in one.words)
    ]
    taken, allowed = {word for one in left for word in one.words}, may_be_flagged(clues, proposal)
    # A sentence that was changed looks finished, so it takes less to warn of it.
    least = calibration.unfixed_after_change if proposal.groups else calibration.unfixed
    left += [
        Suspect(range(word, word + 1), residual, (), _operation(clues, word))
        for word, residual in enumerate(residuals)
        if residual >= least and allowed[word] and word not in taken
    ]
    return tuple(sorted(left, key=lambda suspect: suspect.words[0]))


def _cures(
    toolkit: Toolkit,
    clues: Clues,
    respellings: tuple[Respelling, ...],
    corrections: tuple[Proposal, ...],
    flagged: Sequence[int],
) -> list[Group]:
    """The groups that change a flagged word. They never contradict each other: they are of one sentence.

    That is the best correction, or the best that holds all of its edits and cures a flagged word more.
    """
    reading, best = clues.reading, corrections[0]

    def wanted(groups: Sequence[Group]) -> list[Group]:
        return [one for one in groups if not set(edited_words(reading, one.edits)).isdisjoint(flagged)]

    cures = wanted(best.groups)
    for rival in corrections[1:]:
        own = wanted(rival.groups)
        if {one.edits for one in cures} < {one.edits for one in own} and all(
            is_clean(toolkit, clues, rival, one) for one in own if one.edits[0] not in best.edits
        ):
            cures = own
            break
    certain = [*clues.cures.values(), *(one.edits[0] for one in respellings if clues.misspelt[one.word])]
    for group in wanted([Group((edit,), 1) for edit in certain]):
        if not clash(reading, group.edits, [edit for one in cures for edit in one.edits]):
            cures.append(group)
    return cures


def _others(
    toolkit: Toolkit,
    clues: Clues,
    respellings: tuple[Respelling, ...],
    corrections: tuple[Proposal, ...],
    words: range,
) -> Iterator[tuple[Edit, ...]]:
    """What other corrections do to these words, if that is all that they add; then other spellings."""
    calibration = toolkit.calibration
    for rival in corrections:
        own = [group for group in rival.groups if group.edits[0] not in corrections[0].edits]
        for group in rival.groups:
            if (
                edited_words(clues.reading, group.edits) == list(words)
                and own in ([], [group])
                and group.trust >= calibration.least_trust
                and is_clean(toolkit, clues, rival, group)
            ):
                yield group.edits
    for one in respellings:
        if list(words) == [one.word]:
            options = zip(one.edits, one.probabilities, strict=True)
            yield from ((edit,) for edit, share in options if share >= calibration.least_spelling_share)


def is_clean(toolkit: Toolkit, clues: Clues, proposal: Proposal, group: Group) -> bool:
    """Whether the judge finds nothing wrong with what the group wrote."""
    words = edited_words(clues.reading, group.edits)
    return max(proposal.residuals[word] for word in words) < toolkit.calibration.new_error


def _operation(clues: Clues, word: int) -> Operation:
    if word == len(clues.reading.words):
        return "missing"
    return OPERATIONS[max(OPERATIONS, key=lambda label: clues.verdict.words[word, label])]


def _by_words(reading: Reading, edits: Sequence[Edit]) -> list[Cure]:
    """Edits that share a word go together, so that no two findings overlap."""
    cures: list[Cure] = []
    for edit in edits:
        words = words_of(reading, edit)
        if cures and words.start < cures[-1][0].stop:
            before, others = cures.pop()
            cures.append((range(before.start, max(before.stop, words.stop)), (*others, edit)))
        else:
            cures.append((words, (edit,)))
    return cures
