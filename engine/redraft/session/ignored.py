"""The findings that the learner has dismissed, and their own word list."""

import re
from collections.abc import Callable, Iterable

from msgspec import Struct

from redraft.lexicon.word_list import word_list
from redraft.session import stored
from redraft.storage import data_dir
from redraft.text.results import Finding
from redraft.text.spans import Span

CONTEXT_WORDS = 2
_WORD = re.compile(r"\w+")
_TERM = re.compile(r"[^\W\d]\w*(?:[-'’]\w+)*")


class WordList(Struct, frozen=True):
    version: int = 1
    words: tuple[str, ...] = ()


class Dismissals(Struct, frozen=True):
    version: int = 1
    places: tuple[str, ...] = ()


def places_of(sentence: str, span: Span) -> set[str]:
    """Two names for a place: one by the words before it, one by the words after.

    Either is enough to know it again, so a dismissal survives a correction on one side.
    """
    before = _WORD.findall(sentence[: span.start])[-CONTEXT_WORDS:]
    after = _WORD.findall(sentence[span.end :])[:CONTEXT_WORDS]
    contexts = ((before, after[: CONTEXT_WORDS - len(before)]), (before[len(after) :], after))
    words = span.of(sentence).strip()
    return {stored.digest(" ".join(left), words, " ".join(right)) for left, right in contexts}


def may_be_a_word(finding: Finding) -> bool:
    """Whether the learner could be right that this is a word, spelt as they meant it."""
    if finding.kind == "spelling" and finding.type != "R:ORTH":
        return len(finding.text.split()) == 1
    return changes_a_term(finding.text, finding.suggestions[0] if finding.suggestions else "")


def changes_a_term(old: str, new: str) -> bool:
    """Whether `old` is one word that the word list lacks, and `new` does more than add to it.

    A term is the learner's own, but the article before it and the capital that opens a sentence are not.
    """
    term = old.strip()
    if not _TERM.fullmatch(term) or term.lower() in _TERM.findall(new.lower()):
        return False
    words = word_list()
    parts = term.lower().replace("’", "'").removesuffix("'s").split("-")
    # "Informations" and "goed" are ordinary words with a wrong ending.
    stems = ({part, *map(part.removesuffix, ("s", "es", "ed"))} for part in parts)
    return any(
        not any(stem in words.commonness or stem in words.usual_case for stem in each) for each in stems
    )


class Ignored:
    """Each change reads its file first, since another copy of Redraft may have added to it."""

    def __init__(self, report: stored.Report, on_change: Callable[[], None] = lambda: None) -> None:
        self._report, self._on_change = report, on_change
        self._words_path, self._places_path = data_dir() / "words.json", data_dir() / "dismissed.json"
        self.words: set[str] = set()
        self.places: set[str] = set()
        self._read()

    def knows(self, word: str) -> bool:
        word = word.strip()
        return word in self.words or word.lower() in self.words

    def hides(self, sentence: str, finding: Finding) -> bool:
        if self.knows(finding.text) and (
            finding.kind in ("spelling", "word choice") or may_be_a_word(finding)
        ):
            return True
        return bool(self.places and self.places & places_of(sentence, finding))

    def dismiss(self, sentence: str, *findings: Finding) -> None:
        self._read()
        self._keep_places(self.places.union(*(places_of(sentence, finding) for finding in findings)))

    def forget_dismissals(self) -> None:
        self._keep_places(set())

    def change_words(self, add: Iterable[str] = (), remove: Iterable[str] = ()) -> None:
        self._read()
        self.words = (self.words | {word.strip() for word in add}) - {"", *remove}
        stored.write(self._words_path, WordList(words=tuple(sorted(self.words))), self._report)
        self._on_change()

    def _keep_places(self, places: set[str]) -> None:
        self.places = places
        stored.write(self._places_path, Dismissals(places=tuple(sorted(places))), self._report)
        self._on_change()

    def _read(self) -> None:
        if words := stored.read(self._words_path, WordList, self._report):
            self.words = set(words.words)
        if dismissals := stored.read(self._places_path, Dismissals, self._report):
            self.places = set(dismissals.places)
