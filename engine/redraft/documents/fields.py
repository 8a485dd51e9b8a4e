"""Keeping the writer's words out of fields, where Word or Writer would erase them.

Words typed beside a field go outside it. A field whose own text is changed becomes ordinary text.
"""

import re
from collections import defaultdict, deque
from collections.abc import Iterable

from redraft.documents.archive import Element
from redraft.documents.body import TEXT, Body, Field, text_node
from redraft.text.protected import LABEL

_LABEL = re.compile(LABEL)


def outermost(fields: Iterable[Field]) -> dict[Element, Field]:
    """The field of each node that is in one. `fields` are in the order of their starts."""
    found: dict[Element, Field] = {}
    for field in fields:
        for node in field.nodes:
            found.setdefault(node, field)
    return found


def margins(old: str, new: str) -> tuple[str, str] | None:
    """What was typed before and after a field's text, or None if one of its own words has changed."""
    start = r"(?<!\w)" if old[0].isalnum() else ""
    end = r"(?!\w)" if old[-1].isalnum() else ""
    found = re.search(start + re.escape(old) + end, new)
    return (new[: found.start()], new[found.end() :]) if found else None


def carry_objects(body: Body, fields: Iterable[Field]) -> None:
    """Put each equation or symbol that was cut out where its label was pasted."""
    cut: dict[str, deque[Element]] = defaultdict(deque)
    for field in fields:
        if field.is_object and field.element.getparent() is None:
            cut[field.state].append(field.element)
    for node in list(body.root.iter(TEXT)) if cut else ():
        text, start = "" if node in body.shown else node.text or "", 0
        for label in _LABEL.finditer(text):
            if cut[label[0]]:
                node.text, start = text[start : label.start()], label.end()
                node.addnext(rest := text_node(node, text[start:]))
                body.put_object(node, cut[label[0]].popleft())
                node = rest


def unlink_changed(body: Body, before: list[Field]) -> list[str]:
    """Make ordinary text of each field that is not as it was, and return what that loses."""
    if not before:
        return []
    now = {field.element: field for field in body.fields()}
    changed = []
    for field in before:
        same = now.pop(field.element, None)
        if same is None or same.state != field.state:
            changed.append(field)
    # What is left in `now` are the second halves of fields that a new paragraph has cut.
    for field in [*changed, *now.values()]:
        body.unlink(field)
    return [field.warning for field in changed if field.warning]
