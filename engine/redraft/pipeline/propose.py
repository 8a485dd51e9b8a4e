"""The second stage: the corrector's best output at one degree."""

from dataclasses import replace

from redraft.pipeline.decoding import Decoding
from redraft.pipeline.guards import harmless
from redraft.pipeline.toolkit import Toolkit
from redraft.pipeline.values import Clues, Proposal


def propose(toolkit: Toolkit, clues: Clues, degree: int) -> Proposal:
    """The underlines and the first candidate both come from it. It holds only harmless edits."""
    return start_search(toolkit, clues, degree)[1]


def start_search(toolkit: Toolkit, clues: Clues, degree: int) -> tuple[Decoding, Proposal]:
    """The proposal, and the search that found it, to go on with."""
    decoding = Decoding(toolkit.models.corrector, clues.reading, degree)
    doubts = decoding.doubts()  # Its one pass over the whole source is also the first draft.
    best = decoding.proposal(decoding.best(toolkit.calibration.copy_cost.get(degree, 0) * clues.suspicion))
    confidences = dict(zip(best.edits, best.confidences, strict=True))
    edits = tuple(harmless(clues.reading, best.edits))
    kept = tuple(confidences[edit] for edit in edits)
    return decoding, replace(best, edits=edits, confidences=kept, doubts=tuple(doubts))
