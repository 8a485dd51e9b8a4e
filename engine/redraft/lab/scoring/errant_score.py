"""ERRANT's span-based correction score (Bryant, Felice and Briscoe 2017), against an M2's edits as given."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from spacy.language import Language
from spacy.tokens import Doc

from redraft.lab.scoring.counts import Counts
from redraft.lab.scoring.m2 import Annotation, TokenEdit, Tokens, corrections
from redraft.lab.scoring.sets import Example
from redraft.pipeline.error_types import load_errant

Pair = tuple[Tokens, Tokens]
"""A source and a correction of it."""


@dataclass(frozen=True, slots=True)
class ErrantScore:
    total: Counts
    by_type: dict[str, Counts]
    """A false positive has ERRANT's type, and the rest the annotator's. Only W&I's are ERRANT's too."""


class ErrantScorer:
    """Parses each source once, and aligns each pair once.

    `memo` holds the edits of every pair seen. Pickle it and pass it again to keep them between runs.
    """

    def __init__(self, nlp: Language, memo: dict[Pair, Annotation] | None = None) -> None:
        self.memo = {} if memo is None else memo
        self._nlp = nlp
        self._annotator = load_errant(nlp)
        self._sources: dict[Tokens, Doc] = {}

    def score(self, examples: Sequence[Example], hypotheses: Sequence[Sequence[str]]) -> ErrantScore:
        return compare(examples, self.edits(examples, hypotheses))

    def matches(
        self, examples: Sequence[Example], hypotheses: Sequence[Sequence[str]]
    ) -> list[list[tuple[TokenEdit, bool]]]:
        """Each hypothesis's edits, and whether any annotator made the same."""
        judged = []
        for example, edits in zip(examples, self.edits(examples, hypotheses), strict=True):
            gold = {edit.key for annotation in example.annotations for edit in corrections(annotation)}
            judged.append([(edit, edit.key in gold) for edit in edits])
        return judged

    def edits(self, examples: Sequence[Example], hypotheses: Sequence[Sequence[str]]) -> list[Annotation]:
        """Each hypothesis's edits. Many in one call are parsed much faster than one by one."""
        pairs = [(one.tokens, tuple(tokens)) for one, tokens in zip(examples, hypotheses, strict=True)]
        new = [pair for pair in dict.fromkeys(pairs) if pair[0] != pair[1] and pair not in self.memo]
        sources = list(dict.fromkeys(source for source, _ in new if source not in self._sources))
        self._sources.update(zip(sources, self._parse(sources), strict=True))
        for pair, parsed in zip(new, self._parse(tokens for _, tokens in new), strict=True):
            self.memo[pair] = tuple(
                TokenEdit(edit.o_start, edit.o_end, edit.c_str, edit.type)
                for edit in self._annotator.annotate(self._sources[pair[0]], parsed)
            )
        return [self.memo.get(pair, ()) for pair in pairs]

    def _parse(self, sentences: Iterable[Tokens]) -> Iterator[Doc]:
        return self._nlp.pipe((Doc(self._nlp.vocab, list(tokens)) for tokens in sentences), batch_size=64)


def compare(examples: Sequence[Example], proposed: Sequence[Annotation]) -> ErrantScore:
    """As in `errant_compare`, each sentence counts against the annotator with the best running F0.5."""
    total = Counts()
    by_type: defaultdict[str, Counts] = defaultdict(Counts)
    for example, edits in zip(examples, proposed, strict=True):
        options = [_outcomes(edits, annotation) for annotation in example.annotations]
        best = max(options, key=lambda outcomes: _merit(total, outcomes)) if len(options) > 1 else options[0]
        for error_type, counts in best:
            total += counts
            by_type[error_type] += counts
    return ErrantScore(total, dict(sorted(by_type.items())))


def _outcomes(edits: Annotation, annotation: Annotation) -> list[tuple[str, Counts]]:
    gold = list(corrections(annotation))
    made, due = {edit.key for edit in edits}, {edit.key for edit in gold}
    return [(edit.type, Counts(tp=1) if edit.key in made else Counts(fn=1)) for edit in gold] + [
        (edit.type, Counts(fp=1)) for edit in edits if edit.key not in due
    ]


def _merit(total: Counts, outcomes: Sequence[tuple[str, Counts]]) -> tuple[float, int, int, int]:
    # ERRANT compares rounded scores, so the counts settle many choices late in a set.
    counts = sum((counts for _, counts in outcomes), total)
    return round(counts.f05, 2), counts.tp, -counts.fp, -counts.fn
