"""Which edits need each other, and where the writer's words go when edits are made."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from redraft.pipeline.groups import grouped
from redraft.pipeline.places import edited_words, words_after
from redraft.text.alignment import align
from redraft.text.edits import apply_edits
from redraft.text.reading import reading_of
from redraft.text.spans import Sentence

WORDS = st.lists(
    st.sampled_from("we they is are a the to go went home late , .".split()), min_size=1, max_size=9
)


def each_alone(source, output, followers=slice(0)):
    reading = reading_of(Sentence(0, source))
    edits = align(reading, output)
    return [apply_edits(source, group) for group in grouped(reading, edits, edits[followers])]


@pytest.mark.parametrize(
    ("source", "output"),
    [
        ("She is living here since May.", "She has been living here since May."),
        ("They didn't could swim.", "They couldn't swim."),
        ("I enjoy very much old Italian films.", "I enjoy old Italian films very much."),
        ("I enjoy very much old Italian pichures.", "I enjoy old Italian pictures very much."),
        ("She plays very well the gitar.", "She plays guitar very well."),
        ("Tell me where is the nearest bus stop.", "Tell me where the nearest bus stop is."),
    ],
)
def test_a_phrase_or_a_move_is_made_whole(source, output):
    assert each_alone(source, output) == [output]


@pytest.mark.parametrize(
    ("source", "output"),
    [
        ("He like his two cat.", "He likes his two cats."),
        ("My nieghbour cook well.", "My neighbour cooks well."),
        ("The life is hard when you live near sea.", "Life is hard when you live near the sea."),
    ],
)
def test_separate_errors_are_mended_apart(source, output):
    assert len(each_alone(source, output)) == 2


def test_an_edit_that_only_follows_from_another_goes_with_it():
    source, output = "This old car of mine is slow.", "These old cars of mine are slow."
    assert len(each_alone(source, output)) == 3
    assert each_alone(source, output, followers=slice(1, None)) == [output]


@given(WORDS, WORDS)
def test_every_edit_is_in_one_group_and_every_untouched_word_is_found_again(source, output):
    reading = reading_of(Sentence(0, " ".join(source)))
    edits = align(reading, " ".join(output))
    assert sorted((one for group in grouped(reading, edits) for one in group), key=edits.index) == edits
    text, touched = apply_edits(reading.text, edits), edited_words(reading, edits)
    for number, (word, place) in enumerate(zip(reading.words, words_after(reading, edits), strict=False)):
        assert number in touched or place.of(text) == word.of(reading.text)
