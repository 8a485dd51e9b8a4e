"""The selecting stage: which candidates a stop of the slider offers, and in what order."""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice

from redraft.errors import NotChecked
from redraft.lexicon.fixed import quoted_spans
from redraft.pipeline.degrees import chosen_degree, places
from redraft.pipeline.guards import says_the_same
from redraft.pipeline.judge import distinct, judged, judged_together, ranked
from redraft.pipeline.places import clash, edited_words, size_of
from redraft.pipeline.propose import proposals, propose_unfiltered
from redraft.pipeline.searchers import Searcher
from redraft.pipeline.suspects import is_clean, left_unfixed
from redraft.pipeline.toolkit import Toolkit
from redraft.pipeline.values import Clues, Group, Proposal, Respelling, Suspect
from redraft.text.options import CORRECT, FLUENT, NATURAL, SAFE, Degree, Search

Respellings = tuple[Respelling, ...]


@dataclass(frozen=True, slots=True)
class Choice:
    """What the writer asks for."""

    degree: Degree = "auto"
    n: int = 1
    search: Search | Searcher = "local"
    unfiltered: bool = False


def select(
    toolkit: Toolkit, clues: Clues, respellings: Respellings, best: Proposal, degree: Degree
) -> Proposal:
    """A stop's first candidate. `best` is the least change that the judge found, and is stop 2's."""
    if degree == "auto":
        return best
    if clues.is_quiet or degree == CORRECT:
        return replace(best, degree=degree)
    if degree == SAFE:
        return _safe_part(toolkit, clues, best)
    rewrites = islice(
        _rewrites(toolkit, clues, respellings, best, degree, Choice()), toolkit.calibration.rewrites
    )
    in_turn = (judged(toolkit, clues, one) for one in rewrites)
    sound = (one for one in in_turn if _is_sound(toolkit, clues, one, best))
    lower: Degree = 3 if degree == FLUENT else 2
    return next(sound, None) or replace(select(toolkit, clues, respellings, best, lower), degree=degree)


def select_more(
    toolkit: Toolkit,
    clues: Clues,
    respellings: Respellings,
    corrections: tuple[Proposal, ...],
    suspects: tuple[Suspect, ...],
    first: Proposal,
    choice: Choice,
) -> tuple[Proposal, ...]:
    """Up to n − 1 more, by merit. A learner takes each for correct English, so the list is often short."""
    calibration, best = toolkit.calibration, corrections[0]
    if choice.unfiltered and clues.reading.has_letters:
        return ranked(distinct(clues, [first, *_unfiltered(toolkit, clues, choice)])[1 : choice.n])
    is_flagged = any(one.score >= calibration.underline["normal"] for one in suspects)
    if not (first.groups or best.groups or is_flagged):
        return ()
    chosen = [first]
    for one in _offers(toolkit, clues, respellings, corrections, choice):
        is_finished = one.wrong < calibration.unfinished and not left_unfixed(toolkit, clues, suspects, one)
        if is_finished and _is_sound(toolkit, clues, one, best) and _is_supported(toolkit, clues, one, best):
            offer = _safe_part(toolkit, clues, one) if choice.degree == SAFE else one
            if offer.groups or not is_flagged:
                chosen = distinct(clues, [*chosen, offer])
        if len(chosen) == choice.n:
            break
    return ranked(chosen[1:])


def _offers(
    toolkit: Toolkit,
    clues: Clues,
    respellings: Respellings,
    corrections: tuple[Proposal, ...],
    choice: Choice,
) -> Iterator[Proposal]:
    """Each search runs only if more are needed. Auto ends with the first candidates of the higher stops."""
    best = corrections[0]
    if choice.degree in (NATURAL, FLUENT):
        rewrites = _rewrites(toolkit, clues, respellings, best, int(choice.degree), choice)
        yield from judged_together(toolkit, clues, list(rewrites))
        yield best
        return
    yield from corrections
    wider = proposals(toolkit, clues, respellings, CORRECT, choice.n, choice.search)
    new = distinct(clues, [*corrections, *wider])[len(corrections) :]
    supported = [one for one in new if _is_supported(toolkit, clues, one, best)]
    yield from judged_together(toolkit, clues, supported)
    if choice.degree == "auto":
        yield select(toolkit, clues, respellings, best, 3)
        yield select(toolkit, clues, respellings, best, 4)


def _safe_part(toolkit: Toolkit, clues: Clues, proposal: Proposal) -> Proposal:
    trusted = (group for group in proposal.groups if group.trust >= toolkit.calibration.safe_trust)
    sure = tuple(group for group in trusted if is_clean(toolkit, clues, proposal, group))
    return judged(toolkit, clues, replace(proposal, groups=sure, degree=SAFE))


def _rewrites(
    toolkit: Toolkit, clues: Clues, respellings: Respellings, best: Proposal, degree: int, choice: Choice
) -> Iterator[Proposal]:
    """The corrector's outputs at a high degree. Where they may not restyle, they get the best's edits."""
    reading, quoted = clues.reading, quoted_spans(clues.reading)

    def is_free(group: Group) -> bool:
        restructures = size_of(reading, group.edits) > toolkit.calibration.longest_phrase
        is_quoted = any(edit.overlaps(span) for edit in group.edits for span in quoted)
        return not is_quoted and (degree == FLUENT or not restructures)

    with suppress(NotChecked):  # The lower stop's candidate stands.
        width = choice.n if choice.n > 1 else None
        for one in proposals(toolkit, clues, respellings, degree, width, choice.search):
            free = list(filter(is_free, one.groups))
            edits = [edit for group in free for edit in group.edits]
            barred = [edit for edit in one.edits if edit not in edits]
            kept = [
                group
                for group in best.groups
                if (clash(reading, group.edits, barred) or not is_free(group))
                and not clash(reading, group.edits, edits)
            ]
            if free or not best.groups:
                yield replace(one, groups=(*free, *kept))


def _is_sound(toolkit: Toolkit, clues: Clues, one: Proposal, best: Proposal) -> bool:
    """Whether it is as right as the best, and says the same."""
    slack = toolkit.calibration.slack
    is_as_right = one.wrong <= best.wrong + slack and max(one.residuals) <= max(best.residuals) + slack
    return is_as_right and says_the_same(clues.reading, one.edits, best.edits, one.degree)


def _is_supported(toolkit: Toolkit, clues: Clues, one: Proposal, best: Proposal) -> bool:
    """Below stop 3, a change of its own needs a suspect word and some trust."""
    calibration, vouched = toolkit.calibration, set(best.edits)
    return one.degree > CORRECT or all(
        vouched.issuperset(group.edits)
        or (
            group.trust >= calibration.least_trust
            and clues.suspicion[edited_words(clues.reading, group.edits)].max() >= calibration.plausible
        )
        for group in one.groups
    )


def _unfiltered(toolkit: Toolkit, clues: Clues, choice: Choice) -> Iterator[Proposal]:
    """As in the thesis. Auto gives each degree its places, and the estimated degree has those left over."""
    estimate = clues.tags.degrees.tolist()
    if choice.degree != "auto":
        yield from propose_unfiltered(toolkit, clues, choice.degree, choice.n, choice.search)
        return
    own = chosen_degree(estimate, toolkit.calibration.auto_quantile)
    shares = {
        degree: count for degree, count in places(estimate, choice.n).items() if degree != own and count
    }
    for degree, count in (shares | {own: choice.n}).items():
        outputs = (
            propose_unfiltered(toolkit, clues, degree, count, choice.search)
            if degree
            else [Proposal((), own, 0)]
        )
        prior = math.log(max(estimate[degree], 1e-9))
        yield from (replace(one, score=one.score + prior) for one in outputs)
