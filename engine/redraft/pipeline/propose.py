"""The proposing stage: whole corrections from the corrector, the respellings and the rules."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from redraft.errors import NotChecked
from redraft.lexicon.spacing import with_spacing
from redraft.lexicon.varieties import in_variety
from redraft.models.logistic import predicted
from redraft.pipeline.calibration import Calibration
from redraft.pipeline.decoding import Decoding
from redraft.pipeline.groups import grouped
from redraft.pipeline.guards import does_harm, is_needless
from redraft.pipeline.places import clash, edited_words
from redraft.pipeline.search import Beam
from redraft.pipeline.searchers import Searcher, searcher_named
from redraft.pipeline.toolkit import Toolkit
from redraft.pipeline.trust import trust_features
from redraft.pipeline.values import Clues, Group, Proposal, Respelling
from redraft.text.edits import Edit
from redraft.text.options import CORRECT, Search


def propose(toolkit: Toolkit, clues: Clues, respellings: tuple[Respelling, ...]) -> tuple[Proposal, ...]:
    """For the least change."""
    return tuple(proposals(toolkit, clues, respellings, CORRECT))


def proposals(
    toolkit: Toolkit,
    clues: Clues,
    respellings: tuple[Respelling, ...],
    degree: int,
    wider: int | None = None,
    search: Search | Searcher = "local",
) -> Iterator[Proposal]:
    """The corrector's best output, and then those of a beam, which a longer list may ask to be `wider`.

    For the least change it gets no degree token, and so gives its own opinion.
    """
    calibration, made = toolkit.calibration, [one.edits[0] for one in respellings]
    token = degree if degree > CORRECT else None
    decoding = Decoding(toolkit.models.corrector, clues.reading, token, clues.context, made)
    doubts = list(decoding.doubts())  # Its one pass over the whole source is also the first draft.
    for one in respellings:
        doubts[one.word] = max(doubts[one.word], calibration.respelt_doubt)
    bare = Proposal((), degree, 0, tuple(doubts))
    respelt = _respelt_groups(toolkit, clues, respellings, bare)
    for beam in _beams(calibration, clues, decoding, degree, wider, search):
        edits = decoding.edits(beam)
        for one in respellings:
            if one.edits[0] in edits:
                edits[one.edits[0]] *= one.probabilities[0]
        proposal = _proposal(toolkit, clues, edits, replace(bare, score=beam.score))
        # A guard may have taken a respelling out, along with the harmful edit that held it.
        lost = [one for one in respelt if not clash(clues.reading, one.edits, proposal.edits)]
        yield replace(proposal, groups=(*proposal.groups, *lost))


def _beams(
    calibration: Calibration,
    clues: Clues,
    decoding: Decoding,
    degree: int,
    wider: int | None,
    search: Search | Searcher,
) -> Iterator[Beam]:
    yield (first := decoding.best(calibration.copy_cost[degree] * clues.suspicion))
    width, reach = (wider + 1, calibration.wide_reach) if wider else (calibration.width, calibration.reach)
    decoding.let_rejoin(calibration.rejoin, first, reach)
    beams = searcher_named(search, calibration)(decoding, clues.suspicion, width, reach)
    floor = max(beam.score for beam in (first, *beams)) - reach
    yield from (beam for beam in beams if beam.score >= floor and beam.node is not first.node)
    if degree == CORRECT and clues.verdict.wrong >= calibration.unfinished:
        yield from _pushed(calibration, decoding, clues.verdict.errors.tolist())


def _pushed(calibration: Calibration, decoding: Decoding, errors: Sequence[float]) -> Iterator[Beam]:
    """The best output when it costs to copy the words that the judge doubts, if that output ends."""
    with suppress(NotChecked):
        yield decoding.best(calibration.push * np.array(errors) / max(*errors, 1e-6))


def propose_again(toolkit: Toolkit, clues: Clues, best: Proposal) -> tuple[Proposal, ...]:
    """A second pass over the best so far, pushed to change the words that the judge still doubts."""
    decoding = Decoding(toolkit.models.corrector, clues.reading, None, clues.context, best.edits)
    decoding.doubts()
    known = {edit: group.confidence for group in best.groups for edit in group.edits}
    for beam in _pushed(toolkit.calibration, decoding, best.residuals):
        written = {edit: known.get(edit, confidence) for edit, confidence in decoding.edits(beam).items()}
        return (_proposal(toolkit, clues, written, Proposal((), best.degree, beam.score, best.doubts)),)
    return ()


def propose_unfiltered(
    toolkit: Toolkit, clues: Clues, degree: int, width: int, search: Search | Searcher
) -> tuple[Proposal, ...]:
    """The thesis's list: one degree token, one search, and no guards."""
    decoding = Decoding(toolkit.models.corrector, clues.reading, degree, clues.context)
    searcher = searcher_named(search, toolkit.calibration)
    return tuple(
        Proposal(
            tuple(Group(group, 1) for group in grouped(clues.reading, list(decoding.edits(beam)))),
            degree,
            beam.score,
        )
        for beam in searcher(decoding, clues.suspicion, width, math.inf)
    )


def _proposal(toolkit: Toolkit, clues: Clues, written: dict[Edit, float], bare: Proposal) -> Proposal:
    """The harmless groups, each with its trust, and the rules' cures."""
    reading, calibration = clues.reading, toolkit.calibration
    confidences = {
        replace(edit, replacement=spelt): confidence
        for edit, confidence in written.items()
        if (spelt := in_variety(edit.replacement, clues.spelling)) != edit.of(reading.text)
    }
    edits = [
        edit for edit in confidences if not is_needless(reading, edit) and edit not in clues.cures.values()
    ]
    followers = [
        edit
        for edit in edits
        if max(bare.doubts[word] for word in edited_words(reading, [edit]))
        < calibration.dependent_doubt * confidences[edit]
    ]
    groups = []
    for together in grouped(reading, edits, followers):
        if not does_harm(reading, together, edits, bare.degree):
            group = Group(together, min(confidences[edit] for edit in together))
            trust = predicted(toolkit.trust, trust_features(clues, bare.doubts, group))
            groups.append(replace(group, trust=float(trust)))
    return replace(bare, groups=(*groups, *_cures_beside(toolkit, clues, groups)))


def _respelt_groups(
    toolkit: Toolkit, clues: Clues, respellings: tuple[Respelling, ...], bare: Proposal
) -> list[Group]:
    edits = {one.edits[0]: one.probabilities[0] for one in respellings if clues.misspelt[one.word]}
    return [one for one in _proposal(toolkit, clues, edits, bare).groups if one.edits[0] in edits]


def _cures_beside(toolkit: Toolkit, clues: Clues, groups: Sequence[Group]) -> list[Group]:
    """The cures that these groups leave room for. A new word after "a" or "an" decides that afresh."""
    reading, edits = clues.reading, [edit for group in groups for edit in group.edits]
    edited = edited_words(reading, edits)
    cures = [
        cure
        for word, cure in clues.cures.items()
        if cure.replacement.lower() not in ("a", "an") or word + 1 not in edited
    ]
    trust = toolkit.calibration.cure_score
    return [Group((cure,), trust, trust) for cure in with_spacing(edits, cures) if cure not in edits]
