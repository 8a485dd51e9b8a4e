"""Precision, recall and F0.5."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Counts:
    """True positives, false positives and false negatives.

    As in the published scorers, precision is 100 when nothing is proposed, and recall when nothing is due.
    """

    tp: int = 0
    fp: int = 0
    fn: int = 0

    def __add__(self, other: "Counts") -> "Counts":
        return Counts(self.tp + other.tp, self.fp + other.fp, self.fn + other.fn)

    @property
    def precision(self) -> float:
        return 100 * self.tp / (self.tp + self.fp) if self.fp else 100.0

    @property
    def recall(self) -> float:
        return 100 * self.tp / (self.tp + self.fn) if self.fn else 100.0

    @property
    def f05(self) -> float:
        weight = 5 * self.tp + 4 * self.fp + self.fn
        return 500 * self.tp / weight if weight else 100.0

    def __str__(self) -> str:
        return f"{self.precision:.1f} / {self.recall:.1f} / {self.f05:.1f}"
