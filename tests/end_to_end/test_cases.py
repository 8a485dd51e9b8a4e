"""What `cases.jsonl` says must be protected, left alone or fixed."""

import json
from pathlib import Path

import pytest

from redraft.text.edits import apply_edits
from redraft.text.options import DEGREES
from redraft.text.spans import Span

LINES = Path(__file__).with_name("cases.jsonl").read_text(encoding="utf-8").splitlines()


def cases(key):
    return [pytest.param(case, id=case["name"]) for case in map(json.loads, LINES) if key in case]


def placed(case, key):
    for piece in case[key]:
        start = case["text"].index(piece)
        yield piece, Span(start, start + len(piece))


@pytest.mark.parametrize("degree", [*DEGREES, "auto"])
@pytest.mark.parametrize("case", cases("protect"))
def test_no_candidate_changes_protected_text(checker, case, degree):
    text = case["text"]
    correction = checker.correct(text, degree, 5, unfiltered=True)
    assert correction.sentences and not correction.unchecked
    for sentence in correction.sentences:
        assert sentence.candidates
        for candidate in sentence.candidates:
            assert candidate.text == apply_edits(sentence.of(text), candidate.edits, sentence.start)
            for piece, span in placed(case, "protect"):
                assert not any(edit.overlaps(span) for edit in candidate.edits)
                assert piece in apply_edits(text, candidate.edits)


@pytest.mark.parametrize("detector", ["fused", "dictionary"])
@pytest.mark.parametrize("case", cases("protect"))
def test_protected_text_is_never_the_error(checker, case, detector):
    for finding in checker.check(case["text"], detector=detector, sensitivity="more").findings:
        for piece, span in placed(case, "protect"):
            if finding.overlaps(span):
                assert piece in finding.text and finding.text != piece
                assert all(piece in suggestion for suggestion in finding.suggestions)


@pytest.mark.parametrize("case", cases("leave"))
def test_what_is_right_is_neither_underlined_nor_changed(checker, case):
    findings, edits = checker.check(case["text"]).findings, checker.correct(case["text"]).edits
    for _, span in placed(case, "leave"):
        assert not [one for one in (*findings, *edits) if one.overlaps(span)]


@pytest.mark.parametrize("case", cases("fix"))
def test_what_is_wrong_is_underlined_and_mended(checker, case):
    findings, corrected = checker.check(case["text"]).findings, checker.correct(case["text"]).corrected
    for piece, span in placed(case, "fix"):
        assert any(finding.overlaps(span) for finding in findings)
        assert any(right in corrected for right in case["fix"][piece])
