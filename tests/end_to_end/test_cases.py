"""What `cases.jsonl` says is protected stays as it is, whatever the models would like to do with it."""

import json
from pathlib import Path

import pytest

from redraft.text.edits import apply_edits
from redraft.text.options import DEGREES
from redraft.text.spans import Span

LINES = Path(__file__).with_name("cases.jsonl").read_text(encoding="utf-8").splitlines()
CASES = [pytest.param(case, id=case["name"]) for case in map(json.loads, LINES) if "protect" in case]


def protected(case):
    for piece in case["protect"]:
        start = case["text"].index(piece)
        yield piece, Span(start, start + len(piece))


@pytest.mark.parametrize("degree", [*DEGREES, "auto"])
@pytest.mark.parametrize("case", CASES)
def test_no_candidate_changes_protected_text(checker, case, degree):
    text = case["text"]
    correction = checker.correct(text, degree, 5, unfiltered=True)
    assert correction.sentences and not correction.unchecked
    for sentence in correction.sentences:
        assert sentence.candidates
        for candidate in sentence.candidates:
            assert candidate.text == apply_edits(sentence.of(text), candidate.edits, sentence.start)
            for piece, span in protected(case):
                assert not any(edit.overlaps(span) for edit in candidate.edits)
                assert piece in apply_edits(text, candidate.edits)


@pytest.mark.parametrize("detector", ["fused", "dictionary"])
@pytest.mark.parametrize("case", CASES)
def test_protected_text_is_never_the_error(checker, case, detector):
    for finding in checker.check(case["text"], detector=detector, sensitivity="more").findings:
        for piece, span in protected(case):
            if finding.overlaps(span):
                assert piece in finding.text and finding.text != piece
                assert all(piece in suggestion for suggestion in finding.suggestions)
