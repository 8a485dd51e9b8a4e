"""Which groups need each other, by the real judge."""

from redraft.pipeline.judge import judge
from redraft.pipeline.read import read
from redraft.pipeline.tie import tie
from redraft.text.spans import Sentence


def groups_of(toolkit, given, text, output):
    clues = read(toolkit, Sentence(0, text))
    best = tie(toolkit, clues, judge(toolkit, clues, given(text, output)[1]))[0]
    return [[edit.replacement.strip() for edit in group.edits] for group in best.groups]


def test_an_edit_that_another_makes_due_joins_it(toolkit, given):
    text = "My uncle taught me to fish when I had seven years."
    assert groups_of(toolkit, given, text, "My uncle taught me to fish when I was seven years old.") == [
        ["was", "old"]
    ]


def test_an_edit_that_nothing_makes_due_stays_apart(toolkit, given):
    text, output = "My uncle live in a small house.", "My uncle lives in a little house."
    assert groups_of(toolkit, given, text, output) == [["lives"], ["little"]]
