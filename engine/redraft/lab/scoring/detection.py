"""Token-level detection: which tokens are wrong, and which a detector's spans underline."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from statistics import fmean

from redraft.lab.scoring.counts import Counts
from redraft.lab.scoring.sets import Example
from redraft.text.spans import Span

Scored = tuple[Span, float]
"""A span of an example's text, and how sure the detector is that it is wrong."""

_SPELLING_TYPES = {"R:SPELL", "R:CLC_S"}


@dataclass(frozen=True, slots=True)
class Bin:
    """One row of a reliability table. Where scores are calibrated, `real` is close to `mean_score`."""

    low: float
    high: float
    count: int
    mean_score: float
    real: float
    """The share, from 0 to 1, of the spans that overlap a wrong token."""


def gold_labels(example: Example) -> list[bool]:
    """The tokens that any annotator marked. A missing word marks the token after the gap, or the last."""
    labels = [False] * len(example.tokens)
    for annotation in example.annotations:
        for edit in annotation:
            start = min(edit.start, len(labels) - 1)
            for index in range(start, min(max(edit.end, start + 1), len(labels))):
                labels[index] = True
    return labels


def predicted_labels(example: Example, spans: Iterable[Span]) -> list[bool]:
    marked = {index for span in spans for index in _under(example, span)}
    return [index in marked for index in range(len(example.tokens))]


def detection_counts(examples: Sequence[Example], spans: Sequence[Iterable[Span]]) -> Counts:
    tp = predicted = due = 0
    for example, found in zip(examples, spans, strict=True):
        gold, labels = gold_labels(example), predicted_labels(example, found)
        tp += sum(wrong and marked for wrong, marked in zip(gold, labels, strict=True))
        predicted += sum(labels)
        due += sum(gold)
    return Counts(tp, predicted - tp, due - tp)


def precision_recall_curve(
    examples: Sequence[Example], scored: Sequence[Iterable[Scored]]
) -> list[tuple[float, Counts]]:
    """Each distinct score, highest first, with the counts if all spans that score that or more are shown."""
    tokens: list[tuple[float, bool]] = []
    due = 0
    for example, found in zip(examples, scored, strict=True):
        gold = gold_labels(example)
        due += sum(gold)
        highest: dict[int, float] = {}
        for span, score in found:
            for index in _under(example, span):
                highest[index] = max(score, highest.get(index, score))
        tokens += [(score, gold[index]) for index, score in highest.items()]
    curve, tp, fp = [], 0, 0
    for score, tied in groupby(sorted(tokens, reverse=True), key=lambda token: token[0]):
        for _, wrong in tied:
            tp, fp = tp + wrong, fp + (not wrong)
        curve.append((score, Counts(tp, fp, due - tp)))
    return curve


def reliability(examples: Sequence[Example], scored: Sequence[Iterable[Scored]], bins: int = 10) -> list[Bin]:
    """Spans grouped by score, from 0 to 1, in bins of equal width. Empty bins are left out."""
    groups: list[list[tuple[float, bool]]] = [[] for _ in range(bins)]
    for example, found in zip(examples, scored, strict=True):
        gold = gold_labels(example)
        for span, score in found:
            if not 0 <= score <= 1:
                raise ValueError(f"A score of {score} is not a probability.")
            real = any(gold[index] for index in _under(example, span))
            groups[min(int(score * bins), bins - 1)].append((score, real))
    return [
        Bin(number / bins, (number + 1) / bins, len(group), *map(fmean, zip(*group, strict=True)))
        for number, group in enumerate(groups)
        if group
    ]


def non_words(example: Example, is_word: Callable[[str], bool]) -> list[Span]:
    """The spans of the tokens that an annotator marked as misspelt and that are no word at all."""
    marked = {
        edit.start
        for annotation in example.annotations
        for edit in annotation
        if edit.type in _SPELLING_TYPES and edit.end == edit.start + 1
    }
    return [
        example.spans[index]
        for index in sorted(marked)
        if example.tokens[index].isalpha() and not is_word(example.tokens[index])
    ]


def non_word_counts(
    examples: Sequence[Example], spans: Sequence[Sequence[Span]], is_word: Callable[[str], bool]
) -> Counts:
    """Its recall is the share of misspelt non-words that are underlined."""
    caught = [
        any(word.overlaps(span) for span in found)
        for example, found in zip(examples, spans, strict=True)
        for word in non_words(example, is_word)
    ]
    return Counts(tp=sum(caught), fn=len(caught) - sum(caught))


def _under(example: Example, span: Span) -> list[int]:
    return [index for index, token in enumerate(example.spans) if token.overlaps(span)]
