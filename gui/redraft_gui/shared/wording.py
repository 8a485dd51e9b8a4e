"""What both windows say in the same words."""

from redraft.text.results import Candidate
from redraft.text.spans import Sentence
from redraft.text.unfixed import unfixed_words
from redraft_gui.shared.translation import Translate, untranslated


def spelling_names(translate: Translate = untranslated) -> dict[str, str]:
    return {
        "either": translate("Spelling", "British or American"),
        "british": translate("Spelling", "British (colour, centre)"),
        "american": translate("Spelling", "American (color, center)"),
    }


def unfixed_warning(sentence: Sentence, candidate: Candidate) -> str:
    """Empty if the candidate leaves nothing that is likely to be wrong."""
    words = unfixed_words(sentence.text, candidate, sentence.start)
    return words and f"This may still be wrong: {words}"
