"""Writing a changed essay back into its Word or Writer file, touching only what changed."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass, field, replace
from itertools import accumulate, groupby

from redraft.documents.body import TEXT, Body, Field, Paragraph, Piece, text_node
from redraft.documents.differences import BREAK, differences, trimmed
from redraft.documents.fields import carry_objects, margins, outermost, unlink_changed
from redraft.documents.paragraphs import join_paragraphs, move_paragraphs
from redraft.text.edits import Edit, apply_edits

_WORD = re.compile(r"\w*")
_LONGEST_TITLE = 80
_MOVED_FORMATTING = "Words that you moved lose their own formatting, such as bold, italics or a link."


@dataclass(slots=True)
class _Slot:
    """A stretch of the old text with one home: a piece, or a break between paragraphs."""

    text: str
    piece: Piece | None = None
    edits: list[Edit] = field(default_factory=list)

    @property
    def edited(self) -> str:
        return apply_edits(self.text, self.edits) if self.edits else self.text


def rewrite(body: Body, text: str) -> list[str]:
    """Make the body say `text`, and return what that loses. The body must be read again afterwards."""
    fields = body.fields()
    move_paragraphs(body, text)
    # An empty break at each end gives text that is typed there a home.
    slots = [_Slot("")]
    for paragraph in body.paragraphs:
        slots += [*(_Slot(piece.text, piece) for piece in paragraph.pieces if piece.text), _Slot(BREAK)]
    slots[-1].text = ""
    _share_out(slots, body.text, text)
    _type_beside_fields(body, slots, fields)
    losses = [_MOVED_FORMATTING] if _moves_formatting(body, slots) else []

    breaks = [slot.edited.split(BREAK) for slot in slots if not slot.piece]
    breaks[0].insert(0, "")
    breaks[-1].append("")
    added = [_fill_break(body, index, parts) for index, parts in enumerate(breaks)]
    for slot in slots:
        if slot.piece and (edited := slot.edited) != slot.text:
            body.set_text(slot.piece, edited)
            if slot.piece.warning and slot.text not in edited:
                losses.append(slot.piece.warning)
    carry_objects(body, fields)

    paragraphs = list(added[0])
    joined = set()
    for index, paragraph in enumerate(body.paragraphs):
        halves = list(_split(body, paragraph))
        if len(breaks[index]) == 1:
            joined.add(halves[0])
        paragraphs += halves + added[index + 1]
    # Before joining, so that an emptied field keeps no paragraph. And after, as that moves words into fields.
    losses += unlink_changed(body, fields)
    losses += join_paragraphs(body, paragraphs, joined)
    losses += unlink_changed(body, fields)
    return list(dict.fromkeys(losses))


def _share_out(slots: list[_Slot], old: str, new: str) -> None:
    starts = list(accumulate((len(slot.text) for slot in slots), initial=0))[:-1]

    def put(index: int, position: int, text: str) -> None:
        if text:
            slots[index].edits.append(Edit(position - starts[index], position - starts[index], text))

    def sides(position: int) -> tuple[int, int]:
        """The slots of the characters before and after a position."""
        after = bisect_right(starts, position) - 1
        return (after - 1 if starts[after] == position else after), after

    for edit in (trimmed(edit, old) for edit in differences(old, new)):
        before, first = sides(edit.start)
        text = edit.replacement
        if edit.start == edit.end:
            # Letters that complete a word take its formatting. Other text goes on the side of the space,
            # so that a comma typed after a link is no part of the link.
            previous, following = old[edit.start - 1 : edit.start], old[edit.start : edit.start + 1]
            head = _leading_word(text) if previous.isalnum() else ""
            tail = _leading_word(text[len(head) :][::-1])[::-1] if following.isalnum() else ""
            on_left = slots[first].piece is not None and (slots[before].piece is None or previous.isspace())
            put(before, edit.start, head)
            put(before if on_left else first, edit.start, text[len(head) : len(text) - len(tail)])
            put(first, edit.start, tail)
            continue
        last, after = sides(edit.end)
        # New paragraphs beside a changed word belong to the break next to it, not to the word.
        if BREAK in text and not slots[after].piece:
            text, _, rest = text.partition(BREAK)
            put(first, edit.start, text)
            put(after, edit.end, BREAK + rest)
        elif BREAK in text and not slots[before].piece:
            rest, _, text = text.rpartition(BREAK)
            put(before, edit.start, rest + BREAK)
            put(first, edit.start, text)
        else:
            put(first, edit.start, text)
        for index in range(first, last + 1):
            start, end = max(edit.start - starts[index], 0), edit.end - starts[index]
            slots[index].edits.append(Edit(start, min(end, len(slots[index].text)), ""))


def _type_beside_fields(body: Body, slots: list[_Slot], fields: list[Field]) -> None:
    """Write outside each field the words that its slots got only for standing next to them."""
    field_of = outermost(fields)
    slot_of = {slot.piece: slot for slot in slots}
    for paragraph in body.paragraphs if fields else ():
        groups = [
            (one, list(pieces))
            for one, pieces in groupby(paragraph.pieces, key=lambda piece: field_of.get(piece.node))
        ]
        for index, (one, pieces) in enumerate(groups):
            own = [slot_of[piece] for piece in pieces]
            if one is None or not any(slot.edits for slot in own):
                continue
            typed = margins("".join(slot.text for slot in own), "".join(slot.edited for slot in own))
            sides = [(text, bool(after)) for after, text in enumerate(typed or ()) if text]
            edges = [body.edge(one, pieces[0], after) for _, after in sides]
            if typed is None or None in edges:
                continue
            for (text, after), edge in zip(sides, edges, strict=True):
                assert edge is not None
                beside = groups[index + 1 : index + 2] if after else groups[max(index - 1, 0) : index]
                nearest = [near[0 if after else -1] for other, near in beside if other is None]
                like = replace(paragraph, pieces=nearest or paragraph.pieces)
                (edge.addnext if after else edge.addprevious)(body.typed(text, like))
            for slot in own:
                slot.edits.clear()


def _moves_formatting(body: Body, slots: list[_Slot]) -> bool:
    """Whether words that stood out from their paragraph were taken away and typed somewhere else."""
    typed = {word for slot in slots for edit in slot.edits for word in _WORD.findall(edit.replacement)}
    moved = {
        slot.piece
        for slot in slots
        if slot.piece and slot.edits and (words := set(_WORD.findall(slot.text)) - {""})
        if words <= typed and words.isdisjoint(_WORD.findall(slot.edited))
    }
    for paragraph in body.paragraphs:
        if pieces := moved.intersection(paragraph.pieces):
            usual = body.look_of(max(paragraph.pieces, key=lambda piece: len(piece.text)))
            if any(body.look_of(piece) != usual for piece in pieces):
                return True
    return False


def _leading_word(text: str) -> str:
    match = _WORD.match(text)
    return match[0] if match else ""


def _fill_break(body: Body, index: int, parts: list[str]) -> list[Paragraph]:
    """Write what now stands before paragraph `index`: an ending, whole paragraphs and a beginning."""
    above = body.paragraphs[index - 1] if index else None
    below = body.paragraphs[index] if index < len(body.paragraphs) else None
    if above and parts[0]:
        above.element.append(body.typed(parts[0], above))
    if below and len(parts) > 1 and parts[-1]:
        body.prepend(below.elements[0], [body.typed(parts[-1], below)])
    if len(parts) < 3:
        return []

    model = below if above is None or (below and _starts_afresh(above, below)) else above
    assert model, "a body has a paragraph"
    plain = model.role == "heading"
    after = model is above
    sample = body.typed("", None if plain else model)
    added = []
    for text in reversed(parts[1:-1]) if after else parts[1:-1]:
        element = body.add_paragraph(model.elements[-1 if after else 0], after, plain)
        element.append(typed := deepcopy(sample))
        next(typed.iter(TEXT)).text = text
        added.append(Paragraph([element], cell=model.cell))
    return added[::-1] if after else added


def _starts_afresh(above: Paragraph, below: Paragraph) -> bool:
    """Whether a paragraph typed between these two is more like the one below."""
    if above.cell is not below.cell:
        # A last cell that is empty or long is a box for an answer, which the writer is going on with.
        is_box = not 0 < len(above.text) < _LONGEST_TITLE
        return below.cell is None and bool(below.text) and not is_box
    # Many writers make a title by hand, in bold, with no heading style.
    is_title = above.role == "paragraph" and len(above.text) < _LONGEST_TITLE and above.text[-1:].isalnum()
    return below.role != "heading" and (above.role == "heading" or (is_title and below.role == "paragraph"))


def _split(body: Body, paragraph: Paragraph) -> Iterator[Paragraph]:
    """The paragraphs that this one has become, now that its text may hold breaks."""
    elements = []
    for element in paragraph.elements:
        halves = []
        # From the end, so that each cut moves only what the previous cut left.
        for node in reversed([piece.node for piece in body.pieces_in(element) if BREAK in piece.text]):
            node.text, *rest = (node.text or "").split(BREAK)
            for text in reversed(rest):
                node.addnext(text_node(node, text))
                halves.append(body.split(node))
        elements.append(element)
        for half in reversed(halves):
            yield replace(paragraph, elements=elements)
            elements = [half]
    yield replace(paragraph, elements=elements)
