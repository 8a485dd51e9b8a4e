"""Reads the training corpora as people typed them, and holds slices of them out for tuning."""

import json
import lzma
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from redraft.lab.scoring.m2 import read_lines
from redraft.lab.scoring.tokens import detokenise
from redraft.lab.training.pairs import Pair, label_words
from redraft.lab.written import Written, read_written
from redraft.text.edits import Edit, apply_edits
from redraft.text.reading import plain, reading_of
from redraft.text.sentences import find_sentences
from redraft.text.spans import Sentence, Span

NATIVE_TRAINING = ("onestop_advanced.txt", "openstax_psychology.txt")
NATIVE_TEST = "openstax_introduction-sociology.txt"
NATIVE_BLIND = "openstax_introduction-political-science.txt.xz"
"""A test of false alarms that nobody reads."""
NATIVE_VARIED = ("tatoeba", "storybooks", "clear", "gum", "openstax_college-success", "openstax_us-history")
VARIED_PARAGRAPHS = 1500
LONGEST_REWRITE = 170
"""In characters."""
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
    varied: list[str]
    """Correct sentences of other kinds: everyday ones, stories and more textbooks."""
    rewrites: list[Pair]
    """Editors' rewrites of sentences that were already correct."""
    written: list[Written]


def read_corpora(folder: Path) -> Corpora:
    training, held_out = wi_essays(folder)
    return Corpora(
        wi=_pairs(training),
        fce=fce_pairs(folder),
        chat=list(_chat_pairs(folder / "eracond" / "all.m2")),
        native=[reading_of(sentence).text for sentence in native_sentences(folder, held_out=False)],
        held_out=_pairs(held_out),
        varied=[sentence for name in NATIVE_VARIED for sentence in _varied(folder, name)],
        rewrites=_rewrites(folder / "tetra" / "pairs.jsonl.xz"),
        written=read_written(),
    )


def packed_lines(path: Path) -> list[str]:
    return lzma.decompress(path.read_bytes()).decode().splitlines()


def _varied(folder: Path, name: str) -> list[str]:
    paragraphs = packed_lines(folder / "native" / f"{name}.txt.xz")
    # Tatoeba's paragraphs are single short sentences.
    wanted = VARIED_PARAGRAPHS * (8 if name == "tatoeba" else 1)
    some = paragraphs[:: max(1, len(paragraphs) // wanted)]
    texts = (reading_of(sentence).text for sentence in find_sentences("\n\n".join(some)))
    return [text for text in texts if _ends(text) and "Tom" not in text]


def _rewrites(path: Path) -> list[Pair]:
    texts = [(plain(one["source"]), plain(one["target"])) for one in map(json.loads, packed_lines(path))]
    return [
        Pair(source, target, b"", degree=4)
        for source, target in texts
        if source != target and 0.7 * len(source) < len(target) < LONGEST_REWRITE
    ]


Essay = tuple[str, list[GoldEdit]]


def fce_pairs(folder: Path) -> list[Pair]:
    return _pairs(read_essays(folder / "fce" / "fce.train.json"))


def wi_essays(folder: Path) -> tuple[list[Essay], list[Essay]]:
    """The W&I training essays that are trained on, and those that are held out."""
    essays = [essay for level in "ABC" for essay in read_essays(folder / "wi" / f"{level}.train.json")]
    return [essay for number, essay in enumerate(essays) if number % WI_HELD_OUT], essays[::WI_HELD_OUT]


def native_sentences(folder: Path, held_out: bool) -> list[Sentence]:
    """The first nine tenths of each native training text, or the last tenth."""
    sentences = []
    for name in NATIVE_TRAINING:
        paragraphs = read_lines(folder / "native" / name)
        cut = len(paragraphs) * 9 // 10
        sentences += find_sentences("\n\n".join(paragraphs[cut:] if held_out else paragraphs[:cut]))
    return sentences


def read_essays(path: Path) -> list[Essay]:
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
    pairs = []
    for essay in essays:
        context: tuple[str, ...] = ()
        for pair in (_pair(sentence, edits) for sentence, edits in gold_sentences(essay)):
            if pair.source and pair.target:
                pairs.append(replace(pair, context=context))
                context = (*context[-1:], pair.source)
    return pairs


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
