import io
import zipfile

import openpyxl
import pytest
from openpyxl.utils.escape import unescape

from redraft.classroom.exports.spreadsheet import COLUMNS
from redraft.classroom.exports.workbook import findings_xlsx
from redraft.classroom.settings import Settings

from ..documents.samples import office
from .essays import HOLIDAY, confirmed, decided, essay

AWKWARD = [
    "=1+1",
    "+1",
    "-ing",
    "@ana",
    "#N/A",
    "007",
    "TRUE",
    "1/2",
    " two\nlines ",
    "饺 🎉",
    "\x07\ufffe_x0041_",
]


def commented(comment):
    return essay(decided(confirmed("=SUM(A1) is [no>not a] formula."), "no", comment=comment), "=ana.txt")


def cells(*essays):
    header, *rows = openpyxl.load_workbook(io.BytesIO(findings_xlsx(essays, Settings()))).active.rows
    assert tuple(cell.value for cell in header) == COLUMNS
    return [dict(zip(COLUMNS, row, strict=True)) for row in rows]


def test_it_has_the_rows_of_the_csv_with_numbers_as_numbers():
    first, *rest = cells(essay(confirmed(HOLIDAY)))
    assert [first[name].value for name in ("text", "correction", "confidence")] == ["go", "went", 97]
    assert len(rest) == 4


def test_whatever_is_typed_stays_that_text():
    rows = cells(*map(commented, AWKWARD))
    assert [unescape(row["comment"].value) for row in rows] == AWKWARD
    assert {row[name].data_type for row in rows for name in ("essay", "comment", "sentence")} == {"s"}
    with zipfile.ZipFile(io.BytesIO(findings_xlsx([commented("=1+1")], Settings()))) as archive:
        assert b"<f>" not in archive.read("xl/worksheets/sheet1.xml")


def test_a_text_too_long_for_a_cell_shows_that_it_is_cut():
    assert cells(commented("a" * 40_000))[0]["comment"].value == "a" * 32_766 + "…"


@pytest.mark.slow
def test_libreoffice_reads_no_formula_in_the_workbook(tmp_path):
    (tmp_path / "class.xlsx").write_bytes(findings_xlsx([*map(commented, AWKWARD)], Settings()))
    office(tmp_path, "--convert-to", "fods", "--outdir", tmp_path, tmp_path / "class.xlsx")
    sheet = (tmp_path / "class.fods").read_text(encoding="utf-8")
    assert "table:formula=" not in sheet
    assert "<text:p>=1+1</text:p>" in sheet and "<text:p>007</text:p>" in sheet
