"""Moodle's grading worksheet and Canvas's gradebook, which have the real names and who handed in nothing."""

from collections.abc import Sequence
from dataclasses import dataclass

import regex

from redraft.classroom.assignment import Participant, System
from redraft.classroom.file_names import folded
from redraft.classroom.intake.download import Sender
from redraft.classroom.intake.forms import ADDRESS
from redraft.classroom.store import SUBFOLDER

WORKSHEET = f"{SUBFOLDER}/grading-worksheet.csv"
"""The copy of Moodle's worksheet that is filled in when the work is given back."""
_IDENTIFIER = regex.compile(r"\D*\p{L}\D*?([0-9]+)")
_NUMBER = regex.compile(r"[0-9]+(?:[.,][0-9]+)?")
_TIME = regex.compile(r"-|.{0,40}\d{4}.{0,30}\d[:.]\d\d.{0,10}")


@dataclass(frozen=True, slots=True)
class ClassList:
    system: System
    people: tuple[Sender, ...]


@dataclass(frozen=True, slots=True)
class Worksheet:
    """Where things are in a grading worksheet. Its headings may be translated, and settings add columns."""

    rows: dict[str, int]
    """By participant's ID."""
    name: int | None
    grade: int | None
    maximum: int | None
    """The highest grade, or the scale's grades on a line each."""
    comment: int | None


def worksheet(rows: Sequence[Sequence[str]]) -> Worksheet | None:
    body = {number: row for number, row in enumerate(rows) if number and any(row)}
    ids = {number: _IDENTIFIER.fullmatch(row[0].strip()) for number, row in body.items()}
    if not body or len(rows[0]) < 4 or any(len(row) != len(rows[0]) for row in body.values()):
        return None
    if not all(ids.values()) or len({row[0].rstrip("0123456789") for row in body.values()}) > 1:
        return None
    headings, columns = [heading.strip() for heading in rows[0]], list(zip(*body.values(), strict=True))
    times = [n for n, cells in enumerate(columns) if all(map(_TIME.fullmatch, cells))]
    by_id = {match[1]: number for number, match in ids.items() if match}

    def headed(*names: str) -> int | None:
        return next((headings.index(name) for name in names if name in headings), None)

    if headings[0] == "Identifier":
        maximum = headed("Maximum grade", "Maximum Grade", "Scale")
        return Worksheet(by_id, headed("Full name"), headed("Grade"), maximum, headed("Feedback comments"))
    if not times:
        return None
    same = [n for n, cells in enumerate(columns[: times[0]]) if len(set(cells)) == 1]
    maximum = max(
        (n for n in same if _NUMBER.fullmatch(columns[n][0]) or "\n" in columns[n][0]), default=None
    )
    has_names = len(set(columns[1])) > max(2, len(body) / 2) or all(map(ADDRESS.fullmatch, columns[2]))
    last = len(columns) - 1
    comment = last if times[-1] == last - 1 and len(times) > 1 else None
    return Worksheet(by_id, 1 if has_names else None, maximum and maximum - 1, maximum, comment)


def class_list(rows: Sequence[Sequence[str]]) -> ClassList | None:
    if rows and [heading.strip() for heading in rows[0][:2]] == ["Student", "ID"]:
        people = [row for row in rows[1:] if row[1].strip().isdigit() and row[0] != "Student, Test"]
        return ClassList("canvas", tuple(_in_gradebook(row[0], row[1].strip()) for row in people))
    if sheet := worksheet(rows):
        return ClassList("moodle", tuple(_in_worksheet(sheet, id, rows[n]) for id, n in sheet.rows.items()))
    return None


def _in_gradebook(name: str, id: str) -> Sender:
    last, _, first = name.partition(",")
    return Sender(f"{first.strip()} {last.strip()}".strip(), (), id, f"canvas {id}")


def _in_worksheet(sheet: Worksheet, id: str, row: Sequence[str]) -> Sender:
    address = next((cell.lower() for cell in row[:4] if ADDRESS.fullmatch(cell)), "")
    late = any(regex.search(r" - .*\blate\b", cell) for cell in row[: sheet.grade or 5])
    return Sender(row[sheet.name or 0].strip(), (), id, address and f"e-mail {address}", late)


def is_same(participant: Participant, key: str, name: str | None) -> bool:
    """In group work, Moodle's download has a group's ID, which may be some participant's number too.

    Blind marking gives no name in the worksheet, or none in the download.
    """
    theirs, ours = (sorted("".join(folded(each))) for each in (name or "", participant.given_name))
    return participant.key == key and (name is None or not ours or theirs == ours)
