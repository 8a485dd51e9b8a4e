"""What checking and correcting return. The fields are the keys of the command line's JSON."""

from dataclasses import dataclass, replace
from typing import Literal, Self

from redraft.text.edits import Edit, apply_edits
from redraft.text.options import Degree
from redraft.text.points import Point
from redraft.text.spans import Span

Kind = Literal["spelling", "grammar", "punctuation", "word choice"]
Operation = Literal["missing", "wrong", "unnecessary"]


@dataclass(frozen=True, slots=True)
class Finding(Span):
    """A likely error. Each suggestion replaces the span.

    A missing word's span is the word beside the gap. An unnecessary word's takes in one space beside it.
    """

    text: str
    type: str
    score: float
    message: str
    """Explains the first suggestion in the writer's own words, so it gives the answer away."""
    suggestions: tuple[str, ...]
    kind: Kind = "grammar"
    operation: Operation = "wrong"
    hint: str = ""
    """Says what kind of mistake this is, without the answer."""
    example: str = ""
    gap: int | None = None
    """Where a missing word belongs: `start` or `end`."""
    group: int | None = None
    """Findings whose first suggestions need each other all have the `start` of the first."""
    point: Point | None = None
    """Why the first suggestion is needed. None where no point fits."""

    def shifted(self, by: int) -> Self:
        gap, group = (None if place is None else place + by for place in (self.gap, self.group))
        point = self.point and self.point.shifted(by)
        return replace(self, start=self.start + by, end=self.end + by, gap=gap, group=group, point=point)


@dataclass(frozen=True, slots=True)
class Candidate:
    """One correction of a sentence. With no edits it means "nothing to change"."""

    text: str
    degree: int
    score: float
    edits: tuple[Edit, ...]
    unfixed: tuple[Span, ...] = ()
    """The spans of the source that are probably still wrong after it. They need not be findings."""

    @staticmethod
    def unchanged(text: str, degree: Degree) -> "Candidate":
        """The only candidate of a sentence that the models did not read."""
        return Candidate(text, 1 if degree == "auto" else degree, 0.0, ())

    def shifted(self, by: int) -> "Candidate":
        return replace(
            self,
            edits=tuple(edit.shifted(by) for edit in self.edits),
            unfixed=tuple(span.shifted(by) for span in self.unfixed),
        )


@dataclass(frozen=True, slots=True)
class CorrectedSentence(Span):
    candidates: tuple[Candidate, ...]


@dataclass(frozen=True, slots=True)
class Unchecked(Span):
    reason: str


@dataclass(frozen=True, slots=True)
class Evidence:
    """Why a span was flagged: each model's opinion of it."""

    context: float
    """The probability of an error, from context alone."""
    subword: str
    """The least expected one."""
    log_probability: float
    baseline: float
    """That subword's usual log probability in correct text."""
    doubt: float
    """The corrector's probability of changing it."""


@dataclass(frozen=True, slots=True)
class Check:
    text: str
    findings: tuple[Finding, ...]
    unchecked: tuple[Unchecked, ...]


@dataclass(frozen=True, slots=True)
class Correction:
    text: str
    sentences: tuple[CorrectedSentence, ...]
    unchecked: tuple[Unchecked, ...]

    @property
    def edits(self) -> tuple[Edit, ...]:
        """The edits of every sentence's first candidate."""
        return tuple(edit for sentence in self.sentences for edit in sentence.candidates[0].edits)

    @property
    def corrected(self) -> str:
        return apply_edits(self.text, self.edits)
