"""Placing lines on A4 pages, and writing those as a PDF. Lengths are in millimetres."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

from fpdf import FPDF
from fpdf.line_break import Fragment

from redraft.classroom.exports.fonts import BOLD, MILLIMETRES_A_POINT, REGULAR, Font
from redraft.classroom.exports.lines import GREY, TAG_PADDING, Line, Part, Run, set_lines
from redraft.errors import RedraftError

WIDTH, HEIGHT, MARGIN = 210, 297, 14
FULL_WIDTH, BOTTOM = WIDTH - 2 * MARGIN, HEIGHT - MARGIN - 2
MISSING = "Characters that this page cannot print are shown by their Unicode numbers, such as [U+5B57]."
_LABEL_WIDTH = 9

Row = tuple[Line, float]
"""A line and its height."""


@dataclass(frozen=True, slots=True)
class Side:
    texts: list[tuple[float, float, Part]] = field(default_factory=list)
    """Each with its left end and baseline."""
    rules: list[tuple[float, float, float, float]] = field(default_factory=list)


def height_of(rows: Iterable[Row]) -> float:
    return sum(height for _, height in rows)


class Pages:
    """One student's sheet, or one worksheet. It is filled from the top, and `y` is how far."""

    def __init__(self, title: str, language: str) -> None:
        self.title, self.language = " ".join(title.split()), language
        self.sides = [Side()]
        self.y: float = MARGIN

    @property
    def unprintable(self) -> str:
        parts = (part for side in self.sides for _, _, part in side.texts)
        return "".join(dict.fromkeys("".join(part.unprintable for part in parts)))

    def rows(self, runs: Iterable[Run], width: float, leading: float, english: bool = False) -> list[Row]:
        lines = set_lines(runs, width, self.language, english)
        return [(line, leading if line.parts else leading / 2) for line in lines]

    def place(self, rows: Iterable[Row], left: float, top: float) -> None:
        for line, height in rows:
            x = left + line.indent
            for part in line.parts:
                self.sides[-1].texts.append((x, top + 0.72 * height, part))
                x += part.width
            top += height

    def flow(self, rows: Iterable[Row], left: float = MARGIN) -> None:
        for row in rows:
            self.keep_together(row[1])
            self.place([row], left, self.y)
            self.y += row[1]

    def paragraph(self, runs: Iterable[Run], leading: float, after: float = 0, label: str = "") -> None:
        """A label hangs in the margin of an indented paragraph, which is English."""
        indent = _LABEL_WIDTH if label else 0
        self.keep_together(leading)
        self.place(self.rows([Run(label, GREY, 9.5)], _LABEL_WIDTH, leading), MARGIN, self.y)
        self.flow(self.rows(runs, FULL_WIDTH - indent, leading, english=bool(label)), MARGIN + indent)
        self.y += after

    def keep_together(self, height: float) -> None:
        if self.y + height > BOTTOM and self.y > MARGIN:
            self.turn()

    def turn(self) -> None:
        self.sides.append(Side())
        self.y = MARGIN

    def rule(self, left: float = MARGIN) -> None:
        self.sides[-1].rules.append((left, self.y, WIDTH - MARGIN, self.y))

    def writing_line(self) -> None:
        self.keep_together(7.5)
        self.y += 7.5
        self.rule(MARGIN + _LABEL_WIDTH)

    def finish(self) -> None:
        """In a pile of printed sheets, each must say whose it is."""
        if self.unprintable:
            self.paragraph([Run(MISSING, GREY, 7.5)], 3.6)
        for number, side in enumerate(self.sides, 1):
            footing = Run(f"\u2068{self.title[:60]}\u2069 · {number}", GREY, 8)
            x: float = MARGIN
            for part in set_lines([footing], FULL_WIDTH, self.language, english=True)[0].parts:
                side.texts.append((x, HEIGHT - 10, part))
                x += part.width


class _Document(FPDF):
    def _preload_font_styles(
        self, text: str | None, markdown: bool, _initial_emphasis: object = None
    ) -> Sequence[Fragment]:
        """fpdf2 takes a vowel mark for a change of script, and so would not join the letters beside it."""
        return [Fragment(text or "", self._get_current_graphics_state(), self.k)]


def to_pdf(title: str, sides: Sequence[Side]) -> bytes:
    used: dict[Font, set[str]] = defaultdict(set)
    for side in sides:
        for _, _, part in side.texts:
            used[part.font].update(part.text)
    document = _Document(format="A4")
    document.set_title(title)
    document.set_lang("en")
    document.alias_nb_pages("")  # Or "{nb}" in an essay is set as the number of pages.
    document.set_auto_page_break(False)
    document.c_margin = 0
    names = {font: f"font{number}" for number, font in enumerate(used)}
    try:
        with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            for font, name in names.items():
                (path := Path(folder, f"{name}.ttf")).write_bytes(font.subset(used[font]))
                document.add_font(name, "", path)
            for side in sides:
                document.add_page()
                document.set_draw_color(190)
                for rule in side.rules:
                    document.line(*rule)
                for x, baseline, part in side.texts:
                    _draw(document, part, names[part.font], x, baseline)
            return bytes(document.output())
    except OSError as error:
        raise RedraftError(f"Cannot make the PDF in the temporary folder: {error.strerror}.") from error


def _draw(document: FPDF, part: Part, font: str, x: float, baseline: float) -> None:
    run, height = part.run, part.run.size * MILLIMETRES_A_POINT
    document.set_font(font, "", run.size)
    document.set_stretching(part.font.stretch)
    document.set_text_color(*run.colour)
    left, level = (x + TAG_PADDING, baseline - 0.7 * height) if run.raised else (x, baseline)
    if part.font in (REGULAR, BOLD) and not part.level % 2:
        document.text(left, level, part.text)
    else:
        # Only a cell is shaped. Its baseline is 0.8 of the font's size below its top.
        document.set_text_shaping(True, direction="rtl" if part.level % 2 else "ltr")
        document.set_xy(left, level - 0.8 * height)
        document.cell(text=part.text, h=height)
        document.set_text_shaping(False)
    if run.line:
        y = baseline - 0.28 * height if run.line == "through" else baseline + 0.2 * height
        document.set_draw_color(*run.colour)
        document.set_dash_pattern(*((0.3, 0.7) if run.line == "dotted" else (0, 0)))
        document.line(x, y, x + part.width, y)
        document.set_dash_pattern()
