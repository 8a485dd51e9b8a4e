"""Word's .docx files."""

import re
from collections import Counter
from collections.abc import Hashable, Iterator, Mapping
from itertools import chain, count

from lxml import etree

from redraft.documents.archive import Archive, Element
from redraft.documents.body import (
    TEXT,
    Body,
    Field,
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
from redraft.documents.labels import is_picture
from redraft.documents.refusals import damaged
from redraft.documents.word_drawn import DRAWN, wrap_drawn_fields
from redraft.documents.word_fields import find_fields, is_filled_in, loosen_controls, plain_controls, unlink
from redraft.documents.word_package import blank, main_part, make, related_part, related_parts, setting, w
from redraft.documents.word_runs import (
    CHARACTERS,
    TRACKED,
    alone,
    drop,
    is_properties,
    shell,
    spelled,
    tags,
    untracked,
    with_run,
)
from redraft.documents.word_shown import MATH, OBJECTS, Styles, is_among_words, shown_otherwise
from redraft.errors import RedraftError
from redraft.text.blocks import Role
from redraft.text.spans import Span

_AROUND_PARAGRAPHS = tags("tbl tr tc sdt sdtContent customXml")
_AROUND_TEXT = tags(
    "r hyperlink ins moveTo fldSimple smartTag sdt sdtContent customXml dir bdo ruby rubyBase"
)
_INSERTED = tags("altChunk subDoc")
_MARKERS = tags(
    "bookmarkStart bookmarkEnd commentRangeStart commentRangeEnd commentReference permStart permEnd "
    "moveFromRangeStart moveFromRangeEnd moveToRangeStart moveToRangeEnd"
)
_HEADING = re.compile(r"heading \d|(sub)?title|caption")
_LISTING = re.compile(r"(toc|index) \d|table of figures")
_PAGE_BREAK_WARNING = "You removed a blank line that was a page break."


class WordBody(Body):
    row_tag = w("tr")
    table_tag = w("tbl")
    object_tags = (
        *tags("drawing pict object sym ruby footnoteReference endnoteReference fldChar sectPr del moveFrom"),
        *_INSERTED,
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
        self._styles = Styles({style.get(w("styleId")): style for style in found})
        super().__init__(archive, root)
        wrap_drawn_fields(root)
        self._plain_controls = plain_controls(root)
        self.read()

    def read(self) -> None:
        body = self.root.find(w("body"))
        if body is None:
            raise damaged(self.archive.name)
        self.paragraphs = []
        self._textless: set[Element] = set()
        self.shown = shown_otherwise(self.root, self._styles)
        paragraph = Paragraph([])
        for element, cell in _paragraphs(body, None):
            pieces = list(self.pieces_in(element))
            goes_on = _is_deleted(element) and _is_paragraph(_neighbour(element))
            if goes_on and not pieces and not paragraph.elements:
                continue
            paragraph.elements.append(element)
            paragraph.pieces += pieces
            if goes_on:
                continue
            role = self._role(element, cell)
            if role and (paragraph.pieces or self._is_blank(element)):
                self.paragraphs.append(Paragraph(paragraph.elements, paragraph.pieces, role, cell))
            elif not paragraph.pieces:
                self._textless.add(element)
            paragraph = Paragraph([])
        if not self.paragraphs:
            self.paragraphs = [Paragraph([make("p")])]
            body.insert(len(body) - len(body.findall(w("sectPr"))), self.paragraphs[0].element)

    def _is_blank(self, element: Element) -> bool:
        """Whether a paragraph with no text is an empty line."""
        return not self.holds_objects(element) and not any(map(self._styles.hides, element.findall(w("pPr"))))

    def _role(self, element: Element, cell: Element | None) -> Role | None:
        """None for a line of a table of contents, which Word writes and the writer does not."""
        numbering = setting(element, "pPr", "numPr", "numId")
        for style in self._styles.lineage(setting(element, "pPr", "pStyle")):
            name = (setting(style, "name") or "").lower()
            if _LISTING.fullmatch(name):
                return None
            if _HEADING.fullmatch(name):
                return "heading"
            numbering = numbering or setting(style, "pPr", "numPr", "numId")
        return "item" if numbering not in (None, "0") or cell is not None else "paragraph"

    def asides(self) -> Iterator[str]:
        parts = set(related_parts(self.archive, self.part, "footnotes", "endnotes", "header", "footer"))
        for aside in chain(self.root.iter(w("txbxContent")), map(self.archive.parse, parts)):
            yield from (node.text or "" for node in aside.iter(w("t")))

    def inserted_files(self) -> list[int]:
        if next(self.root.iter(*_INSERTED), None) is None:
            return []
        return list(dict.fromkeys(place for _, place in self.places(*_INSERTED)))

    def pieces_in(self, element: Element) -> Iterator[Piece]:
        return _pieces(element, self.shown)

    def fields(self) -> list[Field]:
        return list(find_fields(self.root, self.shown))

    def unlink(self, field: Field) -> None:
        lines = {line for mark in field.marks for line in mark.iterancestors(w("p"))} & self._textless
        unlink(field, self.shown)
        # One that held only the field's start or end would now appear as an empty line.
        for line in lines:
            if self._is_blank(line) and not self.is_required(line):
                home = next(chain(line.itersiblings(w("p"), preceding=True), line.itersiblings(w("p"))), line)
                home.extend(self.markers_in(line))
                detach(line)

    def edge(self, field: Field, piece: Piece, after: bool) -> Element | None:
        end = field.marks[-1] if after and field.marks else field.element
        # A deleted mark has no place beside it where words would be seen.
        around = next(end.iterancestors(*tags("p del moveFrom")), None)
        return with_run(end) if around is nearest(piece.node, w("p")) else None

    def prepend(self, element: Element, children: list[Element]) -> None:
        # A table of contents ends at the start of the paragraph after it.
        first = next(element.iter(w("fldChar"), w("t"), TEXT, w("sym"), *CHARACTERS, *MATH), None)
        if first is not None and first.get(w("fldCharType")) == "end" and first in element.iterfind("*/*"):
            put_after(alone(first), children)
        else:
            super().prepend(element, children)

    def put_object(self, node: Element, element: Element) -> None:
        (node if element.tag in OBJECTS else alone(node)).addnext(element)

    def look_of(self, piece: Piece) -> Hashable:
        run = parent_of(piece.node)
        shown = (part for part in run.iterfind(f"{w('rPr')}/*") if part.tag not in (w("lang"), w("noProof")))
        return parent_of(run).tag == w("hyperlink"), tuple((str(part.tag), *part.values()) for part in shown)

    def comments(self) -> tuple[Comment, ...]:
        part = related_part(self.archive, self.part, "comments")
        if part is None:
            return ()
        places: dict[str | None, list[int]] = {}
        for marker, place in self.places(*tags("commentRangeStart commentRangeEnd commentReference")):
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
        if parent_of(piece.node).tag != w("r"):
            parent_of(piece.node).replace(piece.node, make("r", text_node(piece.node, text)))
        elif piece.node.tag != w("t") and piece.text in text:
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
            if piece.node not in self.shown and next(piece.node.iterancestors(w("hyperlink")), None) is None:
                sizes[parent_of(piece.node)] += len(piece.text)
        source = max(sizes, key=sizes.__getitem__) if sizes else like.element.find(w("pPr"))
        if source is not None and (properties := source.find(w("rPr"))) is not None:
            run.insert(0, untracked(properties))
            if not sizes:
                drop(run[0], "vanish specVanish")
        return run

    def add_paragraph(self, beside: Element, after: bool, plain: bool = False) -> Element:
        paragraph = make("p")
        if not plain and (properties := beside.find(w("pPr"))) is not None:
            paragraph.append(untracked(properties))
            drop(paragraph[0], "sectPr pageBreakBefore")
        while (control := _filled_in_around(beside, after)) is not None:
            beside = control
        (beside.addnext if after else beside.addprevious)(paragraph)
        return paragraph

    def split(self, node: Element) -> Element:
        first = nearest(node, w("p"))
        second = split_up_to(first, node, shell)
        # What ends the paragraph stays at the end, and what starts it at the start.
        for properties in first.findall(w("pPr")):
            drop(properties, "sectPr")
            for mark in properties.findall(w("rPr")):
                drop(mark, "ins del moveFrom moveTo")
        for properties in second.findall(w("pPr")):
            drop(properties, "pageBreakBefore")
        return second

    def is_content(self, child: Element) -> bool:
        return not is_properties(child)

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
        for picture in list(self.root.iter(*OBJECTS)):
            # A label that the writer left alone on its line must still be read as one.
            if is_picture(self.shown.get(picture, "")) and not is_among_words(picture):
                picture.addnext(make("t"))
        etree.strip_tags(self.root, DRAWN)
        loosen_controls(self.root, self._plain_controls)
        # Cutting a tracked change in two has left both halves with one number.
        numbers, seen = self.free_numbers(), set()
        for change in self.root.iter(*TRACKED):
            if change.get(w("id")) in seen:
                change.set(w("id"), next(numbers))
            seen.add(change.get(w("id")))
        return self.archive.replacing({self.part: self.root, **parts})

    def free_numbers(self, *other_parts: Element) -> Iterator[str]:
        """Numbers that no comment, bookmark or tracked change has."""
        used = {element.get(w("id")) for part in (self.root, *other_parts) for element in part.iter()}
        return (number for number in map(str, count(1)) if number not in used)


def _prune(node: Element) -> None:
    """Remove a node, and the run or link that held nothing else."""
    parent = parent_of(node)
    parent.remove(node)
    if (
        parent.tag in _AROUND_TEXT
        and parent.tag not in tags("sdtContent rubyBase")
        and all(map(is_properties, parent))
    ):
        _prune(parent)


def _is_paragraph(element: Element | None) -> bool:
    return element is not None and element.tag == w("p")


def _neighbour(element: Element, preceding: bool = False) -> Element | None:
    return next(element.itersiblings(w("p"), *_AROUND_PARAGRAPHS, preceding=preceding), None)


def _filled_in_around(block: Element, last: bool) -> Element | None:
    """The control that Word fills in, if `block` is the first or last thing in one."""
    content = parent_of(block)
    if content.tag != w("sdtContent") or _neighbour(block, preceding=not last) is not None:
        return None
    return parent_of(content) if is_filled_in(parent_of(content)) else None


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


def _pieces(parent: Element, shown: Mapping[Element, str]) -> Iterator[Piece]:
    for child in parent:
        tag = str(child.tag)
        if child in shown:
            if shown[child]:
                yield Piece(child, shown[child])
        elif tag in _AROUND_TEXT:
            yield from _pieces(child, shown)
        elif tag in (w("t"), TEXT) and child.text:
            yield Piece(child, child.text if tag == TEXT else re.sub("[\r\n]", " ", child.text))
        elif tag in CHARACTERS:
            is_page_break = child.get(w("type")) in ("page", "column")
            yield Piece(child, CHARACTERS[tag], _PAGE_BREAK_WARNING if is_page_break else "")
