"""The fusion of signals that are given, and the suspects that come of it."""

import numpy as np

from redraft.pipeline.detect import detect
from redraft.pipeline.respelling import respell
from redraft.pipeline.suspects import find_suspects, left_unfixed
from redraft.pipeline.values import WordScores
from redraft.text.edits import apply_edits

TEXT, MENDED = "My dog like bones.", "My dog likes bones."


def test_each_signal_raises_the_score_of_its_own_word_alone(toolkit, given):
    steps = [
        given(TEXT),
        given(TEXT, wrong=["like"]),
        given(TEXT, wrong=["like"], doubted=["like"]),
        given(TEXT, MENDED, wrong=["like"], doubted=["like"]),
    ]
    scored = [detect(toolkit, *step) for step in steps]
    like = [one.errors[2] for one in scored]
    assert like == sorted(set(like))
    assert (scored[0].flagged, scored[-1].flagged) == ((), (2,))


def test_numbers_and_names_are_not_flagged_on_suspicion_alone(toolkit, given):
    both = ["Nomvula", "12"]
    assert detect(toolkit, *given("I gave Nomvula 12 apples.", wrong=both, doubted=both)).flagged == ()


def test_wrong_spacing_is_flagged_whatever_the_models_say(toolkit, given):
    scored = detect(toolkit, *given("It was late ,so we left."))
    assert [scored.errors[word] for word in scored.flagged] == [toolkit.calibration.cure_score]


def suspects(toolkit, clues, corrections, *flagged):
    scores = np.array([0.9 * (word in flagged) for word in range(len(clues.misspelt))])
    return find_suspects(toolkit, clues, respell(toolkit, clues), corrections, WordScores(scores, flagged))


def test_a_suspect_has_the_edit_at_its_word_and_an_unflagged_edit_is_none(toolkit, given):
    (suspect,) = suspects(toolkit, *given("My dog like big bone.", "My dog likes big bones."), 2)
    assert apply_edits("My dog like big bone.", suspect.edits) == "My dog likes big bone."


def test_a_word_beside_a_cure_is_not_flagged_again(toolkit, given):
    assert [one.words for one in suspects(toolkit, *given(TEXT, MENDED), 1, 2)] == [range(2, 3)]


def test_a_flagged_word_that_nobody_can_mend_has_no_edit(toolkit, given):
    (suspect,) = suspects(toolkit, *given(TEXT, wrong=["dog"]), 1)
    assert (suspect.words, suspect.edits, suspect.operation) == (range(1, 2), (), "wrong")


def test_a_misspelling_that_the_corrector_leaves_gets_the_nearest_word(toolkit, given):
    (suspect,) = suspects(toolkit, *given("It was a beutiful day."), 3)
    assert [edit.replacement for edit in suspect.edits] == ["beautiful"]


def test_one_flagged_word_brings_its_whole_group(toolkit, given):
    first, second = suspects(toolkit, *given("They is go home.", "They are going home."), 2)
    assert (first.group, first.score) == (second.group, second.score)


def test_the_first_suggestions_come_from_one_correction(toolkit, given):
    text = "The boys plays outside."
    found = suspects(toolkit, *given(text, "The boys play outside.", "The boy plays outside."), 1, 2)
    assert apply_edits(text, [edit for one in found for edit in one.edits]) == "The boys play outside."


def test_a_further_suggestion_must_not_lean_on_another_change(toolkit, given):
    outputs = MENDED, "My dog liked bones.", "Our dog loves bones."
    (suspect,) = suspects(toolkit, *given(TEXT, *outputs), 2)
    assert [edits[0].replacement for edits in (suspect.edits, *suspect.others)] == ["likes", "liked"]


def test_what_the_judge_still_sees_is_unfixed_even_without_a_finding(toolkit, given):
    clues, (half,) = given("My dog like big bone.", "My dog likes big bone.", left=["bone"])
    assert [one.words for one in left_unfixed(toolkit, clues, (), half)] == [range(4, 5)]


def test_a_finding_that_another_edit_mends_is_not_unfixed(toolkit, given):
    clues, corrections = given("The boys plays outside.", "The boy plays outside.")
    (found,) = suspects(toolkit, *given("The boys plays outside.", "The boys play outside."), 2)
    assert left_unfixed(toolkit, clues, (found,), corrections[0]) == ()
