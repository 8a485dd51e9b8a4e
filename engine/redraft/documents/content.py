"""What a file holds besides its text."""

from dataclasses import dataclass

from redraft.text.spans import Span


@dataclass(frozen=True, slots=True)
class Comment:
    span: Span
    author: str
    text: str
