"""The tables of a word's other forms: irregular inflections, and British and American spellings."""

import re
from pathlib import Path

from redraft.lab.lexicon.sources import frequencies, inflections, is_listed, scowl_words
from redraft.lexicon.tables import Table
from redraft.lexicon.word_list import word_list

_EVERYDAY = 3.5
_ENDINGS = {"verb": ("ed", "ed"), "noun": ("s",), "adj": ("er", "est")}


def irregular_table() -> Table:
    """`teached` → `taught`, and `feets` → `feet`."""
    listed, zipf = word_list().commonness, frequencies()
    contractions = {word.replace("'", "").lower() for word in listed if "'" in word}
    found: dict[str, list[str]] = {}
    for lemma, part, forms in sorted(inflections(), key=lambda row: -zipf.get(row[0], 0)):
        if zipf.get(lemma, 0) < _EVERYDAY or lemma not in listed or len(lemma) < 2:
            continue
        for ending, spellings in zip(_ENDINGS.get(part, ()), forms, strict=False):
            right = next((form for form in spellings if form in listed), None)
            # A noun that only seems to lack a plural is mostly a verb or an adjective.
            if not right or right in _regular(lemma, ending) or (right == lemma and lemma.endswith("s")):
                continue
            for wrong in _regular(lemma, ending) | _regular(right, ending):
                is_far_fetched = part == "noun" and wrong not in (f"{lemma}s", f"{right}s")
                if not (is_listed(wrong) or wrong in contractions or is_far_fetched):
                    found.setdefault(wrong, []).append(right)
    return {wrong: " ".join(dict.fromkeys(forms)) for wrong, forms in sorted(found.items())}


def _regular(word: str, ending: str) -> set[str]:
    """With the ending added in each of the ways that English has."""
    if ending == "s":
        return {word + "s", word + "es", re.sub("y$", "ie", word) + "s"}
    doubled = re.sub(r"(?<![aeiou])([aeiou])([^aeiouwxy])$", r"\1\2\2", word)
    return {stem + ending for stem in (word.removesuffix("e"), doubled, re.sub("(?<![aeo])y$", "i", word))}


def variety_tables(scowl: Path) -> dict[str, Table]:
    """For each variety, the spellings that it does not have in any sense, each with its own."""
    shared = scowl_words(scowl, "english-words", 50)
    british = scowl_words(scowl, "british-words", 70)
    oxford = scowl_words(scowl, "british_z-words", 70)
    american = scowl_words(scowl, "american-words", 70)
    in_britain = shared | british | oxford | scowl_words(scowl, "british_variant_1-words", 35)
    in_america = shared | american | scowl_words(scowl, "variant_1-words", 35)
    pairs = sorted(word_list().american.items(), key=lambda pair: (pair[0] in british, pair))
    return {
        "british": {us: uk for uk, us in pairs if us in american and us not in in_britain and uk in british},
        "american": {uk: us for uk, us in pairs if uk in british and uk not in in_america},
    }
