"""The choices that a writer, a teacher or a program can make about checking."""

from dataclasses import dataclass
from typing import Literal

Degree = Literal[1, 2, 3, 4, "auto"]
Search = Literal["local", "plain", "global"]
Device = Literal["auto", "cpu", "gpu"]
Detector = Literal["fused", "dictionary"]
Sensitivity = Literal["fewer", "normal", "more"]
Spelling = Literal["either", "british", "american"]
Baseline = Literal["mean", "median"]

DEGREES = SAFE, CORRECT, NATURAL, FLUENT = 1, 2, 3, 4
MAX_CANDIDATES = 20


@dataclass(frozen=True, slots=True)
class Detection:
    detector: Detector = "fused"
    sensitivity: Sensitivity = "normal"
    """Picks the fused detector's threshold. The other three fields are the dictionary detector's."""
    tau: float = 20.0
    baseline: Baseline = "mean"
    min_freq: int = 1
