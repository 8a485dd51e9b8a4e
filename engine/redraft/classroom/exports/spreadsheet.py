"""A class's marks, grammar points and grades as tables, and as CSV."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import regex
from msgspec import structs

from redraft.classroom.folder import Essay
from redraft.classroom.settings import Settings
from redraft.classroom.summary import by_point, occurrence
from redraft.classroom.topics import topic_of

COLUMNS = (
    *("essay", "status", "code", "meaning", "text", "correction", "comment", "sentence"),
    *("type", "source", "confidence", "start", "end", "point", "topic"),
)
_NUMBER = regex.compile(r"(?:0|[1-9][0-9]{0,8})(?:\.[0-9]{0,3}[1-9])?")
"""A grade that a spreadsheet would show just as it was typed."""
_FORMULA = regex.compile(r"\s*[=+\-@＝＋－＠]|[\t\r\n]")


@dataclass(frozen=True, slots=True)
class Table:
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[str | float]]


def findings_table(essays: Iterable[Essay], settings: Settings) -> Table:
    """A row for every mark, dismissed or out of focus too, and for every sentence that was not checked."""
    settings = structs.replace(settings, focus=())
    rows = (row for essay in essays for row in _rows(essay, settings))
    return Table("Findings", COLUMNS, [[row.get(name, "") for name in COLUMNS] for row in rows])


def points_table(essays: Sequence[Essay], settings: Settings) -> Table:
    words = sum(essay.review.words for essay in essays) or 1
    columns = "topic", "point", "essays", "confirmed", "unreviewed", "confirmed per 100 words"
    rows: list[list[str | float]] = []
    for each in by_point(essays, structs.replace(settings, focus=())):
        counts = each.essays, each.confirmed, each.unreviewed, round(100 * each.confirmed / words, 2)
        rows.append([each.topic.title, each.topic.point, *counts])
    return Table("Grammar points", columns, rows)


def grades_table(essays: Iterable[Essay], settings: Settings) -> Table:
    """What the teacher has not set stays empty."""
    criteria = settings.rubric.criteria if settings.rubric else ()
    columns = ["essay", "grade", *(f"{each.name} (out of {each.out_of})" for each in criteria)]
    columns += [f"total (out of {sum(each.out_of for each in criteria)})"] if criteria else []
    rows = []
    for essay in essays:
        grade, values = essay.review.grade, [essay.review.grading.value_of(each) for each in criteria]
        values += [None if None in values else sum(filter(None, values))] if criteria else []
        row: list[str | float] = [essay.name, _plain(float(grade)) if _NUMBER.fullmatch(grade) else grade]
        rows.append([*row, *("" if value is None else _plain(value) for value in values)])
    return Table("Grades", columns, rows)


def _plain(value: float) -> float:
    return int(value) if value == int(value) else value


def findings_csv(essays: Iterable[Essay], settings: Settings) -> bytes:
    return to_csv(findings_table(essays, settings))


def to_csv(table: Table) -> bytes:
    out = io.StringIO()
    csv.writer(out).writerows(map(_cell, row) for row in (table.columns, *table.rows))
    # Excel reads UTF-8 only after a byte-order mark.
    return out.getvalue().encode("utf-8-sig")


def _rows(essay: Essay, settings: Settings) -> Iterator[dict[str, str | float]]:
    for mark in settings.shown(essay.review.marks):
        found, code, topic = occurrence(essay, mark), settings.code_of(mark), topic_of(mark, settings)
        yield {
            "essay": essay.name,
            "status": "comment" if mark.remark else mark.verdict,
            "code": "" if mark.remark else code.short,
            "meaning": "" if mark.remark else code.meaning,
            "text": found.words,
            "correction": "(delete)" if mark.correction == "" else mark.correction or "",
            "comment": mark.comment,
            "sentence": found.before + found.words + found.after,
            "type": "" if mark.remark else settings.type_of(mark),
            "source": "Redraft" if mark.finding else "teacher",
            "confidence": round(100 * mark.finding.score) if mark.finding else "",
            "start": mark.start,
            "end": mark.end,
            "point": "" if mark.remark else topic.point,
            "topic": "" if mark.remark else topic.title,
        }
    for span in essay.review.unchecked:
        yield {
            "essay": essay.name,
            "status": "unchecked",
            "comment": span.reason,
            "sentence": span.of(essay.review.text),
            "start": span.start,
            "end": span.end,
        }


def _cell(value: str | float) -> str | float:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first."""
    return f"'{value}" if isinstance(value, str) and _FORMULA.match(value) else value
