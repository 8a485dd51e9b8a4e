"""The proposing stage: whole corrections from the corrector, the respellings and the rules."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from redraft.errors import NotChecked
from redraft.lexicon.spacing import with_spacing
from redraft.lexicon.varieties import in_variety
from redraft.models.logistic import predicted
from redraft.pipeline.decoding import Decoding
from redraft.pipeline.groups import grouped
from redraft.pipeline.guards import does_harm, is_needless
from redraft.pipeline.places import clash, edited_words
from redraft.pipeline.searchers import Searcher, searcher_named
from redraft.pipeline.toolkit import Toolkit
from redraft.pipeline.trust import trust_features
from redraft.pipeline.values import Clues, Group, Proposal, Respelling
from redraft.text.edits import Edit
from redraft.text.options import CORRECT, Search


def propose(
    toolkit: Toolkit,
    clues: Clues,
    respellings: tuple[Respelling, ...],
    degree: int = CORRECT,
    wider: int | None = None,
    search: Search | Searcher = "local",
) -> tuple[Proposal, ...]:
    """The corrector's best output, and then those of a beam, which a longer list may ask to be `wider`.

    For the least change it gets no degree token, and so gives its own opinion.
    """
    calibration, made = toolkit.calibration, [one.edits[0] for one in respellings]
    token = degree if degree > CORRECT else None
    decoding = Decoding(toolkit.models.corrector, clues.reading, token, clues.context, made)
    doubts = list(decoding.doubts())  # Its one pass over the whole source is also the first draft.
    for one in respellings:
        doubts[one.word] = max(doubts[one.word], calibration.respelt_doubt)
    width, reach = (wider + 1, calibration.wide_reach) if wider else (calibration.width, calibration.reach)
    beams = searcher_named(search, calibration)(decoding, clues.suspicion, width, reach)
    # After the beams, since they have mostly scored its steps.
    beams = [decoding.best(calibration.copy_cost[degree] * clues.suspicion), *beams]
    floor = max(beam.score for beam in beams) - reach
    proposals, bare = [], Proposal((), degree, 0, tuple(doubts))
    respelt = _respelt_groups(toolkit, clues, respellings, bare)
    for beam in [
        beams[0],
        *(beam for beam in beams[1:] if beam.score >= floor and beam.node is not beams[0].node),
    ]:
        edits = decoding.edits(beam)
        for one in respellings:
            if one.edits[0] in edits:
                edits[one.edits[0]] *= one.probabilities[0]
        proposal = _proposal(toolkit, clues, edits, replace(bare, score=beam.score))
        # A guard may have taken a respelling out, along with the harmful edit that held it.
        lost = [one for one in respelt if not clash(clues.reading, one.edits, proposal.edits)]
        proposals.append(replace(proposal, groups=(*proposal.groups, *lost)))
    return tuple(proposals)


def propose_again(toolkit: Toolkit, clues: Clues, best: Proposal) -> tuple[Proposal, ...]:
    """A second pass over the best so far, pushed to change the words that the judge still doubts."""
    decoding = Decoding(toolkit.models.corrector, clues.reading, None, clues.context, best.edits)
    decoding.doubts()
    known = {edit: group.confidence for group in best.groups for edit in group.edits}
    try:
        beam = decoding.best(
            toolkit.calibration.second_push * np.array(best.residuals) / max(*best.residuals, 1e-6)
        )
    except NotChecked:  # The first pass stands.
        return ()
    written = {edit: known.get(edit, confidence) for edit, confidence in decoding.edits(beam).items()}
    return (_proposal(toolkit, clues, written, Proposal((), best.degree, beam.score, best.doubts)),)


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
