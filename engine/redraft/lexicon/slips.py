"""How unlikely it is that a learner who means one word writes another (Brill and Moore's error model)."""

from rapidfuzz.distance import Postfix, Prefix

from redraft.lexicon.tables import Table

Slips = dict[str, dict[str, float]]
"""`slips["ph"]["f"]` is minus the log probability of writing "f" for "ph". "^" and "$" are a word's ends."""

LONGEST_GROUP = 3
UNSEEN = 9.0
"""The cost of a slip of one letter that no learner was seen to make."""


def read_slips(rows: Table) -> Slips:
    slips: Slips = {}
    for groups, cost in rows.items():
        meant, written = groups.split(">")
        slips.setdefault(meant, {})[written] = float(cost)
    return slips


def slip_cost(written: str, meant: str, slips: Slips) -> float:
    """The cost of the cheapest way to turn `meant` into `written`, one group of letters at a time."""
    written, meant = _differing(f"^{written}$", f"^{meant}$")
    width = len(written)
    groups = [
        [(written[j:end], end) for end in range(j, min(j + LONGEST_GROUP, width) + 1)]
        for j in range(width + 1)
    ]
    best = [[UNSEEN * (i + j) for j in range(width + 2)] for i in range(len(meant) + 2)]
    # A path that strays further from the diagonal is never the cheapest.
    behind, ahead = min(0, width - len(meant)) - 1, max(0, width - len(meant)) + 1
    for i in range(len(meant) + 1):
        row, below = best[i], best[i + 1]
        ends = range(i + 1, min(i + LONGEST_GROUP, len(meant)) + 1)
        known = [(best[end], slips[meant[i:end]]) for end in ends if meant[i:end] in slips]
        for j in range(max(0, i + behind), min(width, i + ahead) + 1):
            here = row[j]
            slipped = here + UNSEEN
            below[j + 1] = min(below[j + 1], here if meant[i : i + 1] == written[j : j + 1] else slipped)
            below[j], row[j + 1] = min(below[j], slipped), min(row[j + 1], slipped)
            for later, costs in known:
                for group, end in groups[j]:
                    if group in costs and here + costs[group] < later[end]:
                        later[end] = here + costs[group]
    return best[len(meant)][width]


def _differing(one: str, other: str) -> tuple[str, str]:
    """Both less the ends that they share, but for a letter of context on each side."""
    head = Prefix.similarity(one, other)
    tail = max(0, Postfix.similarity(one[head:], other[head:]) - 1)
    head = max(0, head - 1)
    return one[head : len(one) - tail], other[head : len(other) - tail]
