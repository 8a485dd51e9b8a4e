"""What the learner should not be offered: what they have dismissed, and the reverse of what they accepted.

A group is withheld whole. Everything here is in the coordinates of one sentence.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from redraft.session.ignored import Ignored, changes_a_term
from redraft.session.revisions import after_edits
from redraft.text.edits import Edit, apply_edits, new_spans
from redraft.text.grouped import group_of, where_all, where_any
from redraft.text.kinds import kind_of
from redraft.text.results import Candidate, Finding
from redraft.text.spans import Span


@dataclass(frozen=True)
class _Past:
    """How accepted edits led to a sentence."""

    texts: frozenset[str] = frozenset()
    undoings: tuple[Edit, ...] = ()


def edit_for(finding: Finding, suggestion: str) -> Edit:
    return Edit(finding.start, finding.end, suggestion, finding.type, group=finding.group)


def ways_to_mend(group: Sequence[Finding]) -> list[list[Edit]]:
    """The edits for each suggestion of a lone finding. A group has one way, which makes all its changes."""
    suggestions = zip(*(finding.suggestions for finding in group), strict=False)
    ways = [list(map(edit_for, group, each)) for each in suggestions]
    return ways if len(group) == 1 else ways[:1]


def _mends(edit: Edit, finding: Finding) -> bool:
    return edit.overlaps(finding) or (finding.gap is not None and edit.touches(finding))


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

    def findings(self, sentence: str, findings: Sequence[Finding]) -> tuple[Finding, ...]:
        def is_wanted(finding: Finding) -> bool:
            # The message explains the first suggestion, so the finding stands or falls with it.
            first = ways_to_mend(group_of(finding, findings))[:1]
            reverses = any(self._reverses(sentence, edits) for edits in first)
            return not reverses and not self._ignored.hides(sentence, finding)

        kept = []
        for finding in where_all(findings, is_wanted):
            onward = (s for s in finding.suggestions if not self._reverses(sentence, [edit_for(finding, s)]))
            kept.append(replace(finding, suggestions=tuple(onward)))
        return tuple(kept)

    def candidates(
        self, sentence: str, candidates: Iterable[Candidate], findings: Sequence[Finding]
    ) -> tuple[Candidate, ...]:
        """`findings` are all the sentence's, dismissed or not. The candidates stay distinct."""
        hidden = where_any(findings, lambda finding: self._ignored.hides(sentence, finding))
        underlined = self.findings(sentence, findings)
        earlier = self._pasts.get(sentence, _Past()).texts
        kept: dict[str, Candidate] = {}
        for candidate in candidates:
            edits = self._welcome(sentence, candidate.edits, hidden)
            if apply_edits(sentence, edits) in earlier:
                edits = ()
            text = apply_edits(sentence, edits)
            unfixed = [span for span in candidate.unfixed if not any(map(span.overlaps, hidden))]
            withheld = [edit for edit in candidate.edits if edit not in edits]
            unfixed += [Span(f.start, f.end) for f in underlined if any(_mends(e, f) for e in withheld)]
            kept.setdefault(text, replace(candidate, text=text, edits=edits, unfixed=tuple(unfixed)))
        return tuple(kept.values())

    def _welcome(self, sentence: str, edits: Sequence[Edit], hidden: Sequence[Finding]) -> tuple[Edit, ...]:
        def is_welcome(edit: Edit) -> bool:
            old, of_a_word = edit.of(sentence), kind_of(edit.type) in ("spelling", "word choice")
            if self._ignored.knows(old) and (of_a_word or changes_a_term(old, edit.replacement)):
                return False
            if any(_mends(edit, finding) for finding in hidden):
                return False
            return not self._reverses(sentence, group_of(edit, edits))

        return tuple(where_all(edits, is_welcome))

    def _reverses(self, sentence: str, group: Sequence[Edit]) -> bool:
        past = self._pasts.get(sentence)
        if past is None:
            return False
        undone = past.texts | {apply_edits(sentence, [back]) for back in past.undoings}
        return any(apply_edits(sentence, edits) in undone for edits in (group, *([edit] for edit in group)))
