"""Telling from its words which essay a text is, or is a draft of."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import pairwise

import regex

from redraft.classroom.review import Review

SAME_ESSAY = 0.5
"""From this likeness, a text under the same file name is the next draft. Chosen on FCE dev."""
RELATED = 0.15
"""From this likeness, it may be, and the teacher is asked."""
_WORD = regex.compile(r"\w+")


def fingerprint(text: str) -> str:
    """The same for texts that differ only in line ends and spacing."""
    return digest(*text.split())


def digest(*parts: str) -> str:
    return hashlib.sha256(" ".join(parts).encode(errors="replace")).hexdigest()[:16]


class Likeness:
    """Compares pairs of words. A pair that two students wrote, as in the task's own text, tells nothing."""

    def __init__(self, reviews: Iterable[Review]) -> None:
        self._writers: dict[tuple[str, str], set[str]] = defaultdict(set)
        self._writer_of: dict[str, str] = {}
        """Students who have the very same text count as one writer, or nothing would be like either."""
        self._students: dict[str, set[str]] = defaultdict(set)
        first: dict[str, str] = {}
        for review in reviews:
            student = review.submission.student
            writer = first.setdefault(fingerprint(review.text), self._writer_of.get(student, student))
            writer = self._writer_of.setdefault(student, writer)
            self._students[writer].add(student)
            for pair in _pairs(review.text):
                self._writers[pair].add(writer)
        self._own = Counter(next(iter(each)) for each in self._writers.values() if len(each) == 1)

    def of(self, text: str, student: str = "") -> dict[str, float]:
        """From 0 to 1, for each student who is at least `RELATED`. `student`'s own essays are left out."""
        writer = self._writer_of.get(student, "")
        shared: Counter[str] = Counter()
        also_writers: Counter[str] = Counter()
        size = 0
        for pair in _pairs(text):
            writers = self._writers.get(pair, set())
            if len(writers) - (writer in writers) <= 1:
                size += 1
                shared.update(others := writers - {writer})
                also_writers.update(others if writer in writers else ())
        shares = {one: count / max(size, self._own[one] + also_writers[one]) for one, count in shared.items()}
        related = {one: share for one, share in shares.items() if share >= RELATED}
        return {each: share for one, share in related.items() for each in self._students[one]}


def _pairs(text: str) -> set[tuple[str, str]]:
    return set(pairwise(_WORD.findall(text.casefold())))
