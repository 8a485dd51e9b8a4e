"""Which of the corrector's edits reach the first candidate."""

import pytest

from redraft.pipeline.calibration import CALIBRATION
from redraft.pipeline.judge import features, trusted
from redraft.pipeline.read import read
from redraft.pipeline.values import Proposal
from redraft.text.edits import Edit, apply_edits
from redraft.text.spans import Sentence

TEXT = "This book is in table."
THESE, BOOKS, ARE = Edit(0, 4, "These"), Edit(5, 9, "books"), Edit(10, 12, "are")
ON_THE = Edit(13, 15, "on the")
BY_CONFIDENCE = {"confidence": 1.0}
"""Trust is then the corrector's own confidence."""


@pytest.fixture
def clues(toolkit):
    return read(toolkit, Sentence(0, TEXT))


def kept(clues, edits, doubts):
    proposal = Proposal(tuple(edits), 2, 0, tuple(edits.values()), (*doubts, 0, 0, 0))
    return apply_edits(TEXT, trusted(clues, proposal, BY_CONFIDENCE, CALIBRATION, least=0.5))


def test_edits_that_only_follow_from_an_unsure_one_fall_with_it(clues):
    edits = {THESE: 0.3, BOOKS: 0.99, ARE: 0.99, ON_THE: 0.9}
    assert kept(clues, edits, doubts=(0.6, 0.01, 0.01, 0.9)) == "This book is on the table."


def test_edits_that_only_follow_from_a_sure_one_stay_with_it(clues):
    edits = {THESE: 0.9, BOOKS: 0.4, ARE: 0.4, ON_THE: 0.3}
    assert kept(clues, edits, doubts=(0.6, 0.01, 0.01, 0.9)) == "These books are in table."


def test_the_shipped_weights_are_fitted_to_the_features_in_use(toolkit, clues):
    assert (
        toolkit.trust.keys() == features(clues, Proposal((THESE,), 2, 0, (0.9,), (0.5,) * 7), [THESE]).keys()
    )
