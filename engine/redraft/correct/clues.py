"""What is suspect in a sentence, before the corrector is asked."""

from dataclasses import dataclass

import numpy as np

from redraft.correct.degrees import chosen_degree
from redraft.models.bert import Bert, Tags
from redraft.models.logistic import Numbers
from redraft.text.edits import Edit
from redraft.text.reading import Reading
from redraft.text.spacing import misspaced
from redraft.text.spelling import is_misspelt

QUIET = 0.2
"""Where no word is as suspect as this, the other models are not asked."""


@dataclass(frozen=True, slots=True)
class Clues:
    """Each list has an entry for each word, and last for the gap at the end."""

    reading: Reading
    tags: Tags
    misspelt: tuple[bool, ...]
    misspaced: dict[int, Edit]

    @staticmethod
    def of(bert: Bert, reading: Reading) -> "Clues":
        misspelt = (*(is_misspelt(reading, word) for word in reading.words), False)
        return Clues(reading, bert.tag(reading.text, reading.words), misspelt, misspaced(reading))

    @property
    def suspicion(self) -> Numbers:
        suspicion: Numbers = np.maximum(self.tags.errors, self.misspelt, dtype=np.float64)
        suspicion[list(self.misspaced)] = 1
        return suspicion

    @property
    def is_quiet(self) -> bool:
        return bool(self.suspicion.max() < QUIET)

    @property
    def degree(self) -> int:
        """The one that Auto chooses."""
        return chosen_degree(self.tags.degrees.tolist())
