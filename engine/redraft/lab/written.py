"""The sentences that were written for Redraft by a language model, with its corrections of them."""

import re
from dataclasses import dataclass
from pathlib import Path

from redraft.errors import RedraftError
from redraft.lab.scoring.m2 import read_lines
from redraft.text.reading import plain
from redraft.text.sentences import find_sentences
from redraft.text.spans import Sentence

DATA = Path(__file__).parent / "data"
SAME = "="


@dataclass(frozen=True, slots=True)
class Written:
    context: tuple[str, ...]
    source: str
    minimal: str
    natural: str
    fluent: str


def read_written(folder: Path = DATA / "pairs") -> list[Written]:
    """A line is `language level|point|context|source|minimal|natural|fluent`. "=" repeats a field."""
    written = []
    for path in sorted(folder.glob("*.txt")):
        for number, line in enumerate(read_lines(path), 1):
            fields = [plain(field) for field in line.split("|")]
            if len(fields) != 7 or not all(fields[3:]):
                raise RedraftError(f"Line {number} of {path} does not have its seven fields.")
            texts = fields[3:4]
            for field in fields[4:]:
                texts.append(texts[-1] if field == SAME else field)
            written.append(Written(tuple(one.text for one in find_sentences(fields[2])), *texts))
    return written


@dataclass(frozen=True, slots=True)
class Case:
    sentence: Sentence
    right: str | None
    """A pattern for the wholly correct versions, or None if the sentence is correct."""

    def accepts(self, text: str) -> bool:
        return bool(re.fullmatch(self.right or re.escape(plain(self.sentence.text)), plain(text)))


def read_tuning() -> list[Case]:
    """A line is `language :: context :: source :: pattern`, with "-" for no context and "=" for no change."""
    cases = []
    for line in read_lines(DATA / "tuning.txt"):
        _, before, source, right = line.split(" :: ")
        context = () if before == "-" else tuple(one.text for one in find_sentences(before))
        cases.append(Case(Sentence(0, source, context=context), None if right == SAME else right))
    return cases
