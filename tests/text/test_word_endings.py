import pytest

from redraft.text.alignment import align
from redraft.text.reading import reading_of
from redraft.text.spans import Sentence


def changes(source, output):
    return [(edit.of(source), edit.replacement) for edit in align(reading_of(Sentence(0, source)), output)]


@pytest.mark.parametrize("output", ["The women's team won.", "The women's' team won."])
def test_an_apostrophe_moves_in_one_edit(output):
    assert changes("The womens' team won.", output) == [("womens'", "women's")]


def test_a_closing_quotation_mark_is_no_second_apostrophe():
    assert changes("She wrote 'it is Toms' there.", "She wrote 'it is Tom's' there.") == [("Toms", "Tom's")]


@pytest.mark.parametrize("word", ["guests", "guests(s)", "guests (s)"])
def test_an_optional_ending_stays_while_the_rest_is_corrected(word):
    assert changes("Tell your guest(s) to waits.", f"Tell your {word} to wait.") == [("waits", "wait")]


def test_an_error_is_an_edit_apart_from_a_misread_name_in_capitals():
    assert ("goed", "went") in changes("Then XU goed home.", "Then you went home.")
