"""The judging stage: which of a proposal's edits to trust, and whether a whole candidate is sound."""

import math
from collections.abc import Mapping, Sequence

import numpy as np
from rapidfuzz.distance import OSA

from redraft.lexicon.spacing import misspaced, with_spacing
from redraft.models.labels import Label
from redraft.models.logistic import logit, predicted
from redraft.pipeline.calibration import Calibration
from redraft.pipeline.guards import harmless, lost_words, words_of
from redraft.pipeline.respelling import nearest_word
from redraft.pipeline.toolkit import Toolkit
from redraft.pipeline.values import Clues, Proposal, Suspect
from redraft.text.edits import Edit, apply_edits, new_spans
from redraft.text.reading import reading_of
from redraft.text.spans import Sentence
from redraft.text.words import find_words


def judge(toolkit: Toolkit, clues: Clues, proposal: Proposal) -> Proposal:
    """The proposal less the edits that are unsure, and with the spellings and spaces that it left."""
    least = toolkit.calibration.least_trust[proposal.degree]
    kept = trusted(clues, proposal, toolkit.trust, toolkit.calibration, least)
    edits = harmless(clues.reading, with_spellings(clues, kept, least))
    return Proposal(with_spacing(edits, clues.misspaced.values()), proposal.degree, proposal.score)


def unchanged(clues: Clues, degree: int) -> Proposal:
    return Proposal((), degree, math.log(max(float(clues.tags.degrees[0]), 1e-9)))


def left_unfixed(
    toolkit: Toolkit, clues: Clues, suspects: tuple[Suspect, ...], edits: tuple[Edit, ...]
) -> tuple[Suspect, ...]:
    """The confident suspects that no edit comes near."""
    calibration = toolkit.calibration
    touched = {word for edit in edits for word in words_of(clues.reading, edit)}
    near = {word + step for word in touched for step in (-1, 0, 1)}
    noticed = set(np.flatnonzero(clues.suspicion >= calibration.unfixed_suspicion).tolist()) - touched
    return tuple(
        one
        for one in suspects
        if one.score >= calibration.unfixed_score
        and not noticed.isdisjoint(one.words)
        and (touched if one.is_preferred and one.operation == "wrong" else near).isdisjoint(one.words)
    )


def is_sound(
    toolkit: Toolkit,
    clues: Clues,
    suspects: tuple[Suspect, ...],
    other: Proposal,
    first: Proposal,
    thorough: bool,
) -> bool:
    """A learner takes every candidate for correct English. A `thorough` one fixes all that the first does."""
    edits, calibration = other.edits, toolkit.calibration
    if len(harmless(clues.reading, edits)) < len(edits):
        return False
    if not all(edit in first.edits or _is_supported(clues, edit, calibration) for edit in edits):
        return False
    if not edits and any(suspect.score >= calibration.underline["normal"] for suspect in suspects):
        return False
    left, excused = (left_unfixed(toolkit, clues, suspects, one.edits) for one in (other, first))
    if thorough and not set(left) <= set(excused):
        return False
    return set(edits) <= set(first.edits) or not _adds_error(toolkit, clues, edits, first.edits)


def _adds_error(toolkit: Toolkit, clues: Clues, edits: Sequence[Edit], vouched: Sequence[Edit]) -> bool:
    """Reads the candidate again, and looks at the words in and beside its own edits."""
    text = apply_edits(clues.reading.text, edits)
    if misspaced(reading_of(Sentence(0, text))):
        return True
    words = find_words(text)
    errors = toolkit.models.bert.tag(text, words).errors
    return any(
        errors[number] >= toolkit.calibration.new_error
        for edit, span in new_spans(edits).items()
        if edit not in vouched
        for number, word in enumerate(words)
        if word.start <= span.end + 1 and span.start <= word.end
    )


def _is_supported(clues: Clues, edit: Edit, calibration: Calibration) -> bool:
    return bool(clues.suspicion[words_of(clues.reading, edit)].max() >= calibration.plausible) and all(
        clues.suspicion[word] >= calibration.dispensable and not clues.misspelt[word]
        for word in lost_words(clues.reading, edit)
    )


def chains(clues: Clues, proposal: Proposal, calibration: Calibration) -> list[list[Edit]]:
    """The edits in groups that stand or fall with their first: "this" → "these" and then "is" → "are"."""
    groups: list[list[Edit]] = []
    for edit in (edit for edit in proposal.edits if edit not in clues.misspaced.values()):
        if (
            groups
            and max(proposal.doubts[word] for word in words_of(clues.reading, edit))
            < calibration.dependent_doubt
        ):
            groups[-1].append(edit)
        else:
            groups.append([edit])
    return groups


def trusted(
    clues: Clues, proposal: Proposal, weights: Mapping[str, float], calibration: Calibration, least: float
) -> tuple[Edit, ...]:
    return tuple(
        edit
        for chain in chains(clues, proposal, calibration)
        if predicted(weights, features(clues, proposal, chain)) >= least
        for edit in chain
    )


def with_spellings(clues: Clues, edits: Sequence[Edit], least: float) -> list[Edit]:
    """Adds the nearest word for each misspelling that is left.

    It is trusted as far as the context detector suspects the word, and not at all if it is two slips away.
    """
    more = []
    for word in np.flatnonzero(clues.misspelt).tolist():
        for cure in nearest_word(clues.reading, word):
            is_one_slip = OSA.distance(cure.of(clues.reading.text), cure.replacement) == 1
            trust = clues.tags.errors[word] if is_one_slip else 0
            if trust >= least and not any(map(cure.touches, edits)):
                more.append(cure)
    return sorted([*edits, *more], key=lambda edit: (edit.start, edit.end))


def features(clues: Clues, proposal: Proposal, chain: Sequence[Edit]) -> dict[str, float]:
    """For the regression that gives an edit's trust: how likely a teacher is to make the same one."""
    edit = chain[0]
    confidence = proposal.confidences[proposal.edits.index(edit)]
    words, errors = list(words_of(clues.reading, edit)), clues.tags.errors
    old, new = edit.of(clues.reading.text).strip().lower(), edit.replacement.strip().lower()
    label = (
        Label.MISSING if edit.start == edit.end else Label.WRONG if edit.replacement else Label.UNNECESSARY
    )
    around = [word for word in (words[0] - 1, words[-1] + 1) if 0 <= word < len(errors)]
    return {
        "bias": 1.0,
        "confidence": float(logit(confidence)),
        "probability": confidence,
        "doubt": float(logit(max(proposal.doubts[word] for word in words))),
        "operation": float(logit(clues.tags.words[words, label].max())),
        "neighbours": float(errors[around].max(initial=0)),
        "length": float(np.log(max(len(find_words(old)), len(find_words(new)), 1))),
        "likeness": OSA.normalized_similarity(old, new) if old else 0.0,
        "article": float({old, new} <= {"a", "an", "the", ""}),
        "loses_word": float(bool(lost_words(clues.reading, edit))),
        "followed": float(len(chain) > 1),
    }
