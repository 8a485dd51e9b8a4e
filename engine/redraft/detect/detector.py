"""Asks each model about a sentence, and says how likely each word is to be an error."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from redraft.correct.corrector import Correcting, Interrupt
from redraft.correct.guards import harmless, words_of
from redraft.detect.dictionary import Dictionary, least_margin
from redraft.detect.fusion import QUIET, Fusion, Numbers, Signals, undecided
from redraft.models.bert import Tags
from redraft.models.labels import Label
from redraft.models.loaded import Models
from redraft.text.edits import Edit
from redraft.text.options import THRESHOLDS, Detection
from redraft.text.reading import Reading
from redraft.text.results import Evidence, Operation
from redraft.text.spelling import is_foreign, is_misspelt, is_name, near_words

LEAST_DOUBT = 0.25
"""Where the corrector would copy a flagged word, its second choice is offered if it has this much doubt."""
OPERATIONS: dict[int, Operation] = {
    Label.MISSING: "missing",
    Label.WRONG: "wrong",
    Label.UNNECESSARY: "unnecessary",
}


@dataclass(frozen=True, slots=True)
class Suspect:
    """A likely error in a reading, before it is typed and explained."""

    words: range
    score: float
    edits: tuple[Edit, ...]
    """The one correction that is offered, or none."""
    operation: Operation
    is_preferred: bool
    """Whether the corrector makes these edits of its own accord."""


@dataclass(frozen=True, slots=True)
class Verdict:
    tags: Tags
    scores: Numbers
    """For each word, and last for the gap at the end."""
    suspects: tuple[Suspect, ...]


class Detector:
    def __init__(self, models: Models, fusion: Fusion | None = None) -> None:
        self.models = models
        self.fusion = fusion or Fusion.load()
        self.dictionary = Dictionary(models.bert)
        self.baselines = self.dictionary.baselines()

    def fused(self, reading: Reading, interrupt: Interrupt) -> Verdict:
        """Holds every suspect that any sensitivity shows."""
        opinions = Opinions(self.models, reading, interrupt)
        if opinions.is_quiet:
            return Verdict(opinions.tags, opinions.tags.errors.astype(np.float64), ())
        scores = self.fusion.scores(opinions.signals()) * opinions.judged()
        if words := undecided(scores):
            margins = [one.margin for one in self.dictionary.surprises(reading, words, self.baselines)]
            scores[words] = self.fusion.refined(scores[words], margins)
        flagged = np.flatnonzero(scores >= min(THRESHOLDS.values())).tolist()
        return Verdict(opinions.tags, scores, opinions.suspects(flagged, scores))

    def by_dictionary(
        self, reading: Reading, detection: Detection, interrupt: Interrupt
    ) -> tuple[Suspect, ...]:
        words = [
            number
            for number, word in enumerate(reading.words)
            if not any(map(word.overlaps, reading.protected))
        ]
        baselines = self.dictionary.baselines(detection.baseline, detection.min_freq)
        margins = np.full(len(reading.words) + 1, -np.inf)
        margins[words] = [one.margin for one in self.dictionary.surprises(reading, words, baselines)]
        flagged = np.flatnonzero(margins > least_margin(detection.tau)).tolist()
        opinions = Opinions(self.models, reading, interrupt)
        return opinions.suspects(flagged, self.fusion.of_margins(margins))

    def evidence(self, reading: Reading, words: list[int], interrupt: Interrupt) -> Evidence:
        worst = max(self.dictionary.surprises(reading, words, self.baselines), key=lambda one: one.margin)
        opinions = Opinions(self.models, reading, interrupt)
        # Something missing at the end is marked on the last word.
        places = [*words, len(reading.words)] if words[-1] == len(reading.words) - 1 else words
        context, doubt = float(opinions.tags.errors[places].max()), max(opinions.doubts[at] for at in places)
        return Evidence(context, worst.subword, worst.log_probability, worst.baseline, doubt)


class Opinions:
    """What the context detector, the word list and the corrector make of a sentence. Each is asked once."""

    def __init__(self, models: Models, reading: Reading, interrupt: Interrupt) -> None:
        self._models, self._reading, self._interrupt = models, reading, interrupt

    @cached_property
    def tags(self) -> Tags:
        return self._models.bert.tag(self._reading.text, self._reading.words)

    @cached_property
    def misspelt(self) -> list[bool]:
        return [*(is_misspelt(self._reading, word) for word in self._reading.words), False]

    @property
    def is_quiet(self) -> bool:
        return bool(self.tags.errors.max() < QUIET) and not any(self.misspelt)

    def signals(self) -> Signals:
        confidence = np.zeros(len(self.misspelt))
        for edit, probability in self._edits.items():
            words = list(words_of(self._reading, edit))
            confidence[words] = np.maximum(confidence[words], probability)
        return Signals(self.tags.errors, self.doubts, confidence, self.misspelt)

    def judged(self) -> list[bool]:
        """False for protected spans, names and foreign words, unless a harmless edit is made there."""
        reading = self._reading
        edited = {word for edit in self._edits for word in words_of(reading, edit)}
        return [
            number in edited
            or not (
                any(map(word.overlaps, reading.protected))
                or is_foreign(reading, word)
                or is_name(reading, word)
            )
            for number, word in enumerate(reading.words)
        ] + [reading.sentence.closes or len(reading.words) in edited]

    def suspects(self, flagged: Sequence[int], scores: Numbers) -> tuple[Suspect, ...]:
        """One for each flagged word, or for each group of words that one correction covers."""
        if not flagged:
            return ()
        found: list[Suspect] = []
        groups = _grouped(self._reading, list(self._edits))
        taken = {word for words, _ in groups for word in words}
        for words, edits in groups:
            if not set(words).isdisjoint(flagged):
                found.append(
                    Suspect(words, float(scores[words].max()), edits, self._operation(words[0]), True)
                )
        for word in sorted(set(flagged) - taken, key=lambda word: -scores[word]):
            # The cure for a neighbour mostly mends this word too, and a second one would clash with it.
            cured = {near for one in found if one.edits for near in (one.words[0] - 1, one.words[-1] + 1)}
            if word not in taken and (word not in cured or self.misspelt[word]):
                words, edits = self._second_choice(word, taken)
                taken.update(words)
                found.append(Suspect(words, float(scores[word]), edits, self._operation(word), False))
        return tuple(sorted(found, key=lambda suspect: suspect.words[0]))

    @cached_property
    def _correcting(self) -> Correcting:
        return Correcting(self._models.corrector, self._reading, None, self._interrupt)

    @cached_property
    def doubts(self) -> list[float]:
        return self._correcting.doubts()

    @cached_property
    def _edits(self) -> dict[Edit, float]:
        """The corrector's own edits, with its confidence in each."""
        _ = self.doubts  # One pass over the whole source serves the search as its first draft.
        best = self._correcting.best()
        confidences = dict(zip(best.edits, best.confidences, strict=True))
        return {edit: confidences[edit] for edit in harmless(self._reading, best.edits)}

    def _second_choice(self, word: int, taken: set[int]) -> tuple[range, tuple[Edit, ...]]:
        reading = self._reading
        if self.doubts[word] >= LEAST_DOUBT and (output := self._correcting.instead_of(word)):
            for words, edits in _grouped(reading, harmless(reading, output.edits)):
                if word in words and taken.isdisjoint(words):
                    return words, edits
        respelt = []
        if self.misspelt[word]:
            span = reading.words[word]
            respelt = [Edit(span.start, span.end, near) for near in near_words(span.of(reading.text), 1)]
        return range(word, word + 1), tuple(edit for edit in respelt if reading.source_edit(edit))

    def _operation(self, word: int) -> Operation:
        if word == len(self._reading.words):
            return "missing"
        return OPERATIONS[max(OPERATIONS, key=lambda label: self.tags.words[word, label])]


def _grouped(reading: Reading, edits: Sequence[Edit]) -> list[tuple[range, tuple[Edit, ...]]]:
    """Edits that share a word go together, so that no two findings overlap."""
    groups: list[tuple[range, tuple[Edit, ...]]] = []
    for edit in edits:
        words = words_of(reading, edit)
        if groups and words.start < groups[-1][0].stop:
            before, others = groups.pop()
            groups.append((range(before.start, max(before.stop, words.stop)), (*others, edit)))
        else:
            groups.append((words, (edit,)))
    return groups
