"""Word's old EQ and SYMBOL fields, which store an instruction and no text."""

from itertools import takewhile

from lxml import etree

from redraft.documents.archive import Element
from redraft.documents.body import parent_of
from redraft.documents.labels import field_label
from redraft.documents.word_package import w
from redraft.documents.word_runs import alone

DRAWN = "redraft-drawn"
"""A stand-in tag around the runs of one such field, which is kept, moved and removed as an equation is."""


def wrap_drawn_fields(root: Element) -> None:
    begun: list[tuple[Element, list[str]]] = []
    for mark in list(root.iter(w("fldSimple"), w("fldChar"), w("instrText"))):
        kind = mark.get(w("fldCharType"))
        if mark.tag == w("fldSimple"):
            _wrap([mark], field_label(mark.get(w("instr"), "")))
        elif kind == "begin":
            begun.append((mark, []))
        elif begun and mark.tag == w("instrText"):
            begun[-1][1].append(mark.text or "")
        elif begun and kind == "end":
            begin, instruction = begun.pop()
            if (label := field_label("".join(instruction))) and _are_in_neighbouring_runs(begin, mark):
                _wrap(_runs_from(begin, mark), label)


def _are_in_neighbouring_runs(begin: Element, end: Element) -> bool:
    first, last = parent_of(begin), parent_of(end)
    return first.tag == last.tag == w("r") and first.getparent() is last.getparent()


def _runs_from(begin: Element, end: Element) -> list[Element]:
    last, first = alone(end), alone(begin)
    return [first, *takewhile(lambda run: run is not last, first.itersiblings()), last]


def _wrap(runs: list[Element], label: str) -> None:
    if label and not any(node.text for run in runs for node in run.iter(w("t"))):
        runs[0].addprevious(wrapper := etree.Element(DRAWN, label=label))
        wrapper.extend(runs)
