"""What one stage hands to the next. Offsets count into the reading.

A list of words has an entry for each word, and last one for the gap at the end.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from redraft.models.bert import Tags
from redraft.models.judge import Verdict
from redraft.models.logistic import Numbers
from redraft.text.edits import Edit
from redraft.text.options import Spelling
from redraft.text.reading import Reading
from redraft.text.results import Operation


@dataclass(frozen=True, slots=True, eq=False)
class Clues:
    """What is suspect in a sentence, before the corrector is asked."""

    reading: Reading
    context: tuple[str, ...]
    spelling: Spelling
    tags: Tags
    verdict: Verdict
    misspelt: tuple[bool, ...]
    cures: Mapping[int, Edit]
    """By word, the edits that a rule is sure of: spacing, "a" or "an", and the chosen spelling."""
    suspicion: Numbers
    """All those together, from 0 to 1."""
    is_quiet: bool


@dataclass(frozen=True, slots=True)
class Respelling:
    """The words that one word may have been meant for, the likeliest first."""

    word: int
    edits: tuple[Edit, ...]
    probabilities: tuple[float, ...]


@dataclass(frozen=True, slots=True)
class Group:
    """Edits that need each other."""

    edits: tuple[Edit, ...]
    confidence: float
    """The probability of the least likely subword that the corrector wrote there."""
    trust: float = 1.0
    """The probability that a teacher would make the same edits."""


@dataclass(frozen=True, slots=True)
class Proposal:
    """A correction of the whole sentence. It becomes a `Candidate` when it is described."""

    groups: tuple[Group, ...]
    degree: int
    score: float
    """The corrector's log probability, and once it is judged, its merit."""
    doubts: tuple[float, ...] = ()
    """For each word, the probability that the corrector would not copy it after the writer's own words."""
    residuals: tuple[float, ...] = ()
    """Once it is judged: for each word, the probability that what now stands there is wrong."""
    wrong: float = 0.0
    """Once it is judged: the probability that anything is still wrong."""

    @property
    def edits(self) -> tuple[Edit, ...]:
        edits = (edit for group in self.groups for edit in group.edits)
        return tuple(sorted(edits, key=lambda edit: (edit.start, edit.end)))


@dataclass(frozen=True, slots=True)
class Suspect:
    """A likely error. It becomes a `Finding` when it is described."""

    words: range
    score: float
    edits: tuple[Edit, ...]
    """The first correction that is offered, or none."""
    operation: Operation
    others: tuple[tuple[Edit, ...], ...] = ()
    """Further corrections of the same words."""
    group: int | None = None
    """The same for suspects whose `edits` need each other."""


@dataclass(frozen=True, slots=True, eq=False)
class WordScores:
    errors: Numbers
    """Each word's probability of being wrong."""
    flagged: tuple[int, ...]
