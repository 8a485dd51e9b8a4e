"""Fits a proposal's merit to its worth: its right edits less its wrong ones, and more if it is whole."""

from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np

from redraft.lab.evaluation.bench import TUNING, Bench, lines
from redraft.lab.scoring.sets import retokenise
from redraft.lab.written import read_tuning
from redraft.models.logistic import Numbers
from redraft.pipeline.judge import merit_features
from redraft.pipeline.sentence import corrections_of
from redraft.text.edits import Edit, apply_edits
from redraft.text.spans import Sentence

WRONG_EDIT = 0.85
"""What a wrong edit costs, if a right one earns 1. At this rate F0.5 breaks even."""
WHOLE = 1.0
"""Earned by making all of an annotator's edits and no other, and lost by changing clean text."""
FINISHED = 3.0
"""Earned by a sentence of the written tuning set that comes out right."""
PULL = 3.0

Pool = tuple[list[dict[str, float]], list[float]]
"""The features of a sentence's proposals, and what each is worth."""


def fit_merit(bench: Bench) -> dict[str, float]:
    """By least squares on the differences between one sentence's proposals."""
    pools = [*_annotated(bench), *_clean(bench), *_written(bench)]
    features = np.concatenate([_centred([list(row.values()) for row in rows]) for rows, _ in pools])
    worth = np.concatenate([_centred(worths) for _, worths in pools])
    fitted = np.linalg.solve(features.T @ features + PULL * np.eye(features.shape[1]), features.T @ worth)
    return {name: round(weight, 4) for name, weight in zip(pools[0][0][0], fitted.tolist(), strict=True)}


def _annotated(bench: Bench) -> Iterator[Pool]:
    examples = [one for name in (TUNING.wi, TUNING.fce, TUNING.conll) for one in bench.examples(name)]
    pools = [(examples[number], rows, made) for number, rows, made in _pools(bench, lines(examples))]
    pairs = [(one, edits) for one, _, made in pools for edits in made]
    matches = iter(bench.errant.matches([one for one, _ in pairs], [retokenise(*pair) for pair in pairs]))
    for example, rows, _ in pools:
        due = sum(edit.type not in ("noop", "UNK") for edit in example.annotations[0])
        worths = []
        for edits in islice(matches, len(rows)):
            right = sum(same for _, same in edits)
            worths.append(right - WRONG_EDIT * (len(edits) - right) + WHOLE * (right == len(edits) == due))
        yield rows, worths


def _clean(bench: Bench) -> Iterator[Pool]:
    for _, rows, corrections in _pools(bench, bench.native(TUNING.native)):
        yield rows, [-WRONG_EDIT * len(edits) - WHOLE * bool(edits) for edits in corrections]


def _written(bench: Bench) -> Iterator[Pool]:
    cases = bench.sample(read_tuning())
    for number, rows, corrections in _pools(bench, [case.sentence for case in cases]):
        texts = (apply_edits(cases[number].sentence.text, edits) for edits in corrections)
        yield rows, [FINISHED * cases[number].accepts(text) for text in texts]


def _pools(
    bench: Bench, sentences: Sequence[Sentence]
) -> Iterator[tuple[int, list[dict[str, float]], list[list[Edit]]]]:
    """For each sentence in one piece that has a choice: its number, and its proposals' features and edits."""
    for number, pieces in enumerate(bench.clues(sentences)):
        if len(pieces) == 1 and len(corrections := corrections_of(bench.run, clues := pieces[0][1])) > 1:
            edits = [list(filter(None, map(clues.reading.source_edit, one.edits))) for one in corrections]
            yield number, [merit_features(clues, one) for one in corrections], edits


def _centred(rows: Sequence[object]) -> Numbers:
    values = np.array(rows, dtype=np.float64)
    return np.asarray(values - values.mean(0))
