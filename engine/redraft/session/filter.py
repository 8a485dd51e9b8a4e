"""What the learner should not be offered: what they have dismissed, and the reverse of what they accepted.

Everything here is in the coordinates of one sentence.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from redraft.session.ignored import Ignored
from redraft.session.revisions import after_edits
from redraft.text.edits import Edit, apply_edits, new_spans
from redraft.text.kinds import kind_of
from redraft.text.results import Candidate, Finding


@dataclass(frozen=True)
class _Past:
    """How accepted edits led to a sentence."""

    texts: frozenset[str] = frozenset()
    undoings: tuple[Edit, ...] = ()


def edit_for(finding: Finding, suggestion: str) -> Edit:
    return Edit(finding.start, finding.end, suggestion, finding.type)


class SuggestionFilter:
    def __init__(self, ignored: Ignored) -> None:
        self._ignored = ignored
        # Filed by the sentence's text, so the past is forgotten when the learner rewrites it.
        self._pasts: dict[str, _Past] = {}

    def note_accepted(self, sentence: str, edits: Sequence[Edit]) -> None:
        past = self._pasts.get(sentence, _Past())
        kept = [
            after_edits(undoing, edits)
            for undoing in past.undoings
            if not any(undoing.overlaps(edit) for edit in edits)
        ]
        new = [Edit(span.start, span.end, edit.of(sentence)) for edit, span in new_spans(edits).items()]
        self._pasts[apply_edits(sentence, edits)] = _Past(past.texts | {sentence}, (*kept, *new))

    def forget(self) -> None:
        self._pasts.clear()

    def findings(self, sentence: str, findings: Iterable[Finding]) -> tuple[Finding, ...]:
        kept = []
        for finding in findings:
            onward = [s for s in finding.suggestions if not self._reverses(sentence, edit_for(finding, s))]
            # The message explains the first suggestion, so the finding stands or falls with it.
            if tuple(onward[:1]) == finding.suggestions[:1] and not self._ignored.hides(sentence, finding):
                kept.append(replace(finding, suggestions=tuple(onward)))
        return tuple(kept)

    def candidates(
        self, sentence: str, candidates: Iterable[Candidate], findings: Iterable[Finding]
    ) -> tuple[Candidate, ...]:
        """`findings` are all the sentence's, dismissed or not. The candidates stay distinct."""
        hidden = [finding for finding in findings if self._ignored.hides(sentence, finding)]
        earlier = self._pasts.get(sentence, _Past()).texts
        kept: dict[str, Candidate] = {}
        for candidate in candidates:
            edits = tuple(edit for edit in candidate.edits if self._is_welcome(sentence, edit, hidden))
            if apply_edits(sentence, edits) in earlier:
                edits = ()
            text = apply_edits(sentence, edits)
            unfixed = tuple(span for span in candidate.unfixed if not any(map(span.overlaps, hidden)))
            kept.setdefault(text, replace(candidate, text=text, edits=edits, unfixed=unfixed))
        return tuple(kept.values())

    def _is_welcome(self, sentence: str, edit: Edit, hidden: Sequence[Finding]) -> bool:
        if kind_of(edit.type) in ("spelling", "word choice") and self._ignored.knows(edit.of(sentence)):
            return False
        for finding in hidden:
            if edit.overlaps(finding) or (finding.gap is not None and edit.touches(finding)):
                return False
        return not self._reverses(sentence, edit)

    def _reverses(self, sentence: str, edit: Edit) -> bool:
        past = self._pasts.get(sentence)
        if past is None:
            return False
        result = apply_edits(sentence, [edit])
        return result in past.texts or any(result == apply_edits(sentence, [back]) for back in past.undoings)
