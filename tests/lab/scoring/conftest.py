import pytest

from redraft.lab.scoring.m2 import TokenEdit
from redraft.lab.scoring.sets import Example
from redraft.lab.scoring.tokens import detokenise


@pytest.fixture(scope="session")
def example():
    """Makes an example from spaced tokens and each annotator's (start, end, correction[, type]) edits."""

    def make(source, *annotators, references=(), convention="treebank"):
        tokens = tuple(source.split())
        text, spans = detokenise(tokens, convention)
        annotations = tuple(tuple(TokenEdit(*(*edit, "Other")[:4]) for edit in one) for one in annotators)
        corrected = tuple(tuple(reference.split()) for reference in references)
        return Example(text, tokens, spans, convention, annotations, corrected)

    return make
