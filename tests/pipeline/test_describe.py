"""Where a suspect is underlined, for corrections that are given and not the model's."""

from dataclasses import replace

import pytest

from redraft.pipeline.describe import describe, describe_candidate
from redraft.pipeline.places import words_of
from redraft.pipeline.read import read
from redraft.pipeline.values import Group, Proposal, Suspect
from redraft.text.alignment import align
from redraft.text.spans import Sentence


def suspects(reading, output, score=0.9):
    return [
        Suspect(words_of(reading, edit), score, (edit,), "wrong", group=edit.start)
        for edit in align(reading, output)
    ]


@pytest.mark.parametrize(
    ("source", "output", "text", "suggestion"),
    [
        ("I was born in 1990", "I was born in 1990.", "in 1990", "in 1990."),
        ("I moved here 2004.", "I moved here in 2004.", "here ", "here in "),
        ("In fact\nit rained.", "In fact, it rained.", "fact", "fact,"),
    ],
)
def test_a_gap_with_no_free_word_after_it_is_marked_before(toolkit, source, output, text, suggestion):
    clues = read(toolkit, Sentence(0, source))
    reading = clues.reading
    (finding,) = describe(toolkit, clues, suspects(reading, output))
    assert (finding.text, finding.suggestions, finding.gap) == (text, (suggestion,), finding.end)


def test_a_doubtful_gap_does_not_hide_a_sure_finding(toolkit):
    clues = read(toolkit, Sentence(0, "I like the xqzt"))
    reading = clues.reading
    sure = Suspect(range(3, 4), 0.95, (), "wrong")
    (finding,) = describe(toolkit, clues, [sure, *suspects(reading, "I like the xqzt.", 0.42)])
    assert (finding.text, finding.score, finding.type, finding.suggestions) == ("xqzt", 0.95, "UNK", ())


def test_no_point_names_a_stand_in(toolkit):
    clues = read(toolkit, Sentence(0, "Now www.example.org work well. Also,   he know it."))
    output = clues.reading.text.replace("work", "works").replace("know", "knows")
    proposal = Proposal((Group(tuple(align(clues.reading, output)), 1),), 2, 0)
    link, pronoun = describe_candidate(toolkit, clues, proposal, ()).edits
    assert link.point is None
    assert [span.of(clues.reading.sentence.text) for span in pronoun.point.causes] == ["he"]


def test_a_group_is_named_by_where_its_first_member_starts(toolkit):
    clues = read(toolkit, Sentence(0, "**This** old car is slow, and he do know."))
    *pair, alone = suspects(clues.reading, "These old cars is slow, and he does know.")
    found = describe(toolkit, clues, [*(replace(one, group=0) for one in pair), alone])
    assert [one.group for one in found] == [found[0].start] * 2 + [None]
    groups = Group(pair[0].edits + pair[1].edits, 1), Group(alone.edits, 1)
    edits = describe_candidate(toolkit, clues, Proposal(groups, 2, 0), ()).edits
    assert [edit.group for edit in edits] == [edits[0].start] * 2 + [None]
