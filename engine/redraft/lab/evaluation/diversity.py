"""How many of the references each search's list holds."""

from collections.abc import Iterator, Sequence
from typing import get_args

from redraft.lab.evaluation.bench import Bench, Table, lines
from redraft.lab.scoring.diversity import c_score, df_score
from redraft.lab.scoring.sets import Example, retokenise
from redraft.pipeline.searchers import Searcher, by_alignment, by_detector
from redraft.text.options import Search

SAMPLE = 300
COLUMNS = ("Search", "n", "Sentences", "C", "C without the source", "DF")


def searches(bench: Bench) -> Iterator[Table]:
    examples = _with_references(bench)
    rows = [_row(bench, examples, name, name, 10) for name in get_args(Search)]
    yield "Unfiltered lists under Auto", COLUMNS, rows


def long_lists(bench: Bench) -> Iterator[Table]:
    examples = _with_references(bench, SAMPLE)
    rows = [_row(bench, examples, name, name, n) for n in (10, 15, 20) for name in get_args(Search)]
    yield "Longer unfiltered lists under Auto", COLUMNS, rows


def strengths(bench: Bench) -> Iterator[Table]:
    examples = _with_references(bench, SAMPLE)
    rows = [_row(bench, examples, "plain", by_alignment(0), 10)]
    for name, make in {"alignment": by_alignment, "detector": by_detector}.items():
        rows += [_row(bench, examples, f"{name}, λ = {one}", make(one), 10) for one in (0.1, 0.5, 2)]
    yield "Where local search spends its beam", COLUMNS, rows


def _with_references(bench: Bench, limit: int | None = None) -> list[Example]:
    """Of the tuning sets only JFLEG has several references."""
    return bench.examples("conll14" if bench.split.conll == "conll14" else "jfleg-dev", limit)


def _row(
    bench: Bench, examples: Sequence[Example], name: str, search: Search | Searcher, n: int
) -> tuple[object, ...]:
    lists = bench.candidates(lines(examples), "auto", n, search, unfiltered=True)
    offered = [[retokenise(one, c.edits) for c in found] for one, found in zip(examples, lists, strict=True)]
    changed = [
        [t for t in found if tuple(t) != one.tokens] for one, found in zip(examples, offered, strict=True)
    ]
    return (
        name,
        n,
        len(examples),
        c_score(examples, offered),
        c_score(examples, changed),
        df_score(examples, offered),
    )
