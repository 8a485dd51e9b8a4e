"""Where a Word file shows something other than its text: hidden runs, prompts, equations and symbols."""

import re
from collections.abc import Iterator, Mapping

from redraft.documents.archive import Element
from redraft.documents.body import TEXT
from redraft.documents.labels import EMPTY_BOX, EQUATION, equation_label, picture_label, symbol_label
from redraft.documents.word_drawn import DRAWN
from redraft.documents.word_package import is_on, setting, w
from redraft.documents.word_runs import CHARACTERS, tags

MATH = ("{*}oMathPara", "{*}oMath")
OBJECTS = tags("sym object drawing pict")
"""What can have a label inside a run."""


class Styles:
    def __init__(self, styles: Mapping[str | None, Element]) -> None:
        self._styles = styles
        self._some_hide = any(is_on(style, "rPr", "vanish") for style in styles.values())

    def lineage(self, name: str | None) -> Iterator[Element]:
        """A style, and then those that it is based on."""
        for _ in range(10):  # Styles can be based on each other in a ring.
            style = self._styles.get(name or "")
            if style is None:
                return
            yield style
            name = setting(style, "basedOn")

    def hides(self, run: Element) -> bool:
        """`run` may also be a paragraph's properties, which hold the formatting of its mark."""
        own = is_on(run, "rPr", "vanish")
        if own is not None or not self._some_hide:
            return bool(own)
        paragraph = next(run.iterancestors(w("p")), run)
        # Each of the two styles turns hiding on or off again.
        return self._hides(setting(run, "rPr", "rStyle")) != self._hides(setting(paragraph, "pPr", "pStyle"))

    def hidden_runs(self, root: Element) -> Iterator[Element]:
        if self._some_hide or next(root.iter(w("vanish")), None) is not None:
            yield from filter(self.hides, root.iter(w("r")))

    def _hides(self, name: str | None) -> bool:
        settings = (is_on(style, "rPr", "vanish") for style in self.lineage(name))
        return next((found for found in settings if found is not None), False)


def shown_otherwise(root: Element, styles: Styles) -> dict[Element, str]:
    """The label of each node that has one, and "" for each that is not shown."""
    shown = {equation: equation_label(equation) for equation in root.iter(*MATH)}
    for symbol in root.iter(w("sym")):
        shown[symbol] = symbol_label(symbol.get(w("font"), ""), symbol.get(w("char"), ""))
    for drawn in root.iter(DRAWN):
        shown[drawn] = "" if any(map(styles.hides, drawn.iter(w("r")))) else drawn.get("label", "")
    for picture in root.iter(*tags("drawing pict object")):
        if is_among_words(picture) and (label := _picture_label(picture)):
            shown[picture] = label
    for embedded in root.iter(w("object")):
        if any(part.get("ProgID", "").startswith("Equation.") for part in embedded):
            shown[embedded] = EQUATION
    for emoji in root.iter("{*}symEx"):
        for choices in emoji.iterancestors("{*}AlternateContent"):
            shown[choices] = choices.findtext(f"{{*}}Fallback/{w('t')}", "")
            break
    for control in filter(shows_prompt, root.iter(w("sdt"))):
        nodes = [node for run in control.iter(w("r")) for node in run.iterchildren(w("t"), *CHARACTERS)]
        shown |= dict.fromkeys(nodes, "")
        # One box for the prompt, or for each cell of it.
        words = [node for node in reversed(nodes) if node.tag == w("t")]
        firsts = {next(node.iterancestors(w("tc")), None): node for node in words}
        shown |= dict.fromkeys(firsts.values(), EMPTY_BOX)
    for run in styles.hidden_runs(root):
        shown |= dict.fromkeys(run.iterchildren(w("t"), *OBJECTS, *CHARACTERS), "")
    return shown


def is_among_words(picture: Element) -> bool:
    """One alone on its line, such as a logo, is no part of the essay. Empty text counts as words."""
    line = next(picture.iterancestors(w("p")), picture)
    return next(line.iter(w("t"), TEXT), None) is not None


def _picture_label(picture: Element) -> str:
    image = next(picture.iter("{*}blip", "{*}imagedata"), None)
    if image is None or next(picture.iter(w("t")), None) is not None:
        return ""
    source = " ".join(image.values())
    if (extent := picture.find("{*}inline/{*}extent")) is not None:
        return picture_label(extent.get("cx", ""), extent.get("cy", ""), source)
    shape = picture.find("{*}shape")
    style = dict(
        re.findall(r"([\w-]++):\s*+([^;]*+)", "" if shape is None else shape.get("style", "")[:1000])
    )
    is_inline = style.get("position") != "absolute"
    return picture_label(style.get("width", ""), style.get("height", ""), source) if is_inline else ""


def shows_prompt(control: Element) -> bool:
    """Whether a content control is not yet filled in, and says something like "Click here"."""
    return bool(is_on(control, "sdtPr", "showingPlcHdr"))
