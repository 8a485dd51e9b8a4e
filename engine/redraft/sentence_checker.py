"""The pipeline's edge: cuts a long sentence into pieces, and puts the answers into the public results."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from redraft.errors import NotChecked, RedraftError
from redraft.explain.wording import edit_wording, worded
from redraft.models.loaded import load_models
from redraft.pipeline import sentence as pipeline
from redraft.pipeline.describe import describe_edits
from redraft.pipeline.detect import evidence
from redraft.pipeline.propose import propose
from redraft.pipeline.read import read
from redraft.pipeline.respelling import respell
from redraft.pipeline.runner import Runner
from redraft.pipeline.searchers import Searcher
from redraft.pipeline.select import Choice
from redraft.pipeline.suggest import suggest
from redraft.pipeline.toolkit import Toolkit, load_toolkit
from redraft.progress import Progress
from redraft.text.cutting import cut
from redraft.text.edits import Edit, apply_edits
from redraft.text.options import MAX_CANDIDATES, Degree, Detection, Device, Search, Spelling
from redraft.text.reading import reading_of
from redraft.text.results import Candidate, Evidence, Finding
from redraft.text.spans import Sentence, Span

LONGEST_DESCRIBED = 2000
"""In characters, for a sentence and for what a person puts into it."""


class SentenceChecker:
    """Offsets in its results count from the same origin as the sentence's `start`."""

    def __init__(self, toolkit: Toolkit) -> None:
        self.run, self.runtime = Runner(toolkit), toolkit.models.runtime

    def check(
        self, sentence: Sentence, detection: Detection, spelling: Spelling = "either", early: bool = False
    ) -> tuple[Finding, ...]:
        check = pipeline.check_early if early else pipeline.check
        return tuple(
            worded(one).shifted(sentence.start + piece.start)
            for piece in cut(sentence.at(0))
            for one in check(self.run, piece.at(0), spelling, detection)
        )

    def correct(
        self,
        sentence: Sentence,
        degree: Degree,
        n: int,
        search: Search | Searcher = "local",
        unfiltered: bool = False,
        unfixed: bool = True,
        spelling: Spelling = "either",
    ) -> tuple[Candidate, ...]:
        choice = Choice(degree, n, search, unfiltered)
        lists = [self._candidates(piece, spelling, choice) for piece in cut(sentence.at(0))]
        candidates = (one.shifted(sentence.start) for one in _joined(sentence.text, lists)[:n])
        return tuple(one if unfixed else replace(one, unfixed=()) for one in candidates)

    def evidence(self, sentence: Sentence, span: Span) -> Evidence:
        for piece in cut(sentence.at(0)):
            clues, own = self.run(read, piece.at(0), "either"), span.shifted(-sentence.start - piece.start)
            spans = map(clues.reading.source_span, clues.reading.words)
            if words := tuple(number for number, word in enumerate(spans) if word.overlaps(own)):
                proposal = self.run(propose, clues, self.run(respell, clues))[0]
                return self.run(evidence, clues, proposal, words)
        raise NotChecked("There is no word at this place.")

    def describe(self, sentence: Sentence, edits: Sequence[Edit]) -> tuple[Edit, ...]:
        """A person's edits in the same order, each with its type, point and message."""
        own = [edit.shifted(-sentence.start) for edit in edits]
        _check_edits(sentence.text, own)
        described = describe_edits(self.run.toolkit, reading_of(sentence.at(0)), own)
        return tuple(edit.shifted(sentence.start) for edit in _with_messages(sentence.text, described))

    def suggest(
        self, sentence: Sentence, span: Span, begun: str = "", spelling: Spelling = "either"
    ) -> tuple[str, ...]:
        own = span.shifted(-sentence.start)
        for piece in cut(sentence.at(0)):
            if piece.start <= own.start <= own.end <= piece.end:
                return self.run(suggest, piece.at(0), own.shifted(-piece.start), begun, spelling)
        raise NotChecked("There is no word at this place.")

    def _candidates(self, piece: Sentence, spelling: Spelling, choice: Choice) -> list[Candidate]:
        """Two proposals may come to the same text, once the edits that cannot be made are gone."""
        candidates: dict[str, Candidate] = {}
        for one in pipeline.correct(self.run, piece.at(0), spelling, choice):
            edits = _with_messages(piece.text, one.edits)
            text = apply_edits(piece.text, edits)
            candidates.setdefault(text, Candidate(text, one.degree, one.score, edits, one.unfixed))
        return [candidate.shifted(piece.start) for candidate in candidates.values()]


def load_checker(
    device: Device = "auto", progress: Progress | None = None, threads: int | None = None
) -> SentenceChecker:
    return SentenceChecker(load_toolkit(load_models(device, progress, threads)))


def _with_messages(text: str, edits: Sequence[Edit]) -> tuple[Edit, ...]:
    return tuple(replace(edit, message=edit_wording(edit, edit.of(text)).message) for edit in edits)


def _check_edits(text: str, edits: Sequence[Edit]) -> None:
    if max(len(text), sum(len(edit.replacement) for edit in edits)) > LONGEST_DESCRIBED:
        raise RedraftError(f"Redraft describes edits to at most {LONGEST_DESCRIBED:,} characters at once.")
    if not all(0 <= edit.start <= edit.end <= len(text) for edit in edits):
        raise RedraftError("An edit must lie inside its sentence, and may not end before it starts.")
    places = sorted((edit.start, edit.end) for edit in edits)
    if any(one[1] > other[0] or one == other for one, other in pairwise(places)):
        raise RedraftError("Two of the edits overlap.")


def _joined(text: str, lists: Sequence[Sequence[Candidate]]) -> list[Candidate]:
    """A long line's candidates from its pieces': all the firsts, and then those with one piece changed."""
    firsts = [candidates[0] for candidates in lists]

    def join(parts: Sequence[Candidate]) -> Candidate:
        edits: tuple[Edit, ...] = tuple(edit for part in parts for edit in part.edits)
        unfixed = tuple(span for part in parts for span in part.unfixed)
        degree = max((part.degree for part in parts), default=1)
        return Candidate(
            apply_edits(text, edits), degree, round(sum(part.score for part in parts), 4), edits, unfixed
        )

    changes = [(place, other) for place, candidates in enumerate(lists) for other in candidates[1:]]
    changes.sort(key=lambda change: firsts[change[0]].score - change[1].score)
    others = (
        join([*firsts[:place], other, *firsts[place + 1 :]]) for place, other in changes[:MAX_CANDIDATES]
    )
    return [join(firsts), *others]
