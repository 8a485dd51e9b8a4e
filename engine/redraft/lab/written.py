"""The sentences that were written for Redraft by a language model, with its corrections of them."""

from dataclasses import dataclass
from pathlib import Path

from redraft.errors import RedraftError
from redraft.lab.scoring.m2 import read_lines
from redraft.text.reading import plain
from redraft.text.sentences import find_sentences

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
