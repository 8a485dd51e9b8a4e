"""A class's marks as rows, and as CSV."""

import csv
import io
from collections.abc import Iterable, Iterator

import regex
from msgspec import structs

from redraft.classroom.folder import Essay
from redraft.classroom.settings import Settings
from redraft.classroom.summary import occurrence

COLUMNS = (
    *("essay", "status", "code", "meaning", "text", "correction", "comment", "sentence"),
    *("type", "source", "confidence", "start", "end"),
)
_FORMULA = regex.compile(r"\s*[=+\-@＝＋－＠]|[\t\r\n]")


def rows(essays: Iterable[Essay], settings: Settings) -> Iterator[dict[str, str | float]]:
    """A row for every mark, dismissed or out of focus too, and for every sentence that was not checked."""
    settings = structs.replace(settings, focus=())
    for essay in essays:
        yield from _rows(essay, settings)


def findings_csv(essays: Iterable[Essay], settings: Settings) -> bytes:
    out = io.StringIO()
    writer = csv.DictWriter(out, COLUMNS)
    writer.writeheader()
    writer.writerows({key: _cell(value) for key, value in row.items()} for row in rows(essays, settings))
    # Excel reads UTF-8 only after a byte-order mark.
    return out.getvalue().encode("utf-8-sig")


def _rows(essay: Essay, settings: Settings) -> Iterator[dict[str, str | float]]:
    for mark in settings.shown(essay.review.marks):
        found, code = occurrence(essay, mark), settings.code_of(mark)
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
