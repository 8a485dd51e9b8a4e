"""The window asks whose an essay is, and never answers for the teacher."""

import pytest
from PySide6.QtWidgets import QAbstractButton

from redraft.classroom.store import SUBFOLDER
from redraft_gui.teacher.dialogs.follows import FollowsDialog
from redraft_gui.teacher.dialogs.give_back import GiveBackDialog

from ...classroom.essays import (
    HOLIDAY,
    checked,
    hand_in,
    mark_on,
    on_disk,
    remarked,
    rename,
    rewrite,
    verdicts,
)
from .teacher import click_row, press, read_again, write

OTHER = "There is <b>many</b> shops in our town."


@pytest.fixture
def in_doubt(open_folder, tmp_path):
    hand_in(tmp_path, "ana.txt", remarked(HOLIDAY, "For Ana."))
    (tmp_path / "ana.txt").write_text(OTHER)
    return open_folder(tmp_path)


def asked(window):
    return next((dialog for dialog in window.findChildren(FollowsDialog) if dialog.isVisible()), None)


def compare(window):
    window.page.doubt_strip.findChild(QAbstractButton).click()
    return asked(window)


def test_new_draft_of_chooses_nobody_and_enter_copies_nothing(qtbot, window, folder):
    window.marking.write_closing(folder / "ben.txt", "For Ben.")
    window.page.link_draft()
    dialog = asked(window)
    qtbot.waitUntil(dialog.isActiveWindow)
    press("Return")
    assert dialog.isVisible() and not dialog.ok.isEnabled() and not dialog.essays.selectedItems()
    assert on_disk(folder, "ana.txt").closing == ""


def test_marking_in_doubt_is_kept_back_until_the_teacher_has_seen_both_and_said_yes(in_doubt, tmp_path):
    assert "ana.txt" in in_doubt.notices.open["whose"].text and in_doubt.page.closing.toPlainText() == ""
    dialog = compare(in_doubt)
    assert (dialog.now.toPlainText(), dialog.ok.isEnabled()) == (OTHER, False)
    click_row(dialog.essays, 0)
    assert dialog.before.toPlainText().startswith("You wrote: For Ana.\n\nMy holiday")
    dialog.ok.click()
    assert on_disk(tmp_path, "ana.txt").closing == in_doubt.page.closing.toPlainText() == "For Ana."
    assert not in_doubt.notices.open and not in_doubt.page.doubt_strip.isVisible()


def test_no_is_asked_only_once(in_doubt, open_folder, tmp_path):
    compare(in_doubt).neither.click()
    assert not open_folder(tmp_path).notices.open
    assert on_disk(tmp_path, "ana.txt").closing == ""


def test_a_question_that_is_put_off_stays_by_the_essay_and_is_mentioned_at_giving_back(in_doubt):
    compare(in_doubt).cancel.click()
    assert in_doubt.page.doubt_strip.isVisible()
    in_doubt.give_back()
    assert "kept back" in in_doubt.findChild(GiveBackDialog).counts.text()


def test_an_answer_does_not_pass_to_a_file_that_took_the_name_meanwhile(qtbot, in_doubt, tmp_path):
    dialog = compare(in_doubt)
    (tmp_path / "ana.txt").write_text("Eggs, milk and bread.")
    in_doubt.marking.read()
    qtbot.waitUntil(lambda: not in_doubt.marking.reading)
    click_row(dialog.essays, 0)
    dialog.ok.click()
    assert on_disk(tmp_path, "ana.txt").closing == ""


def test_each_essay_in_doubt_is_asked_about_in_turn(open_folder, tmp_path):
    texts = {"ana": HOLIDAY, "ben": "Our two cats [sleeps>sleep] all day. They eat fish."}
    for name, shorthand in texts.items():
        hand_in(tmp_path, f"{name}.txt", remarked(shorthand, name))
        (tmp_path / f"{name}.txt").write_text(f"{checked(shorthand).text} Bye.")
    rename(tmp_path, ana="ben", ben="ana")
    window = open_folder(tmp_path)
    window.notices.open["whose"].actions[0][1]()
    for _ in texts:
        click_row(asked(window).essays, 0)
        asked(window).ok.click()
    assert [on_disk(tmp_path, f"{name}.txt").closing for name in texts] == ["ben", "ana"]
    assert not asked(window)


@pytest.mark.parametrize("key", ["R", "T"])
def test_what_is_half_typed_at_a_swap_stays_with_its_essay(qtbot, window, folder, key):
    press(key)
    write("For Ana")
    rename(folder, ana="ben", ben="ana")
    read_again(qtbot, window)
    press("Return", "Esc", "N")
    hers, his = on_disk(folder, "ben.txt"), on_disk(folder, "ana.txt")
    assert "For Ana" in (hers.closing, mark_on(hers, "go").comment)
    assert "For Ana" not in repr(his)
    assert "ana.txt is now ben.txt" in window.notices.open["renamed"].text


def test_undo_after_a_swap_touches_no_other_essay(qtbot, window, folder):
    press("C")
    rename(folder, ana="ben", ben="ana")
    read_again(qtbot, window)
    press("Ctrl+Z")
    assert verdicts(on_disk(folder, "ana.txt")) == {"has": "unreviewed", "cat": "unreviewed"}
    assert verdicts(on_disk(folder, "ben.txt"))["go"] == "confirmed"


def test_saving_an_essay_with_other_line_ends_is_no_new_draft(qtbot, window, folder):
    press("C")
    rewrite(folder / "ana.txt", "\n", "\r\n")
    read_again(qtbot, window)
    review = window.mark_cursor.review
    assert (review.draft, review.unchecked, verdicts(review)["go"]) == (1, (), "confirmed")
    assert not (folder / SUBFOLDER / "drafts").exists()
