"""The rows of a spreadsheet, as text."""

import io
import warnings
from dataclasses import dataclass

import regex

from redraft import limits
from redraft.documents import decode_text
from redraft.errors import RedraftError

SHEET_SUFFIXES = (".csv", ".xlsx")
MOST_COLUMNS = 1000
_SEPARATORS = ",;\t"


@dataclass(frozen=True, slots=True)
class Csv:
    """Each cell as it is spelt, with its quotation marks, so that the file can be written back unchanged."""

    cells: list[list[str]]
    separator: str
    line_ends: list[str]

    @property
    def rows(self) -> list[list[str]]:
        return [[_unquoted(cell) for cell in row] for row in self.cells]

    def put(self, row: int, column: int, value: str) -> None:
        self.cells[row][column] = '"{}"'.format(value.replace('"', '""'))

    def text(self) -> str:
        rows = zip(self.cells, self.line_ends, strict=True)
        return "".join(self.separator.join(row) + end for row, end in rows)


def _unquoted(cell: str) -> str:
    return cell[1:-1].replace('""', '"') if len(cell) > 1 and cell[0] == cell[-1] == '"' else cell


def read_csv(data: bytes, name: str) -> Csv:
    text = decode_text(data, name).text
    headings = regex.split(r"[\r\n]", regex.sub(r'"[^"]*+"', "", text[:100_000]), maxsplit=1)[0]
    separator = max(_SEPARATORS, key=headings.count)
    table, row = Csv([], separator, []), list[str]()
    for match in regex.finditer(
        rf'((?:"(?:[^"]++|"")*+")?[^{separator}\r\n]*+)({separator}|\r\n?|\n|\Z)', text
    ):
        if match[0] or row:
            row.append(match[1])
        if row and match[2] != separator:
            table.cells.append(row)
            table.line_ends.append(match[2])
            row = []
            _check_rows(len(table.cells), name)
    return table


def rows_of(data: bytes, name: str) -> list[list[str]]:
    """Those that are not empty, each as long as the first."""
    rows = _workbook_rows(data, name) if data.startswith(b"PK") else read_csv(data, name).rows
    rows = [row for row in rows if any(cell.strip() for cell in row)]
    width = min(len(rows[0]), MOST_COLUMNS) if rows else 0
    return [(row + [""] * width)[:width] for row in rows]


def _workbook_rows(data: bytes, name: str) -> list[list[str]]:
    import openpyxl
    from openpyxl.utils.escape import unescape

    from redraft.documents.archive import Archive

    rows = []
    try:
        Archive(data, name)  # It holds the file to the limits of a Word file.
        with warnings.catch_warnings(action="ignore"):  # About styles and other parts that are not read.
            sheet = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets[0]
            sheet.reset_dimensions()
            for row in sheet.iter_rows(values_only=True):
                rows.append(["" if cell is None else unescape(str(cell)) for cell in row[:MOST_COLUMNS]])
                _check_rows(len(rows), name)
    except limits.TooLarge:
        raise
    except Exception as error:  # openpyxl lets through whatever its parsers raise.
        raise RedraftError(f"{name} is damaged, or is not a spreadsheet. Download it again.") from error
    return rows


def _check_rows(count: int, name: str) -> None:
    if count > limits.MAX_DOWNLOAD_ENTRIES:
        raise limits.TooLarge(name, f"{limits.MAX_DOWNLOAD_ENTRIES:,} rows")
