"""The grammar point behind a finding or an edit, as data in no language."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from redraft.text.spans import Span


@dataclass(frozen=True, slots=True)
class Point:
    id: str
    arguments: Mapping[str, str] = field(default_factory=dict, hash=False)
    """The English words that its message names."""
    causes: tuple[Span, ...] = ()
    """The writer's words that make the change necessary, such as a verb's subject."""

    def shifted(self, by: int) -> Self:
        return replace(self, causes=tuple(span.shifted(by) for span in self.causes))
