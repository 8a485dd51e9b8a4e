"""LibreOffice Writer's .odt files.

OpenDocument mixes text with tags and collapses spaces, so all the text is first gathered into `TEXT`
elements. From there on it is changed just as Word's is.
"""

import re
from collections import Counter
from collections.abc import Hashable, Iterator
from copy import deepcopy

from lxml import etree

from redraft import limits
from redraft.documents.archive import Archive, Element, packed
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
from redraft.documents.refusals import damaged, locked
from redraft.documents.writer_fields import (
    CITATION,
    Showing,
    find_fields,
    is_among_words,
    is_prose,
    text_nodes,
    unlink,
    wrap_citations,
)
from redraft.documents.writer_names import SPACES, odf, odf_names
from redraft.text.blocks import Role
from redraft.text.spans import Span

_P, _H, _SPAN, _LINK, _STYLE = odf_names("text:p text:h text:span text:a text:style-name")
_ITEM, _CELL, _SPACE, _COUNT = odf_names("text:list-item table:table-cell text:s text:c")
_NOTE, _NOTE_END, _NOTE_NAME = odf_names("office:annotation office:annotation-end office:name")
_SPELLINGS = {"\t": odf("text:tab"), "\n": odf("text:line-break")}
_CHARACTERS = {tag: character for character, tag in _SPELLINGS.items()}
_LISTS = (_ITEM, *odf_names("text:list text:list-header text:numbered-paragraph"))
_ROW_GROUPS = odf_names("table:table-header-rows table:table-rows table:table-row-group")
_AROUND_PARAGRAPHS = (*_LISTS, *_ROW_GROUPS, _CELL, *odf_names("text:section table:table table:table-row"))
_STARTS_PAGE = odf_names("fo:break-before style:master-page-name")
_HEADING = re.compile(r"Heading|Title|Subtitle|Caption")
_COLLAPSING = re.compile(r"[\t\n]|(?<=[ \t\n]) +")
_COLLAPSING_AT_END = re.compile(rf"{_COLLAPSING.pattern}| \Z")
_TYPE = "application/vnd.oasis.opendocument.text"


class WriterBody(Body):
    row_tag = odf("table:table-row")
    table_tag = odf("table:table")
    object_tags = odf_names("draw:* text:note text:change")

    def __init__(self, data: bytes, name: str) -> None:
        archive = Archive(data or _blank(), name)
        manifest = "META-INF/manifest.xml"
        if manifest in archive and b"encryption-data" in archive.read(manifest):
            raise locked(name)
        root = archive.parse("content.xml")
        body = root.find("office:body/office:text", SPACES)
        if body is None:
            raise damaged(name)
        super().__init__(archive, root)
        self._body = body
        self._styles = {style.get(odf("style:name")): style for style in root.iter(odf("style:style"))}
        limits.check_length(sum(map(_count, root.iter(_SPACE))), name)
        self._showing, self.shown = Showing(archive, root), {}
        for element, _ in _paragraphs(body, None):
            _gather(element, after_space=True)
            wrap_citations(element)
            self.shown |= self._showing.shown_otherwise(element)
        self.read()

    def read(self) -> None:
        found = (
            Paragraph([element], list(self.pieces_in(element)), self._role(element, cell), cell)
            for element, cell in _paragraphs(self._body, None)
        )
        self.paragraphs = [one for one in found if one.pieces or self._is_blank(one.element)]
        if not self.paragraphs:
            self.paragraphs = [Paragraph([etree.SubElement(self._body, _P)])]

    def _is_blank(self, element: Element) -> bool:
        """Whether a paragraph with no text is an empty line."""
        return not self.holds_objects(element) and not self._showing.hides(element)

    def _role(self, element: Element, cell: Element | None) -> Role:
        name = element.get(_STYLE, "")
        if name in self._styles:
            name = self._styles[name].get(odf("style:parent-style-name"), "")
        if element.tag == _H or _HEADING.match(name):
            return "heading"
        return "item" if parent_of(element).tag in _LISTS or cell is not None else "paragraph"

    def asides(self) -> Iterator[str]:
        found = list(self._body.iter(*odf_names("text:note draw:*")))
        if "styles.xml" in self.archive:
            found += self.archive.parse("styles.xml").iter(odf("style:master-page"))
        for aside in found:
            yield from (etree.tostring(line, method="text", encoding=str) for line in aside.iter(_P, _H))

    def pieces_in(self, element: Element) -> Iterator[Piece]:
        for child in element:
            if text := self.shown.get(child, child.text if child.tag == TEXT else None):
                yield Piece(child, text)
            elif is_prose(child):
                yield from self.pieces_in(child)

    def fields(self) -> list[Field]:
        return [field for line, _ in _paragraphs(self._body, None) for field in find_fields(line, self.shown)]

    def unlink(self, field: Field) -> None:
        unlink(field, self.shown)

    def look_of(self, piece: Piece) -> Hashable:
        # Writer makes a new style for each sitting, which differs from the last only in a serial number.
        looks = []
        for around in piece.node.iterancestors(_SPAN, _LINK):
            style = self._styles.get(around.get(_STYLE))
            settings = around.items() if style is None else [item for part in style for item in part.items()]
            looks += [(name, value) for name, value in settings if not name.endswith("rsid")]
        return tuple(looks)

    def comments(self) -> tuple[Comment, ...]:
        places = dict(self.places(_NOTE, _NOTE_END))
        ends = {end.get(_NOTE_NAME, ""): place for end, place in places.items() if end.tag == _NOTE_END}
        comments = []
        for note, start in places.items():
            if note.tag == _NOTE:
                lines = [element for element, _ in _paragraphs(deepcopy(note), None)]
                for line in lines:
                    _gather(line, after_space=True)
                text = "\n".join("".join(piece.text for piece in self.pieces_in(line)) for line in lines)
                span = Span(start, max(start, ends.get(note.get(_NOTE_NAME, " "), start)))
                comments.append(Comment(span, note.findtext("dc:creator", "", SPACES), text))
        return tuple(comments)

    def set_text(self, piece: Piece, text: str) -> None:
        if piece.node.tag == TEXT:
            piece.node.text = text
            self.shown.pop(piece.node, None)
        else:
            parent_of(piece.node).replace(piece.node, text_node(piece.node, text))

    def typed(self, text: str, like: Paragraph | None) -> Element:
        node = text_node(self.root, text)
        sizes: Counter[str | None] = Counter()
        for piece in like.pieces if like else ():
            parent = parent_of(piece.node)
            if piece.node in self.shown:
                continue
            if parent.tag in (_P, _H) or (parent.tag == _SPAN and parent_of(parent).tag != _LINK):
                sizes[parent.get(_STYLE) if parent.tag == _SPAN else None] += len(piece.text)
        style = max(sizes, key=sizes.__getitem__, default=None)
        if style is None:
            return node
        span = self.root.makeelement(_SPAN, {_STYLE: style})
        span.append(node)
        return span

    def add_paragraph(self, beside: Element, after: bool, plain: bool = False) -> Element:
        paragraph = block = beside.makeelement(_P, {_STYLE: "Standard"}) if plain else self._shell(beside)
        item = parent_of(beside)
        if item.tag == _ITEM and (beside.getnext() if after else beside.getprevious()) is None:
            # A numbered heading is a list too, but the text under it is no item of that list.
            beside, block = item, item.makeelement(odf("text:list-header") if plain else _ITEM)
            block.append(paragraph)
        (beside.addnext if after else beside.addprevious)(block)
        return paragraph

    def split(self, node: Element) -> Element:
        first = nearest(node, _P, _H)
        item = parent_of(first)
        second = split_up_to(item if item.tag == _ITEM else first, node, self._shell)
        return second[0] if item.tag == _ITEM else second

    def _shell(self, element: Element) -> Element:
        unique = ("}id", "}start-value", "}restart-numbering")
        copy = element.makeelement(element.tag, {k: v for k, v in element.items() if not k.endswith(unique)})
        if element.tag in (_P, _H) and element.get(_STYLE) in self._styles:
            copy.set(_STYLE, self._on_same_page(element.get(_STYLE, "")))
        return copy

    def _on_same_page(self, name: str) -> str:
        """The name of a style like this one that does not start a page."""
        style = self._styles[name]
        if not any(part.get(key, "") not in ("", "auto") for part in style.iter() for key in _STARTS_PAGE):
            return name
        name += "_continued"
        if name not in self._styles:
            self._styles[name] = copy = deepcopy(style)
            copy.set(odf("style:name"), name)
            etree.strip_attributes(copy, *_STARTS_PAGE, odf("style:page-number"))
            style.addnext(copy)
        return name

    def block_of(self, element: Element) -> Element:
        item = parent_of(element)
        return item if item.tag == _ITEM and element.getnext() is element.getprevious() is None else element

    def is_content(self, child: Element) -> bool:
        return child.tag != odf("text:number")

    def is_required(self, element: Element) -> bool:
        alone = element.getnext() is element.getprevious() is None
        parent = parent_of(element)
        return alone and (self.is_required(parent) if parent.tag in _LISTS else parent.tag != self._body.tag)

    def remove(self, element: Element) -> None:
        parent = parent_of(element)
        parent.remove(element)
        if parent.tag in (*_LISTS, *_ROW_GROUPS) and next(iter(parent), None) is None:
            self.remove(parent)

    def markers_in(self, element: Element) -> list[Element]:
        markers = []
        for child in list(element):
            if is_prose(child) and len(child):
                markers += self.markers_in(child)
            elif child.tag not in (TEXT, _SPAN, _LINK) and self.is_content(child):
                markers.append(child)
        return markers

    def to_bytes(self) -> bytes:
        for node in [node for node in self.root.iter(TEXT) if not node.text]:
            _prune(node)
        for picture in list(self.root.iter(odf("draw:frame"))):
            # A label that the writer left alone on its line must still be read as one.
            if is_picture(self.shown.get(picture, "")) and not is_among_words(picture):
                picture.addnext(picture.makeelement(_SPAN))
        for element, _ in _paragraphs(self._body, None):
            _spell([Piece(node, node.text or "") for node in text_nodes(element)])
        etree.strip_tags(self.root, TEXT, CITATION)
        return self.archive.replacing({"content.xml": self.root})


def _paragraphs(parent: Element, cell: Element | None) -> Iterator[tuple[Element, Element | None]]:
    for child in parent:
        if child.tag in (_P, _H):
            yield child, cell
        elif child.tag in _AROUND_PARAGRAPHS:
            yield from _paragraphs(child, child if child.tag == _CELL else cell)


def _count(space: Element) -> int:
    count = space.get(_COUNT, "1")
    return int(count[:20]) if count.isdecimal() else 1


def _gather(element: Element, after_space: bool) -> bool:
    """Put an element's text into `TEXT` children. Return whether it ends in a space that can collapse."""

    def collapsed(text: str | None) -> list[Element]:
        nonlocal after_space
        text = re.sub("[ \t\r\n]+", " ", text or "").removeprefix(" " * after_space)
        after_space = text.endswith(" ") if text else after_space
        return [text_node(element, text)] if text else []

    children = list(element)
    element[:0] = collapsed(element.text)
    element.text = None
    for child in children:
        tail, child.tail = child.tail, None
        if child.tag == _SPACE or child.tag in _CHARACTERS:
            text = " " * _count(child) if child.tag == _SPACE else _CHARACTERS[str(child.tag)]
            child.clear()
            child.tag, child.text, after_space = TEXT, text, False
        elif is_prose(child):
            after_space = _gather(child, after_space)
        elif child.tag not in (_NOTE, _NOTE_END):
            after_space = False
        put_after(child, collapsed(tail))
    return after_space


def _spell(pieces: list[Piece]) -> None:
    """Write as tags the white space that would otherwise collapse."""
    text = "".join(piece.text for piece in pieces)
    start = 0
    for piece in pieces:
        end = start + len(piece.text)
        padded = (text[start - 1] if start else " ") + piece.text
        pattern = _COLLAPSING_AT_END if end == len(text) else _COLLAPSING
        matches = list(pattern.finditer(padded, 1))
        starts = [*(match.start() for match in matches), len(padded)]
        piece.node.text = padded[1 : starts[0]]
        for match, following in zip(matches, starts[1:], strict=True):
            tag = etree.SubElement(piece.node, _SPELLINGS.get(match[0], _SPACE))
            tag.tail = padded[match.end() : following]
            if len(match[0]) > 1:
                tag.set(_COUNT, str(len(match[0])))
        start = end


def _prune(node: Element) -> None:
    """Remove a node, and the span, link or field that held nothing else."""
    parent = parent_of(node)
    detach(node)
    if parent.tag not in (_P, _H) and next(iter(parent), None) is None:
        _prune(parent)


def _blank() -> bytes:
    spaces = " ".join(f'xmlns:{name}="{address}"' for name, address in SPACES.items())
    entries = {"/": _TYPE, "content.xml": "text/xml", "styles.xml": "text/xml"}
    files = "".join(
        f'<manifest:file-entry manifest:full-path="{path}" manifest:media-type="{kind}"/>'
        for path, kind in entries.items()
    )
    return packed(
        {
            "mimetype": _TYPE,
            "META-INF/manifest.xml": f'<manifest:manifest {spaces} manifest:version="1.2">{files}'
            "</manifest:manifest>",
            "styles.xml": f'<office:document-styles {spaces} office:version="1.2"><office:styles>'
            '<style:style style:name="Standard" style:family="paragraph">'
            '<style:paragraph-properties fo:margin-bottom="8pt"/></style:style>'
            "</office:styles></office:document-styles>",
            "content.xml": f'<office:document-content {spaces} office:version="1.2"><office:body>'
            '<office:text><text:p text:style-name="Standard"/></office:text>'
            "</office:body></office:document-content>",
        }
    )
