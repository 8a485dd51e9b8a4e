import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest
from msgspec import structs

from redraft import storage
from redraft.classroom.folder import Folder, list_essays
from redraft.classroom.review import Submission
from redraft.classroom.settings import Settings, Teacher, teacher_path
from redraft.classroom.store import SUBFOLDER
from redraft.errors import RedraftError

from .essays import HOLIDAY, checked, confirmed, decided, hand_in, mark_on, on_disk, unchecked, verdicts

STORED = Path(__file__).parent / "version_1"


def test_lock_files_hidden_files_and_exports_are_not_essays(tmp_path):
    ignored = [
        "~$ana.docx",
        ".~lock.ana.odt#",
        "Thumbs.db",
        "ana.marked.docx",
        "ana.marked.pdf",
        "class-findings.csv",
    ]
    for name in ["essay 10.txt", "Essay 2.docx", "scan.pdf", *ignored]:
        (tmp_path / name).touch()
    (tmp_path / "marked").mkdir()
    assert [path.name for path in list_essays(tmp_path)] == ["Essay 2.docx", "essay 10.txt", "scan.pdf"]


def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(RedraftError, match="nowhere"):
        list_essays(tmp_path / "nowhere")


@pytest.mark.parametrize("name", ["ana.txt", "Ана 🎉.md", "я" * 122 + ".txt"])
def test_a_review_survives_a_move_to_another_place(tmp_path, name):
    hand_in(tmp_path / "here", name, confirmed(HOLIDAY))
    shutil.move(tmp_path / "here", tmp_path / "there")
    assert on_disk(tmp_path / "there", name) == confirmed(HOLIDAY)


def test_a_renamed_essay_keeps_its_review(tmp_path):
    hand_in(tmp_path, "untitled.txt", confirmed(HOLIDAY))
    (tmp_path / "untitled.txt").rename(tmp_path / "ana.txt")
    assert on_disk(tmp_path, "ana.txt") == confirmed(HOLIDAY)


def test_handing_in_the_wrong_file_for_a_while_loses_nothing(tmp_path):
    essay = hand_in(tmp_path, "ana.txt", confirmed(HOLIDAY))
    essay.path.write_text("Eggs, milk and bread.")
    folder = Folder(tmp_path, print)
    assert not folder.save(folder.open(essay.path)).review.marks
    essay.path.write_bytes(essay.review.text.encode())
    assert folder.save(folder.open(essay.path)).review == essay.review


@pytest.mark.parametrize(
    "damage",
    [lambda data: data[:200], lambda data: b"", lambda data: data.replace(b'"end": 29', b'"end": 9999')],
)
def test_a_damaged_review_is_kept_aside_and_never_overwritten(tmp_path, damage):
    essay = hand_in(tmp_path, "ana.txt", confirmed(HOLIDAY))
    path = tmp_path / SUBFOLDER / "ana.txt.review.json"
    path.write_bytes(damaged := damage(path.read_bytes()))
    warnings = []
    folder = Folder(tmp_path, warnings.append)
    assert not folder.save(folder.open(essay.path)).review.marks
    (aside,) = path.parent.glob("*.damaged-*")
    assert aside.read_bytes() == damaged
    assert aside.name in warnings[0]


def test_a_newer_review_is_refused_and_left_as_it_is(tmp_path):
    essay = hand_in(tmp_path, "ana.txt", checked(HOLIDAY))
    path = tmp_path / SUBFOLDER / "ana.txt.review.json"
    path.write_text(newer := json.dumps({"version": 99, "anything": []}))
    folder = Folder(tmp_path, print)
    with pytest.raises(RedraftError, match="newer Redraft"):
        folder.open(essay.path)
    with pytest.raises(RedraftError, match="newer Redraft"):
        folder.save(replace(essay, review=confirmed(HOLIDAY)))
    assert path.read_text() == newer


def test_newer_settings_are_left_alone_and_the_usual_ones_are_used(tmp_path):
    (tmp_path / SUBFOLDER).mkdir()
    (path := tmp_path / SUBFOLDER / "settings.json").write_text('{"version": 99}')
    warnings = []
    folder = Folder(tmp_path, warnings.append)
    assert folder.settings() == Settings()
    assert "newer Redraft" in warnings[0]
    with pytest.raises(RedraftError):
        folder.save_settings(Settings())
    assert path.read_text() == '{"version": 99}'


def test_copies_that_save_at_the_same_moment_lose_no_decision(tmp_path):
    essay = hand_in(tmp_path, "ana.txt", checked(HOLIDAY))

    def confirm(words):
        Folder(tmp_path, print).save(replace(essay, review=decided(essay.review, words, verdict="confirmed")))

    with ThreadPoolExecutor(5) as pool:
        list(pool.map(confirm, verdicts(essay.review)))
    assert on_disk(tmp_path, "ana.txt") == confirmed(HOLIDAY)


def test_a_new_class_starts_with_the_teachers_own_codes(tmp_path):
    storage.store(teacher_path(), storage.load(STORED / "teacher.json", Teacher))
    settings = Folder(tmp_path, print).settings()
    assert (settings.teacher, settings.codes[0].short) == ("Room 4", "Sp")


def test_version_1_files_still_open(tmp_path):
    folder = Folder(shutil.copytree(STORED / "class", tmp_path / "class"), pytest.fail)
    review, settings = folder.open(folder.files[0]).review, folder.settings()
    assert verdicts(review) == {"recieved": "confirmed", "kite": "confirmed"}
    assert mark_on(review, "kite").comment == "Good word!"
    assert (review.draft, review.earlier[0].outcome, review.closing) == (2, "fixed", "Well done.")
    assert (settings.code_of(review.marks[0]).short, settings.focus) == ("Sp", ("spelling",))


def test_version_1_is_saved_as_version_2_with_nothing_lost_or_checked_again(tmp_path):
    def holds(new, old):
        if isinstance(old, dict):
            return all(holds(new[key], value) for key, value in old.items() if key != "version")
        if isinstance(old, list):
            return len(new) == len(old) and all(map(holds, new, old))
        return new == old

    folder = Folder(shutil.copytree(STORED / "class", tmp_path / "class"), pytest.fail)
    essay = folder.open(folder.files[0])
    assert essay.review.sentences == unchecked(essay.review.text).sentences
    folder.save(replace(essay, review=structs.replace(essay.review, closing="Again.")))
    folder.save_settings(folder.settings())
    for name, changes in {"essay.txt.review.json": {"closing": "Again."}, "settings.json": {}}.items():
        old, new = (json.loads((top / "class" / SUBFOLDER / name).read_bytes()) for top in (STORED, tmp_path))
        assert new["version"] == 2 and holds(new, old | changes)


def test_version_2_files_open(tmp_path):
    folder = Folder(shutil.copytree(STORED.with_name("version_2") / "class", tmp_path / "class"), pytest.fail)
    review = folder.open(folder.files[0]).review
    assert [(mark.verdict, mark.group) for mark in review.marks] == [("confirmed", 13), ("confirmed", 13)]
    assert review.sentences[1].context == ("I am Mina.",)
    assert review.spelling == folder.settings().spelling == "british"
    assert review.submission == Submission(
        "5d0c1a7e93b24f68", "a41f6be2077c39d5", "essay.txt", ("a41f6be2077c39d5",), ("0e8b52c6f1d4a397",)
    )
