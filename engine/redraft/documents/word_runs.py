"""Cutting, copying and spelling the runs of a Word file."""

import re
from copy import deepcopy
from itertools import takewhile

from redraft.documents.archive import Element
from redraft.documents.body import detach, parent_of, split_up_to
from redraft.documents.word_package import make, w


def tags(names: str) -> tuple[str, ...]:
    return tuple(map(w, names.split()))


_SPELLINGS = {"\t": "tab", "\n": "br", "\u2011": "noBreakHyphen", "\xad": "softHyphen"}
CHARACTERS = {w(tag): character for character, tag in _SPELLINGS.items()} | {w("cr"): "\n", w("ptab"): "\t"}
TRACKED = tags("ins del moveFrom moveTo rPrChange pPrChange")


def spelled(text: str) -> list[Element]:
    """The children of a run that says `text`."""
    parts = filter(None, re.split(f"([{''.join(_SPELLINGS)}])", text))
    return [make(_SPELLINGS[part]) if part in _SPELLINGS else text_element(part) for part in parts]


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
