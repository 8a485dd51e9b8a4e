"""The first stage: the sentence as the models see it, and what is suspect in it."""

import numpy as np

from redraft.errors import NotChecked
from redraft.lexicon.articles import article_edits
from redraft.lexicon.language import is_english
from redraft.lexicon.spacing import misspaced
from redraft.lexicon.spelling import is_misspelt
from redraft.lexicon.varieties import variety_edits
from redraft.models.subwords import MAX_SUBWORDS
from redraft.pipeline.guards import is_fixed
from redraft.pipeline.places import words_of
from redraft.pipeline.toolkit import Toolkit
from redraft.pipeline.values import Clues
from redraft.text.capitals import IN_CAPITALS, is_in_capitals
from redraft.text.options import Spelling
from redraft.text.pictures import HAS_PICTURE, needs_picture
from redraft.text.reading import reading_of
from redraft.text.spans import Sentence

NOT_ENGLISH = "This does not look like English."
CONTEXT_CHARACTERS = 400
"""More than the models read of a sentence of context."""


def read(toolkit: Toolkit, sentence: Sentence, spelling: Spelling = "either") -> Clues:
    reading, models, calibration = reading_of(sentence), toolkit.models, toolkit.calibration
    if needs_picture(sentence.text):
        raise NotChecked(HAS_PICTURE)
    if not is_english(reading):
        raise NotChecked(NOT_ENGLISH)
    if is_in_capitals(reading):
        raise NotChecked(IN_CAPITALS)
    vocabularies = models.bert.vocabulary, models.corrector.vocabulary
    if any(len(vocabulary.encode(reading.text).ids) > MAX_SUBWORDS for vocabulary in vocabularies):
        raise NotChecked("This has too many unusual letters or signs to check.")
    before = (reading_of(Sentence(0, text[-CONTEXT_CHARACTERS:])) for text in sentence.context[-2:])
    context = tuple(one.text for one in before if one.has_letters)
    tags, verdict = (
        models.bert.tag(reading.text, reading.words),
        models.judge.verdict(reading.text, reading.words, context),
    )
    misspelt = (
        *(is_misspelt(reading, word) and not is_fixed(reading, word) for word in reading.words),
        False,
    )
    swaps = (*article_edits(reading), *variety_edits(reading, spelling))
    cures = misspaced(reading) | {words_of(reading, edit)[0]: edit for edit in swaps}
    cures = {word: cure for word, cure in cures.items() if not is_fixed(reading, cure)}
    share = calibration.judge_share
    suspicion = np.maximum(share * verdict.errors + (1 - share) * tags.errors, misspelt, dtype=np.float64)
    suspicion[list(cures)] = 1
    is_quiet = max(suspicion.max(), verdict.wrong / 2) < calibration.quiet or not reading.has_letters
    return Clues(reading, context, spelling, tags, verdict, misspelt, cures, suspicion, bool(is_quiet))
