"""Each school system's download gives the right essays under the right names."""

import io
import json
import shutil
import unicodedata
import zipfile
from pathlib import Path

import openpyxl
import pytest

from redraft import limits
from redraft.classroom.assignment import absence_notice
from redraft.classroom.folder import Folder
from redraft.classroom.intake.opening import add_class_list, is_download, opened
from redraft.classroom.store import SUBFOLDER
from redraft.classroom.term import term
from redraft.errors import RedraftError

from .schools import ESSAYS, download, essays_in, from_moodle, taken, texts_in, worksheet, zipped

A, B, C, D = ESSAYS
PHOTO = b"\xff\xd8\xff\xe0" + bytes(50)


@pytest.fixture
def take(tmp_path):
    return lambda files, name="work.zip": taken(download(tmp_path / name, files), tmp_path / "9B")


def absences(folder):
    return [absence_notice(each) for each in Folder(folder, print).assignment.participants if each.absence]


def everything_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("between", ["/", "_/", "_"])
@pytest.mark.any_script
def test_moodle_with_folders_older_folders_or_none(take, between):
    folder = take(
        {
            f"王小雨_41_assignsubmission_file{between}my_essay.txt": A,
            f"Zoë Ødegård_42_assignsubmission_file{between}essay.txt": B,
            f"Zoë Ødegård_42_assignsubmission_file{between}plan.txt": C,
            f"ليلى_43_assignsubmission_file{between}IMG_7.jpg": PHOTO,
        },
        "ENG9-A place-77.zip",
    )
    assert folder.name == "A place"
    assert texts_in(folder) == {"王小雨.txt": A, "Zoë Ødegård - essay.txt": B, "Zoë Ødegård - plan.txt": C}
    assert len({essay.review.submission.student for essay in essays_in(folder).values()}) == 2
    assert [file.name for file in Folder(folder, print).listing().skipped] == ["ليلى - IMG_7.jpg"]


@pytest.mark.any_script
def test_moodles_worksheet_restores_names_and_shows_who_is_late_or_missing(take, tmp_path):
    folder = take(from_moodle(("Aïcha NDiaye", 41, A)))
    sheet = worksheet(("Aïcha N'Diaye", 41), ("Tomás Ó Briain", 42))
    (tmp_path / "list.csv").write_bytes(sheet.replace(b'grading"', b'grading - 2 hours late"', 1))
    add_class_list(folder, tmp_path / "list.csv", pytest.fail)
    assert texts_in(folder) == {"Aïcha N'Diaye.txt": A}
    assert Folder(folder, print).assignment.participants[0].late
    assert absences(folder) == ["Tomás Ó Briain has handed in nothing."]
    assert take(from_moodle(("Aïcha NDiaye", 41, A), ("Tomás Ó Briain", 42, B))) == folder
    assert (texts_in(folder), absences(folder)) == ({"Aïcha N'Diaye.txt": A, "Tomás Ó Briain.txt": B}, [])


@pytest.mark.parametrize("student", [("Ana Paz", 91), ("Ben Oz", 41)])
def test_the_worksheet_of_other_essays_is_refused(take, tmp_path, student):
    folder = take(from_moodle(("Ana Paz", 41, A)))
    (tmp_path / "list.csv").write_bytes(worksheet(student))
    with pytest.raises(RedraftError, match="not for these essays"):
        add_class_list(folder, tmp_path / "list.csv", pytest.fail)
    assert (list(texts_in(folder)), absences(folder)) == (["Ana Paz.txt"], [])


@pytest.mark.parametrize(("separator", "encoding"), [(",", "utf-8"), (";", "utf-8-sig"), ("\t", "utf-16")])
@pytest.mark.any_script
def test_canvas_works_without_its_gradebook_and_has_real_names_with_it(take, tmp_path, separator, encoding):
    link = '<h1>Unit 4: A place: Aarav Sharma</h1><a href="https://school.example/a">Open</a>'
    folder = take({"yılmazçağla_LATE_52_881_unit_4_1.txt": A, "sharmaaarav_53_link.html": link})
    assert (folder.name, texts_in(folder)) == ("Unit 4: A place".replace(":", ""), {"yılmazçağla.txt": A})
    assert "Aarav Sharma" in absences(folder)[0] and "https://school.example/a" in absences(folder)[0]
    book = 'Student|ID|Section\n    Points Possible||\n"Yılmaz, Çağla"|52|9B\n"Student, Test"|9|9B\n'
    (tmp_path / "book.csv").write_bytes(book.replace("|", separator).encode(encoding))
    add_class_list(folder, tmp_path / "book.csv", pytest.fail)
    assert (texts_in(folder), len(absences(folder))) == ({"Çağla Yılmaz.txt": A}, 1)


@pytest.mark.any_script
def test_teams_gives_the_last_version_and_keeps_assignments_apart(tmp_path):
    files = {
        "Work/Submitted files/Inês/Unit 4/Version 9/essay.txt": D,
        "Work/Submitted files/Inês/Unit 4/Version 10/essay.txt": A,
        "Work/Submitted files/Dvořák, Matěj/Unit 4/Version 1/essay.txt": B,
        "Work/Submitted files/Inês/Unit 3/Version 1/letter.txt": C,
        "Work/Working files/Kwame/Unit 4/essay.txt": D,
        "Work/Working files/Inês/Unit 4/essay.txt": D,
        "Work/.DS_Store": "x",
        "__MACOSX/Work/Submitted files/Inês/Unit 4/Version 10/._essay.txt": "x",
    }
    source = download(
        tmp_path / "t.zip", {unicodedata.normalize("NFD", name): t for name, t in files.items()}
    )
    with opened(source) as downloads:
        assert [each.title for each in downloads] == ["Unit 4", "Unit 3"]
    folder = taken(source, tmp_path / "9B")
    assert texts_in(folder) == {"Inês.txt": A, "Dvořák, Matěj.txt": B}
    assert absences(folder) == ["Kwame has only a draft that is not handed in: essay.txt"]


@pytest.mark.parametrize("task", ["Verbs 1", "Verse 2"])
@pytest.mark.parametrize("version", ["Version 1", "Versão 1", "Verze 1", "Versjon 1"])
def test_teams_takes_no_assignment_for_a_version(take, task, version):
    folder = take({f"Submitted files/{who}/{task}/{version}/a.txt": t for who, t in (("Ana", A), ("Ben", B))})
    assert (folder.name, texts_in(folder)) == (task, {"Ana.txt": A, "Ben.txt": B})


@pytest.mark.any_script
def test_blackboard_gives_the_last_attempt_and_what_was_typed(take):
    def receipt(name, typed):
        return (
            f"Name: {name}\r\nAssignment: Unit_4\r\n\r\nSubmission Field:\r\n{typed}\r\n\r\nComments:\r\nNone"
        )

    nothing = "There is no student submission text data for this assignment."
    folder = take(
        {
            "Unit_4_a_paz_attempt_2026-03-11-09-00-00_essay.txt": D,
            "Unit_4_a_paz_attempt_2026-03-12-09-00-00_my_essay.txt": A,
            "Unit_4_a_paz_attempt_2026-03-12-09-00-00.txt": receipt("Ana Paz (a_paz)", nothing),
            "Unit_4_boz_attempt_2026-03-12-10-00-00.txt": receipt("Bên Öz (boz)", B),
        }
    )
    assert (folder.name, texts_in(folder)) == ("Unit_4", {"Ana Paz.txt": A, "Bên Öz.txt": B})


@pytest.mark.any_script
def test_classroom_names_those_it_can_and_two_uploads_are_two_essays(take):
    names = "Björn - Unit 4", "Anne-Marie - Unit 4", "my essay", "my essay(1)"
    folder = take({f"Unit 4/{name}.txt": text for name, text in zip(names, ESSAYS, strict=True)})
    assert texts_in(folder) == {"Björn.txt": A, "Anne-Marie.txt": B, "my essay.txt": C, "my essay(1).txt": D}
    assert not Folder(folder, print).listing().doubts


ROWS = [
    ["Timestamp", "Username", "Your name", "Class", "Name a place, and describe it."],
    ["2026/03/12 9:02:11 AM", "s1@school.example", "Şebnem Öztürk", "9B", D],
    ["2026/03/12 9:14:40 AM", "s2@school.example", "נועה לוי", "9B", f'- "{B}"\n\n{C}'],
    ["2026/03/12 9:21:37 AM", "s3@school.example", "Hoa Phạm", "9B", ""],
    ["2026/03/12 9:48:53 AM", "s1@school.example", "sebnem ozturk", "9B", A],
    ["2026/03/12 9:50:00 AM", "s1@school.example", "Ana Paz", "9B", C],
]


@pytest.mark.parametrize("name", ["form.csv", "form.xlsx", "form.csv.zip"])
@pytest.mark.any_script
def test_a_sheet_of_responses(tmp_path, name):
    text = "\r\n".join(",".join('"{}"'.format(cell.replace('"', '""')) for cell in row) for row in ROWS)
    (tmp_path / name).write_bytes(zipped({"form.csv": text}) if name.endswith(".zip") else text.encode())
    if name.endswith(".xlsx"):
        book = openpyxl.Workbook()
        for number, row in enumerate(ROWS):
            book.active.append([number or "ID", *row])
        book.save(tmp_path / name)
    folder = taken(tmp_path / name, tmp_path / "9B")
    assert texts_in(folder) == {"Şebnem Öztürk.txt": A, "נועה לוי.txt": ROWS[2][4], "Ana Paz.txt": C}
    assert absences(folder) == ["Hoa Phạm handed in an empty answer."]


def responses(take, *rows):
    return take({"form.csv": "\n".join(",".join(row) for row in rows)})


@pytest.mark.parametrize("first", [1, 2])
def test_students_on_one_account_keep_their_own_essays_whatever_the_order_of_rows(take, first):
    headings = "Username", "Your name", "Essay"
    rows = ("lab@school.example", "Ana", A), ("lab@school.example", "Ben", B)
    folder = responses(take, headings, *rows[:first])
    assert responses(take, headings, *reversed(rows)) == folder
    assert texts_in(folder) == {"Ana.txt": A, "Ben.txt": B}


@pytest.mark.parametrize(
    ("headings", "cells"),
    [
        (["Teacher's e-mail"], "ms.oz@school.example"),
        (["Teacher's e-mail", "Your e-mail"], "ms.oz@school.example,s{}@school.example"),
        (["Email", "Name", "Your name"], "lab@school.example,Computer room,Student {}"),
    ],
)
def test_an_address_that_the_class_shares_replaces_nobodys_essay(take, headings, cells):
    rows = ((cells.format(number), text) for number, text in enumerate(ESSAYS))
    assert sorted(texts_in(responses(take, [*headings, "Essay"], *rows)).values()) == sorted(ESSAYS)


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("utf-8", ["김서연", "Zoë"]),
        ("cp850", ["Zoë Müller", "José Peña"]),
        ("cp852", ["Łucja Wiśniewska", "Paweł Żak"]),
        ("cp866", ["Олена Шевчук", "Иван Петров"]),
        ("cp949", ["김서연", "박지훈"]),
        ("gbk", ["王小雨", "张伟"]),
        ("big5", ["陳怡君", "林志明"]),
        ("cp932", ["田中はると", "能登ソラ"]),
    ],
)
@pytest.mark.any_script
def test_names_in_a_zip_that_does_not_say_how_they_are_written(tmp_path, encoding, names):
    blanks = {letter * len(name.encode(encoding)): name for letter, name in zip("QZ", names, strict=True)}
    data = zipped(from_moodle(*zip(blanks, (41, 42), ESSAYS, strict=False)))
    for blank, name in blanks.items():
        data = data.replace(blank.encode() + b"_", name.encode(encoding) + b"_")
    (tmp_path / "work.zip").write_bytes(data)
    assert set(texts_in(taken(tmp_path / "work.zip", tmp_path / "9B"))) == {f"{name}.txt" for name in names}


def test_an_unpacked_folder_gives_the_same_and_is_not_changed(tmp_path):
    files = from_moodle(("Zoë", 41, A), ("Ben", 42, B))
    zipfile.ZipFile(io.BytesIO(zipped(files))).extractall(source := tmp_path / "work")
    before = everything_in(source)
    assert is_download(source)
    assert texts_in(taken(source, tmp_path / "9B")) == {"Zoë.txt": A, "Ben.txt": B}
    with pytest.raises(RedraftError, match="inside the download"):
        taken(source, source / "out")
    assert everything_in(source) == before


@pytest.mark.parametrize(
    "names",
    [
        ["ana.txt", "old/ben.txt"],
        ["ana_2026_12_essay.txt", "ben_2026_12_essay.txt"],
        ["Ana - Pets.txt"],
        ["unit_4_1_ana.txt", "unit_4_2_ben.txt"],
    ],
)
def test_a_teachers_own_folder_is_opened_where_it_is(tmp_path, names):
    zipfile.ZipFile(io.BytesIO(zipped(dict.fromkeys(names, A)))).extractall(tmp_path)
    assert not is_download(tmp_path)


def test_no_name_leads_out_of_the_assignment_or_hides_an_essay(take, tmp_path):
    names = "../../up.txt", "/root.txt", "C:\\x\\..\\drive.txt", "con.txt", "a:b?.txt", "ANA.txt", "ana.txt"
    folder = take({name: f"{A} {number}" for number, name in enumerate((*names, "я" * 300 + ".txt"))})
    outside = {path.name for path in everything_in(tmp_path) if not path.is_relative_to(folder)}
    assert outside == {"work.zip", "redraft-class.json"}
    assert len({name.casefold() for name in texts_in(folder)}) == 8 and "con_.txt" in texts_in(folder)


@pytest.mark.parametrize(
    ("files", "reason"),
    [
        ({f"{number}.txt": A for number in range(11)}, "10 files and folders"),
        ({"a.txt": bytes(2 * limits.MEGABYTE)}, "1 MB once unpacked"),
        ({"a/" * 17 + "essay.txt": A}, "more than 16 deep"),
        ({".DS_Store": "x"}, "no essay"),
    ],
)
def test_a_zip_past_a_limit_is_refused_before_anything_is_written(take, tmp_path, monkeypatch, files, reason):
    monkeypatch.setattr(limits, "MAX_DOWNLOAD_ENTRIES", 10)
    monkeypatch.setattr(limits, "MAX_DOWNLOAD_BYTES", limits.MEGABYTE)
    with pytest.raises(RedraftError, match=reason):
        take(files)
    assert not (tmp_path / "9B").exists()


@pytest.mark.parametrize("size", [0, 10, 150, -5])
def test_a_zip_that_was_cut_short_is_refused(tmp_path, size):
    (tmp_path / "work.zip").write_bytes(zipped(from_moodle(("Ana", 41, A)))[:size])
    with pytest.raises(RedraftError, match="Download it again"):
        taken(tmp_path / "work.zip", tmp_path / "9B")


def test_a_students_zip_is_opened_and_one_that_cannot_be_stops_nobody_else(take, monkeypatch):
    monkeypatch.setattr(limits, "MAX_DOWNLOAD_BYTES", limits.MEGABYTE)
    inside = {"essay.txt": A}, {"in.zip": zipped({"a.txt": B})}, {"big.txt": bytes(2 * limits.MEGABYTE)}
    students = zip(("Ana", "Ben", "Cem"), (41, 42, 43), map(zipped, inside), strict=True)
    folder = take(from_moodle(*students, file="work.zip"))
    assert texts_in(folder) == {"Ana.txt": A}
    ben, cem = absences(folder)
    assert "Ben: in.zip is a ZIP inside a ZIP" in ben and "Cem: work.zip is too large" in cem


def test_only_an_account_makes_one_student_of_two_assignments(take, tmp_path):
    take({"ana_52_881_a.txt": A, "ben_53_882_a.txt": B}, "submissions.zip")
    take({"anapaz_52_991_a.txt": C}, "submissions (1).zip")
    take(from_moodle(("Cem", 41, A)), "moodle.zip")
    take(from_moodle(("Cem", 71, B)), "moodle.zip")
    students = {work.title: [each for each, _ in work.participants] for work in term(tmp_path / "9B", print)}
    assert students["submissions"][:1] == students["submissions 2"]
    assert students["moodle"] != students["moodle 2"]


def test_a_stored_assignment_opens(tmp_path):
    stored = Path(__file__).parent / "version_2" / "download"
    folder = shutil.copytree(stored, tmp_path / "9B") / "Unit 4"
    (essay,) = essays_in(folder).values()
    record = json.loads((folder / SUBFOLDER / "assignment.json").read_bytes())
    assert (essay.id, essay.review.submission.student) == tuple(
        record["files"][0][k] for k in ("id", "student")
    )
    assert absences(folder) == ["Ben Oz has handed in nothing."]
