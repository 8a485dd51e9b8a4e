"""Making, keeping and scheduling exercises."""

from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from redraft.practice.deck import MOST_EXERCISES, MOST_OF_A_TOPIC, Deck
from redraft.practice.exercise import SESSION_LENGTH, Exercise, Recall, practised, session_from
from redraft.practice.fixes import accepted_fixes, exercise_from, own_fix
from redraft.session.revisions import Change
from redraft.text.edits import Edit, apply_edits
from redraft.text.results import Finding
from redraft.text.spans import Sentence, Span

NOW = datetime(2025, 3, 1, tzinfo=UTC)


def exercise(number, topic="R:DET"):
    return Exercise(Sentence(0, f"Number {number}."), (Edit(0, 0, "The ", topic),), NOW + timedelta(number))


def underline(span, text):
    return Finding(span.start, span.end, span.of(text), "UNK", 1, "", ())


@given(
    st.dictionaries(st.integers(0, 5), st.sampled_from(["", "x ", "🎉 yy "]), min_size=1), st.integers(0, 9)
)
def test_an_exercise_is_the_corrected_sentence_with_one_fix_undone(replacements, typed_before):
    text = "a0 a1 a2 a3 a4 a5 end."
    edits = [Edit(3 * word, 3 * word + 3, new) for word, new in sorted(replacements.items())]
    fixes = accepted_fixes(f"Hi. {text}", [e.shifted(4) for e in edits], [underline(Span(4, 26), text)])
    sentence = Sentence(4 + typed_before, apply_edits(text, edits))
    for edit, fix in zip(edits, fixes, strict=True):
        made = exercise_from(fix.after(Change(0, 0, "z" * typed_before)), sentence, NOW)
        assert made.sentence.text == apply_edits(text, [other for other in edits if other != edit])
        assert made.answer == sentence.text


def test_a_change_with_no_underline_is_style():
    assert not accepted_fixes("A big dog go.", [Edit(2, 5, "large")], [underline(Span(10, 12), "")])


@pytest.mark.parametrize("place", [Span(11, 11), Span(10, 11)])
def test_a_word_deleted_with_either_space_is_put_back(place):
    wrong, right = "We discuss about it.", "We discuss it."
    fix = own_fix(right, place, underline(Span(11, 17), wrong))
    assert exercise_from(fix, Sentence(0, right), NOW).sentence.text == wrong


def test_repeats_grow_apart_until_one_is_forgotten():
    current, gaps = exercise(0), []
    for recall in (*[Recall.AT_ONCE] * 3, Recall.FORGOT):
        last, current = current.due, practised(current, recall, current.due)
        gaps.append((current.due - last).days)
    assert 1 <= gaps[0] < gaps[1] < gaps[2] > gaps[3]


def test_a_session_is_short_and_its_topics_take_turns():
    session = session_from([*map(exercise, range(10)), exercise(20, "R:PREP")])
    assert len(session) == SESSION_LENGTH and [each.topic for each in session[:3]] == ["DET", "PREP", "DET"]


def test_the_deck_is_bounded_and_a_sentence_keeps_its_schedule():
    deck = Deck(pytest.fail)
    deck.add(map(exercise, range(50)))
    assert deck.all() == tuple(map(exercise, range(50 - MOST_OF_A_TOPIC, 50)))
    deck.rate(exercise(49), Recall.AT_ONCE, NOW)
    deck.add([exercise(49)])
    assert deck.all()[-1].memory
    deck.add(exercise(number, f"R:{number}") for number in range(100, 400))
    assert len(deck.all()) == MOST_EXERCISES
