"""Which findings are current, while the essay changes under them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, fields, replace
from itertools import chain

from redraft.protocol import Checked, Skipped
from redraft.session.filter import SuggestionFilter
from redraft.session.revisions import Change, EssayText
from redraft.session.sentences import SentenceIndex
from redraft.text.grouped import group_of
from redraft.text.results import Candidate, Finding, Unchecked
from redraft.text.spans import Sentence, Span

SPARE_RESULTS = 300
"""Kept for sentences that are no longer in the essay, so that undo shows their underlines at once."""


@dataclass(frozen=True, slots=True)
class _Early(Finding):
    """An underline that the engine has not yet confirmed, so it is never counted as a mistake."""


class FindingIndex:
    """Results are filed by the sentence and context they were computed for, and are current only there.

    While a sentence with new words or a new context waits to be checked again, the underlines on its
    untouched words are carried along. They are drawn, but their suggestions are not offered. So are
    the engine's early underlines.
    """

    def __init__(self, essay: EssayText, sentences: SentenceIndex, unwanted: SuggestionFilter) -> None:
        self._essay, self._sentences, self._filter = essay, sentences, unwanted
        self._results: dict[Sentence, Checked | Skipped] = {}
        self._filtered: dict[Sentence, tuple[Finding, ...]] = {}
        self.carried: list[Finding] = []
        self.typing_at: int | None = None
        """Where the last keystroke left the caret. The front end clears it when the writer moves on."""

    @property
    def holding_back(self) -> bool:
        at = self.typing_at
        numbers = () if at is None else self._sentences.touching(Span(at - 1, at))
        return any(self._being_typed(finding) for number in numbers for finding in self._shown(number))

    def within(self, span: Span) -> list[Finding]:
        """The findings to underline that touch the span, in order."""
        found = [finding for number in self._sentences.touching(span) for finding in self._shown(number)]
        shown = (f for f in chain(found, self.carried) if f.touches(span) and not self._being_typed(f))
        return sorted(shown, key=lambda finding: finding.start)

    def all(self) -> list[Finding]:
        return self.within(Span(0, len(self._essay.text)))

    def count(self) -> int:
        return sum(len(self._of(key)) for key in self._sentences.keys) + len(self.carried)

    def is_current(self, finding: Finding) -> bool:
        return bool(self.group_of(finding))

    def group_of(self, finding: Finding) -> list[Finding]:
        """The finding and those that go with it, in order, or nothing if it is not current."""
        for number in filter(self._sentences.has_its_context, self._sentences.touching(finding)):
            if finding in (shown := self._shown(number)):
                return group_of(finding, shown)
        return []

    def is_checked(self, sentence: Sentence) -> bool:
        return isinstance(self._results.get(sentence.at(0)), Checked)

    def unfiltered(self, key: Sentence) -> tuple[Finding, ...]:
        result = self._results.get(key)
        return result.findings if isinstance(result, Checked) else ()

    def is_underlined(self, key: Sentence) -> bool | None:
        """None until the sentence has been checked."""
        return bool(self._of(key)) if self.is_checked(key) else None

    def filter_candidates(self, key: Sentence, candidates: Iterable[Candidate]) -> tuple[Candidate, ...]:
        """The candidates, less the edits that the writer has turned down."""
        return self._filter.candidates(key.text, candidates, self.unfiltered(key))

    def unchecked(self, span: Span | None = None) -> list[Unchecked]:
        sentences = self._sentences
        return [
            Unchecked(sentences.starts[number], sentences.numbered(number).end, result.reason)
            for number in (sentences.touching(span) if span else range(len(sentences.keys)))
            if isinstance(result := self._results.get(sentences.keys[number]), Skipped)
        ]

    def unanswered(self, top: int = 0) -> Iterator[Sentence]:
        """The sentences with no result, from this offset on and then from the start."""
        keys, first = self._sentences.keys, self._sentences.touching(Span(top, top)).start
        return (key for key in chain(keys[first:], keys[:first]) if key not in self._results)

    def record_early(self, sentence: Sentence, findings: Sequence[Finding]) -> None:
        """`findings` count from the sentence's own start."""
        for finding in self._filter.findings(sentence.text, findings):
            early = _Early(*(getattr(finding, field.name) for field in fields(finding))).shifted(
                sentence.start
            )
            if not any(map(early.overlaps, self.carried)):
                self.carried.append(early)

    def record(self, key: Sentence, result: Checked | Skipped) -> None:
        self._results[key] = result
        self._drop_superseded()

    def follow(self, change: Change, lost: list[Sentence]) -> list[Finding]:
        """Returns the underlines in the sentences being edited, where they were before the change."""
        before = [f.shifted(sentence.start) for sentence in lost for f in self._of(sentence.at(0))]
        before += self.carried
        self.carried = [moved for finding in before if (moved := _carried(finding, change))]
        seen = [
            finding for finding in before if not (isinstance(finding, _Early) or self._being_typed(finding))
        ]
        self.typing_at = change.start + len(change.inserted) if change.is_keystroke else None
        return seen

    def prune(self) -> None:
        """For when the sentences have been found again."""
        displaced, self._sentences.displaced = self._sentences.displaced, []
        self.carried += [
            f.shifted(sentence.start) for sentence in displaced for f in self._of(sentence.at(0))
        ]
        present = set(self._sentences.keys)
        for key in [key for key in self._results if key not in present][:-SPARE_RESULTS]:
            del self._results[key]
            self._filtered.pop(key, None)
        self._drop_superseded()

    def forget(self, *kinds: type[Checked | Skipped]) -> None:
        self._results = {key: each for key, each in self._results.items() if not isinstance(each, kinds)}
        self._filtered.clear()

    def filter_again(self) -> None:
        self._filtered.clear()

    def on_retyped(self, old: Finding, new: Finding) -> None:
        """Hears when a new answer calls the same underlined words another type of mistake."""

    def _of(self, key: Sentence) -> tuple[Finding, ...]:
        filtered = self._filtered.get(key)
        if filtered is None and key in self._results:
            filtered = self._filtered[key] = self._filter.findings(key.text, self.unfiltered(key))
        return filtered or ()

    def _shown(self, number: int) -> list[Finding]:
        start = self._sentences.starts[number]
        return [finding.shifted(start) for finding in self._of(self._sentences.keys[number])]

    def _being_typed(self, finding: Finding) -> bool:
        """An unfinished word is no misspelling, and an unfinished sentence lacks no full stop."""
        at = self.typing_at
        if at is None or not finding.start <= at <= finding.end + 1:
            return False
        return at <= finding.end or (finding.gap == finding.end and self._essay.text[finding.end].isspace())

    def _drop_superseded(self) -> None:
        def waits(finding: Finding) -> bool:
            keys = [self._sentences.keys[number] for number in self._sentences.touching(finding)]
            return not any(key in self._results for key in keys) if keys else not self._sentences.complete

        superseded = [
            finding for finding in self.carried if not (isinstance(finding, _Early) or waits(finding))
        ]
        self.carried = [finding for finding in self.carried if waits(finding)]
        for old in superseded:
            for new in chain.from_iterable(map(self._shown, self._sentences.touching(old))):
                if (new.start, new.end) == (old.start, old.end) and new.type != old.type:
                    self.on_retyped(old, new)


def _carried(finding: Finding, change: Change) -> Finding | None:
    moved = change.carry(finding)
    # A change between two members moves the later one, but not the start that names their group.
    if moved and finding.group is not None and finding.group <= change.end:
        return replace(moved, group=finding.group)
    return moved
