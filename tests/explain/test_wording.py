import pytest

from redraft.explain.wording import edit_wording, finding_wording
from redraft.text.edits import Edit
from redraft.text.kinds import TYPES, kind_of, label_of
from redraft.text.points import Point
from redraft.text.results import Finding


@pytest.mark.parametrize(
    ("type", "original", "replacement", "start"),
    [
        ("R:VERB:SVA", "go", "goes", "Try “goes” instead of “go”."),
        ("M:PREP", "", "to ", "Try adding “to”."),
        ("M:PREP", "seeing", "to seeing", "Try adding “to”."),
        ("M:DET", "Dog", "The dog", "Try adding “The”."),
        ("U:PREP", "about ", "", "Try leaving out “about”."),
        ("M:PUNCT", "However", "However,", "Try adding a comma."),
        ("R:PUNCT", ", however", ". However", "Try a full stop instead of the comma."),
        ("M:PUNCT", "well known", "well-known", "Try “well-known” instead of “well known”."),
        ("R:WO", "he\nis", "is he", "Try “is he” instead of “he is”."),
        ("R:ORTH", "monday", "Monday", "Try “Monday”, with a capital letter."),
        ("R:ORTH", "alot", "a lot", "Try “a lot”, with a space."),
        ("R:ORTH", "foot ball", "football", "Try “football”, as one word."),
        ("R:ORTH", ".", ". ", "Put a space after the full stop."),
        ("R:ORTH", " ,", ",", "Take out the space before the comma."),
        ("R:ORTH", " .", ". ", "Put the space after the full stop, not before it."),
        ("R:ORTH", ".it", ". It", "Put a space after the full stop. Try “It”, with a capital letter."),
        ("R:NOUN", "{old}", "{new}", "Try “new” instead of “old”."),
    ],
)
def test_the_message_uses_the_learners_words(type, original, replacement, start):
    assert worded(type, original, replacement).message.startswith(start)


@pytest.mark.parametrize(
    "point", [None, Point("from-a-later-version"), Point("third-person-s", {"new": "x"})]
)
def test_with_no_usable_point_no_reason_is_claimed(point):
    for type in TYPES:
        wording = worded(type, "before", "answer", point)
        assert (wording.message, wording.example) == ("Try “answer” instead of “before”.", "")
        assert wording.hint
        assert "answer" not in wording.hint


def test_a_point_gives_the_reason_a_hint_and_an_example():
    wording = worded("R:VERB:SVA", "go", "goes", Point("third-person-s", {"subject": "{new}", "new": "goes"}))
    assert wording.message.startswith("Try “goes” instead of “go”. The subject “{new}” is singular")
    assert "“{new}”" in wording.hint
    assert wording.example == "“My sister work in a bank.” → “My sister works in a bank.”"


def test_a_cause_that_is_also_the_answer_is_kept_out_of_the_hint():
    point = Point("third-person-s", {"subject": "Works", "new": "works"})
    assert "works" not in worded("R:VERB:SVA", "work", "works", point).hint.lower()


@pytest.mark.parametrize("operation", ["missing", "wrong", "unnecessary"])
@pytest.mark.parametrize("kind", ["grammar", "spelling"])
def test_having_no_suggestion_is_said(kind, operation):
    message = finding_wording(Finding(0, 5, "blorp", "UNK", 0.9, "", (), kind, operation)).message
    assert "no suggestion" in message
    assert "“blorp”" in message


def test_types_have_plain_kinds_and_labels():
    kinds = [kind_of(type) for type in ("R:SPELL", "M:PUNCT", "R:VERB", "M:VERB", "UNK")]
    assert kinds == ["spelling", "punctuation", "word choice", "grammar", "grammar"]
    assert label_of("M:VERB:TENSE") == label_of("R:VERB:TENSE") == "Verb tense"


def test_a_compound_is_not_quoted_in_part():
    message = worded("R:OTHER", "20 year old", "a 20-year-old").message
    assert message.startswith("Try “a 20-year-old” instead of “20 year old”.")


def worded(type, original, replacement, point=None):
    return edit_wording(Edit(0, len(original), replacement, type, point=point), original)
