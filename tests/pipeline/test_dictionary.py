import math

import numpy as np
import pytest

from redraft.lab.training.dictionary import write_dictionary
from redraft.models.bert import Bert
from redraft.models.runtime import Runtime
from redraft.pipeline.dictionary import Dictionary, least_margin
from redraft.text.reading import reading_of
from redraft.text.spans import Sentence


@pytest.fixture(scope="module")
def bert(models):
    return Bert(Runtime(models, "cpu"))


def built(bert, tmp_path, occurrences):
    subwords, scores, parts = zip(*occurrences, strict=True)
    write_dictionary(subwords, scores, parts, tmp_path / "small.npz")
    return Dictionary(bert, tmp_path / "small.npz")


@pytest.mark.parametrize(
    ("baseline", "min_freq", "expected"),
    [
        ("mean", 1, [-3, -8, -1, -4]),
        ("median", 1, [-2, -8, -1, -2]),
        ("mean", 2, [-3, -2, -1, -2]),
    ],
)
def test_a_rare_or_unseen_subword_gets_the_baseline_of_all_entries(
    bert, tmp_path, baseline, min_freq, expected
):
    scores = [(5, -1), (5, -2), (5, -6), (6, -8), (7, -1), (7, -1)]
    dictionary = built(bert, tmp_path, [(*one, "X") for one in scores])
    assert dictionary.baselines(baseline, min_freq)[5:9].tolist() == expected


def test_a_part_of_speech_has_its_own_baseline_once_it_is_common(bert, tmp_path):
    (book,) = bert.vocabulary.encode("book").ids
    dictionary = built(bert, tmp_path, [(book, -2, "NOUN")] * 6 + [(book, -10, "VERB")] * 2)
    reading = reading_of(Sentence(0, "A book."))
    baselines = [
        dictionary.surprises(reading, [1], dictionary.baselines(), [part]) for part in ("NOUN", "VERB")
    ]
    assert [one.baseline for (one,) in baselines] == [-2, -4]


def test_tau_is_applied_as_its_logarithm_and_zero_means_no_bias():
    assert [least_margin(tau) for tau in (0, 1, 20)] == [0, 0, math.log(20)]


def test_the_wrong_word_has_the_widest_margin(bert):
    dictionary, reading = (
        Dictionary(bert),
        reading_of(Sentence(0, "My parents has lived here for ten years.")),
    )
    margins = [one.margin for one in dictionary.surprises(reading, range(9), dictionary.baselines())]
    assert np.argmax(margins) in (1, 2)
    assert margins[2] > least_margin(20) > max(margins[3:])
