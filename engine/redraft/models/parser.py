"""spaCy's English pipeline."""

from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from spacy.language import Language


def load_spacy(folder: Path) -> "Language":
    """The tagger, parser and lemmatiser that ERRANT needs, from a prepared folder."""
    import spacy

    return spacy.load(folder / "spacy", exclude=["ner"])
