"""Reads the training corpora as people typed them, and holds slices of them out for tuning."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from redraft.lab.scoring.m2 import read_lines
from redraft.lab.scoring.tokens import detokenise
from redraft.lab.training.pairs import Pair, label_words
from redraft.text.edits import Edit, apply_edits
from redraft.text.reading import reading_of
from redraft.text.sentences import find_sentences
from redraft.text.spans import Sentence, Span

NATIVE_TRAINING = ("onestop_advanced.txt", "openstax_psychology.txt")
NATIVE_TEST = "openstax_introduction-sociology.txt"
WI_HELD_OUT = 20
"""Every twentieth W&I training essay is held out."""

GoldEdit = tuple[Span, str | None]
"""The replacement is None for an error that was marked but not corrected."""


@dataclass(frozen=True, slots=True)
class Corpora:
    wi: list[Pair]
    fce: list[Pair]
    chat: list[Pair]
    native: list[str]
    held_out: list[Pair]


def read_corpora(folder: Path) -> Corpora:
    training, held_out = wi_essays(folder)
    return Corpora(
        wi=_pairs(training),
        fce=fce_pairs(folder),
        chat=list(_chat_pairs(folder / "eracond" / "all.m2")),
        native=[reading_of(sentence).text for sentence in native_sentences(folder, held_out=False)],
        held_out=_pairs(held_out),
    )


Essay = tuple[str, list[GoldEdit]]


def fce_pairs(folder: Path) -> list[Pair]:
    return _pairs(_essays(folder / "fce" / "fce.train.json"))


def wi_essays(folder: Path) -> tuple[list[Essay], list[Essay]]:
    """The W&I training essays that are trained on, and those that are held out."""
    essays = [essay for level in "ABC" for essay in _essays(folder / "wi" / f"{level}.train.json")]
    return [essay for number, essay in enumerate(essays) if number % WI_HELD_OUT], essays[::WI_HELD_OUT]


def native_sentences(folder: Path, held_out: bool) -> list[Sentence]:
    """The first nine tenths of each native training text, or the last tenth."""
    sentences = []
    for name in NATIVE_TRAINING:
        paragraphs = read_lines(folder / "native" / name)
        cut = len(paragraphs) * 9 // 10
        sentences += find_sentences("\n\n".join(paragraphs[cut:] if held_out else paragraphs[:cut]))
    return sentences


def _essays(path: Path) -> list[Essay]:
    essays = []
    for line in read_lines(path):
        record = json.loads(line)
        edits: list[GoldEdit] = []
        for start, end, replacement, *_ in record["edits"][0][1]:
            if not edits or start >= edits[-1][0].end:  # Of nested edits, the outer one holds the final text.
                edits.append((Span(start, end), replacement))
        essays.append((record["text"], edits))
    return essays


def gold_sentences(essay: Essay) -> Iterator[tuple[Sentence, list[GoldEdit]]]:
    """Each sentence with its own edits, counted from its start.

    Sentences that the annotator joined are left out: read alone, their edits make no sense.
    """
    text, edits = essay
    joined = False
    for sentence in find_sentences(text):
        whole = Span(sentence.start, sentence.end)
        own = [
            (span.shifted(-sentence.start), replacement)
            for span, replacement in edits
            if span.overlaps(whole) or (span.start == span.end and span.touches(whole))
        ]
        crosses = any(span.start < 0 or span.end > len(sentence.text) for span, _ in own)
        loses_stop = not crosses and _ends(sentence.text) and not _ends(corrected(sentence.text, own))
        if not (crosses or loses_stop or joined):
            yield sentence, own
        joined = loses_stop


def corrected(text: str, edits: list[GoldEdit]) -> str:
    return apply_edits(text, [Edit(span.start, span.end, new) for span, new in edits if new is not None])


def _ends(text: str) -> bool:
    return text.rstrip(" \"'”’)").endswith((".", "!", "?", "…"))


def _pairs(essays: list[Essay]) -> list[Pair]:
    pairs = (_pair(sentence, edits) for essay in essays for sentence, edits in gold_sentences(essay))
    return [pair for pair in pairs if pair.source and pair.target]


def _pair(sentence: Sentence, edits: list[GoldEdit]) -> Pair:
    reading = reading_of(sentence)
    target = reading_of(replace(sentence, text=corrected(sentence.text, edits))).text.strip()
    words = [reading.source_span(word) for word in reading.words]
    complete = all(replacement is not None for _, replacement in edits)
    return Pair(reading.text, target, label_words(sentence.text, words, edits), complete)


def _chat_pairs(path: Path) -> Iterator[Pair]:
    for block in "\n".join(read_lines(path)).strip().split("\n\n"):
        source, *annotations = block.split("\n")
        tokens = source[2:].replace("   ", "  ").split(" ")  # A spare space is a token of its own.
        target = list(tokens)
        for annotation in reversed(annotations):
            place, kind, replacement, *_, annotator = annotation[2:].split("|||")
            start, end = map(int, place.split())
            if kind != "noop" and annotator == "0":
                target[start:end] = replacement.split()
        # Tokenised text has lost its true spacing, so it teaches the corrector and not the detector.
        yield Pair(_detokenise(tokens), _detokenise(target), b"")


def _detokenise(tokens: list[str]) -> str:
    return detokenise([token for token in tokens if token], "spacy")[0]
