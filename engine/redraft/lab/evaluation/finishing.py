"""How often a sentence comes out wholly right, and whether we say so when it does not."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import fmean
from typing import Any

from redraft.errors import RedraftError
from redraft.lab.evaluation.bench import TEST, Bench, Table
from redraft.lab.evaluation.correction import PANEL, SETTINGS
from redraft.lab.scoring.m2 import read_lines
from redraft.lab.written import Case, read_tuning
from redraft.text.edits import apply_edits
from redraft.text.options import Detection
from redraft.text.sentences import find_sentences
from redraft.text.spans import Sentence, Span

LEFT_ALONE = 0.5
"""A sentence is fine if this share of its references leave it as it is."""


def finished(bench: Bench) -> Iterator[Table]:
    cases = bench.sample(_sentences(bench) if bench.split == TEST else read_tuning())
    wrong, fine = ([case for case in cases if bool(case.right) == is_wrong] for is_wrong in (True, False))
    rows = []
    for degree in SETTINGS:
        firsts = [found[0] for found in bench.candidates([case.sentence for case in wrong], degree)]
        right = [case.accepts(one.text) for case, one in zip(wrong, firsts, strict=True)]
        warned = [
            [bool(one.unfixed) for one, ok in zip(firsts, right, strict=True) if ok == is_right]
            for is_right in (False, True)
        ]
        changed = [
            bool(found[0].edits) for found in bench.candidates([case.sentence for case in fine], degree)
        ]
        rows.append((degree, *map(_share, (right, *warned, changed))))
    columns = (
        "Stop",
        "Wholly right",
        "Others, with a warning",
        "Right, with a warning",
        "Correct ones changed",
    )
    yield f"Whole sentences: {len(wrong)} wrong and {len(fine)} correct", columns, rows
    lists = bench.candidates([case.sentence for case in wrong], "auto", PANEL)
    among = [any(case.accepts(one.text) for one in found) for case, found in zip(wrong, lists, strict=True)]
    row = _share(among), fmean(map(len, lists))
    yield f"Auto's first {PANEL} candidates", ("One is wholly right", "Mean length of the list"), [row]


def exact(bench: Bench) -> Iterator[Table]:
    """Of the tuning sets only JFLEG has several references."""
    name = "conll14" if bench.split == TEST else "jfleg-dev"
    examples, rows = bench.examples(name), []
    sources = ["".join(one.tokens) for one in examples]
    references = [["".join(tokens) for tokens in one.references] for one in examples]
    alone = [fmean(text == source for text in own) for source, own in zip(sources, references, strict=True)]
    for degree in SETTINGS:
        outputs = ["".join(tokens) for tokens in bench.corrected(examples, degree)]
        sentences = [
            (output in own, output != source, share)
            for output, own, source, share in zip(outputs, references, sources, alone, strict=True)
        ]
        shares = (
            [equals for equals, _, share in sentences if not share],
            [equals for equals, changed, _ in sentences if changed],
            [changed for _, changed, share in sentences if share >= LEFT_ALONE],
        )
        rows.append((degree, *map(_share, shares)))
    columns = (
        "Stop",
        f"Equals a reference: the {alone.count(0)} that all change",
        "Equals a reference: those that we change",
        f"Changed: the {sum(share >= LEFT_ALONE for share in alone)} that half leave alone",
    )
    yield f"Whole sentences of {name}, spaces ignored", columns, rows


def cases(bench: Bench) -> Iterator[Table]:
    reports, context = (
        [_holds(bench, case) for case in read_cases(bench, name)] for name in ("reports", "context")
    )
    pairs = [one and other for one, other in zip(context[::2], context[1::2], strict=True)]
    rows = [
        (name, sum(held), len(held))
        for name, held in {"Reported faults": reports, "Pairs of contexts": pairs}.items()
    ]
    yield "Cases", ("Kind", "Right", "Of"), rows


def _holds(bench: Bench, case: dict[str, Any]) -> bool:
    """Each `leave` is neither underlined nor changed. Each `fix` is underlined, and gets one of its cures."""
    text, sentences = case["text"], find_sentences(case["text"])
    findings = [one for found in bench.findings(sentences, Detection()) for one in found]
    edits = [edit for found in bench.candidates(sentences, "auto") for edit in found[0].edits]

    def place(part: str) -> Span:
        return Span(text.rindex(part), text.rindex(part) + len(part))

    return not any(
        place(part).overlaps(one) for part in case.get("leave", ()) for one in (*findings, *edits)
    ) and all(
        any(map(place(part).overlaps, findings)) and any(cure in apply_edits(text, edits) for cure in cures)
        for part, cures in case.get("fix", {}).items()
    )


def _sentences(bench: Bench) -> list[Case]:
    return [Case(Sentence(0, case["text"]), case["right"]) for case in read_cases(bench, "sentences")]


def read_cases(bench: Bench, name: str) -> list[dict[str, Any]]:
    path = Path(bench.folder, "..", "cases", f"{name}.jsonl").resolve()
    if not path.exists():
        raise RedraftError(f"There is no {path}. The cases belong in a folder beside the corpora.")
    return [json.loads(line) for line in read_lines(path)]


def _share(flags: Sequence[bool]) -> str:
    return f"{fmean(flags):.1%}" if flags else "-"
