"""Marking codes: the teacher's own names for kinds of error, and the ERRANT types that each stands for."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from string import ascii_uppercase

from redraft.explain.points import POINTS
from redraft.text.kinds import TYPES, category_of
from redraft.text.points import Point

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


_BY_TOPIC = {
    "agreement": "VERB:SVA",
    "articles": "DET",
    "helping_verbs": "VERB:FORM",
    "nouns": "NOUN:NUM",
    "prepositions": "PREP",
    "pronouns": "PRON",
    "punctuation": "PUNCT",
    "tenses": "VERB:TENSE",
    "verb_forms": "VERB:FORM",
    "word_choice": "OTHER",
    "word_forms": "MORPH",
    "word_order": "WO",
}
"""ERRANT's category for the points of each module in `explain.points`."""
BY_POINT = {
    **dict.fromkeys(("its-or-it-is", "their-or-there", "ending-spelling"), "SPELL"),
    **dict.fromkeys(("this-these", "many-with-plural", "much-with-uncountable", "other-another"), "DET"),
    **dict.fromkeys(("possessive", "plural-without-apostrophe"), "NOUN:POSS"),
    **dict.fromkeys(("extra-be", "missing-be", "do-in-question", "do-in-negative"), "VERB"),
    **dict.fromkeys(("comparative-than", "equal-as", "clause-or-noun", "most-of"), "OTHER"),
}
"""The points that do not go with their topic."""


def type_to_code(errant_type: str, point: Point | None) -> str:
    """ERRANT goes by word classes, so to it "I am agree" is a tense. A point knows the reason."""
    if point is None or point.id not in POINTS:
        return errant_type
    topic = POINTS[point.id].recognise.__module__.rpartition(".")[2]
    category = BY_POINT.get(point.id) or _BY_TOPIC.get(topic)
    own = next(
        (name for name in (f"{errant_type[0]}:{category}", f"R:{category}") if name in TYPES), errant_type
    )
    # Where the two agree, ERRANT's is the finer, and a teacher may have a code just for that.
    return errant_type if code_for(DEFAULT_CODES, own) == code_for(DEFAULT_CODES, errant_type) else own


def code_for(codes: Sequence[Code], errant_type: str, chosen: str = "") -> Code:
    """The code that the teacher chose if it still exists, or else the table's code for the type."""
    ranked = (
        (code for code in codes if code.id == chosen),
        (code for code in codes if errant_type in code.types),
        (code for code in codes if category_of(errant_type) in code.types),
        (code for code in codes if code.id == OTHER),
    )
    return next((code for group in ranked for code in group), DEFAULT_CODES[-1])
