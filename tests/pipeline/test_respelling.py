import pytest

from redraft.pipeline.decoding import Decoding
from redraft.pipeline.propose import propose
from redraft.pipeline.read import read
from redraft.pipeline.respelling import respell
from redraft.text.edits import Edit, apply_edits
from redraft.text.spans import Sentence


def respelt(toolkit, text, spelling="either"):
    respellings = respell(toolkit, read(toolkit, Sentence(0, text), spelling))
    return apply_edits(text, [one.edits[0] for one in respellings])


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("It was an exelent film.", "It was an excellent film."),
        ("They sell vegetabels.", "They sell vegetables."),
        ("It is infact true.", "It is in fact true."),
        ("He goed home.", "He went home."),
        ("He teached us.", "He taught us."),
        ("The strong wind blue my hat away.", "The strong wind blew my hat away."),
    ],
)
def test_a_misspelling_keeps_its_meaning(toolkit, source, expected):
    assert respelt(toolkit, source) == expected


def test_the_sentence_chooses_between_spellings(toolkit):
    assert respelt(toolkit, "I drank a glas of milk.") == "I drank a glass of milk."
    assert respelt(toolkit, "I am so glas to see you.") == "I am so glad to see you."


@pytest.mark.parametrize(("spelling", "word"), [("british", "favourite"), ("american", "favorite")])
def test_a_misspelling_is_mended_in_the_chosen_variety(toolkit, spelling, word):
    assert respelt(toolkit, "It is my favrite song.", spelling) == f"It is my {word} song."


def test_a_respelling_outlives_the_harmful_edit_that_held_it(toolkit, monkeypatch):
    text = "We sat in the beutiful garden."
    clues = read(toolkit, Sentence(0, text))
    monkeypatch.setattr(Decoding, "edits", lambda *_: {Edit(14, 23, ""): 0.9})
    first = propose(toolkit, clues, respell(toolkit, clues))[0]
    assert apply_edits(text, first.edits) == "We sat in the beautiful garden."
