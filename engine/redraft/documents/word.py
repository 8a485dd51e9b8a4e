"""Word's .docx files."""

import re
from collections import Counter
from collections.abc import Hashable, Iterator
from copy import deepcopy
from itertools import chain, count, takewhile

from redraft.documents.archive import Archive, Element
from redraft.documents.body import (
    FIELD_WARNING,
    TEXT,
    Body,
    Paragraph,
    Piece,
    detach,
    nearest,
    parent_of,
    put_after,
    split_up_to,
    text_node,
)
from redraft.documents.content import Comment
from redraft.documents.refusals import damaged
from redraft.documents.word_package import blank, main_part, make, related_part, related_parts, setting, w
from redraft.errors import RedraftError
from redraft.text.blocks import Role
from redraft.text.spans import Span


def _tags(names: str) -> tuple[str, ...]:
    return tuple(map(w, names.split()))


_SPELLINGS = {"\t": "tab", "\n": "br", "\u2011": "noBreakHyphen", "\xad": "softHyphen"}
_CHARACTERS = {w(tag): character for character, tag in _SPELLINGS.items()} | {w("cr"): "\n", w("ptab"): "\t"}
_AROUND_PARAGRAPHS = _tags("tbl tr tc sdt sdtContent customXml")
_AROUND_TEXT = _tags("r hyperlink ins moveTo fldSimple smartTag sdt sdtContent customXml dir bdo")
_TRACKED = _tags("ins del moveFrom moveTo rPrChange pPrChange")
_MARKERS = _tags(
    "bookmarkStart bookmarkEnd commentRangeStart commentRangeEnd commentReference permStart permEnd "
    "moveFromRangeStart moveFromRangeEnd moveToRangeStart moveToRangeEnd"
)
_HEADING = re.compile(r"heading \d|(sub)?title|caption")
_LISTING = re.compile(r"(toc|index) \d|table of figures")
_TYPED_FIELD = re.compile(r"HYPERLINK|FORMTEXT")
_PAGE_BREAK_WARNING = "You removed a blank line that was a page break."


class WordBody(Body):
    row_tag = w("tr")
    table_tag = w("tbl")
    object_tags = (
        *_tags("drawing pict object sym ruby footnoteReference endnoteReference fldChar sectPr del moveFrom"),
        "{*}oMath",
        "{*}AlternateContent",
    )

    def __init__(self, data: bytes, name: str) -> None:
        archive = Archive(data or blank(), name)
        self.part = main_part(archive)
        root = archive.parse(self.part)
        if "purl.oclc.org" in str(root.tag):
            raise RedraftError(
                f"{name} is in Word's Strict format. Open it in Word, and save it as a Word Document (.docx)."
            )
        styles = related_part(archive, self.part, "styles")
        found = archive.parse(styles).iter(w("style")) if styles else ()
        self._styles = {style.get(w("styleId")): style for style in found}
        super().__init__(archive, root)
        self.read()

    def read(self) -> None:
        body = self.root.find(w("body"))
        if body is None:
            raise damaged(self.archive.name)
        self.paragraphs = []
        fields: list[str] = []
        paragraph = Paragraph([])
        for element, cell in _paragraphs(body, None):
            pieces = list(_pieces(element, fields))
            goes_on = _is_deleted(element) and _is_paragraph(_neighbour(element))
            if goes_on and not pieces and not paragraph.elements:
                continue
            paragraph.elements.append(element)
            paragraph.pieces += pieces
            if goes_on:
                continue
            role = self._role(element, cell)
            if role and (paragraph.pieces or not self.holds_objects(element)):
                self.paragraphs.append(Paragraph(paragraph.elements, paragraph.pieces, role, cell))
            paragraph = Paragraph([])
        if not self.paragraphs:
            self.paragraphs = [Paragraph([make("p")])]
            body.insert(len(body) - len(body.findall(w("sectPr"))), self.paragraphs[0].element)

    def _role(self, element: Element, cell: Element | None) -> Role | None:
        """None for a line of a table of contents, which Word writes and the writer does not."""
        numbering = setting(element, "pPr", "numPr", "numId")
        style = self._styles.get(setting(element, "pPr", "pStyle") or "")
        for _ in range(10):  # Styles can be based on each other in a ring.
            if style is None:
                break
            name = (setting(style, "name") or "").lower()
            if _LISTING.fullmatch(name):
                return None
            if _HEADING.fullmatch(name):
                return "heading"
            numbering = numbering or setting(style, "pPr", "numPr", "numId")
            style = self._styles.get(setting(style, "basedOn") or "")
        return "item" if numbering not in (None, "0") or cell is not None else "paragraph"

    def asides(self) -> Iterator[str]:
        parts = set(related_parts(self.archive, self.part, "footnotes", "endnotes", "header", "footer"))
        for aside in chain(self.root.iter(w("txbxContent")), map(self.archive.parse, parts)):
            yield from (node.text or "" for node in aside.iter(w("t")))

    def pieces_in(self, element: Element) -> Iterator[Piece]:
        return _pieces(element, [])

    def look_of(self, piece: Piece) -> Hashable:
        run = parent_of(piece.node)
        shown = (part for part in run.iterfind(f"{w('rPr')}/*") if part.tag not in (w("lang"), w("noProof")))
        return parent_of(run).tag == w("hyperlink"), tuple((str(part.tag), *part.values()) for part in shown)

    def comments(self) -> tuple[Comment, ...]:
        part = related_part(self.archive, self.part, "comments")
        if part is None:
            return ()
        places: dict[str | None, list[int]] = {}
        for marker, place in self.places(*_tags("commentRangeStart commentRangeEnd commentReference")):
            found = places.setdefault(marker.get(w("id")), [])
            if not found or marker.tag != w("commentReference"):
                found.append(place)
        return tuple(
            Comment(
                Span(min(found), max(found)),
                comment.get(w("author"), ""),
                "\n".join("".join(piece.text for piece in self.pieces_in(p)) for p in comment.iter(w("p"))),
            )
            for comment in self.archive.parse(part)
            if (found := places.get(comment.get(w("id")), []))
        )

    def set_text(self, piece: Piece, text: str) -> None:
        if piece.node.tag != w("t") and piece.text in text:
            # A page break or a positioned tab is more than its character says.
            before, _, after = text.partition(piece.text)
            piece.node.addprevious(text_node(piece.node, before))
            piece.node.addnext(text_node(piece.node, after))
        else:
            parent_of(piece.node).replace(piece.node, text_node(piece.node, text))

    def typed(self, text: str, like: Paragraph | None) -> Element:
        run = make("r", text_node(self.root, text))
        if like is None:
            return run
        sizes: Counter[Element] = Counter()
        for piece in like.pieces:
            if not any(tag.tag == w("hyperlink") for tag in piece.node.iterancestors()):
                sizes[parent_of(piece.node)] += len(piece.text)
        source = max(sizes, key=sizes.__getitem__) if sizes else like.element.find(w("pPr"))
        if source is not None and (properties := source.find(w("rPr"))) is not None:
            run.insert(0, untracked(properties))
        return run

    def add_paragraph(self, beside: Element, after: bool, plain: bool = False) -> Element:
        paragraph = make("p")
        if not plain and (properties := beside.find(w("pPr"))) is not None:
            paragraph.append(untracked(properties))
            _drop(paragraph[0], "sectPr pageBreakBefore")
        (beside.addnext if after else beside.addprevious)(paragraph)
        return paragraph

    def split(self, node: Element) -> Element:
        first = nearest(node, w("p"))
        second = split_up_to(first, node, shell)
        # What ends the paragraph stays at the end, and what starts it at the start.
        for properties in first.findall(w("pPr")):
            _drop(properties, "sectPr")
            for mark in properties.findall(w("rPr")):
                _drop(mark, "ins del moveFrom moveTo")
        for properties in second.findall(w("pPr")):
            _drop(properties, "pageBreakBefore")
        return second

    def is_content(self, child: Element) -> bool:
        return not _is_properties(child)

    def is_required(self, element: Element) -> bool:
        before, after = _neighbour(element, preceding=True), _neighbour(element)
        if element.find(f"{w('pPr')}/{w('sectPr')}") is not None:
            return True
        if _is_paragraph(before) or _is_paragraph(after):
            return False
        if after is None:
            # A cell must end in a paragraph.
            return parent_of(element).tag != w("body")
        return before is not None  # Word joins two tables that have nothing between them.

    def remove(self, element: Element) -> None:
        detach(element)

    def markers_in(self, element: Element) -> list[Element]:
        markers = list(element.iter(*_MARKERS))
        for marker in markers:
            detach(marker)
        return [make("r", marker) if marker.tag == w("commentReference") else marker for marker in markers]

    def to_bytes(self, **parts: Element) -> bytes:
        for node in list(self.root.iter(TEXT)):
            put_after(node, spelled(node.text or ""))
            _prune(node)
        # Cutting a tracked change in two has left both halves with one number.
        numbers, seen = self.free_numbers(), set()
        for change in self.root.iter(*_TRACKED):
            if change.get(w("id")) in seen:
                change.set(w("id"), next(numbers))
            seen.add(change.get(w("id")))
        return self.archive.replacing({self.part: self.root, **parts})

    def free_numbers(self, *other_parts: Element) -> Iterator[str]:
        """Numbers that no comment, bookmark or tracked change has."""
        used = {element.get(w("id")) for part in (self.root, *other_parts) for element in part.iter()}
        return (number for number in map(str, count(1)) if number not in used)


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
    copy.extend(deepcopy(child) for child in takewhile(_is_properties, element))
    for properties in copy.findall(w("sdtPr")):
        _drop(properties, "id dataBinding")
    return copy


def _prune(node: Element) -> None:
    """Remove a node, and the run or link that held nothing else."""
    parent = parent_of(node)
    parent.remove(node)
    if parent.tag in _AROUND_TEXT and parent.tag != w("sdtContent") and all(map(_is_properties, parent)):
        _prune(parent)


def untracked(properties: Element) -> Element:
    copy = deepcopy(properties)
    for change in list(copy.iter(*_TRACKED)):
        detach(change)
    return copy


def _drop(properties: Element, names: str) -> None:
    for child in list(properties.iterchildren(*_tags(names))):
        properties.remove(child)


def _is_properties(element: Element) -> bool:
    return str(element.tag).endswith("Pr")


def _is_paragraph(element: Element | None) -> bool:
    return element is not None and element.tag == w("p")


def _neighbour(element: Element, preceding: bool = False) -> Element | None:
    return next(element.itersiblings(w("p"), *_AROUND_PARAGRAPHS, preceding=preceding), None)


def _is_deleted(paragraph: Element) -> bool:
    return any(setting(paragraph, "pPr", "rPr", change) is not None for change in ("del", "moveFrom"))


def _paragraphs(parent: Element, cell: Element | None) -> Iterator[tuple[Element, Element | None]]:
    for child in parent:
        if child.tag == w("p"):
            yield child, cell
        elif child.tag in _AROUND_PARAGRAPHS and _is_shown(child):
            yield from _paragraphs(child, child if child.tag == w("tc") else cell)


def _is_shown(element: Element) -> bool:
    """False for a deleted row, and for a cell that the one above it covers."""
    covered = setting(element, "tcPr", "vMerge") in ("", "continue")
    return not covered and setting(element, "trPr", "del") is None


def _pieces(parent: Element, fields: list[str], warning: str = "") -> Iterator[Piece]:
    """`fields` holds the instructions of the fields that are open, which can outlast a paragraph."""
    for child in parent:
        tag = str(child.tag)
        if tag in _AROUND_TEXT:
            filled_in = tag == w("fldSimple") and not _TYPED_FIELD.search(child.get(w("instr"), ""))
            yield from _pieces(child, fields, FIELD_WARNING if filled_in else warning)
        elif tag in (w("t"), TEXT) and child.text:
            filled_in = bool(fields) and not _TYPED_FIELD.search(fields[-1])
            text = child.text if tag == TEXT else re.sub("[\r\n]", " ", child.text)
            yield Piece(child, text, FIELD_WARNING if filled_in else warning)
        elif tag in _CHARACTERS:
            is_page_break = child.get(w("type")) in ("page", "column")
            yield Piece(child, _CHARACTERS[tag], _PAGE_BREAK_WARNING if is_page_break else "")
        elif tag == w("fldChar") and child.get(w("fldCharType")) == "begin":
            fields.append("")
        elif tag == w("fldChar") and child.get(w("fldCharType")) == "end":
            del fields[-1:]
        elif tag == w("instrText") and fields:
            fields[-1] = (fields[-1] + (child.text or ""))[:100]
