"""Pairs as padded batches of subwords, for each model."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from random import Random

import numpy as np
from numpy.typing import NDArray

from redraft.lab.training.pairs import Pair, degree_of
from redraft.models import subwords as sw
from redraft.models.labels import Label
from redraft.text.words import find_words

Batch = dict[str, NDArray[np.int32]]
Row = dict[str, Sequence[int]]
PADDING = -100
"""Also what torch's losses ignore."""
LONGEST = 128
WITHOUT_DEGREE = 0.3
"""The share of pairs shown with no degree token, which keeps the corrector's own opinion calibrated."""
WITH_CONTEXT = 0.25
"""The share of the corrector's pairs that bring their context, which doubles their cost."""
UNCHANGED_TOKENS = {None: 12, 1: 5, 2: 1, 3: 1, 4: 1}
"""How often a pair with nothing to change gets each token. Any more would teach the high degrees to copy."""


def corrector_batches(
    base: Path, bounds: list[float], size: int, pairs: list[Pair], random: Random
) -> list[Batch]:
    vocabulary = sw.bart_vocabulary(base / "tokenizer.json")
    rows: list[Row] = []
    for pair in pairs:
        if pair.complete:
            shown = pair.context and (pair.needs_context or random.random() < WITH_CONTEXT)
            context = vocabulary.encode(" ".join(pair.context)).ids if shown else ()
            source, target = vocabulary.encode(pair.source).ids, vocabulary.encode(pair.target).ids
            rows.append(
                {
                    "ids": sw.encoder_input(source, _token(pair, bounds, random), context),
                    "prefix": [*sw.DECODER_START, *target],
                    "labels": [PADDING, *target, sw.BART_END],
                }
            )
    return _batches(rows, size, random)


def _token(pair: Pair, bounds: list[float], random: Random) -> int | None:
    if pair.degree in (3, 4):
        return pair.degree
    if pair.source == pair.target:
        return random.choices(list(UNCHANGED_TOKENS), list(UNCHANGED_TOKENS.values()))[0]
    if pair.degree:
        return random.choice((None, pair.degree))
    return None if random.random() < WITHOUT_DEGREE else degree_of(pair, bounds)


def judge_batches(
    base: Path, bounds: list[float], size: int, pairs: list[Pair], random: Random
) -> list[Batch]:
    """A row is up to three sentences of one essay, each of which sees those before it. So context is free."""
    vocabulary = sw.bart_vocabulary(base / "tokenizer.json")
    runs: list[list[tuple[list[int], list[int]]]] = []
    before = ""
    for pair in (pair for pair in pairs if pair.labels):
        ids, places = sw.judge_input(vocabulary.encode(pair.source), find_words(pair.source))
        labels = [PADDING] * len(ids)
        # The first place says whether anything at all is wrong.
        whole = Label.WRONG if any(pair.labels) else Label.CORRECT
        for place, label in zip([0, *places], [whole, *pair.labels], strict=True):
            labels[place] = label
        follows = not pair.needs_context and pair.context[-1:] == (before,) and len(runs[-1]) < 3
        if not follows or sum(len(other) for other, _ in runs[-1]) + len(ids) > LONGEST:
            texts = pair.context if pair.needs_context else ()
            context = [sw.judge_input(vocabulary.encode(text), ())[0] for text in texts]
            runs.append([(other, [PADDING] * len(other)) for other in context])
        runs[-1].append((ids, labels))
        before = pair.source
    rows: list[Row] = [
        {"ids": [id for ids, _ in run for id in ids], "labels": [one for _, labels in run for one in labels]}
        for run in runs
    ]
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
