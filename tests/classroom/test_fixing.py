"""Pointing at a place and typing, the offers meanwhile, and the same error in other essays."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from redraft.classroom import fixing
from redraft.classroom.codes import BY_POINT, DEFAULT_CODES, Code, code_keys
from redraft.classroom.decisions import confirm, corrections
from redraft.classroom.describing import questions, with_descriptions
from redraft.classroom.elsewhere import alike, decided_like, patterns, proposals, signature
from redraft.classroom.offers import offers, with_next_word
from redraft.classroom.review import Mark, with_marks
from redraft.classroom.settings import Settings
from redraft.explain.points import POINTS
from redraft.text.edits import apply_edits
from redraft.text.points import Point
from redraft.text.spans import Span

from .essays import HOLIDAY, checked, mark_on, verdicts


def fixed(review, pointed, typed):
    """`pointed` is a stretch of the essay with bars round the selection, or with one bar at the caret."""
    start = review.text.index(pointed.replace("|", ""))
    selection = Span(start + pointed.index("|"), start + pointed.rindex("|") - pointed.count("|") + 1)
    return fixing.fix(review, fixing.place_at(review.text, selection), typed)[0].applied(review)


def corrected(review):
    marks = [mark for mark in review.marks if mark.verdict == "confirmed"]
    return apply_edits(review.text, corrections(review.text, marks).values())


@pytest.mark.parametrize(
    ("pointed", "typed", "result"),
    [
        ("I like c|ats.", "dogs", "I like dogs."),
        ("I saw| dog.", "a", "I saw a dog."),
        ("I saw |dog.", "a ", "I saw a dog."),
        ("I like| 🎉", "it", "I like it 🎉"),
        ("I like|.", "it", "I like it."),
        ("|is cold.", "It", "It is cold."),
        ("However |we left.", ",", "However, we left."),
        ("We left|", ".", "We left."),
        ("Two cat| ran.", "s", "Two cats ran."),
        ("My sister| bike.", "'s", "My sister's bike."),
        ("A well| known song.", "-", "A well-known song."),
        ("He came |and| we left.", ", so", "He came, so we left."),
        ("Tea|,| cake.", "and", "Tea and cake."),
        ("We discussed| about |it.", "", "We discussed it."),
    ],
)
def test_what_is_typed_gets_the_spaces_that_it_needs(pointed, typed, result):
    assert corrected(fixed(checked(pointed.replace("|", "")), pointed, typed)) == result


def test_a_missing_word_joins_a_correction_of_its_neighbour_and_replaces_another_guess():
    review = fixed(fixed(checked("I took exam."), "|exam|", "test"), "took |exam", "a")
    assert corrected(review) == "I took a test."
    review = fixed(checked("I took [exam>the exam M:DET]."), "took| exam", "an")
    assert (corrected(review), len(review.marks)) == ("I took an exam.", 1)


def test_a_fix_stands_for_the_findings_inside_its_words():
    review = fixed(checked("I [very] [like>love] [it>them]."), "|very like|", "really like")
    assert verdicts(review) == {
        "very": "dismissed",
        "very like": "confirmed",
        "like": "unreviewed",
        "it": "unreviewed",
    }


@given(
    st.lists(
        st.tuples(st.integers(0, 185), st.integers(0, 12), st.none() | st.text("ab ,.-'", max_size=4)),
        max_size=4,
    )
)
def test_any_fixes_leave_sound_marks_and_can_be_undone(steps):
    review = checked(HOLIDAY + " 🎉\r\n\r\n")
    for start, length, typed in steps:
        selection = Span(*(min(place, len(review.text)) for place in (start, start + length)))
        if place := fixing.place_at(review.text, selection):
            change, span = fixing.fix(review, place, typed)
            assert change.reversed().applied(change.applied(review)) == review
            review = change.applied(review)
            assert review.mark_at(span).verdict == "confirmed"
            assert all(0 <= mark.start < mark.end <= len(review.text) for mark in review.marks)
            if question := fixing.as_corrected(review, review.marks, place):
                assert question[1].of(question[0].text) == place.of(review.text)


def test_offers_are_the_engines_first_and_then_the_word_lists():
    assert offers("make", "", ["take", "make", "do"]) == ["take", "do"]
    assert offers("make", "t", ["take", "do"])[:2] == ["take", "the"]
    assert "an environment" in offers("enviroment", "an e", [])
    assert offers("ASPECIALLY", "ESPEC", [])[0] == "ESPECIALLY"
    assert with_next_word("will b", "will be able") == "will be "


def test_a_description_reaches_only_the_correction_that_was_asked_about():
    review = fixed(checked("He go home."), "|go|", "goes")
    ((sentence, edits),) = questions(review)
    answer = [replace(edits[0], type="R:VERB:SVA", point=Point("third-person-s"))]
    changed = fixed(review, "|go|", "went")
    assert with_descriptions(changed, sentence, edits, answer) == changed
    described = with_descriptions(review, sentence, edits, answer)
    assert (described.marks[0].point.id, questions(described)) == ("third-person-s", [])


@pytest.mark.parametrize(
    ("pointed", "typed", "other", "result"),
    [
        ("A |hedgehogg| came.", "hedgehog", "No hedgehogg, no hedgehoggs.", "No hedgehog, no hedgehoggs."),
        ("It depends |of| you.", "on", "Depends of what? Lots of it.", "Depends on what? Lots of it."),
        ("We |discuss about| it.", "discuss", "I discuss about food.", "I discuss food."),
        ("I ran to |beach.", "the", "Go to beach. A beach.", "Go to the beach. A beach."),
        ("Then I |go| to bed.", "went", "I go to work.", "I go to work."),
        ("A |hedgehogg| came.", "ask me about this, Ana", "No hedgehogg.", "No hedgehogg."),
    ],
)
def test_an_own_mark_is_proposed_only_where_enough_words_are_the_same(pointed, typed, other, result):
    first, second = fixed(checked(pointed.replace("|", "")), pointed, typed), checked(other)
    first = with_marks(
        first, [replace(first.marks[0], type="R:PREP" if typed == "on" else "UNK", comment="Ana!")]
    )
    proposed = proposals(second, patterns(first, Settings()))
    assert all((mark.verdict, mark.comment) == ("unreviewed", "") for mark in proposed)
    assert corrected(confirm(second, proposed).applied(second)) == result


def test_a_decision_for_the_class_takes_the_correction_and_the_code_but_not_the_comment():
    first = fixed(checked("A [colt>cold] day."), "|colt|", "cool")
    model = [replace(mark_on(first, "colt"), code="word", comment="Ana!")]
    other = checked("So [colt>cold]. A [colt>coat].")
    groups = alike(other, {signature(first.text, model)}, [])
    marks = decided_like(other, groups, model, confirmed=True).applied(other).marks
    assert [(m.verdict, m.correction, m.code, m.comment) for m in marks] == [
        ("confirmed", "cool", "word", ""),
        ("unreviewed", "coat", "", ""),
    ]


def test_every_code_has_a_key_of_its_own_and_a_chosen_key_wins():
    keys = code_keys([*DEFAULT_CODES, Code("style", "St", "Style", key="S"), Code("idea", "语", "")])
    assert (keys["style"], keys["tense"], len(set(keys.values()))) == ("S", "T", len(DEFAULT_CODES) + 2)


@pytest.mark.parametrize(
    ("errant_type", "point", "code"),
    [
        ("U:VERB:TENSE", "extra-be", "X"),
        ("R:SPELL", "plural-subject", "Agr"),
        ("R:OTHER", "long-comparative", "WF"),
        ("M:PRON", "missing-subject", "MW"),
        ("R:VERB:TENSE", "from-a-later-version", "T"),
    ],
)
def test_the_code_follows_the_point_and_the_type_stays_errants(errant_type, point, code):
    mark, settings = Mark(0, 1, type=errant_type, point=Point(point)), Settings()
    assert (settings.code_of(mark).short, settings.type_of(mark)) == (code, errant_type)
    assert settings.code_of(replace(mark, code="order")).short == "WO"
    assert BY_POINT.keys() <= POINTS.keys()
