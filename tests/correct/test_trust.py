"""Which of the corrector's edits reach the first candidate."""

import numpy as np

from redraft.correct.clues import Clues
from redraft.correct.proposals import Proposal
from redraft.correct.trust import features, load_weights, trusted
from redraft.models.bert import Tags
from redraft.text.edits import Edit, apply_edits
from redraft.text.reading import read
from redraft.text.spans import Sentence

TEXT = "This book is in table."
THESE, BOOKS, ARE = Edit(0, 4, "These"), Edit(5, 9, "books"), Edit(10, 12, "are")
ON_THE = Edit(13, 15, "on the")
BY_CONFIDENCE = {"confidence": 1.0}
"""Trust is then the corrector's own confidence."""


def clues():
    reading = read(Sentence(0, TEXT))
    places = len(reading.words) + 1
    return Clues(reading, Tags(np.full((places, 4), 0.25), np.full(5, 0.2)), (False,) * places, {})


def kept(edits, doubts):
    proposal = Proposal(0, edits, (*doubts, 0, 0, 0))
    return apply_edits(TEXT, trusted(clues(), proposal, BY_CONFIDENCE, least=0.5))


def test_edits_that_only_follow_from_an_unsure_one_fall_with_it():
    edits = {THESE: 0.3, BOOKS: 0.99, ARE: 0.99, ON_THE: 0.9}
    assert kept(edits, doubts=(0.6, 0.01, 0.01, 0.9)) == "This book is on the table."


def test_edits_that_only_follow_from_a_sure_one_stay_with_it():
    edits = {THESE: 0.9, BOOKS: 0.4, ARE: 0.4, ON_THE: 0.3}
    assert kept(edits, doubts=(0.6, 0.01, 0.01, 0.9)) == "These books are in table."


def test_the_shipped_weights_are_fitted_to_the_features_in_use():
    assert load_weights().keys() == features(clues(), Proposal(0, {THESE: 0.9}, (0.5,) * 7), [THESE]).keys()
