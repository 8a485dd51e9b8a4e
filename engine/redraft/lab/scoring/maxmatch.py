"""M², the score of the CoNLL shared tasks (Dahlmeier and Ng 2012).

A hypothesis can be cut into edits in many ways. M² takes the way that agrees most with the annotator.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache

from redraft.lab.scoring.counts import Counts
from redraft.lab.scoring.m2 import Annotation, Tokens, corrections
from redraft.lab.scoring.sets import Example

MAX_UNCHANGED = 2
"""How many unchanged tokens one edit may hold."""

Vertex = tuple[int, int]
"""How many tokens of the source and of the hypothesis have been read."""
Lattice = dict[Vertex, dict[Vertex, bool]]
"""The steps from each vertex, and whether each copies a token. Steps lead only to later keys."""
Cost = tuple[int, int, int]
"""A path's matched edits, negated; its steps outside them; and its unmatched edits."""


def maxmatch(examples: Sequence[Example], hypotheses: Sequence[Sequence[str]]) -> Counts:
    """Each sentence counts against the annotator who gives the best running F0.5."""
    total = Counts()
    for example, hypothesis in zip(examples, hypotheses, strict=True):
        options = [total + one for one in _counts(example.tokens, tuple(hypothesis), example.annotations)]
        total = max(options, key=lambda counts: (counts.f05, counts.tp, -4 * counts.fp - counts.fn))
    return total


@lru_cache(maxsize=200_000)
def _counts(source: Tokens, hypothesis: Tokens, annotations: tuple[Annotation, ...]) -> tuple[Counts, ...]:
    golds = [tuple(corrections(annotation)) for annotation in annotations]
    if hypothesis == source:
        return tuple(Counts(fn=len(gold)) for gold in golds)
    lattice = _lattice(source, hypothesis)
    costs = [_cheapest(lattice, _matches(lattice, source, hypothesis, gold)) for gold in golds]
    return tuple(
        Counts(-negated, unmatched, len(gold) + negated)
        for gold, (negated, _, unmatched) in zip(golds, costs, strict=True)
    )


def _lattice(source: Tokens, hypothesis: Tokens) -> Lattice:
    """Every cheapest alignment, where a replacement costs 1 and where it costs 2, as is official."""
    end = (len(source), len(hypothesis))
    lattice: Lattice = defaultdict(dict, {end: {}})
    for replacing in (1, 2):
        table = _distances(source, hypothesis, replacing)
        waiting, seen = [end], {end}
        while waiting:
            i, j = vertex = waiting.pop()
            copies = bool(i and j) and source[i - 1] == hypothesis[j - 1]
            for row, column, cost in (
                (i - 1, j - 1, 0 if copies else replacing),
                (i - 1, j, 1),
                (i, j - 1, 1),
            ):
                if row >= 0 and column >= 0 and table[row][column] + cost == table[i][j]:
                    lattice[row, column][vertex] = cost == 0
                    if (row, column) not in seen:
                        seen.add((row, column))
                        waiting.append((row, column))
    return dict(sorted(lattice.items()))


def _distances(source: Tokens, hypothesis: Tokens, replacing: int) -> list[list[int]]:
    table = [list(range(len(hypothesis) + 1))]
    for i, token in enumerate(source, 1):
        above, row = table[-1], [i]
        for j, other in enumerate(hypothesis):
            row.append(
                above[j] if token == other else min(above[j] + replacing, above[j + 1] + 1, row[j] + 1)
            )
        table.append(row)
    return table


def _matches(
    lattice: Lattice, source: Tokens, hypothesis: Tokens, gold: Annotation
) -> dict[Vertex, list[Vertex]]:
    """The stretches of the lattice that make one of the annotator's edits."""
    matches = defaultdict(list)
    for edit in gold:
        wanted = tuple(edit.correction.split())
        if wanted == source[edit.start : edit.end]:
            continue
        for j in range(len(hypothesis) + 1):
            start, end = (edit.start, j), (edit.end, j + len(wanted))
            if start in lattice and hypothesis[j : end[1]] == wanted and _is_one_edit(lattice, start, end):
                matches[start].append(end)
                if edit.start == edit.end:
                    break  # A word inserted twice matches once.
    return matches


def _is_one_edit(lattice: Lattice, start: Vertex, end: Vertex) -> bool:
    reached = {(start, 0)}
    while reached and all(vertex != end for vertex, _ in reached):
        reached = {
            (after, unchanged + copies)
            for vertex, unchanged in reached
            for after, copies in lattice[vertex].items()
            if after[0] <= end[0] and after[1] <= end[1] and unchanged + copies <= MAX_UNCHANGED
        }
    return bool(reached)


def _cheapest(lattice: Lattice, matches: dict[Vertex, list[Vertex]]) -> Cost:
    """One pass over the lattice.

    The official scorer first adds an arc for every possible edit, which takes cubic time. Here a path
    carries `room` instead: how many more tokens its last edit may copy, or -1 if it has ended.
    """
    best: dict[Vertex, dict[int, Cost]] = {vertex: {} for vertex in lattice}
    best[0, 0][-1] = (0, 0, 0)

    def onward(vertex: Vertex, room: int, cost: Cost) -> Iterator[tuple[Vertex, int, Cost]]:
        negated, steps, unmatched = cost
        for after in matches.get(vertex, ()):
            yield after, -1, (negated - 1, steps, unmatched)
        for after, copies in lattice[vertex].items():
            if copies:
                yield after, max(room - 1, -1), (negated, steps + 1, unmatched)
                continue
            yield after, MAX_UNCHANGED, (negated, steps + 1, unmatched + 1)
            if room >= 0:
                yield after, room, (negated, steps + 1, unmatched)

    for vertex in lattice:
        for state in best[vertex].items():
            for after, room, cost in onward(vertex, *state):
                best[after][room] = min(cost, best[after].get(room, cost))
    return min(best[max(lattice)].values())
