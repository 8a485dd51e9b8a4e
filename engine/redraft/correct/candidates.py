"""Chooses a sentence's candidates from the corrector's outputs, with the detector's verdict as a check."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING

from redraft.correct import degrees
from redraft.correct.corrector import Correcting, Interrupt, Output
from redraft.correct.guards import covers_misspelling, harmless, words_of
from redraft.correct.searchers import Searcher
from redraft.errors import NotChecked
from redraft.models.loaded import Models
from redraft.text.edits import Edit, apply_edits
from redraft.text.options import Degree
from redraft.text.reading import Reading
from redraft.text.words import find_words

if TYPE_CHECKING:
    from redraft.detect.detector import Suspect, Verdict

AGREEMENT: dict[Degree, float] = {1: 0.3, 2: 0.15, 3: 0.15, 4: 0.15, "auto": 0.5}
"""The least score that the detector must give a word for the first candidate to edit it."""
PLAUSIBLE = 0.15
"""The same for the other candidates."""
CONFIDENCE: dict[Degree, float] = {1: 0.55, 2: 0.5, 3: 0.35, 4: 0.0, "auto": 0.5}
"""The least confidence that the corrector must have in an edit of the first candidate."""
FAR_BELOW = 3.0
"""An output whose log probability is this far below the best of its degree is left out."""
CONFIDENT = 0.8
"""A finding that a candidate should not leave unfixed in silence."""
NEW_ERROR = 0.5
"""A candidate adds an error where the context detector gives one of its new words this much."""


@dataclass(frozen=True, slots=True)
class Choice:
    """A candidate, as edits to the reading."""

    edits: tuple[Edit, ...]
    degree: int
    score: float


class Chooser:
    """One sentence's candidates at one setting of the slider."""

    def __init__(
        self, models: Models, reading: Reading, verdict: "Verdict", degree: Degree, interrupt: Interrupt
    ) -> None:
        self._models, self._reading, self._verdict, self._interrupt = models, reading, verdict, interrupt
        self._setting = degree
        self._estimate: list[float] = verdict.tags.degrees.tolist()
        self._degree = degrees.chosen_degree(self._estimate) if degree == "auto" else degree
        self._started: dict[int, Correcting] = {}

    def first(self) -> Choice:
        """The best output of the degree, less the edits that are harmful, unsure or disputed."""
        agreement = AGREEMENT[self._setting]
        if self._verdict.scores.max() < agreement:
            return Choice((), self._degree, math.log(max(self._estimate[0], 1e-9)))
        best = self._correcting(self._degree).best()
        # A non-word is surely wrong, however many cures share the corrector's confidence.
        sure = [
            edit
            for edit, confidence in zip(best.edits, best.confidences, strict=True)
            if self._support(edit) >= agreement
            and (confidence >= CONFIDENCE[self._setting] or covers_misspelling(self._reading, edit))
        ]
        edits = harmless(self._reading, sure)
        return Choice(tuple(edits), self._degree, best.score + self._prior(self._degree))

    def others(self, first: Choice, n: int, search: Searcher, unfiltered: bool) -> list[Choice]:
        """Up to n − 1 more, the likeliest first."""
        if not unfiltered and self._verdict.scores.max() < PLAUSIBLE:
            return []
        seen = {apply_edits(self._reading.text, first.edits)}

        def offers(degree: int) -> Iterator[Choice]:
            for choice in self._choices(degree, n, search, unfiltered):
                text = apply_edits(self._reading.text, choice.edits)
                if text not in seen and (unfiltered or self._is_sound(choice, first)):
                    seen.add(text)
                    yield choice

        places = degrees.places(self._estimate, n) if self._setting == "auto" else {self._degree: n}
        sources = {degree: offers(degree) for degree in places}
        chosen: list[Choice] = []
        for degree, count in places.items():
            count -= degree == (first.degree if first.edits else 0)
            chosen += islice(sources[degree], max(0, min(count, n - 1 - len(chosen))))
        # Rounding, duplicates and the filters leave the list short. An unlikely degree is not worth a search.
        for degree in [degree for degree in places if degree and (unfiltered or places[degree])] or [
            self._degree
        ]:
            chosen += islice(sources[degree], n - 1 - len(chosen))
        return sorted(chosen, key=lambda choice: -choice.score)

    def unfixed(self, edits: Iterable[Edit]) -> list["Suspect"]:
        """The confident suspects that no edit comes near."""
        near = {
            word + step for edit in edits for word in words_of(self._reading, edit) for step in (-1, 0, 1)
        }
        touched = {word for edit in edits for word in words_of(self._reading, edit)}
        return [
            suspect
            for suspect in self._verdict.suspects
            if suspect.score >= CONFIDENT
            and (touched if suspect.is_preferred and suspect.operation == "wrong" else near).isdisjoint(
                suspect.words
            )
        ]

    def _choices(self, degree: int, width: int, search: Searcher, unfiltered: bool) -> Iterator[Choice]:
        if not degree:
            yield Choice((), self._degree, self._prior(0))
            return
        correcting = self._correcting(degree)
        try:
            best = correcting.best()
        except NotChecked:  # The first candidate stands, whatever becomes of another degree.
            return
        beams = search(
            correcting, self._verdict.scores, width, -math.inf if unfiltered else best.score - FAR_BELOW
        )
        floor = -math.inf if unfiltered else max([best.score, *(beam.score for beam in beams)]) - FAR_BELOW
        outputs: Sequence[Output] = [correcting.output(beam) for beam in beams if beam.score >= floor]
        for output in outputs:
            yield Choice(output.edits, degree, output.score + self._prior(degree))

    def _is_sound(self, choice: Choice, first: Choice) -> bool:
        """A learner takes every candidate for correct English."""
        edits = choice.edits
        if len(harmless(self._reading, edits)) < len(edits):
            return False
        if any(edit not in first.edits and self._support(edit) < PLAUSIBLE for edit in edits):
            return False
        excused = self.unfixed(first.edits)
        if self._setting != 1 and any(suspect not in excused for suspect in self.unfixed(edits)):
            return False
        return not self._adds_error(edits, first.edits)

    def _adds_error(self, edits: Sequence[Edit], vouched: Sequence[Edit]) -> bool:
        """Reads the candidate again, and looks at the words in and beside its own edits."""
        if set(edits) <= set(vouched):
            return False
        self._interrupt()
        text = apply_edits(self._reading.text, edits)
        words = find_words(text)
        errors = self._models.bert.tag(text, words).errors
        growth = 0
        for edit in edits:
            start = edit.start + growth
            end = start + len(edit.replacement)
            growth += len(edit.replacement) - (edit.end - edit.start)
            beside = [
                number for number, word in enumerate(words) if word.start <= end + 1 and start <= word.end
            ]
            if edit not in vouched and max(errors[beside], default=0) >= NEW_ERROR:
                return True
        return False

    def _support(self, edit: Edit) -> float:
        return float(self._verdict.scores[words_of(self._reading, edit)].max())

    def _prior(self, degree: int) -> float:
        """Under Auto a candidate's score includes how likely its degree is."""
        return math.log(max(self._estimate[degree], 1e-9)) if self._setting == "auto" else 0.0

    def _correcting(self, degree: int) -> Correcting:
        if degree not in self._started:
            self._started[degree] = Correcting(self._models.corrector, self._reading, degree, self._interrupt)
        return self._started[degree]
