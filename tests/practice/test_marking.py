"""Verdicts on typed answers, given what the engine says."""

from datetime import UTC, datetime

import pytest

from redraft.explain.point import read_example
from redraft.practice.exercise import Exercise
from redraft.practice.marking import Verdict, at_a_glance, on_checking
from redraft.text.edits import Edit
from redraft.text.results import Candidate, Finding
from redraft.text.spans import Sentence, Span

GO = "Every morning he [go>goes] to the old school by bus."


def exercise(marked, type="R:VERB:SVA"):
    text, edits = read_example(marked)
    typed = tuple(Edit(edit.start, edit.end, edit.replacement, type) for edit in edits)
    return Exercise(Sentence(0, text), typed, datetime.now(UTC))


def span_of(text, words):
    return Span(0, len(words)).shifted(text.index(words))


def findings(text, *words):
    return [Finding(s.start, s.end, s.of(text), "UNK", 1, "", ()) for s in (span_of(text, w) for w in words)]


@pytest.mark.parametrize(
    ("marked", "type", "typed", "verdict"),
    [
        ("He [don’t>doesn’t] know.", "R:VERB:SVA", "He  doesn't know.\n", Verdict.RIGHT),
        ("I like [london>London].", "R:ORTH", "I like london.", Verdict.UNCHANGED),
        (GO, "R:VERB:SVA", "", Verdict.DELETED),
        (GO, "R:VERB:SVA", "He goes to school.", Verdict.DELETED),
        ("It is a [beutiful>beautiful] day.", "R:SPELL", "It is a day.", Verdict.DELETED),
        ("I need [an>some] advice.", "R:DET", "I need advice.", None),
        ("I [am >]agree with you.", "U:VERB", "I do agree with you.", None),
        (GO, "R:VERB:SVA", "My little sister likes green apples and very sweet tea.", Verdict.REWRITTEN),
        (GO, "R:VERB:SVA", "Every morning he has to go to the old school by bus.", None),
    ],
)
def test_what_needs_no_engine(marked, type, typed, verdict):
    assert at_a_glance(exercise(marked, type), typed) == verdict


@pytest.mark.parametrize(
    ("change", "before", "after", "unfixed", "verdict"),
    [
        (("go", "went"), ["go"], [], [], Verdict.ALSO_RIGHT),
        (("go", "went"), ["go", "bus"], ["bus"], [], Verdict.ALSO_RIGHT),
        (("go", "going"), ["go"], ["going"], [], Verdict.STILL_WRONG),
        (("Every", "On every single"), ["go"], ["go"], [], Verdict.STILL_WRONG),
        (("go to the old", "goes to the olde"), ["go"], ["olde"], [], Verdict.NEW_ERROR),
        (("go", "going"), [], [], [], Verdict.UNSURE),
        (("go", "going"), ["go"], [], ["going"], Verdict.UNSURE),
        (("bus", "car"), ["go"], [], [], Verdict.UNSURE),
    ],
)
def test_the_engines_silence_counts_only_where_it_saw_the_mistake(change, before, after, unfixed, verdict):
    wrong = exercise(GO).sentence.text
    typed = wrong.replace(*change)
    best = Candidate(typed, 2, 0, (), tuple(span_of(typed, words) for words in unfixed))
    assert (
        on_checking(exercise(GO), typed, findings(wrong, *before), findings(typed, *after), best) == verdict
    )


def test_another_word_in_the_gap_counts_but_another_word_is_no_spelling():
    def verdict(marked, type, underlined, typed):
        asked = exercise(marked, type)
        before = findings(asked.sentence.text, underlined)
        return on_checking(asked, typed, before, [], Candidate.unchanged(typed, 2))

    assert verdict("I saw [>a ]dog.", "M:DET", "dog", "I saw your dog.") == Verdict.ALSO_RIGHT
    assert verdict("A [beutiful>beautiful] day.", "R:SPELL", "beutiful", "A nice day.") == Verdict.UNSURE
