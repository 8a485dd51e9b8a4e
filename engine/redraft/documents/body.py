"""The text of a Word or Writer file, tied to the XML that it came from."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field
from typing import ClassVar

from redraft import limits
from redraft.documents.archive import Archive, Element
from redraft.documents.content import Comment
from redraft.documents.differences import BREAK
from redraft.errors import RedraftError
from redraft.text.blocks import Role

TEXT = "redraft-text"
"""A stand-in tag for plain text, tabs and line breaks, which `Body.to_bytes` spells in the file's way."""

FIELD_WARNING = (
    "You changed text that is filled in automatically, such as a date or a reference. "
    "It becomes ordinary text, and will not be filled in again."
)
RUBY_WARNING = "A word that you removed or split had small letters above it. They are removed."
OBJECT_WARNING = (
    "You removed or changed an equation, a symbol or a picture, shown as ⟦ ⟧. Only what you typed is saved."
)
_NOT_XML = re.compile(r"[\x00-\x08\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_LINE_END = re.compile(r"\r\n?|[\v\f]")


@dataclass(frozen=True, slots=True)
class Piece:
    """The text of one XML element."""

    node: Element
    text: str
    warning: str = ""
    """What changing it costs."""


@dataclass(frozen=True, slots=True, eq=False)
class Field:
    """Text that Word or Writer fills in, or that otherwise cannot take the words typed into it."""

    element: Element
    nodes: tuple[Element, ...]
    """What it holds, in order."""
    state: str
    """It stays a field while this stays the same."""
    warning: str
    """What making ordinary text of it costs."""
    marks: tuple[Element, ...] = ()
    """Its start, instruction and end, where no one element wraps it."""
    is_prose: bool = False
    """True where the text is the writer's own, and only stored elsewhere."""

    @property
    def is_object(self) -> bool:
        return self.nodes == (self.element,)


def object_field(element: Element, label: str) -> Field:
    return Field(element, (element,), label, OBJECT_WARNING)


@dataclass(slots=True, eq=False)
class Paragraph:
    elements: list[Element]
    """More than one where a tracked change has deleted the breaks between them."""
    pieces: list[Piece] = field(default_factory=list)
    role: Role = "paragraph"
    cell: Element | None = None

    @property
    def text(self) -> str:
        """As it was read."""
        return "".join(piece.text for piece in self.pieces)

    @property
    def element(self) -> Element:
        """The one whose style counts."""
        return self.elements[-1]


class Body(ABC):
    """A parsed file. A format says here how it spells the few changes that `rewriting` makes."""

    row_tag: ClassVar[str]
    table_tag: ClassVar[str]
    object_tags: ClassVar[tuple[str, ...]]
    """Pictures, footnotes and the like. A paragraph with these but no text is not part of the essay."""

    paragraphs: list[Paragraph]
    shown: dict[Element, str]
    """The nodes that do not show their own text: a label for an equation, and "" for what is hidden."""

    def __init__(self, archive: Archive, root: Element) -> None:
        self.archive = archive
        self.root = root
        if sum(1 for _ in root.iter("{*}p", "{*}h")) > limits.MAX_PARAGRAPHS:
            raise limits.TooLarge(archive.name, f"{limits.MAX_PARAGRAPHS:,} paragraphs")

    @property
    def text(self) -> str:
        return BREAK.join(paragraph.text for paragraph in self.paragraphs)

    def has_asides(self) -> bool:
        """Whether there are words outside the essay. A page number is none."""
        try:
            return any(any(map(str.isalpha, text)) for text in self.asides())
        except RedraftError:
            return True  # A damaged header is no reason to refuse the essay.

    def inserted_files(self) -> list[int]:
        """The places where part of the essay lies in another file, which only Word can unpack."""
        return []

    def has_pictures(self) -> bool:
        return next(self.root.iter("{*}blip", "{*}imagedata", "{*}image"), None) is not None

    def holds_objects(self, element: Element) -> bool:
        if self.shown and any(self.shown.get(node) == "" for node in element.iter()):
            return True
        return next(element.iter(*self.object_tags), None) is not None

    def holds_text(self, paragraph: Paragraph) -> bool:
        return any(piece.text for element in paragraph.elements for piece in self.pieces_in(element))

    def places(self, *tags: str) -> Iterator[tuple[Element, int]]:
        """Each element with one of these tags, and where it stands in the text."""
        lengths = {piece.node: len(piece.text) for paragraph in self.paragraphs for piece in paragraph.pieces}
        lengths |= {paragraph.elements[0]: len(BREAK) for paragraph in self.paragraphs[1:]}
        position = 0
        for element in self.root.iter():
            position += lengths.get(element, 0)
            if element.tag in tags:
                yield element, position

    def block_of(self, element: Element) -> Element:
        """What moves when this paragraph does."""
        return element

    def prepend(self, element: Element, children: list[Element]) -> None:
        first = next((child for child in element if self.is_content(child)), None)
        for child in children:
            if first is None:
                element.append(child)
            else:
                first.addprevious(child)

    def edge(self, field: Field, piece: Piece, after: bool) -> Element | None:
        """What to write beside, to be just outside a field. None if it goes on past `piece`'s paragraph."""
        return field.element

    def put_object(self, node: Element, element: Element) -> None:
        """Put an equation or a symbol after a `TEXT` node."""
        node.addnext(element)

    @abstractmethod
    def fields(self) -> list[Field]:
        """As they are now, in the order of their starts."""

    @abstractmethod
    def unlink(self, field: Field) -> None:
        """Make ordinary text of a field. Doing so again does nothing."""

    @abstractmethod
    def read(self) -> None:
        """Find the paragraphs, of which there is always at least one."""

    @abstractmethod
    def asides(self) -> Iterator[str]:
        """The text of the footnotes, endnotes, text boxes, headers and footers."""

    @abstractmethod
    def pieces_in(self, element: Element) -> Iterator[Piece]: ...

    @abstractmethod
    def look_of(self, piece: Piece) -> Hashable:
        """Equal for pieces with the same formatting and link."""

    @abstractmethod
    def comments(self) -> tuple[Comment, ...]:
        """True only until the body is changed."""

    @abstractmethod
    def set_text(self, piece: Piece, text: str) -> None:
        """Put `TEXT` in a piece's place."""

    @abstractmethod
    def typed(self, text: str, like: Paragraph | None) -> Element:
        """A child for a paragraph, holding `TEXT` in the formatting that most of `like` has."""

    @abstractmethod
    def add_paragraph(self, beside: Element, after: bool, plain: bool = False) -> Element:
        """An empty paragraph, in its neighbour's style unless `plain`."""

    @abstractmethod
    def split(self, node: Element) -> Element:
        """End a paragraph after `node`, and return the paragraph that holds the rest."""

    @abstractmethod
    def is_content(self, child: Element) -> bool:
        """False for a child that only describes its parent."""

    @abstractmethod
    def is_required(self, element: Element) -> bool:
        """Whether the file would be invalid without this paragraph."""

    @abstractmethod
    def remove(self, element: Element) -> None: ...

    @abstractmethod
    def markers_in(self, element: Element) -> list[Element]:
        """The bookmarks and comments of a paragraph with no text, which must outlive it."""

    @abstractmethod
    def to_bytes(self) -> bytes: ...


def storable(text: str) -> str:
    """`text` as a Word or Writer file can hold it."""
    return _NOT_XML.sub("", _LINE_END.sub("\n", text))


def text_node(beside: Element, text: str) -> Element:
    node = beside.makeelement(TEXT)
    node.text = text
    return node


def parent_of(element: Element) -> Element:
    parent = element.getparent()
    assert parent is not None, "only the root has no parent"
    return parent


def nearest(element: Element, *tags: str) -> Element:
    return next(element.iterancestors(*tags))


def detach(element: Element) -> None:
    parent_of(element).remove(element)


def put_after(anchor: Element, elements: list[Element]) -> None:
    for element in reversed(elements):
        anchor.addnext(element)


def split_up_to(top: Element, node: Element, shell: Callable[[Element], Element]) -> Element:
    """Cut `top` in two after `node`, and return the second half. `shell` makes an empty copy."""
    second = None
    for ancestor in node.iterancestors():
        half = shell(ancestor)
        half.extend([*([] if second is None else [second]), *node.itersiblings()])
        node, second = ancestor, half
        if ancestor is top:
            break
    assert second is not None, "the node lies within `top`"
    top.addnext(second)
    return second
