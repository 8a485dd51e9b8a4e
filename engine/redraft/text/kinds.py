"""ERRANT's error types, and the plainer kinds and names that writers see."""

from redraft.text.results import Kind

_CATEGORIES: dict[str, tuple[str, Kind, str]] = {
    # ERRANT's category: the operations that it occurs with, its kind, and its label.
    "ADJ": ("MRU", "word choice", "Adjectives"),
    "ADJ:FORM": ("R", "grammar", "Comparing"),
    "ADV": ("MRU", "word choice", "Adverbs"),
    "CONJ": ("MRU", "grammar", "Linking words"),
    "CONTR": ("MRU", "word choice", "Short forms"),
    "DET": ("MRU", "grammar", "Articles (a, the)"),
    "MORPH": ("R", "grammar", "Word form"),
    "NOUN": ("MRU", "word choice", "Nouns"),
    "NOUN:INFL": ("R", "grammar", "Plural forms"),
    "NOUN:NUM": ("R", "grammar", "Singular or plural"),
    "NOUN:POSS": ("MRU", "grammar", "Possessives"),
    "ORTH": ("R", "punctuation", "Capitals and spaces"),
    "OTHER": ("MRU", "word choice", "Wording"),
    "PART": ("MRU", "grammar", "Phrasal verbs"),
    "PREP": ("MRU", "grammar", "Prepositions"),
    "PRON": ("MRU", "grammar", "Pronouns"),
    "PUNCT": ("MRU", "punctuation", "Punctuation"),
    "SPELL": ("R", "spelling", "Spelling"),
    "VERB": ("MRU", "word choice", "Verbs"),
    "VERB:FORM": ("MRU", "grammar", "Verb form"),
    "VERB:INFL": ("R", "grammar", "Verb endings"),
    "VERB:SVA": ("R", "grammar", "Subject and verb"),
    "VERB:TENSE": ("MRU", "grammar", "Verb tense"),
    "WO": ("R", "grammar", "Word order"),
}
_UNKNOWN: tuple[str, Kind, str] = ("", "grammar", "Other")

TYPES = (*(f"{letter}:{name}" for name, (letters, _, _) in _CATEGORIES.items() for letter in letters), "UNK")


def category_of(errant_type: str) -> str:
    """The type less its operation: `VERB:SVA` for `R:VERB:SVA`."""
    return errant_type.partition(":")[2] or errant_type


def kind_of(errant_type: str) -> Kind:
    kind = _CATEGORIES.get(category_of(errant_type), _UNKNOWN)[1]
    # A missing word is a hole in the sentence's grammar, not a poor choice.
    return "grammar" if kind == "word choice" and errant_type.startswith("M:") else kind


def label_of(errant_type: str) -> str:
    return _CATEGORIES.get(category_of(errant_type), _UNKNOWN)[2]
