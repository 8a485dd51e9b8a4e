from dataclasses import replace

import numpy as np
import pytest

from redraft.models.bert import Tags
from redraft.pipeline.read import read
from redraft.pipeline.values import Proposal
from redraft.text.alignment import align
from redraft.text.spans import Sentence


@pytest.fixture
def given(toolkit):
    """Clues and a proposal with the opinions that a test states, in place of the models' own."""

    def given(text, output=None, wrong=(), doubted=()):
        clues = read(toolkit, Sentence(0, text))
        words = [*(word.of(clues.reading.text) for word in clues.reading.words), "$"]
        labels = np.array([[0.05, 0, 0.95, 0] if word in wrong else [0.98, 0, 0.02, 0] for word in words])
        edits = tuple(align(clues.reading, output or clues.reading.text))
        doubts = tuple(0.95 if word in doubted else 0.01 for word in words)
        proposal = Proposal(edits, 2, 0, (0.9,) * len(edits), doubts)
        return replace(clues, tags=Tags(labels, clues.tags.degrees)), proposal

    return given
