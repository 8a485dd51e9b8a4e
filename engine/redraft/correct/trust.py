"""How likely a teacher is to make the same edit: a logistic regression, fitted on the tuning sets."""

from collections.abc import Sequence
from pathlib import Path

import msgspec
import numpy as np
from rapidfuzz.distance import OSA

from redraft.correct.clues import Clues
from redraft.correct.guards import lost_words, words_of
from redraft.correct.proposals import Proposal
from redraft.correct.respelling import nearest_word
from redraft.models.labels import Label
from redraft.models.logistic import logit, predicted
from redraft.text.edits import Edit
from redraft.text.words import find_words
from redraft_assets import ASSETS

TRUST = ASSETS / "models" / "trust.json"
DEPENDENT = 0.2
"""An edit where the corrector has less doubt than this of the writer's words follows from an earlier one."""


def load_weights(path: Path = TRUST) -> dict[str, float]:
    return msgspec.json.decode(path.read_bytes(), type=dict[str, float])


def chains(clues: Clues, proposal: Proposal) -> list[list[Edit]]:
    """The edits in groups that stand or fall with their first: "this" → "these" and then "is" → "are"."""
    groups: list[list[Edit]] = []
    for edit in (edit for edit in proposal.edits if edit not in clues.misspaced.values()):
        if groups and max(proposal.doubts[word] for word in words_of(clues.reading, edit)) < DEPENDENT:
            groups[-1].append(edit)
        else:
            groups.append([edit])
    return groups


def trusted(clues: Clues, proposal: Proposal, weights: dict[str, float], least: float) -> tuple[Edit, ...]:
    return tuple(
        edit
        for chain in chains(clues, proposal)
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
    edit = chain[0]
    words, errors = list(words_of(clues.reading, edit)), clues.tags.errors
    old, new = edit.of(clues.reading.text).strip().lower(), edit.replacement.strip().lower()
    label = (
        Label.MISSING if edit.start == edit.end else Label.WRONG if edit.replacement else Label.UNNECESSARY
    )
    around = [word for word in (words[0] - 1, words[-1] + 1) if 0 <= word < len(errors)]
    return {
        "bias": 1.0,
        "confidence": float(logit(proposal.edits[edit])),
        "probability": proposal.edits[edit],
        "doubt": float(logit(max(proposal.doubts[word] for word in words))),
        "operation": float(logit(clues.tags.words[words, label].max())),
        "neighbours": float(errors[around].max(initial=0)),
        "length": float(np.log(max(len(find_words(old)), len(find_words(new)), 1))),
        "likeness": OSA.normalized_similarity(old, new) if old else 0.0,
        "article": float({old, new} <= {"a", "an", "the", ""}),
        "loses_word": float(bool(lost_words(clues.reading, edit))),
        "followed": float(len(chain) > 1),
    }
