"""The detecting stage: how likely each word is to be an error, by either detector."""

import numpy as np

from redraft.pipeline import fusion
from redraft.pipeline.dictionary import least_margin
from redraft.pipeline.toolkit import Toolkit
from redraft.pipeline.values import Clues, Proposal, WordScores
from redraft.text.options import Detection
from redraft.text.results import Evidence


def detect(toolkit: Toolkit, clues: Clues, corrections: tuple[Proposal, ...]) -> WordScores:
    """Flags every word that any sensitivity shows."""
    calibration = toolkit.calibration
    scores = fusion.weighed(toolkit.fusion.weights, fusion.features(clues, corrections), calibration)
    scores[list(clues.cures)] = calibration.cure_score
    scores *= fusion.may_be_flagged(clues, corrections[0])
    low, high = calibration.undecided
    # The gap at the end has nothing to mask.
    if words := [at for at, one in enumerate(scores[:-1]) if low <= one <= high and not clues.misspelt[at]]:
        margins = [one.margin for one in toolkit.dictionary.surprises(clues.reading, words)]
        scores[words] = toolkit.fusion.refined(scores[words], margins)
    return WordScores(scores, tuple(np.flatnonzero(scores >= min(calibration.underline.values())).tolist()))


def detect_by_dictionary(toolkit: Toolkit, clues: Clues, detection: Detection) -> WordScores:
    reading, dictionary = clues.reading, toolkit.dictionary
    words = [number for number, word in enumerate(reading.words) if not reading.is_protected(word)]
    baselines = dictionary.baselines(detection.baseline, detection.min_freq)
    margins = np.full(len(reading.words) + 1, -np.inf)
    margins[words] = [one.margin for one in dictionary.surprises(reading, words, baselines)]
    flagged = np.flatnonzero(margins > least_margin(detection.tau)).tolist()
    return WordScores(toolkit.fusion.of_margins(margins), tuple(flagged))


def evidence(toolkit: Toolkit, clues: Clues, proposal: Proposal, words: tuple[int, ...]) -> Evidence:
    worst = max(toolkit.dictionary.surprises(clues.reading, words), key=lambda one: one.margin)
    # Something missing at the end is marked on the last word.
    end = len(clues.reading.words)
    places = [*words, end] if words[-1] == end - 1 else list(words)
    context, doubt = float(clues.verdict.errors[places].max()), max(proposal.doubts[at] for at in places)
    return Evidence(context, worst.subword, worst.log_probability, worst.baseline, doubt)
