"""Chooses the word that a misspelling was meant for. The corrector, alone, may guess a synonym."""

from collections.abc import Iterable
from functools import partial

import numpy as np

from redraft.lexicon.near_words import spellings_for
from redraft.lexicon.sound_alikes import sound_alikes
from redraft.lexicon.varieties import in_variety
from redraft.models.bert import Bert, Place
from redraft.models.labels import Label
from redraft.pipeline.calibration import Calibration
from redraft.pipeline.decoding import Decoding
from redraft.pipeline.guards import is_fixed
from redraft.pipeline.toolkit import Toolkit
from redraft.pipeline.values import Clues, Respelling
from redraft.text.edits import Edit, apply_edits, new_spans

OPTIONS = 5
MOST_RESPELT = 8
"""With more misspellings than this, a sentence says too little to choose between their spellings."""
LEAST_FIT, BEST_RARE_FIT = -14.0, -7.0
"""Bounds on a word's log probability in its place. A rare word's subwords give each other away."""


def respell(toolkit: Toolkit, clues: Clues) -> tuple[Respelling, ...]:
    """Each misspelling, and each suspect word that another of the same sound would fit far better."""
    if clues.is_quiet:
        return ()
    calibration, reading = toolkit.calibration, clues.reading
    options = {
        word: priors for word in range(len(reading.words)) if (priors := _priors(clues, word, calibration))
    }
    written = (
        " ".join(edit.replacement for edit in _unaided(toolkit, clues)).split() if any(clues.misspelt) else []
    )
    firsts = {word: next(iter(priors)) for word, priors in options.items() if clues.misspelt[word]}
    found = []
    for word, priors in options.items():
        others = [edit for place, edit in firsts.items() if place != word]
        fits = partial(_fits, toolkit.models.bert, reading.text, others)
        # No log probability is above 0, so a real word that fits this well cannot be beaten.
        if (
            not clues.misspelt[word]
            and not written
            and fits(list(priors)[:1])[0] > -calibration.sound_alike_margin
        ):
            continue
        scores = np.array(
            [
                prior + calibration.corrector_vote * (edit.replacement in written)
                for edit, prior in priors.items()
            ]
        )
        if len(priors) > 1 and len(firsts) <= MOST_RESPELT:
            scores += (calibration.sentence_weight if clues.misspelt[word] else 1) * np.array(fits(priors))
        shares = np.exp(scores - scores.max())
        ranked = sorted(zip((shares / shares.sum()).tolist(), priors, strict=True), key=lambda one: -one[0])
        if ranked[0][1].replacement != reading.words[word].of(reading.text):
            ranked = [one for one in ranked if one[1].replacement != one[1].of(reading.text)]
            found.append(
                Respelling(word, tuple(edit for _, edit in ranked), tuple(share for share, _ in ranked))
            )
    return tuple(found)


def _priors(clues: Clues, word: int, calibration: Calibration) -> dict[Edit, float]:
    """A real word is among its own options."""
    reading, span = clues.reading, clues.reading.words[word]
    old, priors = span.of(reading.text), dict[str, float]()
    if clues.misspelt[word]:
        for new, prior in spellings_for(old, OPTIONS):
            if prior >= calibration.least_spelling_prior:
                priors.setdefault(in_variety(new, clues.spelling), prior)
    elif (
        clues.verdict.words[word, Label.WRONG] >= calibration.misheard
        and sound_alikes(old)
        and not is_fixed(reading, span)
    ):
        priors = {old: 0.0} | dict.fromkeys(sound_alikes(old), -calibration.sound_alike_margin)
    edits = {Edit(span.start, span.end, new): prior for new, prior in priors.items()}
    return {edit: prior for edit, prior in edits.items() if reading.source_edit(edit)}


def _unaided(toolkit: Toolkit, clues: Clues) -> list[Edit]:
    decoding = Decoding(toolkit.models.corrector, clues.reading, None, clues.context)
    return list(decoding.edits(decoding.best()))


def _fits(bert: Bert, text: str, others: list[Edit], edits: Iterable[Edit]) -> list[float]:
    places: dict[Edit, list[Place]] = {}
    for edit in edits:
        subwords = bert.vocabulary.encode(apply_edits(text, [*others, edit]))
        (positions,) = subwords.of_words([new_spans([*others, edit])[edit]])
        places[edit] = [(subwords.ids, position) for position in positions]
    scores, fits = iter(bert.scores([place for own in places.values() for place in own])), []
    for edit, own in places.items():
        fit = max(LEAST_FIT, sum(next(scores) for _ in own))
        fits.append(min(fit, BEST_RARE_FIT) if len(own) > len(edit.replacement.split()) else fit)
    return fits
