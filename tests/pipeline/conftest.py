from dataclasses import replace

import numpy as np
import pytest

from redraft.models.bert import Tags
from redraft.models.judge import Verdict
from redraft.pipeline.groups import grouped
from redraft.pipeline.read import read
from redraft.pipeline.values import Group, Proposal
from redraft.text.alignment import align
from redraft.text.spans import Sentence


@pytest.fixture
def given(toolkit):
    """Clues and corrections with the opinions that a test states, in place of the models' own."""

    def given(text, *outputs, wrong=(), doubted=(), left=(), trust=0.8):
        clues = read(toolkit, Sentence(0, text))
        words = [*(word.of(clues.reading.text) for word in clues.reading.words), "$"]
        labels = np.array([[0.05, 0, 0.95, 0] if word in wrong else [0.98, 0, 0.02, 0] for word in words])
        doubts = tuple(0.95 if word in doubted else 0.01 for word in words)
        residuals = tuple(0.95 if word in (left if outputs else wrong) else 0.02 for word in words)
        groups = (grouped(clues.reading, align(clues.reading, output)) for output in outputs or [text])
        corrections = tuple(
            Proposal(tuple(Group(edits, 0.9, trust) for edits in own), 2, 0, doubts, residuals)
            for own in groups
        )
        opinions = {"tags": Tags(labels, clues.tags.degrees), "verdict": Verdict(labels, 0.9)}
        return replace(clues, **opinions, is_quiet=False), corrections

    return given
