"""A training pair: a sentence as the models read it, its correction, and a label for each word."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from itertools import accumulate, pairwise
from random import Random
from statistics import quantiles

from rapidfuzz.distance import Levenshtein

from redraft.models.labels import Label
from redraft.text.edits import Edit, apply_edits
from redraft.text.options import DEGREES
from redraft.text.spans import Span
from redraft.text.words import find_words


@dataclass(frozen=True, slots=True)
class Pair:
    source: str
    target: str
    labels: bytes
    """A `Label` for each of `find_words(source)`, and one more for the gap at the end."""
    complete: bool = True
    """False where an error was marked but left uncorrected: such a pair teaches detection only."""
    synthetic: bool = False
    context: tuple[str, ...] = ()
    """Up to two sentences before the source."""
    needs_context: bool = False
    degree: int | None = None
    """Set where the kind of correction decides the degree, and not its word edit rate."""


def words_of(text: str) -> list[str]:
    return [span.of(text) for span in find_words(text)]


def clean_pair(text: str) -> Pair:
    return Pair(text, text, bytes(len(find_words(text)) + 1))


def label_words(text: str, words: Sequence[Span], edits: Iterable[tuple[Span, str | None]]) -> bytes:
    """Label the words that each edit covers, or the word after it if it covers none."""
    labels = bytearray(len(words) + 1)
    ends = [word.end for word in words]
    for span, replacement in edits:
        first = last = bisect_right(ends, span.start)
        while last < len(words) and words[last].overlaps(span):
            last += 1
        if last > first:
            removed = replacement is not None and not replacement.strip() and span.start <= words[first].start
            labels[first:last] = [Label.UNNECESSARY if removed else Label.WRONG] * (last - first)
        elif not labels[first]:
            labels[first] = Label.MISSING if replacement is None or replacement.strip() else Label.WRONG
    return bytes(labels)


def aligned_pair(source: str, target: str) -> Pair:
    """For a correction that comes without its edits."""
    edits = [(edit, edit.replacement) for edit in _differences(source, target)]
    return Pair(source, target, label_words(source, find_words(source), edits))


def half_corrected(pair: Pair, random: Random) -> Pair:
    """The source with only some of its edits made, as a poor candidate would be."""
    edits = _differences(pair.source, pair.target)
    made = sorted(random.sample(edits, random.randint(1, max(1, len(edits) - 1))), key=lambda one: one.start)
    aligned = aligned_pair(" ".join(apply_edits(pair.source, made).split()), pair.target)
    return replace(pair, source=aligned.source, labels=aligned.labels)


def _differences(source: str, target: str) -> list[Edit]:
    """Each word is taken with the space before it. Runs of equal length are replaced word by word."""
    old, new = _spaced_words(source), _spaced_words(target)
    starts = [0, *accumulate(map(len, old))]
    edits = []
    for tag, start, end, new_start, new_end in SequenceMatcher(None, old, new, False).get_opcodes():
        parts = [(start, end, "".join(new[new_start:new_end]))] if tag != "equal" else []
        if tag == "replace" and end - start == new_end - new_start:
            parts = [(at, at + 1, word) for at, word in enumerate(new[new_start:new_end], start)]
        edits += [Edit(max(0, starts[a] - 1), max(0, starts[b] - 1), text) for a, b, text in parts]
    return edits


def _spaced_words(text: str) -> list[str]:
    ends = [0, *(word.end + 1 for word in find_words(text))]
    return [f" {text}"[start:end] for start, end in pairwise(ends)]


def word_edit_rate(pair: Pair) -> float:
    source = words_of(pair.source)
    return Levenshtein.distance(source, words_of(pair.target)) / max(1, len(source))


def degree_bounds(pairs: Iterable[Pair]) -> list[float]:
    """The word edit rates that cut the changed pairs into groups of equal size, one for each degree."""
    return quantiles((word_edit_rate(pair) for pair in pairs if pair.source != pair.target), n=len(DEGREES))


def degree_of(pair: Pair, bounds: Sequence[float]) -> int:
    """The pair's group, from 1; or 0 where there is nothing to change."""
    return 0 if pair.source == pair.target else 1 + bisect_right(bounds, word_edit_rate(pair))
