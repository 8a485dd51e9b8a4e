"""A class's marks as an Excel workbook, which opens in columns whatever separator a country uses."""

import io
from collections.abc import Iterable

import regex
from openpyxl import Workbook
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from redraft.classroom.exports.spreadsheet import COLUMNS, rows
from redraft.classroom.folder import Essay
from redraft.classroom.settings import Settings
from redraft.errors import RedraftError

_LONGEST_CELL = 32_767
_WIDTHS = {"essay": 24, "meaning": 24, "text": 20, "correction": 20, "comment": 36, "sentence": 60}
_USUAL_WIDTH = 14
_ESCAPED = regex.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
"""What XML cannot hold is written `_x0007_`, and so is an underscore that would be read as such a code."""


def findings_xlsx(essays: Iterable[Essay], settings: Settings) -> bytes:
    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title, sheet.freeze_panes = "Findings", "A2"
    for column, name in enumerate(COLUMNS, 1):
        sheet.cell(1, column, name).font = Font(bold=True)
        sheet.column_dimensions[get_column_letter(column)].width = _WIDTHS.get(name, _USUAL_WIDTH)
    for number, row in enumerate(rows(essays, settings), 2):
        for column, name in enumerate(COLUMNS, 1):
            value = row.get(name, "")
            if not isinstance(value, str):
                sheet.cell(number, column, value)
            elif value:
                cell = sheet.cell(number, column, _text(value))
                # openpyxl takes "=1+1" for a formula. The prefix keeps it text when the cell is edited, too.
                cell.data_type, cell.quotePrefix = "s", True
    sheet.auto_filter.ref = sheet.dimensions
    out = io.BytesIO()
    try:
        book.save(out)
    except OSError as error:
        raise RedraftError(
            f"Cannot make the Excel file in the temporary folder: {error.strerror}."
        ) from error
    return out.getvalue()


def _text(value: str) -> str:
    value = _ESCAPED.sub(lambda match: f"_x{ord(match[0]):04X}_", value)
    return value if len(value) <= _LONGEST_CELL else value[: _LONGEST_CELL - 1] + "…"
