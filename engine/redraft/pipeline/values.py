"""What one stage hands to the next. Offsets count into the reading.

A list of words has an entry for each word, and last one for the gap at the end.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from redraft.models.bert import Tags
from redraft.models.logistic import Numbers
from redraft.text.edits import Edit
from redraft.text.reading import Reading
from redraft.text.results import Operation


@dataclass(frozen=True, slots=True, eq=False)
class Clues:
    """What is suspect in a sentence, before the corrector is asked."""

    reading: Reading
    tags: Tags
    misspelt: tuple[bool, ...]
    misspaced: Mapping[int, Edit]
    suspicion: Numbers
    """The three together, from 0 to 1."""
    is_quiet: bool
    degree: int
    """The one that Auto chooses."""


@dataclass(frozen=True, slots=True)
class Proposal:
    """A correction of the whole sentence. It becomes a `Candidate` when it is described."""

    edits: tuple[Edit, ...]
    degree: int
    score: float
    confidences: tuple[float, ...] = ()
    """For each edit, the probability of the least likely subword that the corrector wrote there."""
    doubts: tuple[float, ...] = ()
    """For each word, the probability that the corrector would not copy it after the writer's own words."""


@dataclass(frozen=True, slots=True)
class Suspect:
    """A likely error. It becomes a `Finding` when it is described."""

    words: range
    score: float
    edits: tuple[Edit, ...]
    """The one correction that is offered, or none."""
    operation: Operation
    is_preferred: bool
    """Whether the corrector makes these edits of its own accord."""


@dataclass(frozen=True, slots=True, eq=False)
class WordScores:
    errors: Numbers
    """Each word's probability of being wrong."""
    flagged: tuple[int, ...]
