"""A class's marks as an Excel workbook, which opens in columns whatever separator a country uses."""

import io
from collections.abc import Sequence

import regex
from openpyxl import Workbook
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from redraft.classroom.exports.spreadsheet import Table, findings_table, grades_table, points_table
from redraft.classroom.folder import Essay
from redraft.classroom.settings import Settings
from redraft.errors import RedraftError

_LONGEST_CELL = 32_767
_WIDTHS = {
    "essay": 24,
    "meaning": 24,
    "text": 20,
    "correction": 20,
    "comment": 36,
    "sentence": 60,
    "topic": 44,
}
_USUAL_WIDTH = 14
_ESCAPED = regex.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
"""What XML cannot hold is written `_x0007_`, and so is an underscore that would be read as such a code."""


def findings_xlsx(essays: Sequence[Essay], settings: Settings) -> bytes:
    book = Workbook()
    book.remove(book.worksheets[0])
    for table_of in (findings_table, points_table, grades_table):
        _add_sheet(book, table_of(essays, settings))
    out = io.BytesIO()
    try:
        book.save(out)
    except OSError as error:
        raise RedraftError(
            f"Cannot make the Excel file in the temporary folder: {error.strerror}."
        ) from error
    return out.getvalue()


def _add_sheet(book: Workbook, table: Table) -> None:
    sheet = book.create_sheet(table.title)
    sheet.freeze_panes = "A2"
    for number, row in enumerate((table.columns, *table.rows), 1):
        for column, value in enumerate(row, 1):
            if not isinstance(value, str):
                sheet.cell(number, column, value)
            elif value:
                cell = sheet.cell(number, column, _text(value))
                # openpyxl takes "=1+1" for a formula. The prefix keeps it text when the cell is edited, too.
                cell.data_type, cell.quotePrefix = "s", True
    for column, name in enumerate(table.columns, 1):
        sheet.cell(1, column).font = Font(bold=True)
        width = _WIDTHS.get(name, max(_USUAL_WIDTH, min(len(name) + 4, 40)))
        sheet.column_dimensions[get_column_letter(column)].width = width
    sheet.auto_filter.ref = sheet.dimensions


def _text(value: str) -> str:
    value = _ESCAPED.sub(lambda match: f"_x{ord(match[0]):04X}_", value)
    return value if len(value) <= _LONGEST_CELL else value[: _LONGEST_CELL - 1] + "…"
