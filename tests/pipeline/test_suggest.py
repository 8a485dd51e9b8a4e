import pytest

from redraft.errors import NotChecked
from redraft.sentence_checker import SentenceChecker
from redraft.text.spans import Sentence, Span


@pytest.fixture(scope="module")
def suggested(toolkit):
    def suggested(pointed, begun=""):
        start, end = pointed.index("|"), pointed.rindex("|") - pointed.count("|") + 1
        sentence = Sentence(7, pointed.replace("|", ""))
        return SentenceChecker(toolkit).suggest(sentence, Span(start, end).shifted(7), begun)

    return suggested


@pytest.mark.parametrize(
    ("pointed", "begun", "wanted"),
    [
        ("It depends |of| the weather.", "", "on"),
        ("She is| teacher.", "", "a"),
        ("|is raining today.", "", "It"),
        ("We all went home|", "", "."),
        ("Next year I |can| swim well.", "will", "will be able to"),
    ],
)
def test_the_plain_correction_of_a_place_is_among_the_first(suggested, pointed, begun, wanted):
    found = suggested(pointed, begun)
    assert wanted in found[:9] and all(one.startswith(begun) for one in found)


@pytest.mark.parametrize("pointed", ["See |www.example.org| today.", "It de|pen|ds."])
def test_a_link_or_part_of_a_word_gets_none(suggested, pointed):
    with pytest.raises(NotChecked):
        suggested(pointed)
