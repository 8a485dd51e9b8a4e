"""GLEU, the fluency score of JFLEG (Napoles et al. 2016, "GLEU without tuning")."""

import random
from collections import Counter
from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from redraft.lab.scoring.m2 import Tokens
from redraft.lab.scoring.sets import Example

ORDERS = (1, 2, 3, 4)
DRAWS = 500


def gleu(examples: Sequence[Example], hypotheses: Sequence[Sequence[str]]) -> float:
    """The mean, over many draws of one reference for each sentence, of the whole set's score."""
    rows = [
        _statistics(example.tokens, tuple(hypothesis), reference)
        for example, hypothesis in zip(examples, hypotheses, strict=True)
        for reference in example.references
    ]
    choices = np.array([len(example.references) for example in examples])
    drawn = choices.cumsum() - choices + (_draws(len(examples)) * choices).astype(int)
    table = np.array(rows)
    totals = np.array([table[draw].sum(axis=0) for draw in drawn])
    # A draw with no right n-gram of some order scores 0.
    totals = totals[(totals > 0).all(axis=1)]
    brevity = np.minimum(0, 1 - totals[:, 1] / totals[:, 0])
    precision = np.log(totals[:, 2::2] / totals[:, 3::2]).mean(axis=1)
    return float(100 * np.exp(brevity + precision).sum() / DRAWS)


def ngrams(tokens: Tokens, order: int) -> Counter[Tokens]:
    return Counter(tokens[start : start + order] for start in range(len(tokens) - order + 1))


@lru_cache(maxsize=200_000)
def _statistics(source: Tokens, hypothesis: Tokens, reference: Tokens) -> tuple[int, ...]:
    """Both lengths, then for each order the n-grams that earn credit and all of them."""
    row = [len(hypothesis), len(reference)]
    for order in ORDERS:
        made, wanted = ngrams(hypothesis, order), ngrams(reference, order)
        kept_wrongly = sum(
            count for gram, count in (made & ngrams(source, order)).items() if gram not in wanted
        )
        row += [max((made & wanted).total() - kept_wrongly, 0), made.total()]
    return tuple(row)


@cache
def _draws(sentences: int) -> NDArray[np.float64]:
    """The official script's seeds and its Python 2 way of drawing, so that the digits agree with papers."""
    generators = [random.Random(101 * draw) for draw in range(DRAWS)]
    return np.array([[generator.random() for _ in range(sentences)] for generator in generators])
