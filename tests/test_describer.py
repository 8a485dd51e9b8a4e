"""Where a suspect is underlined, for corrections that are given and not the model's."""

import pytest

from redraft.correct.guards import words_of
from redraft.correct.typing import EditTyper
from redraft.describer import Describer
from redraft.detect.detector import Suspect
from redraft.models.parser import load_spacy
from redraft.text.alignment import align
from redraft.text.reading import read
from redraft.text.spans import Sentence


@pytest.fixture(scope="module")
def describer(models):
    return Describer(EditTyper(load_spacy(models)))


def suspects(reading, output, score=0.9):
    return [
        Suspect(words_of(reading, edit), score, (edit,), "wrong", True) for edit in align(reading, output)
    ]


@pytest.mark.parametrize(
    ("source", "output", "text", "suggestion"),
    [
        ("I was born in 1990", "I was born in 1990.", "in 1990", "in 1990."),
        ("I moved here 2004.", "I moved here in 2004.", "here ", "here in "),
        ("In fact\nit rained.", "In fact, it rained.", "fact", "fact,"),
    ],
)
def test_a_gap_with_no_free_word_after_it_is_marked_before(describer, source, output, text, suggestion):
    reading = read(Sentence(0, source))
    (finding,) = describer.findings(reading, suspects(reading, output))
    assert (finding.text, finding.suggestions, finding.gap) == (text, (suggestion,), finding.end)


def test_a_doubtful_gap_does_not_hide_a_sure_finding(describer):
    reading = read(Sentence(0, "I like the xqzt"))
    sure = Suspect(range(3, 4), 0.95, (), "wrong", False)
    (finding,) = describer.findings(reading, [sure, *suspects(reading, "I like the xqzt.", 0.42)])
    assert (finding.text, finding.score, finding.type, finding.suggestions) == ("xqzt", 0.95, "UNK", ())


def test_no_message_names_a_stand_in(describer):
    reading = read(Sentence(0, "It is a www.example.org based shop."))
    (edit,) = describer.edits(reading, align(reading, reading.text.replace(" based", "-based")))
    assert reading.stand_ins[0].of(reading.text) not in edit.message
