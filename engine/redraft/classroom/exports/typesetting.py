"""Setting runs of text on A4 pages, in a font that we ship."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

import regex
from fpdf import FPDF
from fpdf.fonts import TTFFont

from redraft_assets import ASSETS

Colour = tuple[int, int, int]
INK, GREY = (28, 32, 38), (96, 103, 112)
MISSING = "Characters that this page cannot print are shown by their Unicode numbers, such as [U+5B57]."
_MARGIN = 20
_MILLIMETRES_A_POINT = 25.4 / 72
_CHUNK = regex.compile(r"\r\n|[\n\r\v\f\x85\u2028\u2029]|[^\S\u00a0]|(?:\S|\u00a0){1,40}")
_BREAK = regex.compile(r"[\n\r\v\f\x85\u2028\u2029]")


@dataclass(frozen=True, slots=True)
class Run:
    text: str
    colour: Colour = INK
    size: float = 11
    bold: bool = False
    line: Literal["", "under", "dotted", "through"] = ""
    raised: bool = False


class Page(FPDF):
    """Flows runs of text. fpdf2 would break a line between two runs, and so part a word from its code."""

    def __init__(self, title: str) -> None:
        super().__init__(format="A4")
        self.set_title(title)
        self.set_lang("en")
        self.alias_nb_pages("")  # Or "{nb}" in an essay is measured as the number of pages.
        self.set_margins(_MARGIN, _MARGIN)
        self.set_auto_page_break(True, _MARGIN)
        for style, name in (("", "DejaVuSans.ttf"), ("B", "DejaVuSans-Bold.ttf")):
            self.add_font("text", style, ASSETS / "fonts" / name)
        regular, bold = (set(font.cmap) for font in self.fonts.values() if isinstance(font, TTFFont))
        self._glyphs = regular & bold
        self.lacks_characters = False
        self._footing, self._first_page = "", 1

    def begin(self, title: str) -> None:
        self.add_page()
        self.lacks_characters = False
        self._footing, self._first_page = self._printable(" ".join(title.split())[:70]), self.page_no()
        self.paragraph([Run(title, size=17, bold=True)], 8, after=3)

    def footer(self) -> None:
        """In a pile of printed sheets, each must say whose it is."""
        text = f"{self._footing} · {self.page_no() - self._first_page + 1}"
        self._draw(Run(text, GREY, 8), _MARGIN, self.h - _MARGIN / 2)

    def paragraph(self, runs: Iterable[Run], leading: float, after: float = 0, label: str = "") -> None:
        """A label hangs in the margin of an indented paragraph."""
        left = _MARGIN + (9 if label else 0)
        for line in self._lines(runs, self.w - _MARGIN - left):
            height = leading if line else leading / 2
            self.keep_together(height)
            baseline, x = self.y + 0.7 * leading, float(left)
            if label:
                self._draw(Run(label, GREY, 9.5), _MARGIN, baseline)
                label = ""
            for run in line:
                x += self._draw(run, x, baseline)
            self.set_y(self.y + height)
        self.set_y(self.y + after)

    def heading(self, text: str) -> None:
        self.set_y(self.y + 4)
        self.keep_together(22)
        self.paragraph([Run(text, size=12, bold=True)], 7, after=1)

    def keep_together(self, height: float) -> None:
        if self.will_page_break(height):
            self.add_page()

    def rule(self) -> None:
        self.set_y(self.y + 7)
        self.set_draw_color(190)
        self.line(_MARGIN + 9, self.y, self.w - _MARGIN, self.y)

    def end(self, cautions: Sequence[str] = ()) -> None:
        self.set_y(self.y + 4)
        for caution in cautions:
            self.paragraph([Run(caution, GREY, 8.5)], 4.4)
        if self.lacks_characters:
            self.paragraph([Run(MISSING, GREY, 8.5)], 4.4)

    def to_bytes(self) -> bytes:
        return bytes(self.output())

    def _lines(self, runs: Iterable[Run], width: float) -> Iterator[list[Run]]:
        line: list[Run] = []
        used = 0.0
        for word in self._words(runs, width):
            if _BREAK.match(word[0].text):
                yield line
                line, used = [], 0
                continue
            if used > width and word[0].text.isspace():
                continue  # Past the margin it would not show, and a line must have an end.
            needed = sum(map(self._width, word))
            if line and used + needed > width and not word[0].text.isspace():
                yield line
                line, used = [], 0
            for run in word:
                if line and replace(line[-1], text="") == replace(run, text=""):
                    run = replace(run, text=line.pop().text + run.text)
                line.append(run)
            used += needed
        if line:
            yield line

    def _words(self, runs: Iterable[Run], width: float) -> Iterator[list[Run]]:
        """The runs between two places where a line may end. A word wider than the page is cut."""
        word: list[Run] = []
        for run in runs:
            text = self._printable(run.text)
            for chunk in [text] if run.raised and len(text) < 40 else _CHUNK.findall(text):
                part = replace(run, text=chunk)
                apart = chunk.isspace() and chunk != "\u00a0"
                if word and (apart or sum(map(self._width, [*word, part])) > width):
                    yield word
                    word = []
                if apart:
                    yield [part]
                else:
                    word.append(part)
        if word:
            yield word

    def _printable(self, text: str) -> str:
        return "".join(map(self._character, unicodedata.normalize("NFC", text)))

    def _character(self, character: str) -> str:
        if character == "\t":
            return "    "
        if _BREAK.match(character):
            return character
        # Soft hyphens, joiners and variation selectors have no shape of their own.
        if unicodedata.category(character) == "Cf" or character == "\ufe0f":
            return ""
        if ord(character) in self._glyphs:
            return character
        if character.isspace():
            return " "
        self.lacks_characters = True
        return f"[U+{ord(character):04X}]"

    def _width(self, run: Run) -> float:
        self.set_font("text", "B" if run.bold else "", run.size)
        return self.get_string_width(run.text) + (0.8 if run.raised else 0)

    def _draw(self, run: Run, x: float, baseline: float) -> float:
        width, height = self._width(run), run.size * _MILLIMETRES_A_POINT
        self.set_text_color(*run.colour)
        self.set_draw_color(*run.colour)
        if run.raised:
            self.text(x + 0.4, baseline - 0.75 * height, run.text)
        else:
            self.text(x, baseline, run.text)
        if run.line:
            y = baseline - 0.28 * height if run.line == "through" else baseline + 0.2 * height
            self.set_dash_pattern(*((0.3, 0.7) if run.line == "dotted" else (0, 0)))
            self.line(x, y, x + width, y)
            self.set_dash_pattern()
        return width
