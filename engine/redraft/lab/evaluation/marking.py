"""How many keys a teacher needs to mark an FCE essay as its examiner did."""

import json
from collections import Counter
from collections.abc import Iterator
from typing import get_args

from redraft.classroom.decisions import TOKEN, corrections
from redraft.classroom.review import Review, new_review, with_answers
from redraft.documents import Document
from redraft.lab import teacher
from redraft.lab.evaluation.bench import Bench, Table
from redraft.lab.scoring.m2 import read_lines
from redraft.lab.teacher import Error, Purpose
from redraft.pipeline.toolkit import load_toolkit
from redraft.sentence_checker import SentenceChecker
from redraft.text.edits import Edit, apply_edits
from redraft.text.grouped import in_groups
from redraft.text.options import Detection
from redraft.text.spans import Span, hull

_BY_NAME = {
    "S": "spelling capital",
    "SA": "spelling",
    "SX": "spelling word",
    "TV": "tense verb-form",
    "FV": "verb-form tense",
    "IV": "verb-form spelling",
    "AGV": "agreement",
    "W": "order",
    **dict.fromkeys(("AGN", "FN", "IN", "CN"), "number"),
}
_BY_WORD_CLASS = {
    "P": "punctuation capital",
    "D": "article",
    "Q": "article",
    "T": "preposition",
    "A": "pronoun",
}
_BY_OPERATION = {
    "R": "word",
    "M": "missing",
    "U": "extra",
    "D": "word-form",
    "F": "word-form",
    "I": "word-form",
}


def keys(bench: Bench) -> Iterator[Table]:
    checker = SentenceChecker(load_toolkit(bench.models))  # The bench's own gives no types.
    path = bench.folder / "fce" / f"{bench.split.fce.replace('-', '.')}.json"
    essays = bench.sample([json.loads(line) for line in read_lines(path)])
    new, old, totals = Counter[Purpose](), Counter[Purpose](), Counter[str]()
    for essay in essays:
        review, errors = (
            checked(bench, checker, essay["text"]),
            errors_of(essay["text"], essay["edits"][0][1]),
        )
        actions, marked = teacher.mark_essay(review, errors, checker)
        new.update(action.purpose for action in actions)
        old.update(teacher.keys_when_typed_in_full(review, errors))
        confirmed = [mark for mark in marked.marks if mark.verdict == "confirmed"]
        made = list(corrections(review.text, confirmed).values())
        totals.update(
            marks=len(errors),
            decided=len(in_groups(teacher.SETTINGS.shown(review.marks))),
            same=teacher.words_after(review.text, made)
            == teacher.words_after(review.text, teacher.as_edits(errors)),
        )
    purposes = get_args(Purpose)
    rows = [
        [
            name,
            *(counts[one] / len(essays) for one in purposes),
            (counts.total() - counts["codes"]) / len(essays),
            counts.total() / len(essays),
        ]
        for name, counts in (("Pointing, with offers", new), ("Typing in full", old))
    ]
    title = (
        f"Keys an essay: {len(essays)} essays, {totals['marks']} examiner's marks, "
        f"{totals['decided']} findings. {totals['same']} essays end word for word as the examiner's"
    )
    yield title, ["Way", *purposes, "all but codes", "all"], rows


def checked(bench: Bench, checker: SentenceChecker, text: str) -> Review:
    review = new_review(Document(text))
    found = bench.each(review.sentences, lambda one: checker.check(one, Detection(sensitivity="more")))
    findings = [finding for some in found for finding in some or ()]
    return with_answers(review, findings, dict.fromkeys(sentence.start for sentence in review.sentences))


def errors_of(text: str, edits: list[tuple[int, int, str | None, str]]) -> list[Error]:
    """On whole words, less those that change only spaces. Of nested ones, the outer has the final text."""
    tokens = [Span(*token.span()) for token in TOKEN.finditer(text) if token[0].strip()]
    errors: list[Error] = []
    for start, end, replacement, name, *_ in edits:
        span = hull([Span(start, end), *(token for token in tokens if token.overlaps(Span(start, end)))])
        if replacement is not None:
            replacement = apply_edits(span.of(text), [Edit(start, end, replacement)], span.start)
        changes = replacement is None or replacement.split() != span.of(text).split()
        if changes and (not errors or span.start >= errors[-1].end):
            errors.append(Error(span.start, span.end, replacement, _codes(name)))
    return errors


def _codes(name: str) -> tuple[str, ...]:
    """Ours for one of the corpus's codes, which is mostly an operation and a word class."""
    both = f"{_BY_WORD_CLASS.get(name[1], '')} {_BY_OPERATION.get(name[0], '')}" if len(name) == 2 else ""
    return tuple(_BY_NAME.get(name, "" if name in ("ID", "AS", "CE") else both).split())
