"""Printable pages: a marked essay, a worksheet and its key. They read the same without colour."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from importlib import resources
from typing import Literal

import regex
from fpdf import FPDF
from fpdf.fonts import TTFFont

from redraft.classroom.exports.feedback import Feedback, Piece, pieces
from redraft.classroom.exports.worksheet import Exercise

Colour = tuple[int, int, int]
INK, GREY, RED, GREEN, AMBER = (28, 32, 38), (96, 103, 112), (179, 38, 30), (20, 110, 60), (140, 90, 0)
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


_GAP = Run("\u00a0", size=7)
"""Between a deletion and what replaces it."""


class Page(FPDF):
    """Flows runs of text. fpdf2 would break a line between two runs, and so part a word from its code."""

    def __init__(self, title: str) -> None:
        super().__init__(format="A4")
        self.set_title(title)
        self.set_lang("en")
        self.set_margins(_MARGIN, _MARGIN)
        self.set_auto_page_break(True, _MARGIN)
        for style, name in (("", "DejaVuSans.ttf"), ("B", "DejaVuSans-Bold.ttf")):
            with resources.as_file(resources.files("redraft_assets") / "fonts" / name) as font:
                self.add_font("text", style, font)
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


def essay_pdf(title: str, result: Feedback) -> tuple[bytes, bool]:
    """The file, and whether it had to show some characters by their numbers."""
    page = Page(title)
    _add_essay(page, title, result)
    return page.to_bytes(), page.lacks_characters


def essays_pdf(results: Iterable[tuple[str, Feedback]]) -> bytes:
    """Every essay in one file, to print in one go."""
    page = Page("Marked essays")
    for title, result in results:
        _add_essay(page, title, result)
    return page.to_bytes()


def _add_essay(page: Page, title: str, result: Feedback) -> None:
    page.begin(title)
    runs: list[Run] = []
    for piece in pieces(result):
        runs += [_GAP] if piece.role == "inserted" and runs and runs[-1].line == "through" else []
        runs.append(_run(piece))
    page.paragraph(runs, 7.6)
    if result.review.closing:
        page.heading("From your teacher")
        page.paragraph([Run(result.review.closing)], 5.8)
    page.heading("Notes" if result.notes else "Nothing marked")
    for note in result.notes:
        runs = [Run(note.heading, AMBER if note.unreviewed else INK, 9.5, bold=not note.unreviewed)]
        runs.append(Run(f"  {note.advice or note.quoted}", GREY, 9.5))
        if note.mark.comment:
            runs.append(Run(f"\n{note.mark.comment}", size=9.5))
        page.paragraph(runs, 4.9, after=0.9, label=str(note.number))
    page.end(result.cautions)


def _run(piece: Piece) -> Run:
    praise = piece.note is not None and piece.note.code is None
    colour = AMBER if piece.unreviewed else GREEN if praise or piece.role == "inserted" else RED
    if piece.quiet:
        return Run(piece.text)
    match piece.role:
        case "tag":
            return Run(piece.text, colour, 7, raised=True)
        case "deleted":
            return Run(piece.text, colour, line="through")
        case _:
            return Run(piece.text, colour, line="dotted" if piece.unreviewed else "under")


def worksheet_pdf(exercises: Sequence[Exercise]) -> bytes:
    page = Page(title := "Find the mistakes")
    page.begin(title)
    task = "These sentences come from our class. Write each one again, correctly."
    page.paragraph([Run(task, GREY)], 6, after=4)
    for number, exercise in enumerate(exercises, 1):
        page.keep_together(30)
        clue = f"  (find\u00a0{len(exercise.edits)})"
        page.paragraph([Run(_one_line(exercise.sentence)), Run(clue, GREY, 8.5)], 5.8, label=f"{number}.")
        for _ in range(1 + len(exercise.answer) // 65):
            page.keep_together(7)
            page.rule()
        page.set_y(page.y + 4)
    page.end()
    return page.to_bytes()


def key_pdf(exercises: Sequence[Exercise]) -> bytes:
    page = Page(title := "Find the mistakes: answer key")
    page.begin(title)
    page.paragraph(
        [Run("Other answers may be right too, and a sentence may hold a mistake that was not marked.", GREY)],
        6,
        after=4,
    )
    for number, exercise in enumerate(exercises, 1):
        page.keep_together(18)
        runs, position = [], 0
        for edit in exercise.edits:
            runs.append(Run(_one_line(exercise.sentence[position : edit.start])))
            runs.append(Run(_one_line(edit.of(exercise.sentence)), RED, line="through"))
            runs += [_GAP] if edit.replacement and edit.start < edit.end else []
            runs.append(Run(_one_line(edit.replacement), GREEN, line="under"))
            position = edit.end
        page.paragraph([*runs, Run(_one_line(exercise.sentence[position:]))], 5.8, label=f"{number}.")
        codes = ", ".join(f"{code.short}: {code.meaning}" for code in dict.fromkeys(exercise.codes))
        page.paragraph([Run(codes, GREY, 8.5)], 4.6, after=2.5, label=" ")
    page.end()
    return page.to_bytes()


def _one_line(text: str) -> str:
    return regex.sub(r"\s*[\r\n]\s*", " ", text)
