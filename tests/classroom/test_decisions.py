from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import structs

from redraft.classroom import decisions
from redraft.classroom.codes import DEFAULT_CODES, OTHER, code_for
from redraft.classroom.drafts import carried
from redraft.classroom.review import Mark, to_check_again, with_answers, with_check, with_marks
from redraft.classroom.settings import Settings
from redraft.classroom.summary import by_code, tally
from redraft.text.edits import Edit, apply_edits
from redraft.text.kinds import TYPES
from redraft.text.points import Point
from redraft.text.results import Candidate, Check, Unchecked
from redraft.text.spans import Span

from .essays import HOLIDAY, checked, confirmed, decided, essay, mark_on, parse, unchecked, verdicts


def corrected(review):
    marks = [mark for mark in review.marks if mark.verdict == "confirmed"]
    return apply_edits(review.text, decisions.corrections(review.text, marks).values())


def shown(review, **settings):
    return [mark.of(review.text).strip() for mark in Settings(**settings).shown(review.marks)]


def test_every_type_has_a_code_by_default():
    assert [name for name in TYPES if code_for(DEFAULT_CODES, name).id == OTHER] == ["UNK"]


def test_a_whole_type_beats_its_category_and_the_teacher_beats_both():
    assert code_for(DEFAULT_CODES, "R:VERB").short == "WW"
    assert code_for(DEFAULT_CODES, "M:VERB").short == "MW"
    assert code_for(DEFAULT_CODES, "M:VERB", "tense").short == "T"
    assert code_for(DEFAULT_CODES, "M:VERB", "since removed").short == "MW"


def test_sensitivity_and_focus_narrow_findings_but_never_hide_a_decision():
    review = checked(HOLIDAY)
    assert shown(review, sensitivity="more") == ["go", "recieved", "about", "seeing", "big"]
    assert shown(review, sensitivity="fewer") == ["go", "recieved", "about"]
    assert shown(review, focus=("preposition",)) == ["about", "seeing"]
    review = decided(review, "big", verdict="confirmed")
    assert shown(review, sensitivity="fewer", focus=("spelling",)) == ["recieved", "big"]


def test_counts_keep_confirmed_and_unreviewed_apart_and_leave_out_praise():
    review = decided(decided(checked(HOLIDAY), "about", verdict="confirmed"), "go", verdict="dismissed")
    review = with_marks(review, [Mark(0, 2, "confirmed", remark=True, comment="Good title")])
    counts = tally(review, Settings())
    assert (counts.confirmed, counts.dismissed, counts.unreviewed, counts.words) == (1, 1, 2, 33)
    assert counts.rate == pytest.approx(100 * 3 / 33)
    kinds = [
        (kind.topic.key, kind.confirmed, kind.unreviewed) for kind in by_code([essay(review)], Settings())
    ]
    assert kinds == [("preposition", 1, 1), ("spelling", 0, 1)]


def test_undoing_a_decision_keeps_findings_that_arrived_after_it():
    text, findings = parse(HOLIDAY)
    review = unchecked(text)
    starts = [sentence.start for sentence in review.sentences]
    review = with_answers(review, findings, dict.fromkeys(starts[:2]))
    change = decisions.confirm(review, review.marks)
    review = with_answers(change.applied(review), findings, dict.fromkeys(starts))
    assert verdicts(review)["go"] == "confirmed"
    assert change.reversed().applied(review) == checked(HOLIDAY)


def test_checking_again_keeps_decisions_and_doubles_nothing():
    review = decided(checked(HOLIDAY), "go", verdict="dismissed")
    again = to_check_again(review)
    assert verdicts(again) == {"go": "dismissed"}
    assert with_answers(again, parse(HOLIDAY)[1], {part.start: None for part in again.to_check}) == review


def test_a_sentence_that_the_engine_skips_stays_unchecked_with_its_reason():
    review = with_answers(unchecked("One day. Two days."), [], {0: None, 9: "Not English."})
    assert [(span.start, span.reason) for span in review.unchecked] == [(9, "Not English.")]


def test_a_whole_essays_check_leaves_unchecked_what_it_could_not_read():
    text = "One day. Two days. Three days."
    review = with_check(unchecked(text), Check(text, (), (Unchecked(9, 18, "Not English."),)))
    assert review.unchecked == (Unchecked(9, 18, "Not English."),)


def test_the_teachers_correction_dismisses_the_findings_that_it_replaces():
    review = checked("She [go>goes] [to > U:PREP]home and [sleep>sleeps].")
    change = decisions.put(review, [Mark(4, 14, "confirmed", "drives back")])
    assert verdicts(change.applied(review)) == {
        "go": "dismissed",
        "go to home": "confirmed",
        "to": "dismissed",
        "sleep": "unreviewed",
    }
    assert change.reversed().applied(change.applied(review)) == review


def test_confident_findings_are_those_still_unreviewed():
    review = decided(checked(HOLIDAY), "go", verdict="dismissed")
    assert decisions.confident(review.marks, 0.85) == [mark_on(review, "recieved"), mark_on(review, "about")]


@pytest.mark.parametrize(
    ("shorthand", "expected"),
    [
        ("We discussed [about>] it.", "We discussed it."),
        ("Where are you going [to>]?", "Where are you going?"),
        ("I like [it>] [too>].", "I like."),
        ("[So>] we go. [Then>] we stop.", "we go. we stop."),
        ("Yes [,>] we do.", "Yes we do."),
        ("I want [go>to go] and [you>you,] too.", "I want to go and you, too."),
    ],
)
def test_corrections_leave_the_spacing_right(shorthand, expected):
    assert corrected(confirmed(shorthand)) == expected


@pytest.mark.parametrize(
    ("words", "typed", "meant"),
    [("about ", "on", "on "), (" to", "at", " at"), (" ,", ";", ";"), ("go", "go", None), ("go", "", "")],
)
def test_typing_over_words_keeps_their_spaces(words, typed, meant):
    assert decisions.typed_correction(words, typed) == meant


def test_a_selection_is_trimmed_and_a_caret_takes_its_word():
    text = "We don't  go.\n\nNo."
    assert decisions.words_at(text, Span(2, 10)).of(text) == "don't"
    assert decisions.words_at(text, Span(12, 12)).of(text) == "go"
    assert decisions.words_at(text, Span(13, 15)) is None


def test_accepting_a_candidate_confirms_the_finding_that_agrees_with_it():
    review = checked("I want [go>to go M:VERB:FORM] [at>in R:PREP] school")
    edits = (Edit(7, 7, "to "), Edit(10, 12, "to"), Edit(19, 19, "."))
    review = decisions.accept(review, Candidate("", 2, 0, edits), Span(0, 19)).applied(review)
    assert corrected(review) == "I want to go to school."
    assert [mark.finding is not None for mark in review.marks] == [True, True, False]


@given(st.lists(st.sampled_from(["keep", "swap", "drop", "before", "after"]), min_size=6, max_size=6))
def test_accepting_any_candidate_gives_its_text_and_can_be_undone(choices):
    review = checked("We [go>went] to [the > U:DET]big shop")
    words = [Span(*word.span()) for word in decisions.TOKEN.finditer(review.text) if word[0].strip()]
    edits = []
    for word, choice in zip(words, choices, strict=True):
        edits += {
            "keep": [],
            "swap": [Edit(word.start, word.end, "new")],
            "drop": [Edit(word.start, word.end + 1, "")] if word != words[-1] else [],
            "before": [Edit(word.start, word.start, "so ")],
            "after": [Edit(word.end, word.end, ",")],
        }[choice]
    change = decisions.accept(review, Candidate("", 2, 0, tuple(edits)), Span(0, len(review.text)))
    assert corrected(change.applied(review)) == apply_edits(review.text, edits)
    assert change.reversed().applied(change.applied(review)) == review


def test_a_review_refuses_a_mark_outside_its_text():
    review = checked(HOLIDAY)
    with pytest.raises(ValueError, match="offsets"):
        structs.replace(review, marks=(replace(review.marks[0], end=10_000),))


def test_a_point_moves_with_its_mark_and_holds_only_for_its_own_correction():
    finding = replace(
        checked("He [go>goes|went R:VERB:SVA] home.").marks[0].finding, point=Point("s", {}, (Span(0, 2),))
    )
    mark = Mark.found(finding)
    assert mark.shifted(5).point.causes == (Span(5, 7),)
    assert (mark.corrected("went").point, mark.corrected("went").type) == (None, "UNK")
    assert mark.corrected(None).point is None
    assert mark.corrected("went").corrected("goes") == mark
    old = with_marks(checked("He go home."), [mark])
    (moved,) = carried(old, unchecked("He go home.\r\n")).marks
    assert moved.untouched and moved.point == mark.point


def test_a_near_miss_is_counted_only_once_it_is_confirmed():
    review, settings = checked(HOLIDAY), Settings()
    assert settings.near_misses(review.marks) == [mark_on(review, "big")]
    assert mark_on(review, "big") not in settings.shown(review.marks)
    review = decided(review, "big", verdict="confirmed")
    assert (settings.near_misses(review.marks), len(settings.shown(review.marks))) == ([], 5)
