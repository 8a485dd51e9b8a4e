"""Later downloads, drafts that are handed back, and the text that a class shares."""

import random
from dataclasses import replace

import pytest
from msgspec import structs

from redraft.classroom.drafts import following, unrelated_to
from redraft.classroom.exports.job import Choices, export
from redraft.classroom.folder import Folder
from redraft.classroom.intake.opening import add_essays, opened, take_in
from redraft.classroom.review import to_check_again
from redraft.classroom.settings import Settings
from redraft.classroom.store import SUBFOLDER
from redraft.classroom.summary import tally
from redraft.documents import new_document

from .essays import checked, hand_in, remarked, verdicts
from .schools import ESSAYS, TASK, download, essays_in, from_moodle, taken, texts_in

A, B, C, D = ESSAYS


@pytest.fixture
def take(tmp_path):
    return lambda files, warn=print: taken(download(tmp_path / "work.zip", files), tmp_path / "9B", warn)


def remark_on_all(folder):
    for essay in essays_in(folder).values():
        closing = essay.review.closing or f"For {essay.stem}."
        Folder(folder, print).save(replace(essay, review=structs.replace(essay.review, closing=closing)))


def remarks(folder):
    return {essay.stem: essay.review.closing for essay in essays_in(folder).values()}


def test_late_work_is_added_and_a_resubmission_is_the_next_draft(take):
    remark_on_all(folder := take(from_moodle(("Ana", 41, A), ("Ben", 42, B), ("Cem", 43, C))))
    assert take(from_moodle(("Ana", 41, A), ("Ben", 42, B + " It is fun."), ("Dov", 44, D))) == folder
    assert remarks(folder) == {"Ana": "For Ana.", "Ben": "For Ben.", "Cem": "For Cem.", "Dov": ""}
    assert essays_in(folder)["Ben.txt"].review.draft == 2
    assert [path.read_text() for path in (folder / SUBFOLDER / "replaced").iterdir()] == [B]


def test_an_older_download_takes_nothing_back(take):
    first, said = {"ana_52_881_essay.txt": A, "ben_53_882_essay.txt": B}, []
    folder = take(first)
    take({"ana_52_990_essay-1.txt": C, "ben_53_882_essay.txt": B})
    take(first, said.append)
    assert texts_in(folder) == {"ana.txt": C, "ben.txt": B} and "earlier draft" in said[0]


def test_a_student_who_hands_in_anothers_old_text_gets_none_of_its_marking(take):
    remark_on_all(folder := take(from_moodle(("Ana", 41, A))))
    take(from_moodle(("Ana", 41, C), ("Ben", 42, A)))
    assert remarks(folder) == {"Ana": "For Ana.", "Ben": ""}
    assert not Folder(folder, print).listing().doubts


def test_an_upload_that_names_nobody_replaces_nothing_and_is_not_doubled(take):
    remark_on_all(folder := take({"Unit 4/my essay.txt": A}))
    take({"Unit 4/my essay.txt": B, "Unit 4/my essay(1).txt": A + "\r\n"})
    assert remarks(folder) == {"my essay": "For my essay.", "my essay (2)": ""}


def test_a_download_restores_a_lost_record_without_doubling_an_essay(take, tmp_path):
    remark_on_all(folder := take(from_moodle(("Ana", 41, A))))
    (folder / SUBFOLDER / "assignment.json").write_text("{")
    with opened(source := tmp_path / "work.zip") as (again,):
        take_in(again, folder, source, print, print)
    assert remarks(folder) == {"Ana": "For Ana."} and Folder(folder, print).assignment.files[0].address


def test_late_work_that_only_a_sync_conflict_copy_records_is_still_its_students(take):
    record = take(from_moodle(("Ana", 41, A))) / SUBFOLDER / "assignment.json"
    before = record.read_bytes()
    folder = take(from_moodle(("Ana", 41, A), ("Ben", 42, B)))
    ids = {essay.id for essay in essays_in(folder).values()}
    record.rename(record.with_stem("assignment (conflicted copy)"))
    record.write_bytes(before)
    assert {essay.id for essay in essays_in(folder).values()} == ids


@pytest.mark.parametrize("seed", range(5))
def test_no_run_of_downloads_and_swaps_gives_a_remark_to_another_student(take, seed):
    chance, texts, owners = random.Random(seed), {41: A, 42: A}, {}
    for step in range(6):
        folder = take(from_moodle(*(("Wang Wei", id, text) for id, text in texts.items())))
        if chance.random() < 0.5:
            one, other = chance.sample(sorted(folder.glob("*.txt")), 2)
            data = one.read_bytes()
            one.write_bytes(other.read_bytes())
            other.write_bytes(data)
        source = Folder(folder, print)
        handed = {each.id: each.address for each in source.assignment.files}
        for essay in source.listing().essays.values():
            if essay.id in handed:
                assert essay.review.closing == owners.get(handed[essay.id], "")
                owners[handed[essay.id]] = handed[essay.id]
                source.save(replace(essay, review=structs.replace(essay.review, closing=handed[essay.id])))
        texts[chance.choice((41, 42, 43))] = chance.choice(ESSAYS) + " More." * chance.choice((0, step))
    assert len(owners) >= 2


@pytest.mark.parametrize("name", ["ana.marked.docx", "ana (1).docx", "ana.marked (2).docx"])
@pytest.mark.parametrize("text", [A + " It is fun.", D])
def test_a_file_that_comes_back_is_the_next_draft_once_the_teacher_says_so(tmp_path, name, text):
    hand_in(tmp_path, "ana.txt", remarked(A, "For Ana."))
    hand_in(tmp_path, "ben.txt", remarked(B, "For Ben."))
    new_document().save(text, tmp_path / name)
    folder = Folder(tmp_path, print)
    listing = folder.listing()
    essay, (earlier,) = listing.essays[tmp_path / name], listing.doubts[tmp_path / name]
    assert (essay.review.closing, earlier.closing, len(listing.doubts)) == ("", "For Ana.", 1)
    assert not folder.listing([replace(essay, review=unrelated_to(essay.review, [earlier]))]).doubts
    folder.save(replace(essay, review=following(essay.review, earlier)))
    listing = folder.listing()
    assert listing.essays[tmp_path / name].review.submission.student == earlier.submission.student
    assert not listing.doubts


def test_exports_among_the_essays_are_no_drafts_and_never_replace_one(tmp_path):
    def give_back():
        folder = Folder(tmp_path, print)
        essays = list(folder.listing().essays.values())
        export(folder, essays, Settings(), Choices("hints", True, frozenset({"word"})), tmp_path, print)

    hand_in(tmp_path, "ana.txt", remarked(A, "For Ana."))
    give_back()
    assert list(texts_in(tmp_path)) == ["ana.txt"]
    new_document().save(A + " It is fun.", tmp_path / "ana.marked.docx")
    give_back()
    assert texts_in(tmp_path) == {"ana.txt": A, "ana.marked.docx": A + " It is fun."}


def test_a_file_that_is_added_replaces_none_of_its_name(tmp_path):
    hand_in(folder := tmp_path / "class", "ana.txt", remarked(A, "For Ana."))
    (tmp_path / "ana.txt").write_text(A + " It is fun.")
    add_essays(folder, [tmp_path / "ana.txt"], pytest.fail)
    assert [path.name for path in Folder(folder, print).listing().doubts] == ["ana (2).txt"]


def test_text_that_most_of_the_class_shares_is_not_checked_or_counted(tmp_path):
    task = TASK.replace("matters", "[matters>matter]")
    for name, text in {"ana": "My [frend>friend] is here.", "ben": B, "cem": C, "dov": ""}.items():
        hand_in(tmp_path, f"{name}.txt", checked(f"{task}\n\nDear Sam,\n\n{text}" if text else task))
    (tmp_path / "eva.txt").write_text(f"{D}\n\nDear Sam,\n\nBye.")
    folder = Folder(tmp_path, print)
    listing = folder.listing()
    ana = listing.essays[tmp_path / "ana.txt"].review
    assert (list(verdicts(ana)), tally(ana, Settings()).words) == (["frend"], 4)
    assert [each.text for each in to_check_again(ana).to_check] == ["My frend is here."]
    assert listing.essays[tmp_path / "eva.txt"].review.shared == ()
    assert "is empty" in str(listing.skipped[tmp_path / "dov.txt"])
    folder.save(listing.essays[tmp_path / "ana.txt"])
    folder.store.change_assignment(lambda stored: structs.replace(stored, mark_shared=True))
    assert essays_in(tmp_path)["ana.txt"].review.to_check[0].text == TASK


def test_three_drafts_of_one_essay_are_all_marked(tmp_path):
    for number in range(3):
        (tmp_path / f"try {number}.txt").write_text(f"{A} {B} {C} That is {number}.")
    assert not any(essay.review.shared for essay in essays_in(tmp_path).values())
