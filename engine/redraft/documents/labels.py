"""What the essay's text shows for things that are no words: equations, empty boxes, symbols and pictures."""

import re
import zlib
from collections.abc import Iterator
from string import ascii_letters

from redraft.documents.archive import Element
from redraft.text.protected import ANY_PICTURE, LONGEST_LABEL

EMPTY_BOX = "⟦…⟧"
EQUATION = "⟦equation⟧"

# The signs that stand for layout: in Word's equations before a part, and in MathML between the parts.
_BEFORE = {"den": "/", "sup": "^", "sub": "_", "rad": "√", "msqrt": "√"}
_BETWEEN = {"mfrac": "/", "msup": "^", "msub": "_"}
_UNSEEN = ("annotation", "annotation-xml", "del")
_SYMBOL_FONTS = {
    "symbol": dict(zip(ascii_letters, "αβχδεφγηιϕκλμνοπθρστυϖωξψζΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ", strict=True))
    | dict(zip("-\xa3\xa5\xac\xae\xb0\xb1\xb3\xb4\xb7\xb8\xb9\xbb", "−≤∞←→°±≥×•÷≠≈", strict=True))
    | {sign: sign for sign in "!#%&()+,./0123456789:;<=>?[]"},
    "wingdings": dict(zip("JKLo\xa8\xdf\xe0\xe7\xe8\xfb\xfc\xfd\xfe", "☺😐☹☐☐←→←→✗✓☒☑", strict=True)),
}


_POINTS = {"pt": 1, "in": 72, "cm": 72 / 2.54, "mm": 7.2 / 2.54, "px": 0.75, "pc": 12, "": 1 / 12700}
"""Word gives a drawing's size in a unit of its own, which it does not name."""
_WIDEST_WORD, _TALLEST_WORD = 250, 40
_SYMBOL_FIELD = re.compile(r"(?i)\s*+SYMBOL\s++(0x[0-9a-f]{1,5}|\d{1,6})\b(?:.*\\f\s*+\"?([^\"\\]*+))?")
_EQUATION_FIELD = re.compile(r"(?i)\s*+EQ\s")
_RUBY_FIELD = re.compile(r"\\o\s*+(?:\\a[a-z]\s*+)?\(\\s\s*+\\up\s*+\d++\s*+\([^()]*+\)[,;]([^()\\]++)\)")
"""Word 97 wrote a word with ruby as an equation that sets one above the other."""


def field_label(instruction: str) -> str:
    """What an old EQ or SYMBOL field draws, since it stores no text. Any other field gives ""."""
    if symbol := _SYMBOL_FIELD.match(instruction):
        code = int(symbol[1], 16 if "x" in symbol[1].lower() else 10)
        font = (symbol[2] or "").strip()
        if font.lower().startswith(("symbol", "wingdings", "webdings")) or code < 32:
            return symbol_label(font, f"{code:x}")
        sign = bytes([code]).decode("cp1252", "ignore") if code < 256 else chr(code)
        return sign if sign.isprintable() and sign else symbol_label("", "")
    if not _EQUATION_FIELD.match(instruction):
        return ""
    ruby = _RUBY_FIELD.search(instruction)
    return ruby[1] if ruby else EQUATION


def picture_label(width: str, height: str, source: str) -> str:
    """For a picture among words that is small enough to stand for a word, or else ""."""
    if 0 < _points(width) <= _WIDEST_WORD and 0 < _points(height) <= _TALLEST_WORD:
        return f"⟦picture-{zlib.crc32(source.encode()) % 1000}⟧"
    return ""


def is_picture(label: str) -> bool:
    return re.fullmatch(ANY_PICTURE, label) is not None


def _points(length: str) -> float:
    found = re.fullmatch(r"(\d{0,12}\.?\d{1,20})([a-z]*)", length.strip())
    return float(found[1]) * _POINTS.get(found[2], 0) if found else 0


def equation_label(equation: Element) -> str:
    """Its own signs, so that two equations are told apart when their sentences move."""
    signs = "".join("".join(_signs(equation)).split()).replace("⟦", "[").replace("⟧", "]")
    if len(signs) > LONGEST_LABEL:
        signs = signs[: LONGEST_LABEL - 1] + "…"
    return f"⟦{signs}⟧" if signs else EQUATION


def _signs(element: Element) -> Iterator[str]:
    name = re.split("[}:]", str(element.tag))[-1]
    if name in _UNSEEN:
        return
    parts = [element.text or "", *("".join(_signs(child)) for child in element)]
    if parts := [part for part in parts if part.strip()]:
        yield _BEFORE.get(name, "") + _BETWEEN.get(name, "").join(parts)


def symbol_label(font: str, code: str) -> str:
    """`code` is a hexadecimal place in the font, to which Word may have added F000."""
    try:
        return _SYMBOL_FONTS[font.lower()][chr(int(code, 16) & ~0xF000)]
    except (KeyError, ValueError, OverflowError):
        return "⟦symbol⟧"
