"""How whole proposals are ranked, with the real judge."""

from dataclasses import replace

from redraft.pipeline.judge import is_half_done, judge, judged, judged_together, merit_features
from redraft.pipeline.read import read
from redraft.pipeline.trust import trust_features
from redraft.text.edits import apply_edits
from redraft.text.spans import Sentence

TEXT = "This shoes is too small for me."
HALF, WHOLE = "These shoes is too small for me.", "These shoes are too small for me."


def test_a_finished_sentence_outranks_a_half_corrected_one_and_the_source(toolkit, given):
    ranked = judge(toolkit, read(toolkit, Sentence(0, TEXT)), given(TEXT, HALF, WHOLE)[1])
    texts = [apply_edits(TEXT, one.edits) for one in ranked]
    assert (texts[0], set(texts)) == (WHOLE, {TEXT, HALF, WHOLE})
    assert [one.wrong > 0.5 for one in ranked] == [False, True, True]


def test_what_is_left_wrong_is_told_by_the_writers_own_word(toolkit, given):
    text = "Yesterday we go park and we was happy."
    (proposal,) = given(text, "Yesterday, we went to the park and we was happy.")[1]
    clues = read(toolkit, Sentence(0, text))
    residuals = judged(toolkit, clues, proposal).residuals
    assert [
        word.of(text) for word, one in zip(clues.reading.words, residuals, strict=False) if one > 0.5
    ] == ["was"]


def test_a_needless_change_ranks_below_no_change(toolkit, given):
    text = "We bought a table for the kitchen."
    proposals = given(text, "We purchased a desk for the kitchen.", trust=0.1)[1]
    best, other = judge(toolkit, read(toolkit, Sentence(0, text)), proposals)
    assert (best.edits, round(best.score, 4)) == ((), 0)
    assert other.score < 0


def test_the_shipped_weights_are_fitted_to_the_features_in_use(toolkit, given):
    clues, (proposal,) = given(TEXT, WHOLE)
    assert toolkit.trust.keys() == trust_features(clues, proposal.doubts, proposal.groups[0]).keys()
    assert toolkit.merit.keys() == merit_features(clues, replace(proposal, wrong=0.5)).keys()


def test_a_respelling_is_judged_apart_from_the_bad_edit_that_came_with_it(toolkit, given):
    text = "We bought a beutiful table for the kitchen."
    proposals = given(text, "We bought a beautiful table for kitchen of.", trust=0.9)[1]
    best = judge(toolkit, read(toolkit, Sentence(0, text)), proposals)[0]
    assert apply_edits(text, best.edits) == "We bought a beautiful table for the kitchen."


def test_a_rival_with_no_promise_is_read_only_if_it_cures_a_suspect_word(toolkit, given):
    text = "My sister have two cat and a small garden."
    first = text.replace("have", "has")
    idle, curing = first.replace("small", "little"), text.replace("cat", "cats")
    proposals = given(text, first, trust=0.95)[1] + given(text, idle, curing, trust=0.02)[1]
    ranked = judge(toolkit, read(toolkit, Sentence(0, text)), proposals)
    assert {apply_edits(text, one.edits) for one in ranked} == {text, first, curing}


def test_only_a_changed_sentence_with_a_doubted_word_gets_a_second_pass(toolkit, given):
    clues = read(toolkit, Sentence(0, TEXT))
    ranked = judged_together(toolkit, clues, given(TEXT, TEXT, HALF, WHOLE)[1])
    assert [is_half_done(toolkit.calibration, one) for one in ranked] == [False, True, False]
