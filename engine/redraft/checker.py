"""The public API: check or correct a whole essay."""

import math
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar, get_args

from redraft.errors import RedraftError, reason_unchecked
from redraft.explain.languages import ENGLISH
from redraft.explain.wording import check_language, worded
from redraft.limits import check_length
from redraft.progress import Progress
from redraft.text.options import (
    DEGREES,
    MAX_CANDIDATES,
    Baseline,
    Degree,
    Detection,
    Detector,
    Device,
    Search,
    Sensitivity,
    Spelling,
)
from redraft.text.results import Candidate, Check, CorrectedSentence, Correction, Unchecked
from redraft.text.sentences import find_sentences
from redraft.text.spans import Sentence, Span

if TYPE_CHECKING:
    from redraft.sentence_checker import SentenceChecker

T = TypeVar("T")
ESSAY_SENTENCES = 6
"""From this many sentences on, a core for each sentence is faster than all the cores on one after another."""


class Checker:
    """Loads the models on first use, and caches results by sentence and context."""

    def __init__(self, device: Device = "auto", progress: Progress | None = None) -> None:
        _require("device", device, get_args(Device))
        self._device, self._progress = device, progress
        self._is_for_essays = False

    @property
    def device(self) -> str:
        return self._sentences.runtime.device

    def check(
        self,
        text: str,
        *,
        lines: bool = False,
        markup: Sequence[Span] = (),
        detector: Detector = "fused",
        sensitivity: Sensitivity = "normal",
        tau: float = 20.0,
        baseline: Baseline = "mean",
        min_freq: int = 1,
        spelling: Spelling = "either",
        explain_in: str = ENGLISH,
    ) -> Check:
        """The likely errors in `text`. `explain_in` is the code of their messages' and hints' language."""
        check_language(explain_in)
        _require("detector", detector, get_args(Detector))
        _require("sensitivity", sensitivity, get_args(Sensitivity))
        _require("baseline", baseline, get_args(Baseline))
        _require("spelling", spelling, get_args(Spelling))
        if not 0 <= tau < math.inf:
            raise RedraftError(f"tau must be 0 or more, not {tau}.")
        if min_freq < 1:
            raise RedraftError(f"min_freq must be 1 or more, not {min_freq}.")
        detection, unchecked = Detection(detector, sensitivity, tau, baseline, min_freq), list[Unchecked]()
        answers = self._each(
            text, markup, lines, unchecked, lambda checker, one: checker.check(one, detection, spelling)
        )
        found = tuple(worded(one, explain_in) for _, findings in answers for one in findings or ())
        return Check(text, found, tuple(unchecked))

    def correct(
        self,
        text: str,
        degree: Degree = "auto",
        n: int = 1,
        *,
        search: Search = "local",
        lines: bool = False,
        markup: Sequence[Span] = (),
        unfiltered: bool = False,
        unfixed: bool = True,
        spelling: Spelling = "either",
    ) -> Correction:
        """Up to `n` candidates for each sentence. One that was not checked has itself as its only one.

        With `unfixed` off the candidates are the same, but do not list what they leave.
        """
        _require("degree", degree, (*DEGREES, "auto"))
        _require("search", search, get_args(Search))
        _require("spelling", spelling, get_args(Spelling))
        if n not in range(1, MAX_CANDIDATES + 1):
            raise RedraftError(f"n must be from 1 to {MAX_CANDIDATES}, not {n}.")
        unchecked = list[Unchecked]()
        answers = self._each(
            text,
            markup,
            lines,
            unchecked,
            lambda checker, one: checker.correct(
                one, degree, n, search, unfiltered, unfixed=unfixed, spelling=spelling
            ),
        )
        sentences = tuple(
            CorrectedSentence(
                one.start,
                one.end,
                candidates or (Candidate.unchanged(one.text, degree),),
            )
            for one, candidates in answers
        )
        return Correction(text, sentences, tuple(unchecked))

    def _each(
        self,
        text: str,
        markup: Sequence[Span],
        lines: bool,
        unchecked: list[Unchecked],
        answer: Callable[["SentenceChecker", Sentence], T],
    ) -> Iterator[tuple[Sentence, T | None]]:
        check_length(len(text))
        sentences = find_sentences(text, markup, lines)
        if not sentences:
            return
        self._is_for_essays = len(sentences) >= ESSAY_SENTENCES
        checker = self._sentences  # Failing to load the models is no one sentence's fault.

        def attempt(sentence: Sentence) -> T | Unchecked:
            try:
                return answer(checker, sentence)
            except MemoryError:
                raise
            except Exception as error:
                return Unchecked(sentence.start, sentence.end, reason_unchecked(error))

        pool = ThreadPoolExecutor(checker.runtime.at_once)
        try:
            results = pool.map(attempt, sentences)
            for done, (sentence, result) in enumerate(zip(sentences, results, strict=True), 1):
                if isinstance(result, Unchecked):
                    unchecked.append(result)
                yield sentence, None if isinstance(result, Unchecked) else result
                if self._progress:
                    self._progress("Checking sentences", done, len(sentences))
        finally:
            pool.shutdown(cancel_futures=True)

    @cached_property
    def _sentences(self) -> "SentenceChecker":
        """A loaded graph's threads cannot be changed, so the first text decides them."""
        from redraft.sentence_checker import load_checker

        return load_checker(self._device, self._progress, threads=1 if self._is_for_essays else None)


def _require(name: str, value: object, allowed: Sequence[Any]) -> None:
    if value not in allowed:
        raise RedraftError(f"{name} must be one of {', '.join(map(str, allowed))}, not {value!r}.")
