"""What the stops offer, with the real models."""

from dataclasses import replace

import pytest

from redraft.pipeline.judge import judged
from redraft.pipeline.read import read
from redraft.pipeline.select import select
from redraft.text.edits import apply_edits
from redraft.text.spans import Sentence


def test_the_safe_stop_leaves_out_what_is_unsure(toolkit, given):
    text = "He like his two cat."
    clues, (best,) = read(toolkit, Sentence(0, text)), given(text, "He likes his two cats.")[1]
    best = replace(best, groups=(replace(best.groups[0], trust=0.99), replace(best.groups[1], trust=0.5)))
    safe, correct = (select(toolkit, clues, (), judged(toolkit, clues, best), degree) for degree in (1, 2))
    assert apply_edits(text, safe.edits) == "He likes his two cat."
    assert safe.wrong > 0.5 > correct.wrong


@pytest.mark.parametrize("degree", [3, 4])
def test_quoted_speech_is_not_restyled(checker, degree):
    speech = '"I am very much tired of all of this and I would like to go to my home,"'
    (sentence,) = checker.correct(f"{speech} he say to we.", degree, n=5).sentences
    (least,) = checker.correct(f"{speech} he say to we.", 2).sentences[0].candidates
    allowed = {speech, least.text[: least.text.rindex('"') + 1]}
    assert all(one.text[: one.text.rindex('"') + 1] in allowed for one in sentence.candidates)
