"""The words that a candidate may leave wrong, to quote to the writer."""

from redraft.text.edits import apply_edits
from redraft.text.results import Candidate
from redraft.text.spans import hull


def unfixed_words(sentence: str, candidate: Candidate, offset: int = 0) -> str:
    """As they stand after the candidate. `sentence` begins at `offset` in the candidate's coordinates."""
    candidate, quotes = candidate.shifted(-offset), []
    for span in candidate.unfixed:
        edits = [edit for edit in candidate.edits if edit.overlaps(span)]
        whole = hull([span, *edits])
        words = apply_edits(whole.of(sentence), edits, whole.start).split()
        # A gap has no words of its own, so its neighbours stand for it.
        quotes.append(words or sentence[: whole.start].split()[-1:] + sentence[whole.end :].split()[:1])
    return ", ".join(dict.fromkeys(f"“{' '.join(words)}”" for words in quotes))
