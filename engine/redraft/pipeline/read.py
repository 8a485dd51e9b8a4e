"""The first stage: the sentence as the models see it, and what is suspect in it."""

import numpy as np
import regex

from redraft.errors import NotChecked
from redraft.lexicon.language import is_english
from redraft.lexicon.spacing import misspaced
from redraft.lexicon.spelling import is_misspelt
from redraft.models.bert import Bert, Tags
from redraft.models.labels import Label
from redraft.models.subwords import MAX_SUBWORDS
from redraft.pipeline.degrees import chosen_degree
from redraft.pipeline.toolkit import Toolkit
from redraft.pipeline.values import Clues
from redraft.text.reading import Reading, reading_of
from redraft.text.spans import Sentence

NOT_ENGLISH = "This does not look like English."
_ODD_ARTICLE = regex.compile(r"(?i)a (?:[aeiou]|h(?:our|on[eo]|eir))|an [^aeio]")
"""Where "a" or "an" may not suit the next sound. BERT hardly tells the two apart, and the corrector does."""


def read(toolkit: Toolkit, sentence: Sentence) -> Clues:
    reading, models, calibration = reading_of(sentence), toolkit.models, toolkit.calibration
    if not is_english(reading):
        raise NotChecked(NOT_ENGLISH)
    vocabularies = models.bert.vocabulary, models.corrector.vocabulary
    if any(len(vocabulary.encode(reading.text).ids) > MAX_SUBWORDS for vocabulary in vocabularies):
        raise NotChecked("This has too many unusual letters or signs to check.")
    tags, spacing = _tags(models.bert, reading), misspaced(reading)
    misspelt = (*(is_misspelt(reading, word) for word in reading.words), False)
    suspicion = np.maximum(tags.errors, misspelt, dtype=np.float64)
    suspicion[list(spacing)] = 1
    degree = chosen_degree(tags.degrees.tolist(), calibration.auto_quantile)
    return Clues(reading, tags, misspelt, spacing, suspicion, suspicion.max() < calibration.quiet, degree)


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
