"""How many of the references each search's list holds."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import get_args

import numpy as np
from numpy.typing import NDArray

from redraft.errors import RedraftError
from redraft.lab.evaluation.bench import Bench, Table, lines
from redraft.lab.memo import Memo
from redraft.lab.scoring.counts import Counts
from redraft.lab.scoring.diversity import c_score, df_score
from redraft.lab.scoring.sets import Example, retokenise
from redraft.models.install.download import fetch_base
from redraft.models.install.filling import fill
from redraft.models.install.weights import Weights
from redraft.models.runtime import Runtime
from redraft.models.spec import MODELS
from redraft.models.subwords import BERT_CLS, BERT_SEP
from redraft.pipeline.decoding import Decoding
from redraft.pipeline.search import Beam, is_copying, local_search
from redraft.pipeline.searchers import Searcher, by_alignment, by_detector
from redraft.pipeline.tree import Node, Tree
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


def locator(bench: Bench) -> Iterator[Table]:
    """The thesis's BERT classifier of edit locations, in place of the exact alignment."""
    adapter = bench.work / "locator.safetensors"
    if not adapter.exists():
        raise RedraftError(f"{adapter} is missing. Make it with: redraft lab train locator")
    examples = _with_references(bench, SAMPLE)
    with TemporaryDirectory() as folder:
        fill(MODELS / "tagger.onnx", Weights(fetch_base("bert"), adapter), Path(folder) / "locator.onnx")
        classifier = _Locator(bench, Runtime(Path(folder), "cpu"), Memo(bench.work / "memo", adapter))
        searchers = {"BERT classifier": classifier.search, "exact alignment": by_alignment(_Locator.STRENGTH)}
        yield "The edit locator", COLUMNS, [_row(bench, examples, *pair, 10) for pair in searchers.items()]
    yield "The classifier against the alignment", ("Corrections: P / R / F0.5",), [(classifier.agreement,)]


class _Locator:
    STRENGTH = 0.5

    def __init__(self, bench: Bench, runtime: Runtime, memo: Memo) -> None:
        self._models, self._runtime, self._memo = bench.models, runtime, memo
        self._known: dict[tuple[str, str], float] = {}
        self.agreement = Counts()

    def search(self, decoding: Decoding, _: NDArray[np.float64], width: int, reach: float) -> list[Beam]:
        def copying(tree: Tree, node: Node) -> float:
            pair = (
                decoding.reading.text,
                self._models.corrector.vocabulary.decode([*node.output, node.choices.subwords[0]]),
            )
            if pair not in self._known:
                self._known[pair] = self._not_corrected(*pair)
                said, exact = self._known[pair] < 0.5, not is_copying(tree, node)
                self.agreement += Counts(said and exact, said and not exact, exact and not said)
            return self._known[pair]

        return local_search(decoding.tree, width, self.STRENGTH, copying, reach)

    def _not_corrected(self, source: str, prefix: str) -> float:
        if known := self._memo.get((source, prefix)):
            return float(known["copying"])
        bert = self._models.bert
        first = [BERT_CLS, *bert.vocabulary.encode(source).ids, BERT_SEP]
        embedded = bert.embed([*first, *bert.vocabulary.encode(prefix).ids, BERT_SEP], len(first))
        copying = float(self._runtime.run("locator", {"embedded": embedded})[1][0, 0])
        self._memo.add((source, prefix), {"copying": copying})
        return copying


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
