"""Moving, joining and removing the paragraphs of a Word or Writer file without losing what is not text."""

from collections import Counter, defaultdict

from redraft.documents.archive import Element
from redraft.documents.body import Body, Paragraph, parent_of
from redraft.documents.differences import BREAK, Pair, in_order, phrases, unique_pairs

_KEPT_OBJECT = (
    "A paragraph that you removed had a picture, a footnote, hidden text or a tracked change in it. "
    "That stays in the file: remove it in Word or Writer."
)
KEPT_CELL = (
    "Redraft cannot join or remove single cells of a table, or the line that a table or section needs. "
    "All your words are saved, but an empty cell or line stays."
)


def move_paragraphs(body: Body, text: str) -> None:
    """Follow cutting and pasting, so that a paragraph takes its formatting and footnotes along."""
    pairs = _same_paragraphs([paragraph.text for paragraph in body.paragraphs], text.split(BREAK))
    staying = {i for i, _ in in_order(pairs)}
    if len(staying) == len(pairs):
        return
    order = [i for i, _ in sorted(pairs, key=lambda pair: pair[1])]
    for forwards in (True, False):
        anchor = None
        for i in order if forwards else reversed(order):
            paragraph = body.paragraphs[i]
            block = body.block_of(paragraph.element)
            if anchor is not None and i not in staying and _can_move(body, paragraph, parent_of(anchor)):
                (anchor.addnext if forwards else anchor.addprevious)(block)
                staying.add(i)
            if i in staying:
                anchor = block if forwards else body.block_of(paragraph.elements[0])
    body.read()


def _can_move(body: Body, paragraph: Paragraph, parent: Element) -> bool:
    block = body.block_of(paragraph.element)
    return len(paragraph.elements) == 1 and parent_of(block) is parent and not body.is_required(block)


def _same_paragraphs(old: list[str], new: list[str]) -> list[Pair]:
    """Pairs that are equal, or share a third of their phrases."""
    pairs = {i: j for i, j in unique_pairs(old, new) if old[i]}
    taken = set(pairs.values())
    before = [(i, phrase) for i, text in enumerate(old) if i not in pairs for phrase in phrases(text.split())]
    after = [(j, phrase) for j, text in enumerate(new) if j not in taken for phrase in phrases(text.split())]
    shared = unique_pairs([phrase for _, phrase in before], [phrase for _, phrase in after])
    old_sizes, new_sizes = Counter(i for i, _ in before), Counter(j for j, _ in after)
    for (i, j), votes in Counter((before[a][0], after[b][0]) for a, b in shared).most_common():
        if i not in pairs and j not in taken and 3 * votes > max(old_sizes[i], new_sizes[j]):
            pairs[i] = j
            taken.add(j)
    return sorted(pairs.items())


def join_paragraphs(body: Body, paragraphs: list[Paragraph], joined: set[Paragraph]) -> list[str]:
    """Remove the break before each of `joined`, and return what that loses."""
    filled = {paragraph for paragraph in paragraphs if body.holds_text(paragraph)}
    in_use = {home for paragraph in filled for home in (paragraph.cell, *_rows(body, paragraph))}
    kept = set(filled)
    above = None
    blanks: list[Paragraph] = []
    for below in [*paragraphs, None]:
        if below and below not in filled:
            blanks.append(below)
            continue
        # Among blank paragraphs the text shows only how many breaks are left, not which.
        breaks = sum(paragraph not in joined for paragraph in [*blanks, below])
        if breaks:
            kept.update(_blanks_to_keep(body, blanks, breaks - 1, in_use))
            above = below
        else:
            assert above and below, "neither end of the essay can be joined to anything"
            for element in below.elements:
                above.element.extend([child for child in element if body.is_content(child)])
            kept.remove(below)
        blanks = []
    for paragraph in kept - filled:
        if body.holds_objects(paragraph.element):
            body.add_paragraph(paragraph.element, after=True)  # This one will no longer show in the text.
    _rescue_markers(body, paragraphs, kept)
    return _remove(body, [paragraph for paragraph in paragraphs if paragraph not in kept], kept)


def _rows(body: Body, paragraph: Paragraph) -> list[Element]:
    """The table rows around a paragraph, from the innermost."""
    return [] if paragraph.cell is None else list(paragraph.cell.iterancestors(body.row_tag))


def _blanks_to_keep(
    body: Body, blanks: list[Paragraph], count: int, in_use: set[Element | None]
) -> list[Paragraph]:
    """Choose so that whole rows go or stay, and so that what was emptied goes before what was empty."""
    if count >= len(blanks):
        return blanks
    needed = []
    groups: dict[Element, list[Paragraph]] = defaultdict(list)
    cells = set()
    for blank in blanks:
        row = next(iter(_rows(body, blank)), None)
        first_in_cell = blank.cell not in in_use and blank.cell not in cells
        cells.add(blank.cell)
        if row is not None and row not in in_use:
            groups[row if first_in_cell else blank.element].append(blank)
        elif (row is not None and first_in_cell) or body.is_required(blank.element):
            needed.append(blank)
        else:
            groups[blank.element].append(blank)
    chosen = needed[:count]
    left_out = []
    for group in sorted(groups.values(), key=lambda group: (any(blank.text for blank in group), -len(group))):
        if len(chosen) + len(group) <= count:
            chosen += group
        else:
            left_out += group
    return (chosen + left_out)[:count]


def _rescue_markers(body: Body, paragraphs: list[Paragraph], kept: set[Paragraph]) -> None:
    home = None
    waiting: list[Element] = []
    for paragraph in paragraphs:
        if paragraph in kept:
            home = paragraph
            body.prepend(home.elements[0], waiting)
            waiting = []
            continue
        for element in paragraph.elements:
            if not body.holds_objects(element):
                (home.element.extend if home else waiting.extend)(body.markers_in(element))


def _remove(body: Body, paragraphs: list[Paragraph], kept: set[Paragraph]) -> list[str]:
    losses = []
    needed = {row for paragraph in kept for row in _rows(body, paragraph)}
    rows = dict.fromkeys(row for paragraph in paragraphs for row in _rows(body, paragraph))
    gone = dict.fromkeys(row for row in rows if row not in needed and not body.holds_objects(row))
    for paragraph in paragraphs:
        if any(row in gone for row in _rows(body, paragraph)):
            continue
        for element in paragraph.elements:
            if body.holds_objects(element):
                losses.append(_KEPT_OBJECT)
            elif body.is_required(element):
                losses.append(KEPT_CELL)
            else:
                body.remove(element)
    for row in gone:
        table = next(row.iterancestors(body.table_tag), None)
        body.remove(row)
        if table is not None and next(table.iter(body.row_tag), None) is None:
            body.remove(table)
    return losses
