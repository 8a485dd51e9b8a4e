import pytest

from redraft.lab.scoring.diversity import c_score, df_score, word_edit_rate


def test_a_reference_weighs_its_share_however_often_it_is_offered(example):
    first = example("a b", references=["a c", "a c", "a b", ""])
    second = example("d", references=["e"])
    assert c_score([first, second], [[["a", "c"], ["a", "c"]], [["d"]]]) == 25


@pytest.mark.parametrize(
    ("candidates", "score"),
    [(["a b"], 100), (["a c"], 50), (["c b"], 25), (["a a a"], 50), (["a b", "c b"], 62.5)],
)
def test_keeping_what_references_keep_scores_more(example, candidates, score):
    # Both references keep "a", and one keeps "b" and "a b": the weights are 2, 1 and 1.
    sentence = example("a b", references=["a b", "a c"])
    assert df_score([sentence], [[candidate.split() for candidate in candidates]]) == score


def test_word_edit_rate_is_averaged_over_sentences(example):
    assert word_edit_rate([example("a b c d"), example("e")], [["b", "c", "x"], ["e"]]) == 0.25
