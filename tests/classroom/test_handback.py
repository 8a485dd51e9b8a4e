"""What is handed back reaches the right students, by the rules of each system's own import."""

import csv
import io
import zipfile
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import structs

from redraft.classroom.drafts import following
from redraft.classroom.exports.job import Choices, export
from redraft.classroom.folder import Folder
from redraft.classroom.intake.opening import add_class_list
from redraft.classroom.intake.tables import read_csv
from redraft.classroom.settings import Settings
from redraft.documents import new_document, open_document

from .essays import confirmed, rename
from .schools import ESSAYS, canvas_import, download, essays_in, from_moodle, moodle_import, taken, worksheet

A, B, C, D = ESSAYS


@pytest.fixture
def take(tmp_path):
    return lambda files: taken(download(tmp_path / "work.zip", files), tmp_path / "9B")


def mark(folder, text, **work):
    essay = next(essay for essay in essays_in(folder).values() if essay.review.text.strip() == text)
    Folder(folder, print).save(replace(essay, review=structs.replace(essay.review, **work)))


def give_back(folder, *formats):
    source, choices = Folder(folder, print), Choices("corrections", True, frozenset({"handback", *formats}))
    essays = list(source.listing().essays.values())
    return " ".join(export(source, essays, Settings(), choices, folder / "out", lambda *_: None).warnings)


def remarks_in(files):
    """Which of the essays' remarks some files hold."""
    unpacked = [
        b"".join(map((archive := zipfile.ZipFile(io.BytesIO(data))).read, archive.namelist()))
        if data.startswith(b"PK")
        else data
        for data in files.values()
    ]
    return {letter for letter in "ABCD" if any(f"Remark {letter}".encode() in data for data in unpacked)}


@pytest.mark.parametrize("between", ["/", "_/", "_"])
def test_moodle_gives_two_students_of_one_name_each_their_own_even_after_a_swap(take, between):
    files = from_moodle(
        ("Wang Wei", 41, A), ("Wang Wei", 42, B), ("Ana", 43, C), file="x_42_assignsubmission_file_.txt"
    )
    folder = take({name.replace("/", between): text for name, text in files.items()})
    for letter, text in zip("ABC", ESSAYS, strict=False):
        mark(folder, text, closing=f"Remark {letter}")
    rename(folder, **{"Wang Wei 41": "Wang Wei 42", "Wang Wei 42": "Wang Wei 41"})
    (folder / "Ana too.txt").write_text(D)
    assert "Ana too.txt is not in feedback.zip" in give_back(folder)
    given = moodle_import(folder / "out" / "feedback.zip", {41, 42, 43})
    assert {id: remarks_in(files) for id, files in given.items()} == {41: {"A"}, 42: {"B"}, 43: {"C"}}


def test_canvas_gives_each_upload_its_feedback_in_the_same_format(take, tmp_path):
    word, writer = (new_document().save(t, tmp_path / n).source for t, n in ((A, "a.docx"), (C, "c.odt")))
    uploads = {(52, 881): "1_2.docx", (53, 882): "my_link.txt", (54, 883): "essay.odt"}
    names = "wangwei_52_881_1_2.docx", "wangwei_LATE_53_882_my_link.txt", "007_54_883_essay.odt"
    folder = take(dict(zip(names, (word, B, writer), strict=True)))
    for letter, text in zip("ABC", ESSAYS, strict=False):
        mark(folder, text, closing=f"Remark {letter}")
    give_back(folder, "html")
    given = canvas_import(folder / "out" / "feedback.zip", uploads)
    assert {id: remarks_in(files) for id, files in given.items()} == {52: {"A"}, 53: {"B"}, 54: {"C"}}
    for files, text in zip(map(given.get, (52, 53, 54)), ESSAYS, strict=False):
        ((name, data),) = files.items()
        (tmp_path / name).write_bytes(data)
        assert open_document(tmp_path / name).text.startswith(text)


def test_canvas_gets_numbered_notes_for_rich_text(take, tmp_path):
    folder = take({"paz_52_881_a.rtf": r"{\rtf1 My frend is here.}"})
    review = confirmed("My [frend>friend R:SPELL] is here.")
    mark(folder, review.text, marks=review.marks, unchecked=(), closing="{好} \\ 🎉", grade="B")
    give_back(folder)
    given = canvas_import(folder / "out" / "feedback.zip", {(52, 881): "a.rtf"})
    (tmp_path / "a.rtf").write_bytes(given[52]["a.rtf"])
    text = open_document(tmp_path / "a.rtf").text
    assert all(part in text for part in ("frend [1 SP] is", "“frend” → “friend”", "{好} \\ 🎉", "Grade: B"))


def test_a_later_draft_goes_in_place_of_the_first_but_never_to_another_student(take):
    folder = take(from_moodle(("Ana", 41, A), ("Ben", 42, B), ("Cem", 43, C)))
    (folder / "Ana (1).txt").write_text(D)
    for text, letter in ((A, "A"), (C, "C")):
        mark(folder, text, closing=f"Remark {letter}")
    essays = essays_in(folder)
    for later, earlier in (("Ana (1).txt", "Ana.txt"), ("Ben.txt", "Cem.txt")):
        review = following(essays[later].review, essays[earlier].review)
        Folder(folder, print).save(replace(essays[later], review=review))
    mark(folder, D, closing="Remark D")
    assert "Ben.txt is not in feedback.zip" in give_back(folder)
    given = moodle_import(folder / "out" / "feedback.zip", {41, 42, 43})
    assert remarks_in(given[41]) == {"D"} and 42 not in given


@pytest.fixture
def graded(take, tmp_path):
    def graded(sheet, *grades, closing=""):
        folder = take(from_moodle(("Wang Wei", 41, A), ("Wang Wei", 42, B)))
        (tmp_path / "list.csv").write_bytes(sheet)
        add_class_list(folder, tmp_path / "list.csv", pytest.fail)
        for text, grade in zip((B, A), grades, strict=False):
            mark(folder, text, grade=grade, closing=closing)
        said = give_back(folder)
        return (folder / "out" / "grades-for-moodle.csv").read_bytes(), said

    return graded


SHEET = worksheet(("Wang Wei", 41), ("Wang Wei", 42), ("Ana", 43), comment='"Said <i>before</i>"')
TRANSLATED = (
    SHEET.replace(b"Identifier", b"Kennung").replace(b"Grade,", b"Bewertung,").replace(b"Feedback c", b"K")
)


def test_a_backslash_does_not_run_a_remark_into_the_next_students_row(graded):
    filled, _ = graded(SHEET, "15", closing="Well done.\\")
    rows = list(csv.reader(io.StringIO(filled.decode("utf-8-sig")), escapechar="\\"))
    assert [row[-1] for row in rows[2:]] == ["Well done.&#92;", "Said <i>before</i>"]


@pytest.mark.parametrize("sheet", [SHEET, TRANSLATED, SHEET[3:].replace(b"\n", b"\r\n")])
def test_the_worksheet_is_filled_and_every_other_byte_stays(graded, sheet):
    filled, _ = graded(sheet, "15,5 / 20", closing='=Good, "really" <3\nWell done.')
    before, after = sheet.splitlines(True), filled.splitlines(True)
    assert before[:2] + before[3:] == after[:2] + after[3:]
    (was,), (now,) = (csv.reader([lines[2].decode()]) for lines in (before, after))
    was[4], was[9] = "15.5", '&#61;Good, "really" &lt;3<br>Well done.'
    assert now == was


@pytest.mark.parametrize("grade", ["B+", "21", "7/10"])
def test_a_grade_that_moodle_would_misread_is_left_out_and_named(graded, grade):
    filled, said = graded(SHEET, grade)
    assert filled == SHEET and f"“{grade}”" in said


def test_a_grade_on_a_scale(graded):
    sheet = SHEET.replace(b'"Maximum grade"', b"Scale").replace(b"20.00", b'"Not yet\nPass"')
    filled, said = graded(sheet, "pass", "Merit")
    assert [row[4] for row in csv.reader(io.StringIO(filled.decode()))][1:] == ["", "Pass", ""]
    assert "“Merit” is not on Moodle's scale" in said


@given(st.lists(st.lists(st.text('a,;"\n é', max_size=5), min_size=2, max_size=2), max_size=4))
def test_a_csv_file_is_read_as_python_reads_it_and_spelt_back_unchanged(rows):
    csv.writer(text := io.StringIO()).writerows(rows := [["one", "two"], *rows])
    table = read_csv(text.getvalue().encode(), "list.csv")
    assert (table.rows, table.text()) == (rows, text.getvalue())
