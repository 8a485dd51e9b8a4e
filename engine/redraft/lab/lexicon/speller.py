"""The tables that rank spellings: the index, the costs of slips, common misspellings and the weights."""

import math
import random
import re
from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np
from rapidfuzz.distance import OSA, Levenshtein

from redraft.lab.lexicon.sources import Change, Phones, frequencies, is_listed, pronunciations, vocabulary
from redraft.lexicon.near_words import Speller, evidence_for
from redraft.lexicon.slips import LONGEST_GROUP, UNSEEN, read_slips
from redraft.lexicon.sound_keys import sound_key
from redraft.lexicon.tables import Table
from redraft.lexicon.word_index import index_of
from redraft.lexicon.word_list import word_list

_BY_EAR = {
    phone: spellings.split(",")
    for entry in (
        "AA:o,a AE:a,e AH:a,e,u,o,i AO:o,o,au AW:au,ow AY:ai,i,y B:b CH:ch D:d DH:th,th,d EH:e ER:er,ur,ir "
        "EY:ei,a,ey F:f G:g HH:h IH:i,i,e IY:i,ee,e JH:j,g K:k,k,c L:l M:m N:n NG:ng OW:o,ou OY:oi P:p R:r "
        "S:s SH:sh T:t TH:th,th,t UH:u UW:u,oo V:v W:w Y:y,i Z:s,z ZH:sh,s"
    ).split()
    for phone, spellings in [entry.split(":")]
}
_KEY_OF = {"CH": "C", "SH": "S", "ZH": "S", "TH": "T", "DH": "T", "ER": "ar", "NG": "ng", "Y": "a", "Z": "s"}
_INVENTED = 1500
_FITTED_ON = 5
"""The weights are fitted on one misspelling in five, with costs learnt from the other four."""


def speller_tables(changes: Sequence[Change], places: Table) -> dict[str, Table]:
    index = _index(places)
    real = [(old, meant) for old, new in changes if not is_listed(old) and (meant := _as_listed(new, index))]
    real = [(old, new) for old, new in real if OSA.distance(old.lower(), new.lower()) <= 1 + len(new) // 3]
    invented = list(_spelt_by_ear(index))
    rest, rest_invented = ([x for n, x in enumerate(both) if n % _FITTED_ON] for both in (real, invented))
    speller = Speller(index_of(index), read_slips(_slips(rest + rest_invented)), _misspellings(rest), places)
    return {
        "index": index,
        "slips": _slips(real + invented),
        "misspellings": _misspellings(real),
        "weights": _weights(real[::_FITTED_ON] + invented[::_FITTED_ON], speller),
    }


def _index(places: Table) -> Table:
    commonness, zipf = vocabulary(), frequencies()
    found = {name: zipf.get(name.lower(), 2.0) for name in places if " " not in name}
    for word, level in commonness.items():
        frequency = zipf.get(word.lower(), 0)
        if word.islower() or "'" in word or word == "I":
            if frequency >= 2.2 or (level and frequency) or level > 1:
                found[word] = frequency
        elif level > 1 or (frequency >= 3.5 and word.lower() not in commonness):
            # The frequencies know no capitals: "Will" must not count as often as "will".
            found[word] = min(frequency, 2 + level / 2) if word.lower() in commonness else frequency
    return {
        word: " ".join([f"{found[word]:.1f}", *_keys(word)])
        for word in sorted(found, key=lambda word: (-round(found[word], 1), word))
        if word.isascii() and sound_key(word) and (len(word) > 1 or word in "aI")
    }


def _keys(word: str) -> list[str]:
    """The sound of the spelling, and of each pronunciation: "enough" needs "anaf"."""
    keys = [sound_key(word)]
    for phones in pronunciations().get(word.lower(), ()):
        sounds = (_KEY_OF.get(one[:2], "a" if one[-1].isdigit() else one[0].lower()) for one in phones)
        keys.append(re.sub(r"(.)\1+", r"\1", "".join(sounds)))
    return list(dict.fromkeys(keys))


def _as_listed(words: str, index: Table) -> str | None:
    parts = [part.lower() if part.lower() in index else part for part in words.split()]
    if words in index and word_list().commonness.get(words, 0) > word_list().commonness.get(parts[0], 0):
        return words
    return " ".join(parts) if all(part in index for part in parts) else None


def _spelt_by_ear(index: Table) -> Iterator[Change]:
    """Invented misspellings. The corpora come from examinations, and hold few of a beginner's."""
    chance = random.Random(0)

    def spelt(phones: Phones) -> str:
        return "".join(chance.choice(_BY_EAR[phone.rstrip("012")]) for phone in phones)

    everyday = [word for word in list(index)[:6000] if len(word) > 4 and word.isalpha()]
    for word in chance.sample(everyday, _INVENTED):
        for phones in pronunciations().get(word.lower(), [])[:1]:
            if not is_listed(written := spelt(phones)):
                yield written.title() if word.istitle() else written, word


def _slips(changes: Sequence[Change]) -> Table:
    """Each distinct misspelling counts once, so that a few very common ones do not set the costs."""
    slips: Counter[tuple[str, str]] = Counter()
    groups: Counter[str] = Counter()
    for written, meant in {(f"^{old.lower()}$", f"^{new.lower()}$") for old, new in changes}:
        sizes = range(1, LONGEST_GROUP + 1)
        groups.update(meant[i : i + size] for size in sizes for i in range(len(meant) - size + 1))
        slips.update(set(_confused_groups(written, meant)))
    costs = {
        f"{meant}>{written}": -math.log((count - 0.7) / (groups[meant] + 20))
        for (meant, written), count in slips.items()
        if count > 1
    }
    return {groups: f"{cost:.1f}" for groups, cost in sorted(costs.items()) if cost < UNSEEN}


def _confused_groups(written: str, meant: str) -> Iterator[tuple[str, str]]:
    steps: list[tuple[str, str]] = []
    for step in Levenshtein.opcodes(meant, written):
        old, new = meant[step.src_start : step.src_end], written[step.dest_start : step.dest_end]
        steps += [(old[i : i + 1], new[i : i + 1]) for i in range(max(len(old), len(new)))]
    for first in range(len(steps)):
        old = new = ""
        for one, other in steps[first : first + LONGEST_GROUP + 1]:
            old, new = old + one, new + other
            if old and old != new and max(len(old), len(new)) <= LONGEST_GROUP:
                yield old, new


def _misspellings(changes: Sequence[Change]) -> Table:
    found: dict[str, list[str]] = {}
    for (old, new), count in sorted(Counter((old.lower(), new) for old, new in changes).items()):
        if count > 1:
            found.setdefault(old, []).append(f"{new}:{count}")
    return {old: ",".join(meant) for old, meant in found.items()}


def _weights(changes: Sequence[Change], speller: Speller) -> Table:
    """A softmax over each shortlist, fitted by Newton's method with a small penalty on the weights."""
    shortlists = [(evidence_for(old, speller), new) for old, new in changes]
    names = list(next(one for evidence, _ in shortlists for one in evidence.values()))
    cases = [
        (np.array([list(one.values()) for one in evidence.values()], float), list(evidence).index(new))
        for evidence, new in shortlists
        if new in evidence
    ]
    weights = np.zeros(len(names))
    for _ in range(10):
        gradient, curvature = weights.copy(), np.eye(len(names))
        for measures, right in cases:
            scores = measures @ weights
            chances = np.exp(scores - np.logaddexp.reduce(scores))
            centred = measures - chances @ measures
            gradient -= centred[right]
            curvature += centred.T * chances @ centred
        weights -= np.linalg.solve(curvature, gradient)
    return {name: f"{weight:.3f}" for name, weight in zip(names, weights, strict=True)}
