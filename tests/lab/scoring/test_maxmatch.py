import pytest

from redraft.lab.scoring.counts import Counts
from redraft.lab.scoring.maxmatch import maxmatch


def test_precision_weighs_more_than_recall():
    counts = Counts(tp=1, fp=1, fn=3)
    assert (counts.precision, counts.recall) == (50, 25)
    assert counts.f05 == pytest.approx(1.25 * 50 * 25 / (0.25 * 50 + 25))
    assert Counts(fn=1).f05 == Counts(fp=1).f05 == 0


@pytest.mark.parametrize(
    ("gold", "hypothesis", "counts"),
    [
        ([(1, 2, "x")], "a b c d e f", Counts(fn=1)),
        ([(1, 2, "x")], "a x c d e f", Counts(tp=1)),
        ([(1, 2, "x")], "a y c d e f", Counts(fp=1, fn=1)),
        ([(1, 2, "b", "UNK")], "a b c d e f", Counts()),
        ([(1, 2, "x b")], "a x b c d e f", Counts(tp=1)),
        ([(1, 2, ""), (6, 6, "x")], "a c d e f x", Counts(tp=2)),
        ([(1, 1, "x")], "a x x b c d e f", Counts(tp=1, fp=1)),
        ([(0, 4, "x b c y")], "x b c y e f", Counts(tp=1)),
        ([(0, 5, "x b c d y")], "x b c d y f", Counts(fp=2, fn=1)),
        ([], "x b c y e f", Counts(fp=1)),
        ([], "", Counts(fp=1)),
    ],
)
def test_the_hypothesis_is_cut_to_agree_most_with_the_annotator(example, gold, hypothesis, counts):
    assert maxmatch([example("a b c d e f", gold)], [hypothesis.split()]) == counts


def test_the_kinder_annotator_counts(example):
    sentence = example("a b c", [(0, 1, "y")], [(1, 2, "x"), (2, 3, "")])
    assert maxmatch([sentence], [["a", "x", "c"]]) == Counts(tp=1, fn=1)


def test_a_sentence_rewritten_from_end_to_end_is_scored(example):
    assert maxmatch([example("a " * 60, [(30, 31, "b")])], [["b"] * 70]) == Counts(tp=1, fp=2)
