"""Two copies of Redraft on one class, at once or through a sync client."""

import shutil
from dataclasses import replace

import pytest
from msgspec import structs

from redraft.classroom.codes import DEFAULT_CODES, Code
from redraft.classroom.folder import Folder
from redraft.classroom.joining import from_copy, merged, merged_settings
from redraft.classroom.settings import Settings
from redraft.classroom.store import SUBFOLDER

from .essays import HOLIDAY, checked, conflict_copy, decided, hand_in, mark_on, on_disk, verdicts


def test_a_decision_does_not_erase_the_other_copys_comment_code_or_correction():
    base = checked(HOLIDAY)
    theirs = decided(base, "go", verdict="confirmed", comment="When?", code="word", correction="drove")
    assert merged(base, decided(base, "go", verdict="confirmed"), theirs) == theirs


def test_two_comments_on_one_mark_and_two_closing_remarks_are_all_kept():
    base = checked(HOLIDAY)
    ours, theirs = (
        structs.replace(decided(base, "go", verdict="confirmed", comment=words), closing=words)
        for words in ("Ours.", "Theirs.")
    )
    both = merged(base, ours, theirs)
    assert (mark_on(both, "go").comment, both.closing) == ("Theirs. Ours.", "Theirs.\nOurs.")


def test_each_copys_changes_to_the_codes_and_settings_stay():
    first, second, *rest = DEFAULT_CODES
    ours = Settings(codes=(replace(first, short="Sp"), *rest, Code("a", "A", "Ours")), sensitivity="more")
    theirs = Settings(codes=(replace(first, meaning="Letters"), second, *rest, Code("b", "B", "Theirs")))
    both = merged_settings(Settings(), ours, structs.replace(theirs, teacher="Room 4"))
    assert both.codes == (replace(first, short="Sp", meaning="Letters"), *ours.codes[1:], theirs.codes[-1])
    assert (both.sensitivity, both.teacher) == ("more", "Room 4")


@pytest.mark.parametrize(
    "name",
    [
        "ana.txt.review (conflicted copy 2026-03-01).json",
        "ana.txt.review-LAPTOP.json",
        "ana.txt.review.sync-conflict-20260301-101500-ABCDEFG.json",
        "ana.txt.review 2.json",
        "ana (1).txt.review.json",
    ],
)
def test_a_conflict_copy_is_found_under_any_name_and_changes_nothing_unasked(tmp_path, name):
    ours = decided(checked(HOLIDAY), "go", verdict="confirmed")
    essay = hand_in(tmp_path, "ana.txt", ours)
    conflict_copy(essay, name, decided(checked(HOLIDAY), "about", verdict="dismissed"))
    [conflict] = Folder(tmp_path, pytest.fail).listing().conflicts
    assert (conflict.path.name, on_disk(tmp_path, "ana.txt")) == (name, ours)
    assert verdicts(from_copy(ours, conflict.copy).applied(ours)) == verdicts(ours) | {"about": "dismissed"}


def test_a_conflict_copy_that_adds_nothing_is_no_conflict(tmp_path):
    essay = hand_in(tmp_path, "ana.txt", decided(checked(HOLIDAY), "go", verdict="confirmed"))
    conflict_copy(essay, "ana.txt.review 2.json", checked(HOLIDAY))
    assert not Folder(tmp_path, pytest.fail).listing().conflicts


def test_a_conflict_copy_that_is_left_alone_is_the_review(tmp_path):
    hand_in(tmp_path, "ana.txt", ours := decided(checked(HOLIDAY), "go", verdict="confirmed"))
    shutil.move(tmp_path / SUBFOLDER / "ana.txt.review.json", tmp_path / SUBFOLDER / "ana.txt.review 2.json")
    assert on_disk(tmp_path, "ana.txt") == ours
