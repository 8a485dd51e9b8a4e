import pytest

from redraft.lab.scoring.counts import Counts
from redraft.lab.scoring.errant_score import ErrantScorer, compare
from redraft.lab.scoring.held_out import examples_from_texts
from redraft.lab.scoring.m2 import TokenEdit
from redraft.models.parser import load_spacy
from redraft.text.edits import Edit

SOURCE = "The owl have two wing ."
HYPOTHESIS = ["An", "owl", "has", "two", "wing", "."]


@pytest.fixture(scope="module")
def nlp(models):
    return load_spacy(models)


def test_edits_are_counted_by_type(example, nlp):
    sentence = example(SOURCE, [(2, 3, "has", "SVA"), (4, 5, "wings", "Nn"), (3, 4, "two", "UNK")])
    score = ErrantScorer(nlp).score([sentence], [HYPOTHESIS])
    assert score.total == Counts(1, 1, 1)
    assert score.by_type == {"SVA": Counts(tp=1), "R:DET": Counts(fp=1), "Nn": Counts(fn=1)}


def test_an_edit_matches_if_any_annotator_made_it(example, nlp):
    sentence = example(SOURCE, [(4, 5, "wings")], [(2, 3, "has")])
    (judged,) = ErrantScorer(nlp).matches([sentence], [HYPOTHESIS])
    assert [(edit.correction, right) for edit, right in judged] == [("An", False), ("has", True)]


def test_a_memo_serves_a_later_scorer(example, nlp):
    sentence, first = example(SOURCE, []), ErrantScorer(nlp)
    changed, unchanged = first.edits([sentence] * 2, [HYPOTHESIS, SOURCE.split()])
    assert (len(changed), unchanged, len(first.memo)) == (2, (), 1)
    assert ErrantScorer(nlp, first.memo).edits([sentence], [HYPOTHESIS])[0] is changed


def test_the_annotator_is_chosen_by_the_running_score(example):
    # Alone, 1 of 7 found beats none right. After 20 right edits, six misses cost more than one false edit.
    made = (TokenEdit(0, 1, "x", "Other"),)
    doubtful = example("a " * 7, [(place, place + 1, "x") for place in range(7)], [])
    assert compare([doubtful], [made]).total == Counts(tp=1, fn=6)
    right = example("a", [(0, 1, "x")])
    assert compare([right] * 20 + [doubtful], [made] * 21).total == Counts(tp=20, fp=1)


def test_raw_text_and_character_edits_make_an_example(nlp):
    (sentence,) = examples_from_texts(
        [("My owl don't  eat mouses.", [Edit(7, 9, "does")])], ErrantScorer(nlp)
    )
    assert sentence.tokens == ("My", "owl", "do", "n't", "eat", "mouses", ".")
    assert [span.of(sentence.text) for span in sentence.spans] == list(sentence.tokens)
    assert sentence.annotations == ((TokenEdit(2, 3, "does", "R:VERB:SVA"),),)
