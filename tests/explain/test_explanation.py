import pytest

from redraft.explain.explanation import Explanation, explain
from redraft.explain.wording import in_english
from redraft.text.kinds import TYPES, kind_of, label_of


@pytest.mark.parametrize(
    ("type", "original", "replacement", "start"),
    [
        ("R:VERB:SVA", "go", "goes", "Try “goes” instead of “go”. A verb"),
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
    assert worded(type, original, replacement, "wrong").message.startswith(start)


def test_every_type_has_its_own_example_and_a_hint_without_the_answer():
    explanations = [worded(type, "before", "answer", "wrong") for type in TYPES]
    assert len({explanation.example for explanation in explanations}) == len(TYPES)
    assert all("answer" in each.message and each.hint and "answer" not in each.hint for each in explanations)


@pytest.mark.parametrize("operation", ["missing", "wrong", "unnecessary"])
@pytest.mark.parametrize("type", ["UNK", "R:SPELL"])
def test_having_no_suggestion_is_said(type, operation):
    message = worded(type, "blorp", None, operation).message
    assert "no suggestion" in message
    assert "“blorp”" in message


def test_types_have_plain_kinds_and_labels():
    kinds = [kind_of(type) for type in ("R:SPELL", "M:PUNCT", "R:VERB", "M:VERB", "UNK")]
    assert kinds == ["spelling", "punctuation", "word choice", "grammar", "grammar"]
    assert label_of("M:VERB:TENSE") == label_of("R:VERB:TENSE") == "Verb tense"


def test_a_compound_is_not_quoted_in_part():
    message = worded("R:OTHER", "20 year old", "a 20-year-old", "wrong").message
    assert message.startswith("Try “a 20-year-old” instead of “20 year old”.")


def worded(*change):
    return in_english(explain(*change))


def test_an_explanation_holds_only_the_writers_words_and_ids():
    assert explain("M:DET", "park", "the park", "missing") == Explanation("M:DET", "missing", "", "the")
