"""Breaking runs of text into lines, in any script and either direction.

fpdf2 would break a line between two runs, and so part a word from its code.
"""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Literal

import regex
from fpdf.bidi import BidiParagraph
from fpdf.enums import TextDirection

from redraft.classroom.exports.fonts import BOLD, REGULAR, Font, font_for

Colour = tuple[int, int, int]
INK, GREY = (28, 32, 38), (84, 91, 100)
TAG_PADDING = 0.3
_LONGEST_TAG = 20
_NEW_LINE = regex.compile(r"\r\n|[\n\r\v\f\x85\u2028\u2029]")
_WIDE = r"[\p{Han}\p{Hiragana}\p{Katakana}\u3000-\u303f\u30fc\uff00-\uff60]"
_MAY_BREAK = regex.compile(
    rf"(?<=[^\S\xa0])(?=\S)|(?:(?<={_WIDE})|(?={_WIDE}))(?<![\p{{Ps}}\p{{Pi}}\u2068])"
    r"(?![\s\p{Pe}\p{Pf}\p{Po}\p{M}\p{Lm}ぁぃぅぇぉっゃゅょァィゥェォッャュョ])"
)
_RIGHT_TO_LEFT = regex.compile(r"[\p{Bidi_Class=R}\p{Bidi_Class=AL}]")
_SHAPELESS = regex.compile(r"[\p{Cf}\ufe00-\ufe0f]")
_JOINERS = "\u200c\u200d"
"""They have no shape either, but change their neighbours' in Persian and the Indian scripts."""
_CLUSTER = regex.compile(r"\X")
_NO_FONT = regex.compile(r"[\p{Cc}\p{Co}\p{Cs}\p{Cn}]")


@dataclass(frozen=True, slots=True)
class Run:
    text: str
    colour: Colour = INK
    size: float = 11
    bold: bool = False
    line: Literal["", "under", "dotted", "through"] = ""
    raised: bool = False
    anchor: int = 0
    """The number of the note that stands beside its line."""


@dataclass(frozen=True, slots=True)
class Part:
    """Text of one look, font and direction."""

    text: str
    run: Run
    font: Font
    level: int = 0
    """As in Unicode's bidirectional algorithm: odd is right to left."""
    unprintable: str = ""
    """The characters that `text` gives by number."""

    @property
    def width(self) -> float:
        return self.font.width(self.text, self.run.size) + (2 * TAG_PADDING if self.run.raised else 0)


@dataclass(frozen=True, slots=True)
class Line:
    parts: tuple[Part, ...] = ()
    """From left to right."""
    indent: float = 0


def starts_right_to_left(text: str) -> bool:
    return _levels(text, None)[0] == 1


def set_lines(runs: Iterable[Run], width: float, language: str, english: bool = False) -> list[Line]:
    """Each paragraph takes the direction of its first letter, unless it is known to be `english`."""
    lines = []
    for paragraph in _paragraphs(runs):
        text = "".join(run.text for run in paragraph)
        base, levels = _levels(text, TextDirection.LTR if english else None)
        for parts in _filled(_words(paragraph, text, levels, language), width):
            parts = _left_to_right(_joined(parts))
            lines.append(Line(tuple(parts), width - sum(part.width for part in parts) if base else 0))
    return lines


def _paragraphs(runs: Iterable[Run]) -> list[list[Run]]:
    paragraphs: list[list[Run]] = [[]]
    for run in runs:
        first, *rest = _NEW_LINE.split(unicodedata.normalize("NFC", run.text).replace("\t", "    "))
        paragraphs[-1].append(replace(run, text=first))
        paragraphs += [[replace(run, text=text)] for text in rest]
    while paragraphs and not any(run.text.strip() or run.line for run in paragraphs[-1]):
        paragraphs.pop()
    return paragraphs


def _levels(text: str, direction: TextDirection | None) -> tuple[int, list[int]]:
    if not _RIGHT_TO_LEFT.search(text):
        return 0, [0] * len(text)
    paragraph = BidiParagraph(text, direction, preserve_bn_chars=True)
    return paragraph.base_embedding_level, [each.embedding_level for each in paragraph.get_characters()]


def _words(runs: Sequence[Run], text: str, levels: Sequence[int], language: str) -> Iterator[list[Part]]:
    """The parts between two places where a line may end, with the spaces that follow them."""
    breaks = {match.start() for match in _MAY_BREAK.finditer(text)}
    word: list[Part] = []
    position = 0
    for run in runs:
        whole = run.raised and len(run.text) < _LONGEST_TAG
        for cluster in _CLUSTER.findall(run.text):
            if position in breaks and word and not whole:
                yield word
                word = []
            if part := _part(cluster, run, levels[position], word[-1].font if word else REGULAR, language):
                word.append(part)
            position += len(cluster)
    yield word


def _part(cluster: str, run: Run, level: int, last: Font, language: str) -> Part | None:
    plain = BOLD if run.bold else REGULAR
    if cluster.isspace():
        return Part(" ", run, last if level % 2 and last.has(" ") else plain, level)
    if cluster.isascii() and cluster.isprintable():
        return Part(cluster, run, plain, level)
    if not (visible := _SHAPELESS.sub("", cluster)):
        return None
    if _NO_FONT.search(visible) or not (font := font_for(visible, run.bold, language)):
        numbers = "".join(each if plain.has(each) else f"[U+{ord(each):04X}]" for each in visible)
        return Part(numbers, run, plain, level + level % 2, visible)
    joiner = cluster[-1] if cluster[-1] in _JOINERS and font not in (REGULAR, BOLD) else ""
    return Part(visible + joiner, run, font, level)


def _filled(words: Iterable[list[Part]], width: float) -> Iterator[list[Part]]:
    """A word wider than the line is cut. Spaces at the end of a line are not set."""
    line: list[Part] = []
    used = 0.0
    for word in words:
        fits = _width(_trimmed(word)) <= width
        for unit in [word] if fits else ([part] for part in word):
            if (letters := _trimmed(unit)) and line and used + _width(letters) > width:
                yield _trimmed(line)
                line, used = [], 0
            line += unit
            used += _width(unit)
    yield _trimmed(line)


def _trimmed(parts: list[Part]) -> list[Part]:
    end = len(parts)
    while end and parts[end - 1].text == " ":
        end -= 1
    return parts[:end]


def _width(parts: Iterable[Part]) -> float:
    return sum(part.width for part in _joined(parts))


def _joined(parts: Iterable[Part]) -> list[Part]:
    """Letters are shaped, and so measured, together."""
    joined = []
    for _, same in groupby(parts, key=lambda part: (id(part.run), id(part.font), part.level)):
        first, *_ = group = list(same)
        text, unprintable = "".join([p.text for p in group]), "".join([p.unprintable for p in group])
        joined.append(Part(text, first.run, first.font, first.level, unprintable))
    return joined


def _left_to_right(parts: list[Part]) -> list[Part]:
    """From the highest level down, each stretch at that level or above is reversed."""
    for level in range(max((part.level for part in parts), default=0), 0, -1):
        stretches = [(high, list(same)) for high, same in groupby(parts, key=lambda p: p.level >= level)]
        parts = [part for high, same in stretches for part in (same[::-1] if high else same)]
    return parts
