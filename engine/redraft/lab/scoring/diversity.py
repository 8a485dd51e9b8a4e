"""Hotate's measures: how well a list of candidates covers many references, and how much is rewritten."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from statistics import fmean

from rapidfuzz.distance import Levenshtein

from redraft.lab.scoring.gleu import ngrams
from redraft.lab.scoring.m2 import Tokens
from redraft.lab.scoring.sets import Example

DF_ORDERS = (1, 2, 3, 4)

Candidates = Sequence[Sequence[str]]
"""One sentence's hypotheses."""


def c_score(examples: Sequence[Example], candidates: Sequence[Candidates]) -> float:
    """The share of a sentence's references that some candidate matches exactly, averaged over sentences."""
    shares = []
    for example, hypotheses in zip(examples, candidates, strict=True):
        offered = set(map(tuple, hypotheses))
        shares.append(fmean(reference in offered for reference in example.references))
    return 100 * fmean(shares)


def df_score(examples: Sequence[Example], candidates: Sequence[Candidates]) -> float:
    """How much the candidates keep of what the references keep.

    The thesis leaves three things open. We pool the n-grams of one to four tokens; we count an n-gram no
    more often than the source has it, so 100 is the most; and we average over a sentence's candidates,
    then over the sentences of which some reference keeps something.
    """
    shares = []
    for example, hypotheses in zip(examples, candidates, strict=True):
        source, keepers = _kept(example.tokens, example.references)
        if whole := sum(keepers[gram] * count for gram, count in source.items()):
            kept = [source & _pooled(tuple(hypothesis)) for hypothesis in hypotheses]
            shares.append(fmean(sum(keepers[gram] * one[gram] for gram in one) / whole for one in kept))
    return 100 * fmean(shares)


def word_edit_rate(examples: Sequence[Example], hypotheses: Sequence[Sequence[str]]) -> float:
    """A sentence's edit distance in tokens over its length, averaged. A share, as the thesis prints it."""
    return fmean(
        Levenshtein.distance(example.tokens, hypothesis) / len(example.tokens)
        for example, hypothesis in zip(examples, hypotheses, strict=True)
    )


@lru_cache(maxsize=4096)
def _kept(source: Tokens, references: tuple[Tokens, ...]) -> tuple[Counter[Tokens], Counter[Tokens]]:
    """The source's n-grams, and how many references keep each."""
    grams = _pooled(source)
    return grams, Counter(gram for reference in references for gram in _pooled(reference) if gram in grams)


def _pooled(tokens: Tokens) -> Counter[Tokens]:
    return Counter({gram: count for order in DF_ORDERS for gram, count in ngrams(tokens, order).items()})
