"""Chooses a sentence's candidates from the corrector's outputs, with the detectors as a check."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice
from typing import TYPE_CHECKING

from redraft.correct import degrees
from redraft.correct.clues import Clues
from redraft.correct.corrector import Interrupt
from redraft.correct.guards import harmless, lost_words, words_of
from redraft.correct.proposals import Proposer
from redraft.correct.searchers import Searcher
from redraft.correct.trust import load_weights, trusted, with_spellings
from redraft.errors import NotChecked
from redraft.models.bert import Bert
from redraft.text.edits import Edit, apply_edits, new_spans
from redraft.text.options import THRESHOLDS, Degree
from redraft.text.reading import read
from redraft.text.spacing import misspaced, with_spacing
from redraft.text.spans import Sentence
from redraft.text.words import find_words

if TYPE_CHECKING:
    from redraft.detect.suspects import Suspect

LEAST_TRUST = {1: 0.53, 2: 0.46, 3: 0.44, 4: 0.0}
"""What an edit needs to be in a degree's first candidate."""
PLAUSIBLE, SUSPECT = 0.2, 0.5
"""How suspect a word must be for another candidate to edit it, and to do without it."""
FAR_BELOW = 3.0
"""An output whose log probability is this far below the best of its degree is left out."""
CONFIDENT, NOTICED = 0.7, 0.3
"""A candidate should not leave in silence a finding with this score, on a word that is this suspect."""
NEW_ERROR = 0.5
"""A candidate adds an error where the context detector gives one of its new words this much."""

_weights = cache(load_weights)


@dataclass(frozen=True, slots=True)
class Choice:
    """A candidate, as edits to the reading."""

    edits: tuple[Edit, ...]
    degree: int
    score: float


class Chooser:
    """One sentence's candidates at one setting of the slider."""

    def __init__(
        self,
        bert: Bert,
        proposer: Proposer,
        clues: Clues,
        suspects: Callable[[], Sequence["Suspect"]],
        degree: Degree,
        interrupt: Interrupt,
    ) -> None:
        """`suspects` may cost a search at another degree, so it is called only where it can matter."""
        self._bert, self._proposer, self._suspects, self._interrupt = bert, proposer, suspects, interrupt
        self._clues, self._reading, self._suspicion = clues, clues.reading, clues.suspicion
        self._setting, self._degree = degree, clues.degree if degree == "auto" else degree
        self._estimate: list[float] = clues.tags.degrees.tolist()

    def first(self) -> Choice:
        if self._clues.is_quiet:
            return Choice((), self._degree, math.log(max(self._estimate[0], 1e-9)))
        return self._best(self._degree)

    def others(self, first: Choice, n: int, search: Searcher, unfiltered: bool) -> list[Choice]:
        """Up to n − 1 more, the likeliest first."""
        if not unfiltered and self._suspicion.max() < PLAUSIBLE:
            return []
        seen, chosen = {apply_edits(self._reading.text, first.edits)}, list[Choice]()

        def take(choices: Iterable[Choice]) -> None:
            for choice in choices if len(chosen) < n - 1 else ():
                text = apply_edits(self._reading.text, choice.edits)
                if text not in seen and (unfiltered or self._is_sound(choice, first)):
                    seen.add(text)
                    chosen.append(choice)
                    if len(chosen) == n - 1:
                        return

        places = degrees.places(self._estimate, n) if self._setting == "auto" else {}
        for degree, count in places.items():
            if degree != self._degree:
                take(islice(self._choices(degree, count, search, unfiltered), count))
        # The chosen degree has its own places, and those that rounding, duplicates and the filters leave.
        take(self._choices(self._degree, n, search, unfiltered))
        return sorted(chosen, key=lambda choice: -choice.score)

    def unfixed(self, edits: Iterable[Edit]) -> list["Suspect"]:
        """The confident suspects that no edit comes near."""
        touched = {word for edit in edits for word in words_of(self._reading, edit)}
        near = {word + step for word in touched for step in (-1, 0, 1)}
        noticed = {word for word, one in enumerate(self._suspicion) if one >= NOTICED} - touched
        return [
            suspect
            for suspect in (self._suspects() if noticed else ())
            if suspect.score >= CONFIDENT
            and not noticed.isdisjoint(suspect.words)
            and (touched if suspect.is_preferred and suspect.operation == "wrong" else near).isdisjoint(
                suspect.words
            )
        ]

    def _best(self, degree: int) -> Choice:
        """The degree's best output, less the edits that are harmful or unsure."""
        proposal = self._proposer.propose(self._clues, degree, self._interrupt)
        kept = trusted(self._clues, proposal, _weights(), LEAST_TRUST[degree])
        edits = harmless(self._reading, with_spellings(self._clues, kept, LEAST_TRUST[degree]))
        return self._choice(edits, degree, proposal.score)

    def _choices(self, degree: int, width: int, search: Searcher, unfiltered: bool) -> Iterator[Choice]:
        """The beams are searched only if more than the best is asked for."""
        if not degree:
            yield Choice((), self._degree, self._prior(0))
            return
        try:
            yield (best := self._best(degree))
        except NotChecked:  # The first candidate stands, whatever becomes of another degree.
            return
        correcting = self._proposer.resume(self._clues, degree, self._interrupt)
        score, reach = best.score - self._prior(degree), math.inf if unfiltered else FAR_BELOW
        beams = search(correcting, self._suspicion, width, reach)
        floor = max([score, *(beam.score for beam in beams)]) - reach
        for output in (correcting.output(beam) for beam in beams if beam.score >= floor):
            yield self._choice(output.edits, degree, output.score)

    def _choice(self, edits: Sequence[Edit], degree: int, score: float) -> Choice:
        return Choice(
            with_spacing(edits, self._clues.misspaced.values()), degree, score + self._prior(degree)
        )

    def _is_sound(self, choice: Choice, first: Choice) -> bool:
        """A learner takes every candidate for correct English."""
        edits = choice.edits
        if len(harmless(self._reading, edits)) < len(edits):
            return False
        if not all(edit in first.edits or self._is_supported(edit) for edit in edits):
            return False
        if not edits and any(suspect.score >= THRESHOLDS["normal"] for suspect in self._suspects()):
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
        if misspaced(read(Sentence(0, text))):
            return True
        words = find_words(text)
        errors = self._bert.tag(text, words).errors
        return any(
            errors[number] >= NEW_ERROR
            for edit, span in new_spans(edits).items()
            if edit not in vouched
            for number, word in enumerate(words)
            if word.start <= span.end + 1 and span.start <= word.end
        )

    def _is_supported(self, edit: Edit) -> bool:
        lost = lost_words(self._reading, edit)
        return bool(self._suspicion[words_of(self._reading, edit)].max() >= PLAUSIBLE) and all(
            self._suspicion[word] >= SUSPECT and not self._clues.misspelt[word] for word in lost
        )

    def _prior(self, degree: int) -> float:
        """Under Auto a candidate's score includes how likely its degree is."""
        return math.log(max(self._estimate[degree], 1e-9)) if self._setting == "auto" else 0.0
