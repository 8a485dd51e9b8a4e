"""`redraft review` can ask nothing, and one file in the way does not stop it."""

import pytest

from redraft import Checker, cli

from ..classroom.essays import HOLIDAY, conflict_copy, hand_in, remarked, rename
from ..classroom.schools import ESSAYS, download, from_moodle, moodle_import, worksheet
from ..gui.scripted_engine import ScriptedChecker


@pytest.fixture
def folder(monkeypatch, tmp_path):
    monkeypatch.setattr(Checker, "_sentences", ScriptedChecker())
    hand_in(tmp_path, "ana.txt", remarked(HOLIDAY, "For Ana."))
    hand_in(tmp_path, "ben.txt", remarked("I [has>have] two cats.", "For Ben."))
    return tmp_path


def review(folder):
    return cli.run(["review", str(folder), "-o", str(folder / "out")])


def page(folder, stem):
    return (folder / "out" / f"{stem}.marked.html").read_text(encoding="utf-8")


def test_remarks_go_with_the_essays_when_names_are_swapped(folder, capsys):
    rename(folder, ana="ben", ben="ana")
    assert review(folder) == 0
    assert "For Ben." in page(folder, "ana") and "For Ana." not in page(folder, "ana")
    assert "ben.txt is the essay that was marked as ana.txt" in capsys.readouterr().err


def test_remarks_in_doubt_are_kept_back_and_every_run_says_so(folder, capsys):
    (folder / "ana.txt").write_text("My frend lives near the old bridge.")
    for _ in range(2):
        assert review(folder) == 0
        assert "For Ana." not in page(folder, "ana") and "friend" in page(folder, "ana")
        assert "ana.txt: your earlier marking of ana.txt is kept back" in capsys.readouterr().err


def test_a_conflict_copy_is_named_and_not_used(folder, capsys):
    essay = hand_in(folder, "cem.txt", remarked("Hello.", "Here."))
    conflict_copy(essay, "cem.txt.review 2.json", remarked("Hello.", "Elsewhere."))
    assert review(folder) == 0
    assert "cem.txt.review 2.json is a second copy" in capsys.readouterr().err
    assert "Elsewhere." not in page(folder, "cem")


@pytest.mark.parametrize(
    ("name", "status"),
    [("ana.marked.docx", 0), ("ana.marked.html", 2), ("class-findings.csv", 2), ("class-findings.xlsx", 2)],
)
def test_an_export_that_cannot_be_replaced_is_named_and_the_rest_are_written(folder, capsys, name, status):
    review(folder)
    names = {path.name for path in (folder / "out").iterdir()}
    for other in names - {name}:
        (folder / "out" / other).unlink()
    (folder / "out" / name).chmod(0o444)
    assert review(folder) == status
    assert {path.name for path in (folder / "out").iterdir()} == names
    said = capsys.readouterr().err
    assert "another program has it open" in said and f"The {name} that is there is an old one." in said


@pytest.mark.any_script
def test_a_download_is_marked_and_nothing_is_written_outside_the_output(folder, capsys):
    files = from_moodle(("Zoë", 41, ESSAYS[0])) | from_moodle(("ليلى", 42, b"\xff\xd8\xff"), file="IMG_7.jpg")
    source, output = download(folder / "work.zip", files), folder / "out"
    (folder / "list.csv").write_bytes(worksheet(("Zoë", 41), ("ليلى", 42), ("Tomás", 43)))
    before = {path: path.read_bytes() for path in folder.iterdir() if path.is_file()}
    for _ in range(2):
        assert (
            cli.run(["review", str(source), "-o", str(output), "--class-list", str(folder / "list.csv")]) == 0
        )
        said = capsys.readouterr().err
        assert "ليلى - IMG_7.jpg is a picture" in said and "Tomás has handed in nothing" in said
    assert {path: path.read_bytes() for path in folder.iterdir() if path.is_file()} == before
    assert [path.name for path in output.glob("*/")] == ["work"] and "friend" in page(folder, "Zoë")
    assert set(moodle_import(output / "feedback.zip", {41, 42, 43})) == {41}


def test_a_class_or_a_download_with_several_assignments_gives_the_one_that_is_named(folder, capsys):
    files = {f"In/Ana/Unit {n}/Version 1/a.txt": ESSAYS[n] for n in (1, 2)}
    source, options = str(download(folder / "t.zip", files)), ["-o", str(folder / "out"), "--assignment"]
    assert cli.run(["review", source, *options, "Unit 3"]) == 2
    assert "It has: Unit 1, Unit 2" in capsys.readouterr().err
    for name in ("Unit 1", "Unit 2"):
        assert cli.run(["review", source, "--class", str(folder / "9B"), *options, name]) == 0
    assert "garden" in page(folder, "Ana")
    assert cli.run(["review", str(folder / "9B"), *options, "Unit 1"]) == 0
    assert "market" in page(folder, "Ana")


@pytest.mark.parametrize("output", [".", "marked"])
def test_essays_with_a_systems_names_are_marked_in_place_if_the_output_is_among_them(folder, output):
    (source := folder / "submissions").mkdir()
    for name, text in zip(("ana_52_881_essay", "ben_53_882_essay"), ESSAYS, strict=False):
        (source / f"{name}.txt").write_text(text)
    assert cli.run(["review", str(source), "-o", str(source / output)]) == 0
    assert (source / output / "ana_52_881_essay.marked.docx").is_file()
    assert (source / "redraft-review" / "ana_52_881_essay.txt.review.json").is_file()
