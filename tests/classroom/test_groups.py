"""Marks whose corrections need each other are shown, decided, undone and exported as one."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from redraft.classroom import decisions
from redraft.classroom.drafts import carried
from redraft.classroom.exports.feedback import feedback
from redraft.classroom.exports.m2 import confirmed_m2
from redraft.classroom.joining import merged
from redraft.classroom.review import Mark, in_spelling, to_check_again
from redraft.classroom.settings import Settings
from redraft.session.filter import edit_for
from redraft.text.edits import apply_edits
from redraft.text.grouped import group_of, in_groups
from redraft.text.results import Candidate
from redraft.text.spans import Span

from .essays import checked, confirmed, essay, mark_on, parse, shorthands, unchecked, verdicts

AGE = "I [&1have>am|have lived R:VERB 0.99] twenty [&1years>years old M:ADJ 0.3] and two [cat>cats 0.95]."


def corrected(review):
    return apply_edits(review.text, (note.edit for note in notes(review) if note.edit))


def notes(review, level="corrections", confirmed_only=True):
    return feedback(review, Settings(), level, confirmed_only).notes


def choosing(review, words, suggestion):
    return decisions.choose(review, mark_on(review, words), suggestion).applied(review)


def test_confirming_one_member_confirms_the_group():
    review = checked(AGE)
    review = decisions.confirm(review, [mark_on(review, "years")]).applied(review)
    assert corrected(review) == "I am twenty years old and two cat."


def test_a_later_suggestion_takes_the_groups_place_and_the_first_brings_it_back():
    review = choosing(checked(AGE), "have", "have lived")
    assert corrected(review) == "I have lived twenty years and two cat."
    assert verdicts(review)["years"] == "dismissed"
    assert corrected(choosing(review, "have", "am")) == "I am twenty years old and two cat."


def test_the_sensitivity_hides_no_part_of_a_group():
    assert len(Settings(sensitivity="fewer").shown(checked(AGE).marks)) == 3


def test_a_group_is_confirmed_unread_only_if_every_member_is_confident():
    review = checked(AGE)
    assert decisions.confident(review.marks, 0.9) == [mark_on(review, "cat")]


def test_the_teachers_own_correction_over_a_member_dismisses_the_group():
    review = confirmed(AGE)
    review = decisions.put(review, [Mark(0, 6, "confirmed", "I've lived")]).applied(review)
    assert corrected(review) == "I've lived twenty years and two cats."


@pytest.mark.parametrize("level", ["hints", "corrections"])
def test_the_student_is_told_what_goes_together(level):
    have, years, cat = (note.advice for note in notes(confirmed(AGE), level))
    assert have.endswith("together with “years”.") and years.endswith("together with “have”.")
    assert "together" not in cat and ("“am”" in have) == (level == "corrections")


def test_no_half_of_a_group_is_exported_when_one_member_loses_its_correction():
    review = confirmed(AGE)
    review = decisions.confirm(review, [replace(mark_on(review, "years"), correction=None)]).applied(review)
    assert corrected(review) == "I have twenty years and two cats."
    assert b"|||am|||" not in confirmed_m2([essay(review)], Settings())


def test_a_group_comes_back_as_one_in_a_changed_sentence():
    new = carried(confirmed(AGE), unchecked("Now I have twenty long years and two cats."))
    assert [[mark.of(new.text) for mark in group] for group in in_groups(new.marks)] == [["have", "years"]]


def test_a_new_spelling_checks_again_and_keeps_decisions():
    review = in_spelling(choosing(checked(AGE), "have", "am"), "british")
    assert verdicts(review) == {"have": "confirmed", "years": "confirmed"} and review.to_check


@st.composite
def decided_at_random(draw, shorthand):
    """Every decision is also undone, which must give the review back."""
    review, (text, findings) = checked(shorthand), parse(shorthand)
    for _ in range(draw(st.integers(0, 4))):
        mark = draw(st.sampled_from(review.marks))
        groups = draw(st.lists(st.sampled_from(in_groups(findings)), unique_by=lambda group: group[0]))
        edits = tuple(edit_for(finding, finding.suggestions[0]) for group in groups for finding in group)
        changes = [
            decisions.confirm(review, [mark]),
            decisions.dismiss(*group_of(mark, review.marks)),
            decisions.choose(review, mark, mark.finding.suggestions[0]),
            decisions.confirm(review, decisions.confident(review.marks, 0.5)),
            decisions.accept(review, Candidate("", 2, 0.0, edits), Span(0, len(text))),
        ]
        change = draw(st.sampled_from(changes))
        assert change.reversed().applied(change.applied(review)) == review
        review = change.applied(review)
    return review


@given(shorthands(), st.data())
def test_no_decision_merge_or_new_draft_splits_a_group(shorthand, data):
    ours, theirs = (data.draw(decided_at_random(shorthand)) for _ in range(2))
    moved = carried(ours, unchecked("Hello there. " + ours.text))
    for review in (ours, merged(checked(shorthand), ours, theirs), moved, to_check_again(ours)):
        assert all(len({mark.verdict for mark in group}) == 1 for group in in_groups(review.marks))
        for confirmed_only in (True, False):
            made = {note.words for note in notes(review, confirmed_only=confirmed_only) if note.edit}
            assert all(
                len({each.text in made for each in group}) == 1 for group in in_groups(parse(shorthand)[1])
            )
