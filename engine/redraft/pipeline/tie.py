"""The tying stage: an edit that is due only once another is made joins that one's group.

In "She has ten years" nothing is missing until "has" becomes "is". Then "old" is.
"""

from dataclasses import replace

import numpy as np

from redraft.pipeline.judge import judged
from redraft.pipeline.places import edited_words
from redraft.pipeline.toolkit import Toolkit
from redraft.pipeline.values import Clues, Group, Proposal


def tie(toolkit: Toolkit, clues: Clues, corrections: tuple[Proposal, ...]) -> tuple[Proposal, ...]:
    """The judge reads the best without its changes to words that looked right, and may doubt new places."""
    calibration, best = toolkit.calibration, corrections[0]
    words = {one: edited_words(clues.reading, one.edits) for one in best.groups}
    leaders = [one for one in best.groups if clues.suspicion[words[one]].max() >= calibration.new_error]
    pairs = []
    for follower in (one for one in best.groups if leaders and one not in leaders):
        distances = [np.abs(np.subtract.outer(words[one], words[follower])).min() for one in leaders]
        if min(distances) <= calibration.tie_reach:
            pairs.append((leaders[np.argmin(distances)], follower))
    if not pairs:
        return corrections
    # A doubt is new if neither the whole correction nor a word that is still the writer's own raised it.
    known = clues.verdict.errors.copy()
    known[[word for one in leaders for word in words[one]]] = 0
    partial = judged(toolkit, clues, replace(best, groups=tuple(leaders)))
    rise = partial.residuals - np.maximum(known, best.residuals)
    for leader, follower in pairs:
        both = words[leader] + words[follower]
        if rise[min(both) : max(both) + 1].max() >= calibration.tie_rise:
            corrections = tuple(_joined(one, leader, follower) for one in corrections)
    return corrections


def _joined(proposal: Proposal, leader: Group, follower: Group) -> Proposal:
    both = [one for one in proposal.groups if leader.edits[0] in one.edits or follower.edits[0] in one.edits]
    if len(both) < 2:
        return proposal
    edits = replace(proposal, groups=tuple(both)).edits
    joined = Group(edits, min(one.confidence for one in both), min(one.trust for one in both))
    return replace(proposal, groups=(*(one for one in proposal.groups if one not in both), joined))
