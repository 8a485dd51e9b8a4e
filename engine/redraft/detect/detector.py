"""Says how likely each word of a sentence is to be an error, by either detector."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from redraft.correct.clues import Clues
from redraft.correct.corrector import Interrupt
from redraft.correct.proposals import Proposer
from redraft.detect.dictionary import Dictionary, least_margin
from redraft.detect.fusion import Fusion, judged, undecided
from redraft.detect.suspects import Suspect, find_suspects
from redraft.models.bert import Bert
from redraft.models.logistic import Numbers
from redraft.text.options import THRESHOLDS, Detection
from redraft.text.results import Evidence


@dataclass(frozen=True, slots=True)
class Verdict:
    scores: Numbers
    """For each word, and last for the gap at the end."""
    suspects: tuple[Suspect, ...]


class Detector:
    """It hears the corrector at the degree that Auto chooses, so one search serves underlines and panel."""

    def __init__(self, bert: Bert, proposer: Proposer) -> None:
        self._proposer = proposer
        self.fusion = Fusion.load()
        self.dictionary = Dictionary(bert)
        self.baselines = self.dictionary.baselines()

    def fused(self, clues: Clues, interrupt: Interrupt) -> Verdict:
        """Holds every suspect that any sensitivity shows."""
        if clues.is_quiet:
            return Verdict(clues.suspicion, ())
        proposal = self._proposer.propose(clues, clues.degree, interrupt)
        scores = self.fusion.scores(clues, proposal) * judged(clues, proposal)
        if words := undecided(clues, scores):
            interrupt()
            margins = [one.margin for one in self.dictionary.surprises(clues.reading, words, self.baselines)]
            scores[words] = self.fusion.refined(scores[words], margins)
        flagged = np.flatnonzero(scores >= min(THRESHOLDS.values())).tolist()
        return Verdict(scores, self._suspects(clues, flagged, scores, interrupt))

    def by_dictionary(self, clues: Clues, detection: Detection, interrupt: Interrupt) -> tuple[Suspect, ...]:
        reading = clues.reading
        words = [
            number
            for number, word in enumerate(reading.words)
            if not any(map(word.overlaps, reading.protected))
        ]
        baselines = self.dictionary.baselines(detection.baseline, detection.min_freq)
        margins = np.full(len(reading.words) + 1, -np.inf)
        margins[words] = [one.margin for one in self.dictionary.surprises(reading, words, baselines)]
        flagged = np.flatnonzero(margins > least_margin(detection.tau)).tolist()
        return self._suspects(clues, flagged, self.fusion.of_margins(margins), interrupt)

    def evidence(self, clues: Clues, words: list[int], interrupt: Interrupt) -> Evidence:
        surprises = self.dictionary.surprises(clues.reading, words, self.baselines)
        worst = max(surprises, key=lambda one: one.margin)
        # Something missing at the end is marked on the last word.
        end = len(clues.reading.words)
        places = [*words, end] if words[-1] == end - 1 else words
        doubts = self._proposer.propose(clues, clues.degree, interrupt).doubts
        context, doubt = float(clues.tags.errors[places].max()), max(doubts[at] for at in places)
        return Evidence(context, worst.subword, worst.log_probability, worst.baseline, doubt)

    def _suspects(
        self, clues: Clues, flagged: Sequence[int], scores: Numbers, interrupt: Interrupt
    ) -> tuple[Suspect, ...]:
        if not flagged:
            return ()
        asked = clues, clues.degree, interrupt
        proposal = self._proposer.propose(*asked)
        return find_suspects(clues, proposal, flagged, scores, lambda: self._proposer.resume(*asked))
