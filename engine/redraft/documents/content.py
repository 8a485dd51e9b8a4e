"""What a file holds besides its text."""

from dataclasses import dataclass

from redraft.text.blocks import Role
from redraft.text.results import Unchecked
from redraft.text.spans import Span


@dataclass(frozen=True, slots=True)
class Comment:
    span: Span
    author: str
    text: str


@dataclass(frozen=True, slots=True)
class Extract:
    """The text of a file that Redraft reads but does not write."""

    paragraphs: tuple[tuple[str, Role], ...]
    has_asides: bool = False
    unread: tuple[Unchecked, ...] = ()

    @property
    def text(self) -> str:
        return "\n\n".join(text for text, _ in self.paragraphs)
