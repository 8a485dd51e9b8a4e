"""Pairs as padded batches of subwords, for each model."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from random import Random

import numpy as np
from numpy.typing import NDArray

from redraft.lab.training.pairs import Pair, degree_of
from redraft.models import subwords as sw
from redraft.text.options import DEGREES
from redraft.text.words import find_words

Batch = dict[str, NDArray[np.int32]]
Row = dict[str, Sequence[int]]
PADDING = -100
"""Also what torch's losses ignore."""
LONGEST = 128
WITHOUT_DEGREE = 0.3
"""The share of pairs shown with no degree token, which keeps the corrector's own opinion calibrated."""


def corrector_batches(
    base: Path, bounds: list[float], size: int, pairs: list[Pair], random: Random
) -> list[Batch]:
    vocabulary = sw.bart_vocabulary(base / "tokenizer.json")
    rows: list[Row] = []
    for pair in pairs:
        if pair.complete:
            degree = (
                None
                if random.random() < WITHOUT_DEGREE
                else degree_of(pair, bounds) or random.choice(DEGREES)
            )
            source, target = vocabulary.encode(pair.source).ids, vocabulary.encode(pair.target).ids
            rows.append(
                {
                    "ids": sw.encoder_input(source, degree),
                    "prefix": [*sw.DECODER_START, *target],
                    "labels": [PADDING, *target, sw.BART_END],
                }
            )
    return _batches(rows, size, random)


def tagger_batches(
    base: Path, bounds: list[float], size: int, pairs: list[Pair], random: Random
) -> list[Batch]:
    vocabulary = sw.Vocabulary(base / "tokenizer.json")
    rows: list[Row] = []
    for pair in pairs:
        if pair.labels:
            ids, places = sw.tagger_input(vocabulary.encode(pair.source), find_words(pair.source))
            labels = [PADDING] * len(ids)
            for place, label in zip(places, pair.labels, strict=True):
                labels[place] = label
            degree = degree_of(pair, bounds) if pair.complete and not pair.synthetic else PADDING
            rows.append({"ids": ids, "labels": labels, "sentence": [degree]})
    return _batches(rows, size, random)


def _batches(rows: Iterable[Row], size: int, random: Random) -> list[Batch]:
    """Length-sorted batches of about `size` subwords, in random order."""
    groups: list[list[Row]] = [[]]
    for length, _, row in sorted((max(map(len, row.values())), random.random(), row) for row in rows):
        if length > LONGEST:
            break
        if groups[-1] and (len(groups[-1]) + 1) * length > size:
            groups.append([])
        groups[-1].append(row)
    random.shuffle(groups)
    return [{name: pad([row[name] for row in group]) for name in group[0]} for group in groups if group]


def pad(rows: Sequence[Sequence[int]]) -> NDArray[np.int32]:
    padded = np.full((len(rows), max(map(len, rows))), PADDING, dtype=np.int32)
    for number, row in enumerate(rows):
        padded[number, : len(row)] = row
    return padded
