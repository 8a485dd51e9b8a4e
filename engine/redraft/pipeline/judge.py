"""The judging stage: a merit for each proposal. Is it now right, does it say the same, is it small?"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice

import numpy as np

from redraft.models.judge import Verdict
from redraft.pipeline.calibration import Calibration
from redraft.pipeline.guards import lost_words
from redraft.pipeline.places import edited_words, size_of, words_after
from redraft.pipeline.toolkit import Toolkit
from redraft.pipeline.values import Clues, Group, Proposal
from redraft.text.edits import Edit, apply_edits
from redraft.text.options import CORRECT
from redraft.text.spans import Span
from redraft.text.words import find_words

SUREST = 0.98
"""No model's word is taken for more than this, so that one sure mistake cannot outweigh all else."""


def judge(toolkit: Toolkit, clues: Clues, proposals: tuple[Proposal, ...]) -> tuple[Proposal, ...]:
    """The most promising proposals and the unchanged sentence, the best first.

    The judge must read each. The first proposal is also tried with its doubtful groups left out,
    and with its respellings alone, so that one bad edit cannot keep a plain misspelling in place.
    """
    calibration, first = toolkit.calibration, proposals[0]
    trusted = tuple(group for group in first.groups if group.trust >= calibration.even_trust)
    pool = distinct(clues, [replace(first, groups=()), first, replace(first, groups=trusted), *proposals])
    rivals = islice(_rivals(toolkit, clues, first, pool), calibration.rivals)
    respelt = tuple(group for group in first.groups if _respelt(clues, group.edits) == len(group.edits))
    pool = distinct(clues, [*pool[:2], *rivals, replace(first, groups=respelt)])
    return ranked(judged_together(toolkit, clues, pool))


def _rivals(toolkit: Toolkit, clues: Clues, first: Proposal, pool: Sequence[Proposal]) -> Iterator[Proposal]:
    """Those that may win, or that may give an underline a suggestion. The first two are judged anyway."""
    calibration = toolkit.calibration
    promises = {one: _promise(toolkit, clues, one) for one in pool}
    floor = max(promises.values()) - calibration.promise
    suspect = set(np.flatnonzero(clues.suspicion >= calibration.needs_cure).tolist())
    uncured = suspect.difference(edited_words(clues.reading, first.edits))

    def is_another_cure(group: Group) -> bool:
        is_new = group.edits[0] not in first.edits and group.trust >= calibration.second_cure
        return is_new and suspect.issuperset(edited_words(clues.reading, group.edits))

    for one in sorted(pool[2:], key=promises.__getitem__, reverse=True):
        cured = uncured.intersection(edited_words(clues.reading, one.edits))
        if promises[one] >= floor or cured or any(map(is_another_cure, one.groups)):
            uncured -= cured
            yield one


def _promise(toolkit: Toolkit, clues: Clues, proposal: Proposal) -> float:
    """The merit that it would have if each edit mended its own words, and no others."""
    before = clues.verdict.errors
    after = before.copy()
    after[edited_words(clues.reading, proposal.edits)] = 0
    wrong = clues.verdict.wrong * float((1 - np.prod(1 - after)) / max(1 - np.prod(1 - before), 1e-6))
    return _merit(toolkit, clues, replace(proposal, residuals=tuple(after.tolist()), wrong=wrong))


def is_half_done(calibration: Calibration, best: Proposal) -> bool:
    """Whether a second pass may help. Over an unchanged sentence it would only repeat the first."""
    is_doubted = best.wrong >= calibration.unfinished and max(best.residuals) >= calibration.worth_pushing
    return is_doubted and bool(best.groups)


def judge_again(
    toolkit: Toolkit, clues: Clues, known: tuple[Proposal, ...], more: tuple[Proposal, ...]
) -> tuple[Proposal, ...]:
    new = distinct(clues, [*known, *more])[len(known) :]
    return ranked([*known, *judged_together(toolkit, clues, new)])


def judged(toolkit: Toolkit, clues: Clues, proposal: Proposal) -> Proposal:
    """With what the judge finds wrong in the corrected sentence, and with its merit as its score."""
    return judged_together(toolkit, clues, [proposal])[0]


def judged_together(toolkit: Toolkit, clues: Clues, proposals: Sequence[Proposal]) -> list[Proposal]:
    texts = (apply_edits(clues.reading.text, one.edits) for one in proposals)
    versions = [(text, tuple(find_words(text))) for text in texts]
    verdicts = toolkit.models.judge.verdicts(versions, clues.context)
    return [
        _with_merit(toolkit, clues, one, words, verdict)
        for one, (_, words), verdict in zip(proposals, versions, verdicts, strict=True)
    ]


def _with_merit(
    toolkit: Toolkit, clues: Clues, proposal: Proposal, words: Sequence[Span], verdict: Verdict
) -> Proposal:
    reading, edits = clues.reading, proposal.edits
    *errors, at_end = verdict.errors.tolist()

    def worst(place: Span) -> float:
        return float(
            max((one for one, word in zip(errors, words, strict=True) if word.overlaps(place)), default=0)
        )

    residuals = [worst(place) for place in words_after(reading, edits)]
    residuals[-1] = max(residuals[-1], at_end)
    proposal = replace(proposal, residuals=tuple(residuals), wrong=verdict.wrong)
    return replace(proposal, score=_merit(toolkit, clues, proposal))


def _merit(toolkit: Toolkit, clues: Clues, proposal: Proposal) -> float:
    features = merit_features(clues, proposal)
    merit = sum(weight * features[name] for name, weight in toolkit.merit.items())
    return merit - toolkit.calibration.change_cost * features["changed"] * (1 - features["finished"])


def unchanged(clues: Clues) -> Proposal:
    nothing = (0.0,) * len(clues.misspelt)
    return Proposal((), CORRECT, 0, nothing, tuple(clues.verdict.errors.tolist()), clues.verdict.wrong)


def merit_features(clues: Clues, proposal: Proposal) -> dict[str, float]:
    """Each is zero for the unchanged sentence."""
    reading, groups = clues.reading, proposal.groups
    edited = edited_words(reading, proposal.edits)
    before, after = clues.verdict.errors, np.array(proposal.residuals)
    return {
        # Is it now right?
        "finished": clues.verdict.wrong - proposal.wrong,
        "log_finished": _log_right([proposal.wrong]) - _log_right([clues.verdict.wrong]),
        "errors_gone": float(before.sum() - after.sum()),
        "worst_gone": float(before.max() - after.max()),
        "new_errors": float(after[edited].sum()),
        "doubts_met": -_log_right([proposal.doubts[word] for word in edited]),
        # Does it say the same?
        "trust": sum(group.trust for group in groups),
        "confidence": _log_right([1 - group.confidence for group in groups]),
        "words_lost": sum(len(lost_words(reading, edit)) for edit in proposal.edits),
        # How much did it change?
        "changed": float(bool(groups)),
        "groups": len(groups),
        "words": size_of(reading, proposal.edits),
    }


def distinct(clues: Clues, proposals: Iterable[Proposal]) -> list[Proposal]:
    """The first proposal for each text."""
    by_text: dict[str, Proposal] = {}
    for one in proposals:
        by_text.setdefault(apply_edits(clues.reading.text, one.edits), one)
    return list(by_text.values())


def ranked(proposals: Iterable[Proposal]) -> tuple[Proposal, ...]:
    return tuple(sorted(proposals, key=lambda one: -one.score))


def _respelt(clues: Clues, edits: Sequence[Edit]) -> int:
    return sum(clues.misspelt[word] for word in edited_words(clues.reading, edits))


def _log_right(errors: list[float]) -> float:
    return float(np.log1p(-np.minimum(errors, SUREST)).sum())
