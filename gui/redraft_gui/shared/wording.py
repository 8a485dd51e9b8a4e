"""What both windows say in the same words."""

from PySide6.QtCore import QCoreApplication

from redraft.text.results import Candidate
from redraft.text.spans import Sentence
from redraft.text.unfixed import unfixed_words


def spelling_names() -> dict[str, str]:
    return {
        "either": QCoreApplication.translate("Spelling", "British or American"),
        "british": QCoreApplication.translate("Spelling", "British (colour, centre)"),
        "american": QCoreApplication.translate("Spelling", "American (color, center)"),
    }


def unfixed_warning(sentence: Sentence, candidate: Candidate) -> str:
    """Empty if the candidate leaves nothing that is likely to be wrong."""
    words = unfixed_words(sentence.text, candidate, sentence.start)
    return words and QCoreApplication.translate("Unfixed", "This may still be wrong: {0}").format(words)
