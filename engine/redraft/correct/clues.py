"""What is suspect in a sentence, before the corrector is asked."""

from dataclasses import dataclass

import numpy as np
import regex

from redraft.correct.degrees import chosen_degree
from redraft.models.bert import Bert, Tags
from redraft.models.labels import Label
from redraft.models.logistic import Numbers
from redraft.text.edits import Edit
from redraft.text.reading import Reading
from redraft.text.spacing import misspaced
from redraft.text.spelling import is_misspelt

QUIET = 0.12
"""Where no word is as suspect as this, the other models are not asked."""
_ODD_ARTICLE = regex.compile(r"(?i)a (?:[aeiou]|h(?:our|on[eo]|eir))|an [^aeio]")
"""Where "a" or "an" may not suit the next sound. BERT hardly tells the two apart, and the corrector does."""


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
        return Clues(reading, _tags(bert, reading), misspelt, misspaced(reading))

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


def _tags(bert: Bert, reading: Reading) -> Tags:
    """The context detector's labels, with even odds where it is known to be blind."""
    tags = bert.tag(reading.text, reading.words)
    labels = tags.words.copy()
    for number, word in enumerate(reading.words):
        if (
            _ODD_ARTICLE.match(reading.text, word.start)
            and (surplus := labels[number, Label.CORRECT] - 0.5) > 0
        ):
            labels[number, [Label.CORRECT, Label.WRONG]] += -surplus, surplus
    return Tags(labels, tags.degrees)
