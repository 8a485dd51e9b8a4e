"""Says when one branch of a search may be taken to go on as another does, and so need not be decoded."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass

SLIGHT = "a, an. the-a's to of in on at for"
"""A text of the words and marks that often come and go, and seldom move."""


@dataclass(frozen=True, slots=True)
class Rejoining:
    subwords: int
    """How many last subwords two branches must share, at the same place in the source."""
    slight: Collection[int] = ()

    def allows(self, one: Sequence[int], other: Sequence[int], source: Sequence[int], cursor: int) -> bool:
        """False if either may be halfway through moving a word. The other would double it, or lose it."""
        counts = Counter(one)
        counts.subtract(other)
        apart = {subword: count for subword, count in counts.items() if count and subword not in self.slight}
        is_early = not apart.keys().isdisjoint(source[cursor:])
        is_owed = sum(apart.values()) != 0 and not apart.keys().isdisjoint(source)
        return not (is_early or is_owed)
