"""Cutting, copying and spelling the runs of a Word file."""

import re
from collections.abc import Iterable, Sequence
from copy import deepcopy
from itertools import takewhile

import regex

from redraft.documents.archive import Element
from redraft.documents.body import detach, parent_of, split_up_to
from redraft.documents.word_package import make, w


def tags(names: str) -> tuple[str, ...]:
    return tuple(map(w, names.split()))


_SPELLINGS = {"\t": "tab", "\n": "br", "\u2011": "noBreakHyphen", "\xad": "softHyphen"}
CHARACTERS = {w(tag): character for character, tag in _SPELLINGS.items()} | {w("cr"): "\n", w("ptab"): "\t"}
TRACKED = tags("ins del moveFrom moveTo rPrChange pPrChange")
_BACKWARDS = r"[\p{Bidi_Class=R}\p{Bidi_Class=AL}]"
_ISOLATED = regex.compile(r"[\u2066-\u2068][^\u2069]*")
_RIGHT_TO_LEFT = regex.compile(rf"({_BACKWARDS}+(?:\P{{L}}+{_BACKWARDS}+)*)")
_LEFT_TO_RIGHT = regex.compile(
    r"([\u2066\u2068][^\u2069\p{Bidi_Class=R}\p{Bidi_Class=AL}]*|\p{Latin}+(?:[ '’-]+\p{Latin}+)*)"
)


def spelled(text: str) -> list[Element]:
    """The children of a run that says `text`."""
    parts = filter(None, re.split(f"([{''.join(_SPELLINGS)}])", text))
    return [make(_SPELLINGS[part]) if part in _SPELLINGS else text_element(part) for part in parts]


def directed_paragraph(text: str, layout: Iterable[Element] = (), look: Sequence[Element] = ()) -> Element:
    """Word works out no direction from the letters, and draws a box for each of Unicode's isolates."""
    first = regex.search(r"\p{L}", _ISOLATED.sub("", text))
    backwards = bool(first and _RIGHT_TO_LEFT.match(first[0]))
    # An English paragraph needs telling only of its right-to-left words, and an Arabic one of its English.
    parts = (_LEFT_TO_RIGHT if backwards else _RIGHT_TO_LEFT).split(text)
    properties = list(layout)
    if backwards:
        properties.insert(sum(each.tag == w("keepNext") for each in properties), make("bidi"))
    paragraph = make("p", *[make("pPr", *properties)] if properties else [])
    for number, part in enumerate(parts):
        own = [*map(deepcopy, look), *[make("rtl")] * (bool(number % 2) != backwards)]
        if words := regex.sub(r"[\u2066-\u2069]", "", part):
            paragraph.append(make("r", *[make("rPr", *own)] if own else [], *spelled(words)))
    return paragraph


def text_element(text: str) -> Element:
    element = make("t")
    element.text = text
    element.set("{http://www.w3.org/XML/1998/namespace}space", "preserve")
    return element


def shell(element: Element) -> Element:
    """A copy with the same properties and no content, less the names that must be unique."""
    attributes = {name: value for name, value in element.items() if not name.endswith(("paraId", "textId"))}
    copy = element.makeelement(element.tag, attributes)
    copy.extend(deepcopy(child) for child in takewhile(is_properties, element))
    for properties in copy.findall(w("sdtPr")):
        drop(properties, "id dataBinding")
    return copy


def alone(node: Element) -> Element:
    """Cut a node's parent before and after it, and return the part that holds only the node."""
    parent = parent_of(node)
    if node.getnext() is not None:
        split_up_to(parent, node, shell)
    previous = node.getprevious()
    if previous is not None and previous.tag != w("rPr"):
        return split_up_to(parent, previous, shell)
    return parent


def with_run(node: Element) -> Element:
    """What stands among a paragraph's runs for this node: a run of its own, if it needs one."""
    return alone(node) if parent_of(node).tag == w("r") else node


def untracked(properties: Element) -> Element:
    copy = deepcopy(properties)
    for change in list(copy.iter(*TRACKED)):
        detach(change)
    return copy


def drop(properties: Element, names: str) -> None:
    """In any namespace, since later versions of Word repeat some names in their own."""
    for child in list(properties.iterchildren(*(f"{{*}}{name}" for name in names.split()))):
        properties.remove(child)


def is_properties(element: Element) -> bool:
    return str(element.tag).endswith("Pr")
