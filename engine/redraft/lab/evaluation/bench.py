"""Runs the engine over a set of examples, one line at a time as `--lines` does."""

import pickle
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path
from random import Random
from typing import TypeVar

from redraft.errors import NotChecked
from redraft.lab import corpora
from redraft.lab.memo import MemoBert, MemoCorrector, MemoJudge
from redraft.lab.scoring import sets
from redraft.lab.scoring.errant_score import ErrantScorer
from redraft.lab.scoring.held_out import examples_from_texts
from redraft.lab.scoring.m2 import read_lines
from redraft.lab.scoring.sets import Example
from redraft.models.install.download import fetch_base
from redraft.models.install.prepare import prepare
from redraft.models.install.store import ready_models
from redraft.models.loaded import Models
from redraft.models.parser import load_spacy
from redraft.models.runtime import Runtime
from redraft.models.spec import BASES
from redraft.pipeline.error_types import EditTyper
from redraft.pipeline.read import read
from redraft.pipeline.searchers import Searcher
from redraft.pipeline.toolkit import load_toolkit
from redraft.pipeline.values import Clues
from redraft.progress import Progress
from redraft.sentence_checker import SentenceChecker
from redraft.storage import write_atomically
from redraft.text.cutting import cut
from redraft.text.edits import Edit
from redraft.text.options import Degree, Detection, Search
from redraft.text.results import Candidate, Finding
from redraft.text.sentences import find_sentences
from redraft.text.spans import Sentence

T = TypeVar("T")
Table = tuple[str, Sequence[str], Sequence[Sequence[object]]]
"""A title, the columns' names, and the rows."""


@dataclass(frozen=True, slots=True)
class Split:
    """The set that stands for each kind of text."""

    fce: str
    conll: str
    wi: str
    native: str


TUNING = Split("fce-dev", "conll13", "wi-held-out", "native-held-out")
TEST = Split("fce-test", "conll14", "wi-dev", "native-test")
BLIND = "native-blind"


class Bench:
    def __init__(
        self,
        folder: Path,
        work: Path,
        split: Split,
        limit: int | None,
        progress: Progress,
        threads: int | None = None,
        exact: bool = False,
    ) -> None:
        """With a `limit`, each set is a fixed random sample of that many sentences. `exact` is fp32."""
        self.folder, self.work, self.split, self.limit, self._progress = folder, work, split, limit, progress
        shipped = ready_models(progress)
        runtime = Runtime(_unrounded(work / shipped.name, progress) if exact else shipped, "cpu", threads)
        memo = runtime, work / "memo"
        self.models = Models(runtime, MemoBert(*memo), MemoCorrector(*memo), MemoJudge(*memo))
        self.nlp = load_spacy(shipped)
        self.toolkit = replace(load_toolkit(self.models), typer=_NoTypes(self.nlp))
        self.checker = SentenceChecker(self.toolkit)
        self.run = self.checker.run
        self._sets: dict[str, list[Example]] = {}

    @cached_property
    def errant(self) -> ErrantScorer:
        path = self.work / "memo" / "errant.pickle"
        return ErrantScorer(self.nlp, pickle.loads(path.read_bytes()) if path.exists() else None)

    def save(self) -> None:
        write_atomically(self.work / "memo" / "errant.pickle", pickle.dumps(self.errant.memo))

    def examples(self, name: str, limit: int | None = None) -> list[Example]:
        if name not in self._sets:
            self._sets[name] = self._held_out() if name == TUNING.wi else sets.load(self.folder, name)
        return self.sample(self._sets[name], limit)

    def native(self, name: str, limit: int | None = None) -> list[Sentence]:
        if name == TUNING.native:
            return self.sample(corpora.native_sentences(self.folder, held_out=True), limit)
        path = self.folder / "native" / (corpora.NATIVE_BLIND if name == BLIND else corpora.NATIVE_TEST)
        paragraphs = corpora.packed_lines(path) if name == BLIND else read_lines(path)
        return self.sample(find_sentences("\n\n".join(paragraphs)), limit)

    def sample(self, items: Sequence[T], limit: int | None = None) -> list[T]:
        """A smaller sample is part of a larger one."""
        order = Random(0).sample(range(len(items)), len(items))
        size = min(size for size in (limit, self.limit, len(items)) if size is not None)
        return [items[index] for index in sorted(order[:size])]

    def findings(self, sentences: Sequence[Sentence], detection: Detection) -> list[tuple[Finding, ...]]:
        return [found or () for found in self.each(sentences, lambda one: self.checker.check(one, detection))]

    def candidates(
        self,
        sentences: Sequence[Sentence],
        degree: Degree,
        n: int = 1,
        search: Search | Searcher = "local",
        unfiltered: bool = False,
    ) -> list[tuple[Candidate, ...]]:
        correct = partial(self.checker.correct, degree=degree, n=n, search=search, unfiltered=unfiltered)
        lists = self.each(sentences, correct)
        return [
            found or (Candidate.unchanged(one.text, degree),)
            for one, found in zip(sentences, lists, strict=True)
        ]

    def corrected(self, examples: Sequence[Example], degree: Degree) -> list[list[str]]:
        lists = self.candidates(lines(examples), degree)
        return [sets.retokenise(one, found[0].edits) for one, found in zip(examples, lists, strict=True)]

    def clues(self, sentences: Sequence[Sentence]) -> Iterator[list[tuple[int, Clues]]]:
        """Each sentence's pieces as the models read them, with where they start. None if it is unchecked."""
        for pieces in self.each(
            sentences, lambda one: [(p.start, self.run(read, p.at(0), "either")) for p in cut(one.at(0))]
        ):
            yield pieces or []

    def each(self, sentences: Sequence[Sentence], answer: Callable[[Sentence], T]) -> Iterator[T | None]:
        for done, sentence in enumerate(sentences, 1):
            try:
                yield answer(sentence)
            except NotChecked:
                yield None
            self._progress("Running the models", done, len(sentences))

    def _held_out(self) -> list[Example]:
        sentences = [
            (sentence.text, [Edit(span.start, span.end, new or "") for span, new in edits])
            for essay in corpora.wi_essays(self.folder)[1]
            for sentence, edits in corpora.gold_sentences(essay)
            if all(new is not None for _, new in edits) and " ".join(sentence.text.split()) == sentence.text
        ]
        return examples_from_texts(sentences, self.errant)


def _unrounded(folder: Path, progress: Progress) -> Path:
    if not folder.exists():
        (staging := folder.with_suffix(".unfinished")).mkdir(parents=True, exist_ok=True)
        prepare({name: fetch_base(name, progress) for name in BASES}, staging, progress, quantise=False)
        staging.rename(folder)
    return folder


def lines(examples: Sequence[Example]) -> list[Sentence]:
    return [Sentence(0, example.text) for example in examples]


class _NoTypes(EditTyper):
    """No span, suggestion or candidate depends on its type, and the scorer types edits for itself."""

    def described(self, source: str, edits: Sequence[Edit]) -> list[Edit]:
        return [replace(edit, type="R:OTHER") for edit in edits]
