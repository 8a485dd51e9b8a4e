"""What the essay's text shows for things that are no words: equations, empty boxes and symbols."""

from collections.abc import Iterator
from string import ascii_letters

from lxml import etree

from redraft.documents.archive import Element
from redraft.text.protected import LONGEST_LABEL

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


def equation_label(equation: Element) -> str:
    """Its own signs, so that two equations are told apart when their sentences move."""
    signs = "".join("".join(_signs(equation)).split()).replace("⟦", "[").replace("⟧", "]")
    if len(signs) > LONGEST_LABEL:
        signs = signs[: LONGEST_LABEL - 1] + "…"
    return f"⟦{signs}⟧" if signs else EQUATION


def _signs(element: Element) -> Iterator[str]:
    name = etree.QName(element).localname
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
