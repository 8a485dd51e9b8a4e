import pytest

from redraft.lexicon.articles import article_edits, article_for
from redraft.text.edits import apply_edits
from redraft.text.reading import reading_of
from redraft.text.spans import Sentence


def mended(text):
    return apply_edits(text, article_edits(reading_of(Sentence(0, text))))


@pytest.mark.parametrize(
    ("words", "article"),
    [
        ("owl hour honest umbrella unusual MBA FBI X-ray 8 11th 18,000 80%", "an"),
        ("cat hotel university European one-way UFO NATO U-turn 110 7 $100", "a"),
        ("herb historic SQL 1800 élan ?", None),
    ],
)
def test_the_first_sound_decides(words, article):
    assert {word: article_for(word) for word in words.split()} == dict.fromkeys(words.split(), article)


def test_wrong_articles_are_mended():
    assert mended("A eagle needs an useful perch for a 8 hour rest.") == (
        "An eagle needs a useful perch for an 8 hour rest."
    )


@pytest.mark.parametrize(
    "text",
    [
        "Carrots give us vitamin A every day.",
        "Choose a or b.",
        "Ivan an Sofia sang.",
        "She bought an gloves.",
        "It is an univercity town.",
        "Send a info@example.org message.",
    ],
)
def test_doubtful_cases_are_left(text):
    assert mended(text) == text
