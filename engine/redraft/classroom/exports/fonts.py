"""Which font prints a character: one that we ship, or else one of the computer's own."""

import os
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

import uharfbuzz as hb

from redraft_assets import ASSETS

MILLIMETRES_A_POINT = 25.4 / 72
_JAPANESE = ("yugothr", "meiryo", "msgothic", "ヒラギノ角ゴシック w3", "notosanscjk-regular")
"""Japanese draws many characters otherwise than our Chinese font does."""
_PLAIN_FAMILIES = ("notosans", "dejavusans", "segoeui", "nirmala", "leelawui", "arial", "tahoma")
_OUTLINES, _PICTURES = {"glyf", "CFF "}, {"CBDT", "sbix", "COLR", "SVG "}


@dataclass(frozen=True, slots=True)
class Font:
    path: Path
    stretch: int = 100
    """Its width, in percent."""

    def has(self, text: str) -> bool:
        return all(_opened(self.path).get_nominal_glyph(ord(character)) for character in text)

    def width(self, text: str, size: float) -> float:
        """In millimetres."""
        return _ems(self.path, text) * size * MILLIMETRES_A_POINT * self.stretch / 100

    def subset(self, characters: Iterable[str]) -> bytes:
        """fpdf2 takes seconds to read and cut down a whole Chinese font, for each file."""
        wanted = hb.SubsetInput()
        wanted.unicode_set.update({ord(character) for character in (" ", *characters)})
        wanted.flags = hb.SubsetFlags.NO_HINTING | hb.SubsetFlags.NOTDEF_OUTLINE
        return bytes(hb.subset(_opened(self.path).face, wanted).blob.data)


REGULAR, BOLD = (Font(ASSETS / "fonts" / f"DejaVuSans{style}.ttf", 90) for style in ("", "-Bold"))
_ARABIC, _EAST_ASIAN = (
    Font(ASSETS / "fonts" / name) for name in ("NotoSansArabic-Regular.ttf", "WenQuanYiMicroHei.ttf")
)


@lru_cache(maxsize=20_000)
def font_for(characters: str, bold: bool, language: str) -> Font | None:
    """The first font that has all the characters."""
    return next((font for font in _in_order(bold, language) if font.has(characters)), None)


def _in_order(bold: bool, language: str) -> Iterator[Font]:
    yield from (BOLD, REGULAR) if bold else (REGULAR,)
    yield _ARABIC
    if language.startswith("ja"):
        yield from (Font(path) for path in _installed() if path.stem.lower() in _JAPANESE and _prints(path))
    yield _EAST_ASIAN
    yield from (Font(path) for path in _installed() if _prints(path))


def font_folders() -> list[Path]:
    home = Path.home()
    if sys.platform == "win32":
        system = Path(os.environ.get("WINDIR", "C:/Windows")) / "Fonts"
        return [system, home / "AppData/Local/Microsoft/Windows/Fonts"]
    if sys.platform == "darwin":
        return [Path("/System/Library/Fonts"), Path("/Library/Fonts"), home / "Library/Fonts"]
    return [
        Path("/usr/share/fonts"),
        Path("/usr/local/share/fonts"),
        home / ".local/share/fonts",
        home / ".fonts",
    ]


@cache
def _installed() -> list[Path]:
    """Upright faces of ordinary weight first."""

    def rank(path: Path) -> tuple[bool, bool, int, str]:
        name = path.stem.lower().removesuffix("-regular")
        return "-" in name, not name.startswith(_PLAIN_FAMILIES), len(name), name

    paths = (
        Path(top, name) for folder in font_folders() for top, _, names in os.walk(folder) for name in names
    )
    return sorted((path for path in paths if path.suffix.lower() in (".ttf", ".otf", ".ttc")), key=rank)


@cache
def _prints(path: Path) -> bool:
    """Whether it has plain outlines that may be embedded. LastResort has a box for every character."""
    try:
        face = _opened(path).face
    except hb.HarfBuzzError:
        return False
    tables = set(face.table_tags)
    if not tables & _OUTLINES or tables & _PICTURES or not {"OS/2", "post"} <= tables:
        return False
    restricted = int.from_bytes(face.reference_table("OS/2").data[8:10]) & 0xF == 2
    return not restricted and "lastresort" not in path.stem.lower()


@cache
def _opened(path: Path) -> hb.Font:
    return hb.Font(hb.Face(hb.Blob.from_file_path(path)))


@lru_cache(maxsize=20_000)
def _ems(path: Path, text: str) -> float:
    font, buffer = _opened(path), hb.Buffer()
    buffer.add_str(text)
    buffer.guess_segment_properties()
    hb.shape(font, buffer)
    return float(sum(position.x_advance for position in buffer.glyph_positions) / font.face.upem)
