"""The fields of a Writer file, and where it shows something other than its text."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import takewhile

from redraft.documents.archive import Archive, Element
from redraft.documents.body import (
    FIELD_WARNING,
    RUBY_WARNING,
    TEXT,
    Field,
    detach,
    object_field,
    parent_of,
    split_up_to,
)
from redraft.documents.labels import EMPTY_BOX, equation_label, picture_label
from redraft.documents.writer_names import odf, odf_names
from redraft.errors import RedraftError

_P, _H, _SPAN, _STYLE = odf_names("text:p text:h text:span text:style-name")
_RUBY, _BASE, _GUIDE, _PROMPT = odf_names("text:ruby text:ruby-base text:ruby-text text:placeholder")
_DISPLAY, _IS_HIDDEN = odf_names("text:display text:is-hidden")
_TYPED_IN = (_SPAN, _BASE, *odf_names("text:a text:meta text:text-input"))
_NOT_PROSE = (_GUIDE, *odf_names("text:note text:number text:script"))
_CONTROL, _PROMPTING = "}content-control", "}showing-place-holder"
_LINK = "{http://www.w3.org/1999/xlink}href"
_MARK_START, _MARK_END, _NAME = odf_names("text:reference-mark-start text:reference-mark-end text:name")
_CITING = re.compile(r"\s*+(?:ZOTERO_|ADDIN |CSL_|Mendeley|JR_cite|JABREF_)")
CITATION = odf("text:redraft-citation")
"""A stand-in tag around an add-on's two reference marks, which makes a field of them and their text."""


def is_prose(element: Element) -> bool:
    tag = str(element.tag)
    return (tag.startswith(odf("text:")) and tag not in _NOT_PROSE) or tag.endswith(_CONTROL)


def text_nodes(element: Element) -> Iterator[Element]:
    """Shown or not."""
    for child in element:
        if child.tag == TEXT:
            yield child
        elif is_prose(child):
            yield from text_nodes(child)


class Showing:
    """Knows which of a file's styles hide text."""

    def __init__(self, archive: Archive, root: Element) -> None:
        self._archive = archive
        styles = list(root.iter(odf("style:style")))
        with suppress(RedraftError):  # Damaged or missing styles are no reason to refuse the essay.
            styles[:0] = archive.parse("styles.xml").iterfind(f"{odf('office:styles')}/{odf('style:style')}")
        self._styles = {(one.get(odf("style:family")), one.get(odf("style:name"))): one for one in styles}
        self._known: dict[tuple[str, str | None], bool | None] = {}

    def hides(self, paragraph: Element) -> bool:
        return self._is_removed(paragraph) or bool(self._style_hides("paragraph", paragraph.get(_STYLE)))

    def shown_otherwise(self, paragraph: Element) -> dict[Element, str]:
        """The label of each node that has one, and "" for each that is not shown."""
        if self._is_removed(paragraph):
            return dict.fromkeys(text_nodes(paragraph), "")
        return dict(self._within(paragraph, self.hides(paragraph)))

    def _is_removed(self, paragraph: Element) -> bool:
        """Whether it is hidden whatever its words' own styles say."""
        hiders = *paragraph.iterancestors(odf("text:section")), *paragraph.iter(odf("text:hidden-paragraph"))
        return any(map(_says_hidden, hiders))

    def _within(self, element: Element, hidden: bool) -> Iterator[tuple[Element, str]]:
        for child in element:
            if child.tag == TEXT:
                if hidden:
                    yield child, ""
            elif child.tag == odf("draw:frame"):
                if not hidden and (label := self._label(child)):
                    yield child, label
            elif _shows_prompt(child) and not hidden:
                for number, node in enumerate(text_nodes(child)):
                    yield node, "" if number else EMPTY_BOX
            elif is_prose(child):
                own = _says_hidden(child) or self._style_hides("text", child.get(_STYLE))
                yield from self._within(child, hidden if own is None else own)

    def _style_hides(self, family: str, name: str | None) -> bool | None:
        if (family, name) not in self._known:
            self._known[family, name] = next(self._hidings(family, name), None)
        return self._known[family, name]

    def _hidings(self, family: str, name: str | None) -> Iterator[bool]:
        for _ in range(10):  # Styles can be based on each other in a ring.
            if name is None or (style := self._styles.get((family, name))) is None:
                return
            yield from (part.get(_DISPLAY) == "none" for part in style if part.get(_DISPLAY))
            name = style.get(odf("style:parent-style-name"))

    def _label(self, frame: Element) -> str:
        if frame.get(odf("text:anchor-type"), "as-char") != "as-char":
            return ""
        if (formula := self._formula(frame)) is not None:
            return equation_label(formula)
        image = frame.find(odf("draw:image"))
        width, height = (frame.get(side, "") for side in odf_names("svg:width svg:height"))
        if image is None or not is_among_words(frame):
            return ""
        return picture_label(width, height, image.get(_LINK, ""))

    def _formula(self, frame: Element) -> Element | None:
        embedded = frame.find(odf("draw:object"))
        if embedded is None:
            return None
        if link := embedded.get(_LINK):
            with suppress(RedraftError):
                embedded = self._archive.parse(f"{link.removeprefix('./').rstrip('/')}/content.xml")
        return embedded if str(embedded.tag).endswith("}math") else embedded.find("{*}math")


def is_among_words(picture: Element) -> bool:
    """One alone on its line, such as a logo, is no part of the essay. An empty span counts as words."""
    line = next(picture.iterancestors(_P, _H), picture)
    return next(text_nodes(line), None) is not None or any(len(span) == 0 for span in line.iter(_SPAN))


def _says_hidden(element: Element) -> bool:
    return element.get(_DISPLAY) == "none" or element.get(_IS_HIDDEN) == "true"


def _shows_prompt(element: Element) -> bool:
    prompting = any(name.endswith(_PROMPTING) and value == "true" for name, value in element.items())
    return prompting or element.tag == _PROMPT


def wrap_citations(paragraph: Element) -> None:
    ends = {end.get(_NAME): end for end in _marks(paragraph, _MARK_END)}
    for start in list(_marks(paragraph, _MARK_START)):
        if _CITING.match(start.get(_NAME, "")) and (end := ends.pop(start.get(_NAME), None)) is not None:
            _wrap(start, end)


def _marks(element: Element, tag: str) -> Iterator[Element]:
    for child in element:
        if child.tag == tag:
            yield child
        elif is_prose(child):
            yield from _marks(child, tag)


def _wrap(start: Element, end: Element) -> None:
    for mark in (start, end):
        while start.getparent() is not end.getparent() and (span := parent_of(mark)).tag == _SPAN:
            if mark.getprevious() is None:
                span.addprevious(mark)
                continue
            if mark.getnext() is not None:
                split_up_to(
                    span, mark, lambda element: element.makeelement(element.tag, dict(element.items()))
                )
            span.addnext(mark)
    if end in start.itersiblings():
        parts = [start, *takewhile(lambda part: part is not end, start.itersiblings()), end]
        start.addprevious(wrapper := start.makeelement(CITATION))
        wrapper.extend(parts)


def find_fields(element: Element, shown: Mapping[Element, str]) -> Iterator[Field]:
    for child in element:
        if child.tag != TEXT and child in shown:
            yield object_field(child, shown[child])
        elif is_prose(child):
            nodes = tuple(text_nodes(child))
            state = "".join(node.text or "" for node in nodes)
            if child.tag == _RUBY:
                yield Field(child, nodes, str(bool(state) and child.find(_GUIDE) is not None), RUBY_WARNING)
            elif _shows_prompt(child):
                yield Field(child, nodes, state, "")
            elif nodes and child.tag not in _TYPED_IN and not str(child.tag).endswith(_CONTROL):
                yield Field(child, nodes, state, FIELD_WARNING)
            yield from find_fields(child, shown)


def unlink(field: Field, shown: dict[Element, str]) -> None:
    element = field.element
    if field.is_object:
        return
    if _shows_prompt(element):
        for node in field.nodes:
            node.text = shown.pop(node, node.text)
        for span in element.iter(_SPAN):
            span.attrib.clear()
    if str(element.tag).endswith(_CONTROL):
        for name in [name for name, _ in element.items() if name.endswith(_PROMPTING)]:
            del element.attrib[name]
        return
    for part in list(element):
        is_mark = part.tag in (_MARK_START, _MARK_END) and _CITING.match(part.get(_NAME, ""))
        if part.tag == _GUIDE or (is_mark and element.tag == CITATION):
            detach(part)
    for wrapper in (element, *element.findall(_BASE)):
        wrapper.tag = _SPAN
        wrapper.attrib.clear()
