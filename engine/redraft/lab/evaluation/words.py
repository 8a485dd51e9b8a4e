"""A table with a row for each word of a set: every signal about it, and whether it is really wrong."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from redraft.lab.evaluation.bench import Bench, lines
from redraft.lab.scoring.counts import Counts
from redraft.lab.scoring.detection import gold_labels
from redraft.lab.scoring.sets import Example
from redraft.models.logistic import Numbers
from redraft.pipeline import fusion
from redraft.pipeline.sentence import corrections_of
from redraft.text.reading import Reading
from redraft.text.spans import Span

Flags = NDArray[np.bool_]


@dataclass(frozen=True, slots=True)
class Words:
    """Only the words that the fused detector judges. The errors among the others are `missed`."""

    features: dict[str, Numbers]
    wrong: Flags
    places: list[tuple[Reading, int]]
    missed: int

    def counts(self, flagged: Flags) -> Counts:
        found = int((flagged & self.wrong).sum())
        return Counts(found, int(flagged.sum()) - found, int(self.wrong.sum()) - found + self.missed)


def word_table(bench: Bench, examples: Sequence[Example]) -> Words:
    features, wrong, places, missed = [], [], [], 0
    for example, pieces in zip(examples, bench.clues(lines(examples)), strict=True):
        gold = gold_labels(example)
        marked = [span for span, label in zip(example.spans, gold, strict=True) if label]
        open_end = any(edit.start == len(gold) for edits in example.annotations for edit in edits)
        for start, clues in pieces:
            reading = clues.reading
            spans: list[Span] = [reading.source_span(word).shifted(start) for word in reading.words]
            labels = np.array([*(any(map(span.overlaps, marked)) for span in spans), open_end])
            kept = np.zeros_like(labels)
            if not clues.is_quiet:
                corrections = corrections_of(bench.run, clues)
                kept = np.array(fusion.may_be_flagged(clues, corrections[0]))
                kept[list(clues.cures)] = False  # These get their score from the calibration.
                features.append(
                    {name: one[kept] for name, one in fusion.features(clues, corrections).items()}
                )
                wrong.append(labels[kept])
                places += [(reading, int(word)) for word in np.flatnonzero(kept)]
            missed += int((labels & ~kept).sum())
    joined = {name: np.concatenate([one[name] for one in features]) for name in features[0]}
    return Words(joined, np.concatenate(wrong), places, missed)


def margins(bench: Bench, places: Sequence[tuple[Reading, int]], by_part_of_speech: bool = False) -> Numbers:
    dictionary, typer = bench.toolkit.dictionary, bench.toolkit.typer
    found = []
    for reading, word in places:
        parts = typer.tags(reading.text, [reading.words[word]]) if by_part_of_speech else None
        found.append(dictionary.surprises(reading, [word], parts=parts)[0].margin)
    return np.array(found)
