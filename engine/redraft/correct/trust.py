"""How likely a teacher is to make the same edit: a logistic regression, fitted on the tuning sets."""

from pathlib import Path

import msgspec
import numpy as np

from redraft.correct.clues import Clues
from redraft.correct.guards import words_of
from redraft.correct.proposals import Proposal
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
        if predicted(weights, features(clues, proposal, chain[0])) >= least
        for edit in chain
    )


def features(clues: Clues, proposal: Proposal, edit: Edit) -> dict[str, float]:
    words = list(words_of(clues.reading, edit))
    old, new = edit.of(clues.reading.text), edit.replacement
    label = Label.WRONG if old and new else Label.UNNECESSARY if old else Label.MISSING
    errors = clues.tags.errors
    around = [word for word in (words[0] - 1, words[-1] + 1) if 0 <= word < len(errors)]
    return {
        "bias": 1.0,
        "confidence": float(logit(proposal.edits[edit])),
        "doubt": float(logit(max(proposal.doubts[word] for word in words))),
        "context": float(logit(errors[words].max())),
        "operation": float(logit(clues.tags.words[words, label].max())),
        "neighbours": float(errors[around].max(initial=0)),
        "misspelt": float(any(clues.misspelt[word] for word in words)),
        "length": float(np.log(max(len(find_words(old)), len(find_words(new)), 1))),
        "marks": float(not any(map(str.isalnum, old + new))),
        "insertion": float(not old),
        "deletion": float(not new),
        "clean": float(logit(clues.tags.degrees[0])),
        "high": float(clues.tags.degrees[4]),
        "edits": float(np.log(len(proposal.edits))),
        "logconf": float(np.log(proposal.edits[edit])),
        "degree": float(clues.degree),
    }
