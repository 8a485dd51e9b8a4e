"""Fits the trust in an edit to whether the annotators of the tuning sets made it too."""

import numpy as np

from redraft.lab.evaluation.bench import TUNING, Bench, lines
from redraft.lab.fitting.regression import regression
from redraft.lab.scoring.sets import retokenise
from redraft.pipeline.judge import chains, features
from redraft.pipeline.propose import propose


def fit_trust(bench: Bench) -> dict[str, float]:
    examples = [one for name in (TUNING.wi, TUNING.fce, TUNING.conll) for one in bench.examples(name)]
    rows, sources, hypotheses = [], [], []
    for example, pieces in zip(examples, bench.clues(lines(examples)), strict=True):
        for start, clues in pieces:
            if clues.is_quiet:
                continue
            proposal = bench.run(propose, clues, clues.degree)
            for chain in chains(clues, proposal, bench.toolkit.calibration):
                if edit := clues.reading.source_edit(chain[0]):
                    rows.append(features(clues, proposal, chain))
                    sources.append(example)
                    hypotheses.append(retokenise(example, [edit.shifted(start)]))
    made = [
        bool(edits) and all(same for _, same in edits) for edits in bench.errant.matches(sources, hypotheses)
    ]
    fitted = regression(np.array([list(row.values()) for row in rows]), np.array(made))
    return dict(zip(rows[0], fitted, strict=True))
