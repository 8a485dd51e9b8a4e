"""What a file holds besides its text."""

from dataclasses import dataclass
from typing import Literal

from redraft.text.spans import Span

Role = Literal["paragraph", "heading", "item"]


@dataclass(frozen=True, slots=True)
class Comment:
    span: Span
    author: str
    text: str
