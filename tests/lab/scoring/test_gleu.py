from math import exp

import pytest

from redraft.lab.scoring.gleu import gleu


@pytest.mark.parametrize(
    ("hypothesis", "score"),
    [
        ("a b c d e f", 100),
        # Of each order, one n-gram is wrong.
        ("a b c d e y", 100 * (5 / 6 * 4 / 5 * 3 / 4 * 2 / 3) ** 0.25),
        # The wrong one is the source's own, so it also cancels a right one.
        ("a b c d e x", 100 * (4 / 6 * 3 / 5 * 2 / 4 * 1 / 3) ** 0.25),
        ("a b c d", 100 * exp(1 - 6 / 4)),
        ("y y y y y y", 0),
    ],
)
def test_one_reference(example, hypothesis, score):
    sentence = example("a b c d e x", references=["a b c d e f"])
    assert gleu([sentence], [hypothesis.split()]) == pytest.approx(score)


def test_references_are_drawn_evenly(example):
    sentence = example("a b c x", references=["a b c d", "e f g h"])
    assert gleu([sentence], [["a", "b", "c", "d"]]) == pytest.approx(50, abs=5)
