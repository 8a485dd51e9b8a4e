"""The selecting stage: which candidates are offered, and in what order."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice

from redraft.errors import NotChecked
from redraft.lexicon.spacing import with_spacing
from redraft.pipeline.degrees import places
from redraft.pipeline.judge import is_sound, judge
from redraft.pipeline.propose import start_search
from redraft.pipeline.searchers import Searcher, searcher_named
from redraft.pipeline.toolkit import Toolkit
from redraft.pipeline.values import Clues, Proposal, Suspect
from redraft.text.edits import apply_edits
from redraft.text.options import Degree, Search


@dataclass(frozen=True, slots=True)
class Choice:
    """What the writer asks for."""

    degree: Degree = "auto"
    n: int = 1
    search: Search | Searcher = "local"
    unfiltered: bool = False


def select(
    toolkit: Toolkit, clues: Clues, best: Proposal, suspects: tuple[Suspect, ...], choice: Choice
) -> tuple[Proposal, ...]:
    """The best, and then up to n − 1 more, the likeliest first."""
    first = best if clues.is_quiet else replace(best, score=best.score + _prior(clues, choice, best.degree))
    if not choice.unfiltered and clues.suspicion.max() < toolkit.calibration.plausible:
        return (first,)
    chosen = {apply_edits(clues.reading.text, first.edits): first}
    offers = _offers(toolkit, clues, choice, first.degree)
    while len(chosen) < choice.n and (offer := next(offers, None)):
        text = apply_edits(clues.reading.text, offer.edits)
        if text not in chosen and (
            choice.unfiltered or is_sound(toolkit, clues, suspects, offer, first, choice.degree != 1)
        ):
            chosen[text] = offer
    return first, *sorted(list(chosen.values())[1:], key=lambda one: -one.score)


def _offers(toolkit: Toolkit, clues: Clues, choice: Choice, own: int) -> Iterator[Proposal]:
    """Auto gives each degree its places. The chosen one has those that rounding and the filters leave."""
    shares = places(clues.tags.degrees.tolist(), choice.n) if choice.degree == "auto" else {}
    for degree, count in shares.items():
        if degree != own:
            outputs: Iterable[Proposal] = (
                _outputs(toolkit, clues, choice, degree, count)
                if degree
                else [Proposal((), own, _prior(clues, choice, 0))]
            )
            yield from islice(outputs, count)
    yield from _outputs(toolkit, clues, choice, own, choice.n)


def _outputs(toolkit: Toolkit, clues: Clues, choice: Choice, degree: int, width: int) -> Iterator[Proposal]:
    """The beams are searched only if more than the best is asked for."""
    try:
        decoding, best = start_search(toolkit, clues, degree)
    except NotChecked:  # The first candidate stands, whatever becomes of another degree.
        return
    prior, calibration = _prior(clues, choice, degree), toolkit.calibration
    yield replace(judge(toolkit, clues, best), score=best.score + prior)
    search = searcher_named(choice.search, calibration) if isinstance(choice.search, str) else choice.search
    reach = math.inf if choice.unfiltered else calibration.far_below
    beams = search(decoding, clues.suspicion, width, reach)
    floor = max([best.score, *(beam.score for beam in beams)]) - reach
    for one in (decoding.proposal(beam) for beam in beams if beam.score >= floor):
        yield Proposal(with_spacing(one.edits, clues.misspaced.values()), degree, one.score + prior)


def _prior(clues: Clues, choice: Choice, degree: int) -> float:
    """Under Auto a candidate's score includes how likely its degree is."""
    return math.log(max(float(clues.tags.degrees[degree]), 1e-9)) if choice.degree == "auto" else 0.0
