"""Marking a group, and the class's spelling."""

import pytest

from ...classroom.essays import checked, hand_in, mark_on, on_disk, verdicts
from .teacher import press, under_cursor

AGE = "I [&1have>am|have lived|had R:VERB] twenty [&1years>years old M:ADJ] and two [cat>cats]."


@pytest.fixture
def window(open_folder, tmp_path):
    hand_in(tmp_path, "ana.txt", checked(AGE))
    return open_folder(tmp_path)


@pytest.mark.parametrize(("key", "verdict"), [("C", "confirmed"), ("D", "dismissed"), ("1", "confirmed")])
def test_one_key_decides_a_group_and_one_undo_takes_it_back(window, tmp_path, key, verdict):
    assert "together" in window.page.inspector.message.text()
    press(key)
    assert verdicts(on_disk(tmp_path, "ana.txt")) == {"have": verdict, "years": verdict, "cat": "unreviewed"}
    assert under_cursor(window) == "cat"
    press("Ctrl+Z")
    assert on_disk(tmp_path, "ana.txt") == checked(AGE)


def test_the_third_suggestion_takes_the_groups_place(window, tmp_path):
    press("3")
    review = on_disk(tmp_path, "ana.txt")
    assert (mark_on(review, "have").correction, verdicts(review)["years"]) == ("had", "dismissed")


def test_a_new_spelling_checks_the_class_again_and_keeps_decisions(qtbot, open_folder, engine, tmp_path):
    (tmp_path / "ana.txt").write_text("My frend likes this color.")
    window = open_folder(tmp_path, engine)
    qtbot.waitUntil(lambda: under_cursor(window) == "frend", timeout=60_000)
    press("D")
    next(action for action in window.spellings.actions() if action.data() == "british").trigger()
    qtbot.waitUntil(lambda: not window.checking.remaining, timeout=60_000)
    assert verdicts(on_disk(tmp_path, "ana.txt")) == {"frend": "dismissed", "color": "unreviewed"}


def test_a_whole_sentence_correction_says_what_it_leaves(qtbot, open_folder, engine, tmp_path):
    (tmp_path / "ana.txt").write_text("He go much fastly with a frend.")
    inspector = open_folder(tmp_path, engine).page.inspector
    qtbot.waitUntil(lambda: bool(inspector.choices), timeout=60_000)
    assert all("may still be wrong: “much fastly”" in choice.text() for choice in inspector.choices)
