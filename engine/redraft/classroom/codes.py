"""Marking codes: the teacher's own names for kinds of error, and the ERRANT types that each stands for."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from string import ascii_uppercase

from redraft.text.kinds import category_of

OTHER = "other"


@dataclass(frozen=True, slots=True)
class Code:
    id: str
    """What marks refer to, so that they follow a code when the teacher renames it."""
    short: str
    meaning: str
    types: tuple[str, ...] = ()
    """ERRANT types, whole (`M:PRON`) or without the operation (`PRON`). A whole type wins."""
    key: str = ""
    """The letter that the teacher chose for it. `code_keys` finds one where this is empty."""


_WORD_CLASSES = ("NOUN", "VERB", "ADJ", "ADV", "CONJ", "OTHER")

DEFAULT_CODES = (
    Code("spelling", "SP", "Spelling", ("SPELL",)),
    Code("word", "WW", "Wrong word", _WORD_CLASSES),
    Code("tense", "T", "Verb tense", ("VERB:TENSE",)),
    Code("verb-form", "VF", "Verb form", ("VERB:FORM", "VERB:INFL")),
    Code("agreement", "Agr", "Subject and verb agreement", ("VERB:SVA",)),
    Code("article", "Art", "Article or determiner", ("DET",)),
    Code("preposition", "Prep", "Preposition", ("PREP", "PART")),
    Code("number", "Pl", "Singular or plural", ("NOUN:NUM", "NOUN:INFL")),
    Code("word-form", "WF", "Word form", ("MORPH", "ADJ:FORM", "NOUN:POSS", "CONTR")),
    Code("pronoun", "Pron", "Pronoun", ("R:PRON",)),
    Code("order", "WO", "Word order", ("WO",)),
    Code("punctuation", "P", "Punctuation", ("PUNCT",)),
    Code("capital", "C", "Capital letter or spacing", ("ORTH",)),
    Code("missing", "MW", "Missing word", tuple(f"M:{name}" for name in (*_WORD_CLASSES, "PRON"))),
    Code("extra", "X", "Unnecessary word", tuple(f"U:{name}" for name in (*_WORD_CLASSES, "PRON"))),
    Code(OTHER, "?", "Look at this again"),
)
_USUAL_KEYS = dict(zip((code.id for code in DEFAULT_CODES), "SWTVGARNFIOPCMXQ", strict=True))


def code_keys(codes: Sequence[Code]) -> dict[str, str]:
    """A capital letter for each code's id, while they last: the chosen, the usual, or one from its name."""
    keys: dict[str, str] = {}
    wishes = (
        [(code.id, code.key) for code in codes],
        [(code.id, _USUAL_KEYS.get(code.id, "")) for code in codes],
        [(code.id, code.short + code.meaning + ascii_uppercase) for code in codes],
    )
    for id, letters in chain(*wishes):
        free = (one for one in letters.upper() if one in ascii_uppercase and one not in keys.values())
        if id not in keys and (letter := next(free, None)):
            keys[id] = letter
    return keys


def code_for(codes: Sequence[Code], errant_type: str, chosen: str = "") -> Code:
    """The code that the teacher chose if it still exists, or else the table's code for the type."""
    ranked = (
        (code for code in codes if code.id == chosen),
        (code for code in codes if errant_type in code.types),
        (code for code in codes if category_of(errant_type) in code.types),
        (code for code in codes if code.id == OTHER),
    )
    return next((code for group in ranked for code in group), DEFAULT_CODES[-1])
