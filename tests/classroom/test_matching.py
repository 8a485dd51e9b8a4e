"""A teacher's words reach only the student they were written for, whatever happens to the files."""

import json
import shutil
import tempfile
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import structs

from redraft.classroom.drafts import following, unrelated_to
from redraft.classroom.folder import Folder
from redraft.classroom.store import SUBFOLDER

from .essays import (
    HOLIDAY,
    checked,
    confirmed,
    decided,
    hand_in,
    mark_on,
    nameless,
    on_disk,
    remarked,
    rename,
    rewrite,
    verdicts,
)

PETS = (
    "Our pets\n\nI [has>have] two cats and a rabbit. They sleep in the kitchen. My brother feeds them daily."
)
TOWN = "There [is>are] many shops in our town. Tourists come by train. A river runs under the old bridge."
TASK = "Write a letter to your pen friend about one thing that you did during the last school year. " * 2
VERSION_1 = Path(__file__).parent / "version_1" / "class"


@pytest.fixture
def folder(tmp_path):
    hand_in(tmp_path, "ana.txt", remarked(HOLIDAY, "For Ana."))
    hand_in(tmp_path, "ben.txt", remarked(PETS, "For Ben."))
    return tmp_path


def opened(folder):
    """As the window or the command opens a class: all is read, and then saved."""
    source = Folder(folder, pytest.fail)
    for essay in source.listing().essays.values():
        source.save(essay)
    return Folder(folder, pytest.fail).listing()


def remarks(folder):
    return {path.stem: essay.review.closing for path, essay in opened(folder).essays.items()}


def doubts(folder):
    return {path.stem: [old.closing for old in olds] for path, olds in opened(folder).doubts.items()}


def revise(folder, name, change):
    source = Folder(folder, pytest.fail)
    essay = source.open(folder / name)
    source.save(replace(essay, review=change(essay.review)))


def close_with(folder, name, closing):
    revise(folder, name, lambda review: structs.replace(review, closing=closing))


def say_yes(folder, name):
    earlier = opened(folder).doubts[folder / name][0]
    revise(folder, name, lambda review: following(review, earlier))


def test_marking_follows_two_essays_whose_names_are_swapped(folder):
    rename(folder, ana="ben", ben="ana")
    assert (remarks(folder), doubts(folder)) == ({"ana": "For Ben.", "ben": "For Ana."}, {})
    assert on_disk(folder, "ben.txt") == remarked(HOLIDAY, "For Ana.")
    assert json.loads((folder / SUBFOLDER / "ben.txt.review.json").read_bytes())["closing"] == "For Ana."
    assert sorted(path.name for path in (folder / SUBFOLDER).rglob("*.json")) == [
        "ana.txt.review.json",
        "ben.txt.review.json",
    ]


def test_a_newcomer_who_takes_a_renumbered_name_starts_clean(folder):
    rename(folder, ana="ben", ben="cem")
    (folder / "ana.txt").write_text(checked(TOWN).text)
    assert (remarks(folder), doubts(folder)) == ({"ana": "", "ben": "For Ana.", "cem": "For Ben."}, {})


def test_removing_an_essay_and_giving_its_name_to_the_next_raises_no_question(folder):
    (folder / "ben.txt").replace(folder / "ana.txt")
    assert (remarks(folder), doubts(folder)) == ({"ana": "For Ben."}, {})


def test_renaming_there_and_back_keeps_the_latest_marking(folder):
    rename(folder, ana="anna")
    close_with(folder, "anna.txt", "Later.")
    rename(folder, anna="ana")
    assert (remarks(folder)["ana"], doubts(folder)) == ("Later.", {})


def test_a_new_draft_over_the_old_file_needs_no_question(folder):
    rewrite(folder / "ana.txt", "we go", "we went")
    assert (remarks(folder)["ana"], doubts(folder), on_disk(folder, "ana.txt").draft) == ("For Ana.", {}, 2)


def test_another_text_under_the_same_name_gets_nothing_until_the_teacher_says(folder):
    (folder / "ana.txt").write_text(checked(TOWN).text)
    assert (remarks(folder)["ana"], doubts(folder)) == ("", {"ana": ["For Ana."]})
    say_yes(folder, "ana.txt")
    assert (remarks(folder)["ana"], doubts(folder)) == ("For Ana.", {})
    rewrite(folder / "ana.txt", "is many", "are many")
    assert (remarks(folder)["ana"], doubts(folder)) == ("For Ana.", {})


def test_no_is_remembered_and_the_marking_waits_for_its_own_essay(folder):
    (folder / "ana.txt").write_text(checked(TOWN).text)
    others = opened(folder).doubts[folder / "ana.txt"]
    revise(folder, "ana.txt", lambda review: unrelated_to(review, others))
    assert doubts(folder) == {}
    (folder / "found.txt").write_bytes(checked(HOLIDAY).text.encode())
    assert remarks(folder) == {"ana": "", "ben": "For Ben.", "found": "For Ana."}


def test_new_drafts_under_swapped_names_are_asked_about_the_likeliest_first(folder):
    rewrite(folder / "ana.txt", "we go", "we went")
    rewrite(folder / "ben.txt", "I has", "I have")
    rename(folder, ana="ben", ben="ana")
    assert remarks(folder) == {"ana": "", "ben": ""}
    assert doubts(folder) == {"ana": ["For Ben.", "For Ana."], "ben": ["For Ana.", "For Ben."]}
    say_yes(folder, "ana.txt")
    assert doubts(folder) == {"ben": ["For Ana."]}
    say_yes(folder, "ben.txt")
    rewrite(folder / "ben.txt", "recieved", "received")
    assert (remarks(folder), doubts(folder)) == ({"ana": "For Ben.", "ben": "For Ana."}, {})


def test_the_text_of_the_task_does_not_make_two_essays_alike(tmp_path):
    hand_in(tmp_path, "ana.txt", remarked(TASK + "I swam.", "For Ana."))
    hand_in(tmp_path, "ben.txt", remarked(TASK + "We skied.", "For Ben."))
    (tmp_path / "ana.txt").write_text(TASK + "Dad cooked.")
    assert (remarks(tmp_path)["ana"], doubts(tmp_path)) == ("", {"ana": ["For Ana."]})


def test_a_copied_essay_gets_none_of_the_originals_marking(folder):
    shutil.copy(folder / "ana.txt", folder / "aaa.txt")
    assert (remarks(folder), doubts(folder)) == ({"aaa": "", "ana": "For Ana.", "ben": "For Ben."}, {})


@pytest.mark.parametrize("change", [("we go", "we went"), (checked(HOLIDAY).text, "")])
def test_a_copy_does_not_pass_for_a_rename_while_the_original_is_edited_or_unreadable(folder, change):
    shutil.copy(folder / "ana.txt", folder / "cem.txt")
    rewrite(folder / "ana.txt", *change)
    assert (remarks(folder)["cem"], doubts(folder)["cem"]) == ("", ["For Ana."])


def test_two_essays_with_one_text_keep_their_remarks_and_are_asked_about_when_renamed(folder):
    hand_in(folder, "cem.txt", remarked(HOLIDAY, "For Cem."))
    assert (remarks(folder), doubts(folder)) == (
        {"ana": "For Ana.", "ben": "For Ben.", "cem": "For Cem."},
        {},
    )
    rename(folder, ana="one", cem="two")
    assert remarks(folder) == {"ben": "For Ben.", "one": "", "two": ""}
    assert sorted(doubts(folder)["one"]) == ["For Ana.", "For Cem."]
    rewrite(folder / "one.txt", "we go", "we went")
    assert sorted(doubts(folder)["one"]) == ["For Ana.", "For Cem."]


def test_an_essay_that_nobody_marked_raises_no_question(tmp_path):
    hand_in(tmp_path, "ana.txt", checked(HOLIDAY))
    (tmp_path / "ana.txt").write_text(checked(TOWN).text)
    assert doubts(tmp_path) == {}


@pytest.mark.parametrize("name", ["ana.txt", "restored.txt"])
def test_restoring_an_older_copy_keeps_what_was_marked_since(folder, name):
    revise(folder, "ana.txt", lambda review: decided(review, "go", comment="On draft 1."))
    first = (folder / "ana.txt").read_bytes()
    rewrite(folder / "ana.txt", "we go", "we goed")
    revise(folder, "ana.txt", lambda review: decided(review, "big", verdict="dismissed"))
    revise(folder, "ana.txt", lambda review: decided(review, "about", comment="On draft 2."))
    close_with(folder, "ana.txt", "Later.")
    (folder / "ana.txt").unlink()
    (folder / name).write_bytes(first)
    review = opened(folder).essays[folder / name].review
    assert verdicts(review) == verdicts(confirmed(HOLIDAY)) | {"big": "dismissed"}
    assert [mark_on(review, words).comment for words in ("go", "about")] == ["On draft 1.", "On draft 2."]
    assert (review.closing, review.draft, review.unchecked) == ("Later.", 1, ())


def test_an_older_copy_put_beside_the_new_draft_is_offered_its_marking(folder):
    first = (folder / "ana.txt").read_bytes()
    rewrite(folder / "ana.txt", "we go", "we went")
    opened(folder)
    (folder / "old.txt").write_bytes(first)
    say_yes(folder, "old.txt")
    assert on_disk(folder, "old.txt") == remarked(HOLIDAY, "For Ana.")
    assert (on_disk(folder, "ana.txt").draft, doubts(folder)) == (2, {})


def test_two_drafts_side_by_side_have_one_student_and_each_its_own_marking(folder):
    (folder / "second.txt").write_text(checked(HOLIDAY).text.replace("we go", "we went"))
    first = opened(folder).essays[folder / "ana.txt"].review
    revise(folder, "second.txt", lambda review: following(review, first))
    close_with(folder, "second.txt", "Better.")
    rename(folder, ana="second", second="ana")
    assert remarks(folder) == {"ana": "Better.", "ben": "For Ben.", "second": "For Ana."}
    assert len({essay.review.submission.student for essay in opened(folder).essays.values()}) == 2


def test_line_ends_alone_change_nothing_even_inside_a_sentence(tmp_path):
    wrapped = "Last summer\nwe [go>went] to\nthe sea. "
    wrapped += "I [&1have>am] twenty\n[&1years>years old]. It [was\nbeen>was] hot."
    hand_in(tmp_path, "ana.txt", remarked(wrapped, "For Ana."))
    rewrite(tmp_path / "ana.txt", "\n", "\r\n")
    review = opened(tmp_path).essays[tmp_path / "ana.txt"].review
    assert nameless(review) == remarked(wrapped.replace("\n", "\r\n"), "For Ana.")
    rewrite(tmp_path / "ana.txt", "\r\n", "\n")
    assert on_disk(tmp_path, "ana.txt") == remarked(wrapped, "For Ana.")
    assert not (tmp_path / SUBFOLDER / "drafts").exists()


def test_a_window_that_missed_the_swap_still_saves_to_the_right_essay(folder):
    stale = Folder(folder, pytest.fail)
    essay = stale.open(folder / "ana.txt")
    rename(folder, ana="ben", ben="ana")
    opened(folder)
    stale.save(replace(essay, review=structs.replace(essay.review, closing="For Ana, again.")))
    assert remarks(folder) == {"ana": "For Ben.", "ben": "For Ana, again."}


def test_a_name_inside_a_review_cannot_lead_out_of_the_folder(folder):
    path = folder / SUBFOLDER / "ana.txt.review.json"
    stored = json.loads(path.read_bytes())
    stored["submission"]["id"] = "../escaped"
    path.write_text(json.dumps(stored))
    (folder / "ana.txt").write_text(checked(TOWN).text)
    assert doubts(folder) == {"ana": ["For Ana."]}
    assert not list(folder.glob("*.json"))


@pytest.fixture
def version_1(tmp_path):
    return shutil.copytree(VERSION_1, tmp_path / "class")


def add_version_1(folder, name, review):
    """Save a review with only the keys that version 1 has at its top."""
    hand_in(scratch := folder.parent / name.replace("/", "-"), "a.txt", review)
    stored = json.loads((scratch / SUBFOLDER / "a.txt.review.json").read_bytes()) | {"version": 1}
    del stored["submission"], stored["spelling"]
    (path := folder / SUBFOLDER / name).parent.mkdir(exist_ok=True)
    path.write_text(json.dumps(stored))


def test_version_1_reviews_follow_a_swap_made_before_they_are_first_opened(version_1):
    whole = on_disk(version_1, "essay.txt")
    (version_1 / "ben.txt").write_bytes(checked(PETS).text.encode())
    add_version_1(version_1, "ben.txt.review.json", remarked(PETS, "For Ben."))
    rename(version_1, essay="ben", ben="essay")
    assert (remarks(version_1), doubts(version_1)) == ({"ben": "Well done.", "essay": "For Ben."}, {})
    assert on_disk(version_1, "ben.txt") == structs.replace(whole, version=2)


def test_a_version_1_draft_comes_back_after_its_essay_is_renamed(version_1):
    (version_1 / "ben.txt").write_bytes(checked(PETS).text.replace("I has", "I have").encode())
    add_version_1(version_1, "ben.txt.review.json", remarked(PETS.replace("[has>have]", "have"), "Later."))
    add_version_1(version_1, "drafts/ben.txt.0123456789ab.json", remarked(PETS, "At first."))
    rename(version_1, ben="benjamin")
    opened(version_1)
    rewrite(version_1 / "benjamin.txt", "I have", "I has")
    assert on_disk(version_1, "benjamin.txt") == remarked(PETS, "Later.")


def test_the_review_that_version_1_left_at_a_rename_matters_only_if_it_holds_more(version_1):
    (version_1 / "new.txt").write_bytes(checked(PETS).text.encode())
    add_version_1(version_1, "old.txt.review.json", confirmed(PETS))
    add_version_1(version_1, "new.txt.review.json", remarked(PETS, "Later."))
    assert doubts(version_1) == {}
    rename(version_1, new="old")
    say_yes(version_1, "old.txt")
    assert (remarks(version_1)["old"], doubts(version_1)) == ("Later.", {})


STUDENTS = {"holiday": HOLIDAY, "pets": PETS, "town": TOWN}
HANDED_IN = st.tuples(st.sampled_from(sorted(STUDENTS)), st.integers(0, 2), st.booleans())


@settings(max_examples=40)
@given(st.lists(st.dictionaries(st.sampled_from("1234"), HANDED_IN, max_size=4), min_size=1, max_size=4))
def test_no_run_of_names_drafts_and_copies_misplaces_or_loses_a_remark(terms):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for number, (student, shorthand) in enumerate(STUDENTS.items(), 1):
            hand_in(folder, f"{number}.txt", remarked(shorthand, student))
        for files in terms:
            for path in folder.glob("*.txt"):
                path.unlink()
            for stem, (student, draft, windows) in files.items():
                text = checked(STUDENTS[student]).text + ["", f" Bye {student}.", f" More {student}."][draft]
                (folder / f"{stem}.txt").write_text(text, newline="\r\n" if windows else "\n")
            listing = opened(folder)
            given_back = {path.stem: essay.review.closing for path, essay in listing.essays.items()}
            assert all(closing in ("", files[stem][0]) for stem, closing in given_back.items())
            kept = [*filter(None, given_back.values()), *(review.closing for review in listing.absent)]
            assert sorted(kept) == sorted(STUDENTS)
