"""Checks and corrects one sentence at a time, and remembers the answers."""

from collections.abc import Callable, Hashable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cached_property
from typing import Any, TypeVar

from redraft.correct.candidates import Choice, Chooser
from redraft.correct.clues import Clues
from redraft.correct.corrector import Interrupt
from redraft.correct.proposals import Proposer
from redraft.correct.searchers import SEARCHERS, Searcher
from redraft.describer import Describer
from redraft.detect.detector import Detector, Verdict
from redraft.detect.suspects import Suspect
from redraft.errors import NotChecked
from redraft.memory import Memory
from redraft.models.loaded import Models, load_models
from redraft.models.parser import load_spacy
from redraft.models.subwords import MAX_SUBWORDS
from redraft.progress import Progress
from redraft.text.cutting import cut
from redraft.text.edits import Edit, apply_edits
from redraft.text.language import is_english
from redraft.text.near_words import near_words
from redraft.text.options import MAX_CANDIDATES, THRESHOLDS, Degree, Detection, Device, Search
from redraft.text.reading import Reading, read
from redraft.text.results import Candidate, Evidence, Finding
from redraft.text.spans import Sentence, Span

T = TypeVar("T")
REMEMBERED = 3000
NOT_ENGLISH = "This does not look like English."


def _go_on() -> None:
    pass


class SentenceChecker:
    """Offsets in its results count from the same origin as the sentence's `start`."""

    def __init__(
        self, device: Device = "auto", progress: Progress | None = None, models: Models | None = None
    ) -> None:
        self.models = models or load_models(device, progress)
        self.proposer = Proposer(self.models.corrector)
        self.detector = Detector(self.models.bert, self.proposer)
        self._answers = Memory[Hashable, Any](REMEMBERED)

    @property
    def device(self) -> str:
        return self.models.runtime.device

    @property
    def notice(self) -> str:
        return self.models.runtime.notice

    def warm_up(self) -> None:
        """Load now what is otherwise loaded on first use, so that no sentence waits for it."""
        with ThreadPoolExecutor(1) as pool:
            # Loading a graph lets Python go on.
            graphs = pool.submit(self.models.runtime.load)
            _ = self.describer, near_words("wrod")
            graphs.result()

    def check(
        self, sentence: Sentence, detection: Detection, interrupt: Interrupt = _go_on
    ) -> tuple[Finding, ...]:
        return tuple(
            finding.shifted(sentence.start + piece.start)
            for piece in cut(sentence.at(0))
            for finding in self._check(piece.at(0), detection, interrupt)
        )

    def correct(
        self,
        sentence: Sentence,
        degree: Degree,
        n: int,
        search: Search | Searcher = "local",
        unfiltered: bool = False,
        interrupt: Interrupt = _go_on,
        unfixed: bool = True,
    ) -> tuple[Candidate, ...]:
        """Listing what each candidate leaves `unfixed` costs a check of the sentence, if it has had none."""
        pieces = cut(sentence.at(0))
        lists = [
            [
                one.shifted(piece.start)
                for one in self._correct(piece.at(0), degree, n, search, unfiltered, interrupt, unfixed)
            ]
            for piece in pieces
        ]
        return tuple(candidate.shifted(sentence.start) for candidate in _joined(sentence.text, lists)[:n])

    def evidence(self, sentence: Sentence, span: Span) -> Evidence:
        span = span.shifted(-sentence.start)
        for piece in cut(sentence.at(0)):
            reading = self.read(piece.at(0))
            own = span.shifted(-piece.start)
            if words := [
                n for n, word in enumerate(reading.words) if reading.source_span(word).overlaps(own)
            ]:
                return self.detector.evidence(self.clues(reading), words, _go_on)
        raise NotChecked("There is no word at this place.")

    def read(self, piece: Sentence) -> Reading:
        reading = read(piece)
        if not is_english(reading):
            raise NotChecked(NOT_ENGLISH)
        vocabularies = self.models.bert.vocabulary, self.models.corrector.vocabulary
        if any(len(vocabulary.encode(reading.text).ids) > MAX_SUBWORDS for vocabulary in vocabularies):
            raise NotChecked("This has too many unusual letters or signs to check.")
        return reading

    def clues(self, reading: Reading) -> Clues:
        return self._once(("clues", reading.sentence), lambda: Clues.of(self.models.bert, reading))

    def verdict(self, reading: Reading, interrupt: Interrupt = _go_on) -> Verdict:
        key = "verdict", reading.sentence
        return self._once(key, lambda: self.detector.fused(self.clues(reading), interrupt))

    def forget(self) -> None:
        self._answers.clear()
        self.proposer.forget()

    def _check(self, piece: Sentence, detection: Detection, interrupt: Interrupt) -> tuple[Finding, ...]:
        fused = detection.detector == "fused"

        def find() -> tuple[Finding, ...]:
            reading = self.read(piece)
            if not _has_letters(reading):
                return ()
            if fused:
                suspects = self.verdict(reading, interrupt).suspects
            else:
                suspects = self.detector.by_dictionary(self.clues(reading), detection, interrupt)
            return self.describer.findings(reading, suspects) if suspects else ()

        findings = self._once(("check", piece, fused or replace(detection, sensitivity="normal")), find)
        return tuple(one for one in findings if not fused or one.score >= THRESHOLDS[detection.sensitivity])

    def _correct(
        self,
        piece: Sentence,
        degree: Degree,
        n: int,
        search: Search | Searcher,
        unfiltered: bool,
        interrupt: Interrupt,
        unfixed: bool,
    ) -> tuple[Candidate, ...]:
        def choose() -> tuple[Candidate, ...]:
            reading = self.read(piece)
            if not _has_letters(reading):
                return (Candidate.unchanged(piece.text, degree),)
            chooser = Chooser(
                self.models.bert,
                self.proposer,
                self.clues(reading),
                lambda: self.verdict(reading, interrupt).suspects,
                degree,
                interrupt,
            )
            choices = [chooser.first()]
            if n > 1:
                choices += chooser.others(
                    choices[0], n, SEARCHERS[search] if isinstance(search, str) else search, unfiltered
                )
            candidates = [
                self._candidate(reading, choice, chooser.unfixed(choice.edits) if unfixed else ())
                for choice in choices
            ]
            texts = [candidate.text for candidate in candidates]
            return tuple(one for place, one in enumerate(candidates) if one.text not in texts[:place])

        return self._once(("correct", piece, degree, n, unfixed, n > 1 and (search, unfiltered)), choose)

    def _candidate(self, reading: Reading, choice: Choice, left: Sequence[Suspect]) -> Candidate:
        edits = self.describer.edits(reading, choice.edits) if choice.edits else ()
        findings = self.describer.findings(reading, left) if left else ()
        unfixed = tuple(Span(finding.start, finding.end) for finding in findings)
        text = apply_edits(reading.sentence.text, edits)
        return Candidate(text, choice.degree, round(choice.score, 4), edits, unfixed)

    @cached_property
    def describer(self) -> Describer:
        from redraft.correct.typing import EditTyper  # spaCy takes a second to import.

        return Describer(EditTyper(load_spacy(self.models.runtime.folder)))

    def _once(self, key: Hashable, compute: Callable[[], T]) -> T:
        answer: T = self._answers.once(key, compute)
        return answer


def _has_letters(reading: Reading) -> bool:
    """False for a line that is only a link, a number or a row of marks."""
    return any(
        word.of(reading.text)[0].isalpha() and not any(map(word.overlaps, reading.protected))
        for word in reading.words
    )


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
