"""Edits, findings and marks that need each other are taken or left together."""

from collections.abc import Callable, Iterable, Sequence
from typing import Protocol, TypeVar


class Member(Protocol):
    @property
    def group(self) -> int | None: ...


AnyMember = TypeVar("AnyMember", bound=Member)


def in_groups(items: Iterable[AnyMember]) -> list[list[AnyMember]]:
    """In the order of their first members. An item that stands alone is a group of one."""
    groups: dict[int, list[AnyMember]] = {}
    for number, item in enumerate(items):
        groups.setdefault(-1 - number if item.group is None else item.group, []).append(item)
    return list(groups.values())


def group_of(item: AnyMember, items: Iterable[AnyMember]) -> list[AnyMember]:
    return [item] if item.group is None else [other for other in items if other.group == item.group]


def where_any(items: Sequence[AnyMember], test: Callable[[AnyMember], bool]) -> list[AnyMember]:
    """The items that pass, with the rest of their groups."""
    passed = list(map(test, items))
    groups = {item.group for item, passes in zip(items, passed, strict=True) if passes} - {None}
    return [item for item, passes in zip(items, passed, strict=True) if passes or item.group in groups]


def where_all(items: Sequence[AnyMember], test: Callable[[AnyMember], bool]) -> list[AnyMember]:
    """The items that pass, as do the rest of their groups."""
    passed = list(map(test, items))
    broken = {item.group for item, passes in zip(items, passed, strict=True) if not passes} - {None}
    return [item for item, passes in zip(items, passed, strict=True) if passes and item.group not in broken]
