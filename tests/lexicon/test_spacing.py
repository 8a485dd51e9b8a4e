import pytest
from hypothesis import given
from hypothesis import strategies as st

from redraft.lexicon.spacing import misspaced, with_spacing
from redraft.text.edits import Edit, apply_edits
from redraft.text.reading import reading_of
from redraft.text.spans import Sentence


def mended(text):
    reading = reading_of(Sentence(0, text))
    return apply_edits(text, map(reading.source_edit, misspaced(reading).values()))


@pytest.mark.parametrize(
    ("text", "right"),
    [
        ("We ate fish.Then we left .", "We ate fish. Then we left."),
        ("It was late ,so I ran,and ran.", "It was late, so I ran, and ran."),
        ("Is it in 2015 ? Yes !", "Is it in 2015? Yes!"),
    ],
)
def test_a_mark_hugs_the_word_before_it_and_has_a_space_after(text, right):
    assert mended(text) == right


@pytest.mark.parametrize(
    "text",
    [
        "She has a Ph.D. in it, e.g. from the U.S.A. or a B.A.",
        "It costs 1,000.50 at 10:30, or .5 less.",
        "Open notes.txt at www.example.com or use ASP.NET and self.value there.",
        "Well . . . maybe ... yes :) or :D",
        "It was great 😀.",
        "The point (x,y) is here\n, he said.",
    ],
)
def test_other_uses_of_marks_are_left_alone(text):
    assert mended(text) == text


def test_a_cure_gives_way_to_an_edit_that_brings_its_own_space():
    cure, swap, insertion = Edit(4, 5, ", "), Edit(5, 7, "but"), Edit(5, 5, " and ")
    assert with_spacing([swap], [cure]) == (cure, swap)
    assert with_spacing([insertion], [cure]) == (insertion,)


@given(st.lists(st.sampled_from([*"  ,.!?:\n😀’5", "home", "It", "a.com"])).map("".join))
def test_only_spaces_change(text):
    assert mended(text).replace(" ", "") == text.replace(" ", "")
