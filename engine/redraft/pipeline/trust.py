"""The features that give a group's trust: how likely a teacher is to make the same edits."""

import math
from collections.abc import Sequence

from rapidfuzz.distance import OSA

from redraft.models.labels import Label
from redraft.models.logistic import logit
from redraft.pipeline.guards import lost_words
from redraft.pipeline.places import edited_words
from redraft.pipeline.values import Clues, Group
from redraft.text.words import find_words


def trust_features(clues: Clues, doubts: Sequence[float], group: Group) -> dict[str, float]:
    reading, edit = clues.reading, group.edits[0]
    words, own = edited_words(reading, group.edits), edited_words(reading, [edit])
    old = " ".join(one.of(reading.text).strip().lower() for one in group.edits)
    new = " ".join(one.replacement.strip().lower() for one in group.edits)
    label = (
        Label.MISSING if edit.start == edit.end else Label.WRONG if edit.replacement else Label.UNNECESSARY
    )
    around = [word for word in (words[0] - 1, words[-1] + 1) if 0 <= word < len(doubts)]
    return {
        "bias": 1.0,
        "confidence": float(logit(group.confidence)),
        "probability": group.confidence,
        "doubt": float(logit(max(doubts[word] for word in words))),
        "tagger": float(logit(clues.tags.words[own, label].max())),
        "judge": float(logit(clues.verdict.words[own, label].max())),
        "least_suspect": float(logit(clues.suspicion[words].min())),
        "neighbours": float(clues.suspicion[around].max(initial=0)),
        "misspelt": float(any(clues.misspelt[word] for word in words)),
        "length": math.log(max(len(find_words(old)), len(find_words(new)), 1)),
        "likeness": OSA.normalized_similarity(old, new) if old else 0.0,
        "article": float({old, new} <= {"a", "an", "the", ""}),
        "punctuation": float(not any(map(str.isalpha, old + new))),
        "loses_word": float(any(lost_words(reading, one) for one in group.edits)),
        "several": float(len(group.edits) > 1),
    }
