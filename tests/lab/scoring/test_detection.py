import pytest

from redraft.lab.scoring.counts import Counts
from redraft.lab.scoring.detection import (
    Bin,
    detection_counts,
    gold_labels,
    non_word_counts,
    precision_recall_curve,
    predicted_labels,
    reliability,
)
from redraft.text.spans import Span

OWLS, DOESNT, EAT, MISE = Span(0, 4), Span(5, 12), Span(13, 16), Span(17, 21)


@pytest.fixture
def owls(example):
    return example("Owls does n't eat mise .", [(1, 2, "do"), (4, 5, "mice", "R:SPELL")])


@pytest.mark.parametrize(
    ("edit", "labels"),
    [((1, 1, "x"), "010"), ((3, 3, "."), "001"), ((0, 2, ""), "110"), ((2, 3, "c", "UNK"), "001")],
)
def test_gold_labels(example, edit, labels):
    assert gold_labels(example("a b c", [edit])) == [label == "1" for label in labels]


def test_a_span_marks_every_token_that_it_overlaps(owls):
    assert predicted_labels(owls, [DOESNT, Span(20, 21)]) == [False, True, True, False, True, False]
    assert detection_counts([owls], [[OWLS, DOESNT]]) == Counts(tp=1, fp=2, fn=1)


def test_the_curve_has_a_point_for_each_score(owls):
    scored = [(MISE, 0.2), (MISE, 0.9), (DOESNT, 0.5), (EAT, 0.5)]
    assert precision_recall_curve([owls], [scored]) == [(0.9, Counts(1, 0, 1)), (0.5, Counts(2, 2, 0))]


def test_reliability_counts_spans_and_not_tokens(owls):
    scored = [(MISE, 1.0), (DOESNT, 0.75), (EAT, 0.5), (OWLS, 0.625)]
    assert reliability([owls], [scored], bins=4) == [Bin(0.5, 0.75, 2, 0.5625, 0), Bin(0.75, 1, 2, 0.875, 1)]
    with pytest.raises(ValueError, match="not a probability"):
        reliability([owls], [[(EAT, -0.5)]])


def test_only_misspellings_that_are_no_word_count_as_non_words(example):
    edits = [
        (0, 1, "Owls", "R:CLC_S"),
        (1, 2, "eat", "R:SPELL"),
        (2, 3, "mice", "R:SPELL"),
        (3, 4, "", "U:X"),
    ]
    sentence = example("Owlz ear mise zzz", edits)
    assert non_word_counts([sentence], [[Span(0, 8)]], is_word="ear".__eq__) == Counts(tp=1, fn=1)
