"""How often a grammar point explains a teacher's edit, or a finding in one of the cases."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

import regex
from rapidfuzz.distance import Postfix, Prefix

from redraft.explain.wording import finding_wording
from redraft.lab import corpora
from redraft.lab.evaluation.bench import Bench, Table
from redraft.lab.evaluation.finishing import read_cases
from redraft.lab.scoring.tokens import detokenise
from redraft.pipeline.error_types import EditTyper
from redraft.sentence_checker import SentenceChecker
from redraft.text.edits import Edit
from redraft.text.kinds import category_of
from redraft.text.options import Detection
from redraft.text.sentences import find_sentences
from redraft.text.spans import Span

_SHOWN_TYPES = 12
_GAP = "[NONE]"


def explanations(bench: Bench) -> Iterator[Table]:
    """The points were written on the training sets, so FCE dev and EXPECT both test them. No network runs."""
    typer = EditTyper(bench.nlp)
    yield _coverage(bench, typer)
    yield _evidence(bench, typer)


def cases(bench: Bench) -> Iterator[Table]:
    """A specific explanation has a point and matches the case's `says`. A false one matches its `never`."""
    checker = SentenceChecker(replace(bench.toolkit, typer=EditTyper(bench.nlp)))

    def outcome(case: Mapping[str, str]) -> tuple[bool, bool, bool]:
        text, start = case["text"], case["text"].rindex(case["at"])
        findings = (one for sentence in find_sentences(text) for one in checker.check(sentence, Detection()))
        found = [one for one in findings if Span(start, start + len(case["at"])).overlaps(one)]

        def matches(key: str, messages: Iterable[str]) -> bool:
            return bool(case.get(key)) and any(regex.search(case[key], one, regex.I) for one in messages)

        is_false = matches("never", (finding_wording(one).message for one in found))
        is_specific = matches("says", (finding_wording(one).message for one in found if one.point))
        return bool(found), is_specific and not is_false, is_false

    outcomes = list(map(outcome, read_cases(bench, "explanations")))
    row = len(outcomes), *map(sum, zip(*outcomes, strict=True))
    yield "Explanations of sentences with one error", ("Cases", "Underlined", "Specific", "False"), [row]


def gold_edits(essays: Sequence[corpora.Essay]) -> Iterator[tuple[str, list[Edit]]]:
    """Each sentence that has corrections, with them."""
    for sentence, gold in (one for essay in essays for one in corpora.gold_sentences(essay)):
        text = sentence.text
        edits = [
            Edit(span.start, span.end, new) for span, new in gold if new is not None and new != span.of(text)
        ]
        if edits := _without_gaps(text, edits):
            yield text, edits


def _without_gaps(text: str, edits: list[Edit]) -> list[Edit]:
    """FCE leaves the spaces on both sides of a word that it deletes, and the parser trips over them."""
    starts = {edit.start for edit in edits}

    def closed(edit: Edit) -> Edit:
        is_spaced = text[edit.end : edit.end + 1] == " " and text[: edit.start][-1:] in ("", " ")
        takes_space = not edit.replacement and is_spaced and edit.end not in starts
        return Edit(edit.start, edit.end + takes_space, edit.replacement)

    return list(dict.fromkeys(map(closed, edits)))


def _coverage(bench: Bench, typer: EditTyper) -> Table:
    sentences = bench.sample(list(gold_edits(corpora.read_essays(bench.folder / "fce" / "fce.dev.json"))))
    described = [edit for text, edits in sentences for edit in typer.described(text, edits)]
    edits = [edit for edit in described if edit.type != "R:SPELL"]

    def row(name: str, some: Sequence[Edit]) -> tuple[object, ...]:
        points = [edit.point for edit in some if edit.point]
        shares = (100 * count / len(some) for count in (len(points), sum(bool(one.causes) for one in points)))
        return name, len(some), *shares

    commonest = Counter(category_of(edit.type) for edit in edits).most_common(_SHOWN_TYPES)
    rows = [row(name, [edit for edit in edits if category_of(edit.type) == name]) for name, _ in commonest]
    columns = "ERRANT category", "Edits", "With a point, %", "With a point and causes, %"
    return "FCE dev's gold edits, spelling aside", columns, [row("All", edits), *rows]


def _evidence(bench: Bench, typer: EditTyper) -> Table:
    lines = corpora.packed_lines(bench.folder / "expect" / "test.jsonl.xz")
    records = [one for one in map(json.loads, lines) if one["evidence_index"]]
    compared = [_compared(typer, record) for record in bench.sample(records)]
    lit = [(ours, theirs) for ours, theirs in compared if ours]
    shared = sum(len(ours & theirs) for ours, theirs in lit)
    row = (
        len(compared),
        100 * len(lit) / len(compared),
        100 * sum(bool(ours & theirs) for ours, theirs in lit) / len(lit),
        100 * shared / sum(len(ours) for ours, _ in lit),
        100 * shared / sum(len(theirs) for _, theirs in lit),
    )
    columns = "Edits", "With causes, %", "Of those: share a word, %", "Precision, %", "Recall, %"
    return "Causes beside the evidence words of EXPECT test", columns, [row]


def _compared(typer: EditTyper, record: Mapping[str, Any]) -> tuple[set[int], set[int]]:
    """Our causes and the annotators' evidence, as numbers of tokens. A gap is a token of its own there."""
    source, target = record["source_tokens"], record["target_tokens"]
    old, new = ([token for token in tokens if token != _GAP] for tokens in (source, target))
    (text, spans), (corrected, new_spans) = detokenise(old, "spacy"), detokenise(new, "spacy")
    head = Prefix.similarity(old, new)
    tail = Postfix.similarity(old[head:], new[head:])
    start = spans[head - 1].end if head else 0
    end, new_end = (spans[-tail].start, new_spans[-tail].start) if tail else (len(text), len(corrected))
    (edit,) = typer.described(text, [Edit(start, end, corrected[start:new_end])])
    causes = edit.point.causes if edit.point else ()
    ours = {number for number, span in enumerate(spans) if any(map(span.overlaps, causes))}
    kept = (index for index in record["evidence_index"] if index < len(source) and source[index] != _GAP)
    return ours, {index - source[:index].count(_GAP) for index in kept}
