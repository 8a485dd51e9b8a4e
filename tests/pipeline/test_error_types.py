import pytest

from redraft.models.parser import load_spacy
from redraft.pipeline.error_types import EditTyper
from redraft.text.alignment import align
from redraft.text.edits import Edit
from redraft.text.reading import reading_of
from redraft.text.spans import Sentence, Span


@pytest.fixture(scope="module")
def typer(models):
    return EditTyper(load_spacy(models))


@pytest.mark.parametrize(
    ("source", "output", "types"),
    [
        ("She like the three cat.", "She likes the three cats.", ["R:VERB:SVA", "R:NOUN:NUM"]),
        ("We discussed about problem", "We discussed about the problem.", ["M:DET", "M:PUNCT"]),
        ("We discussed about the problem.", "We discussed the problem.", ["U:PREP"]),
        ("Whose coat he is wearing?", "Whose coat is he wearing?", ["R:WO"]),
        ("I went home.It was late .", "I went home. It was late.", ["R:ORTH", "R:ORTH"]),
        ("I dont want to borow it.", "I don't want to borrow it.", ["R:SPELL", "R:SPELL"]),
        ("It is my sister bike.", "It is my sister's bike.", ["M:NOUN:POSS"]),
        ("It rained, we left.", "It rained. We left.", ["R:PUNCT"]),
        ("My salary is not enough for pay the rent.", "My salary is not enough to pay the rent.", ["R:PART"]),
        ("It is fine.", "It is fine.", []),
    ],
)
def test_edits_get_errants_types(typer, source, output, types):
    assert typer.types(source, align(reading_of(Sentence(0, source)), output)) == types


def test_types_come_in_the_order_of_the_edits(typer):
    assert typer.types("I saw dog at monday.", [Edit(13, 19, "Monday"), Edit(6, 6, "a ")]) == [
        "R:ORTH",
        "M:DET",
    ]


def test_tags_tell_a_noun_from_a_verb(typer):
    assert typer.tags("We book a book.", [Span(3, 7), Span(10, 14)]) == ["VERB", "NOUN"]
