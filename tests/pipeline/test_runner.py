from dataclasses import fields, replace

import pytest

from redraft.errors import Cancelled
from redraft.interruption import interruptible
from redraft.pipeline.calibration import CALIBRATION
from redraft.pipeline.read import read
from redraft.pipeline.runner import Runner
from redraft.pipeline.sentence import check
from redraft.text.options import Detection
from redraft.text.spans import Sentence

SENTENCE = Sentence(0, "My parents lives in a village.")


def test_an_interrupted_stage_leaves_nothing_behind_and_a_finished_one_needs_no_model(toolkit):
    run = Runner(toolkit)
    with pytest.raises(Cancelled), interruptible(lambda: True):
        run(read, SENTENCE)
    clues = run(read, SENTENCE)
    with interruptible(lambda: True):
        assert run(read, SENTENCE) is clues


def test_the_toolkits_calibration_decides_what_is_underlined(toolkit):
    strict = replace(CALIBRATION, underline={**CALIBRATION.underline, "normal": 1.1})
    assert check(Runner(toolkit), SENTENCE, "either", Detection())
    assert not check(Runner(replace(toolkit, calibration=strict)), SENTENCE, "either", Detection())


def test_every_threshold_says_what_it_was_chosen_on():
    assert all(field.metadata["chosen_on"] for field in fields(CALIBRATION))
