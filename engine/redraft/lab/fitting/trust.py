"""Fits the trust in a group of edits to whether the annotators of the tuning sets made them too."""

import numpy as np

from redraft.lab.evaluation.bench import TUNING, Bench, lines
from redraft.lab.fitting.regression import regression
from redraft.lab.scoring.sets import retokenise
from redraft.pipeline.sentence import corrections_of
from redraft.pipeline.trust import trust_features


def fit_trust(bench: Bench) -> dict[str, float]:
    examples = [one for name in (TUNING.wi, TUNING.fce, TUNING.conll) for one in bench.examples(name)]
    rows, sources, hypotheses = [], [], []
    for example, pieces in zip(examples, bench.clues(lines(examples)), strict=True):
        for start, clues in pieces:
            corrections = corrections_of(bench.run, clues)
            for group in {group.edits: group for one in corrections[::-1] for group in one.groups}.values():
                if group.edits[0] not in clues.cures.values():
                    edits = filter(None, map(clues.reading.source_edit, group.edits))
                    rows.append(trust_features(clues, corrections[0].doubts, group))
                    sources.append(example)
                    hypotheses.append(retokenise(example, [edit.shifted(start) for edit in edits]))
    made = [
        bool(edits) and all(same for _, same in edits) for edits in bench.errant.matches(sources, hypotheses)
    ]
    fitted = regression(np.array([list(row.values()) for row in rows]), np.array(made))
    return dict(zip(rows[0], fitted, strict=True))
