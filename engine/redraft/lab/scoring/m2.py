"""M2, the format of annotated test sets: a line of tokens, then a line for each edit of each annotator."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from redraft.errors import RedraftError

Tokens = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class TokenEdit:
    """Replaces the tokens from `start` up to `end` by `correction`, whose tokens are joined by spaces."""

    start: int
    end: int
    correction: str
    type: str

    @property
    def key(self) -> tuple[int, int, str]:
        """What two edits must share to match."""
        return self.start, self.end, self.correction


Annotation = tuple[TokenEdit, ...]
"""One annotator's edits to one sentence."""


@dataclass(frozen=True, slots=True)
class Annotated:
    tokens: Tokens
    annotations: tuple[Annotation, ...]
    """At least one, in the order of the annotators' numbers."""


def read_m2(path: Path) -> list[Annotated]:
    """A sentence's annotators are those with a line for it, as the official scorers have it.

    A `noop` line says that its annotator changed nothing. So does a sentence with no line at all.
    """
    sentences: list[tuple[Tokens, dict[int, list[TokenEdit]]]] = []
    for number, line in enumerate(read_lines(path), 1):
        try:
            if line.startswith("S "):
                sentences.append((tuple(line[2:].split()), {}))
            elif line.strip():
                span, error_type, correction, _, _, annotator = line.removeprefix("A ").split("|||")
                start, end = map(int, span.split())
                edits = sentences[-1][1].setdefault(int(annotator), [])
                if error_type != "noop":
                    correction = "" if correction == "-NONE-" else correction.strip()
                    edits.append(TokenEdit(start, end, correction, error_type))
        except (ValueError, IndexError):
            raise RedraftError(f"Line {number} of {path} is not M2.") from None
    return [
        Annotated(tokens, tuple(tuple(edits[annotator]) for annotator in sorted(edits)) or ((),))
        for tokens, edits in sentences
    ]


def corrections(annotation: Annotation) -> Iterator[TokenEdit]:
    """All but the `UNK` edits, which were marked and not corrected, and count for detection only."""
    return (edit for edit in annotation if edit.type != "UNK")


def read_tokenised(path: Path) -> list[Tokens]:
    """A file with one tokenised sentence a line: references, or a system's output."""
    return [tuple(line.split()) for line in read_lines(path)]


def read_lines(path: Path) -> list[str]:
    try:
        with path.open(encoding="utf-8") as file:
            return [line.removesuffix("\n") for line in file]
    except OSError as error:
        raise RedraftError(f"Cannot read {path}: {error.strerror}.") from error
