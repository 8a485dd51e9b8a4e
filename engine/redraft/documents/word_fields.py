"""The fields and content controls of a Word file."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import chain

from lxml import etree

from redraft.documents.archive import Element
from redraft.documents.body import (
    FIELD_WARNING,
    RUBY_WARNING,
    TEXT,
    Field,
    detach,
    object_field,
    parent_of,
    put_after,
    text_node,
)
from redraft.documents.word_drawn import DRAWN
from redraft.documents.word_package import setting, w
from redraft.documents.word_runs import CHARACTERS, alone, drop, is_properties, tags
from redraft.documents.word_shown import MATH, OBJECTS, shows_prompt

_TYPED_FIELD = re.compile(r"\s*(HYPERLINK|FORMTEXT)", re.IGNORECASE)
_CHOSEN = ("{*}date", "{*}dropDownList", "{*}checkbox", "{*}citation")
_CITATION_TAG = "MENDELEY_CITATION"
_WRAPPERS = tags("fldSimple sdt ruby")
_MARKS = tags("fldChar instrText delInstrText")
_NODES = (TEXT, DRAWN, *tags("p t"), *OBJECTS, *CHARACTERS, *MATH)
_DEEPEST = 20
"""Word nests fields no deeper."""


@dataclass(slots=True)
class _Open:
    element: Element
    first: int
    """How many nodes came before it."""
    last: int | None = None
    marks: list[Element] = field(default_factory=list)
    instruction: str = ""
    in_result: bool = False


def find_fields(root: Element, shown: Mapping[Element, str]) -> Iterator[Field]:
    nodes: list[Element] = []
    found: dict[Element, _Open] = {}
    begun: list[_Open] = []
    walk = etree.iterwalk(root, ("start", "end"), tag=(*_WRAPPERS, *_MARKS, *_NODES))
    for event, element in walk:
        if event == "end":
            if element.tag in _WRAPPERS:
                found[element].last = len(nodes)
        elif element.tag in _WRAPPERS:
            found[element] = _Open(element, len(nodes), instruction=element.get(w("instr"), ""))
        elif element.tag in _MARKS:
            if element.get(w("fldCharType")) == "begin":
                found[element] = _Open(element, len(nodes))
                begun[:] = [*begun[1 - _DEEPEST :], found[element]]
            _follow(begun, element, len(nodes))
        elif parent_of(element).tag != w("tabs"):
            if element.tag == DRAWN:
                walk.skip_subtree()
            label = shown.get(element, "")
            if (element.tag == DRAWN and label) or (element.tag != w("t") and label.startswith("⟦")):
                found[element] = _Open(element, len(nodes), len(nodes) + 1)
            nodes.append(element)
    for one in found.values():
        if one.last is not None and (made := _field(one, tuple(nodes[one.first : one.last]), shown)):
            yield made


def _follow(begun: list[_Open], mark: Element, place: int) -> None:
    if not begun:
        return
    # A field within another's instruction is part of that instruction.
    for one in begun:
        if one is begun[-1] or not one.in_result:
            one.marks.append(mark)
    kind = mark.get(w("fldCharType"))
    if kind == "end":
        begun.pop().last = place
    elif kind == "separate":
        begun[-1].in_result = True
    elif mark.tag == w("instrText"):
        begun[-1].instruction = (begun[-1].instruction + (mark.text or ""))[:100]


def _field(one: _Open, nodes: tuple[Element, ...], shown: Mapping[Element, str]) -> Field | None:
    element = one.element
    if nodes == (element,):
        return object_field(element, shown[element])
    state = "".join(node.text or "" if node.tag in (TEXT, w("t")) else str(node.tag) for node in nodes)
    if element.tag == w("ruby"):
        base = "".join(node.text or "" for node in element.iterfind(f"{w('rubyBase')}//*"))
        only_words = bool(base) and next(element.iter(*MATH), None) is None
        return Field(element, nodes, str(only_words), RUBY_WARNING)
    if element.tag != w("sdt"):
        typed = _TYPED_FIELD.match(one.instruction)
        return None if typed else Field(element, nodes, state, FIELD_WARNING, tuple(one.marks))
    if not is_filled_in(element):
        return None
    if shows_prompt(element):
        return Field(element, nodes, state, "")
    return Field(element, nodes, state, FIELD_WARNING, is_prose=not _is_chosen(element))


def is_filled_in(control: Element) -> bool:
    """Whether Word gives a content control its text: a prompt, a choice, or a value stored elsewhere."""
    is_bound = control.find(f"{w('sdtPr')}/{{*}}dataBinding") is not None
    return is_bound or shows_prompt(control) or _is_chosen(control)


def _is_chosen(control: Element) -> bool:
    is_cited = (setting(control, "sdtPr", "tag") or "").startswith(_CITATION_TAG)
    return is_cited or any(control.find(f"{w('sdtPr')}/{kind}") is not None for kind in _CHOSEN)


def unlink(field: Field, shown: dict[Element, str]) -> None:
    element = field.element
    for mark in field.marks:
        if (run := mark.getparent()) is not None:
            run.remove(mark)
            if all(map(is_properties, run)):
                detach(run)
    if element.getparent() is None:
        return
    if element.tag == w("fldSimple"):
        put_after(element, [child for child in element if child.tag != w("fldData")])
        detach(element)
    elif element.tag == w("ruby"):
        run = alone(element)
        put_after(run, element.findall(f"{w('rubyBase')}/*"))
        detach(element)
        detach(run)
    elif element.tag == w("sdt"):
        if shows_prompt(element):
            _clear_prompt(field, shown)
        for properties in element.findall(w("sdtPr")):
            drop(properties, "dataBinding showingPlcHdr")
        if _is_chosen(element) and element.getparent() is not None:
            unwrap(element)


def _clear_prompt(field: Field, shown: dict[Element, str]) -> None:
    """A label that the writer left standing becomes text."""
    for line in field.element.findall(f".//{w('p')}"):
        # A further paragraph of the prompt would otherwise appear as an empty line.
        if {shown.get(node) for node in line.iter(w("t"), TEXT)} != {""}:
            continue
        home = next(chain(line.itersiblings(w("p"), preceding=True), line.itersiblings(w("p"))), None)
        if home is not None:
            home.extend([child for child in line if not is_properties(child)])
            detach(line)
        elif field.element.findall(f"{w('sdtContent')}/*") == [line] and parent_of(field.element).tag == w(
            "body"
        ):
            detach(field.element)
    for node in field.nodes:
        if node in shown and node.getparent() is not None:
            parent_of(node).replace(node, text_node(node, shown.pop(node)))
    for node in field.element.iter(TEXT):
        for properties in parent_of(node).findall(w("rPr")):
            drop(properties, "rStyle")


def unwrap(control: Element) -> None:
    put_after(control, control.findall(f"{w('sdtContent')}/*"))
    detach(control)


def plain_controls(root: Element) -> dict[Element, int]:
    """The controls that may hold only one run of one paragraph, and how many of either each does hold."""
    return {
        control: max(len(control.findall(f".//{tag}")) for tag in tags("p r"))
        for control in root.iter(w("sdt"))
        if any(setting(control, "sdtPr", kind) is not None for kind in ("text", "comboBox"))
    }


def loosen_controls(root: Element, before: Mapping[Element, int]) -> None:
    """Make a rich-text control of each plain one that has outgrown its kind."""
    for control, size in plain_controls(root).items():
        if size > max(1, before.get(control, 1)):
            for properties in control.findall(w("sdtPr")):
                drop(properties, "text comboBox dataBinding")
