import pytest

from redraft.text.capitals import is_in_capitals
from redraft.text.reading import reading_of
from redraft.text.spans import Sentence


def in_capitals(text, closes=True):
    return is_in_capitals(reading_of(Sentence(0, text, closes=closes)))


@pytest.mark.parametrize(
    "text",
    [
        "SHE GO TO SCHOOL EVERY DAY.",
        "HE GO.",
        "WELL, HE DON'T KNOW.",
        "I HAS 2 CAT, SEE www.cats.com.",
        "My teacher said that HE DON'T LIKE IT at all.",
        "i WANT TO GOES HOME.",
    ],
)
def test_text_in_capitals_is_recognised(text):
    assert in_capitals(text)


@pytest.mark.parametrize(
    "text",
    [
        "She go to school.",
        "The USA, UK, EU, UN and NATO agreed.",
        "I watch BBC NEWS UK every day.",
        "It was VERY good.",
        "I got A B C D in my exams.",
        "OK.",
        "1999",
        "",
    ],
)
def test_names_and_a_stressed_word_are_not(text):
    assert not in_capitals(text)


def test_a_short_title_is_left_to_the_word_list():
    assert not in_capitals("MY HOLIDAY", closes=False)
    assert in_capitals("WHY I LIKES DOGS", closes=False)
