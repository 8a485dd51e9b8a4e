"""Nothing is lost, whatever happens to the files or is typed."""

import shutil
import subprocess
import sys
from random import Random

import pytest
from PySide6.QtGui import QTextOption
from PySide6.QtWidgets import QApplication

from redraft.classroom.store import SUBFOLDER
from redraft.text.spans import Span
from redraft_gui.teacher.dialogs.earlier import EarlierDialog
from redraft_gui.teacher.dialogs.follows import FollowsDialog

from ...classroom.essays import HOLIDAY, checked, confirmed, hand_in, nameless, on_disk, verdicts
from ...documents.samples import FILES
from .teacher import PETS, click_row, press, read_again, under_cursor, write


@pytest.mark.parametrize("seed", range(4))
def test_any_run_of_keys_is_saved_as_shown_and_undoes_to_the_start(window, folder, seed):
    random = Random(seed)
    keys = [*"CDNPEKMTR[]1X", "Return", "Return", "Esc", "Esc", "Space", "Backspace", "Ctrl+Z", "Down"]
    for _ in range(120):
        if random.random() < 0.1 and not QApplication.activePopupWidget():
            start = random.randrange(len(window.mark_cursor.review.text) - 12)
            window.page.view.select(Span(start, start + random.randrange(12)))
        press(random.choice(keys))
    press("Esc", "Esc", "N")
    assert all(on_disk(folder, essay.name) == nameless(essay.review) for essay in window.marking.in_order())
    assert window.marking.history.done or window.marking.history.undone
    while window.marking.history.done:
        window.mark_cursor.undo()
    assert (on_disk(folder, "ana.txt"), on_disk(folder, "ben.txt")) == (checked(HOLIDAY), checked(PETS))


def test_a_new_draft_keeps_decisions_and_shows_what_was_fixed(qtbot, window, folder):
    press("C", "C")
    (folder / "ana.txt").write_text(window.mark_cursor.review.text.replace("we go", "we went"))
    read_again(qtbot, window)
    assert verdicts(window.mark_cursor.review)["recieved"] == "confirmed"
    assert window.page.draft.text() == "Draft 2. In the changed sentences: 1 fixed."
    assert not window.marking.history.done
    window.page.show_earlier()
    assert "Now: Last summer we went to the sea." in window.findChild(EarlierDialog).page.toPlainText()


def test_a_half_typed_correction_does_not_pass_to_another_finding_of_a_new_draft(qtbot, window, folder):
    press("E")
    write("travelled")
    (folder / "ana.txt").write_text(window.mark_cursor.review.text.replace("we go", "we went"))
    read_again(qtbot, window)
    press("Return")
    mark = window.mark_cursor.mark
    assert (under_cursor(window), mark.correction, mark.verdict) == ("seeing", "to seeing", "unreviewed")


def test_an_endless_word_is_wrapped_anywhere(open_folder, tmp_path):
    (tmp_path / "ana.txt").write_text("a" * 20_000)
    document = open_folder(tmp_path).page.view.document()
    assert document.defaultTextOption().wrapMode() == QTextOption.WrapMode.WrapAnywhere


def test_a_draft_under_a_new_name_can_follow_the_old_one(open_folder, tmp_path):
    essay = hand_in(tmp_path, "b draft 1.txt", confirmed(HOLIDAY))
    (tmp_path / "a draft 2.txt").write_text(essay.review.text.replace("recieved", "received"))
    window = open_folder(tmp_path)
    window.page.link_draft()
    dialog = window.findChild(FollowsDialog)
    click_row(dialog.essays, 0)
    dialog.ok.click()
    assert verdicts(on_disk(tmp_path, "a draft 2.txt"))["go"] == "confirmed"
    assert window.page.draft.text() == "Draft 2. In the changed sentences: 1 fixed."


def test_two_windows_on_one_folder_keep_each_others_decisions(window, folder, open_folder):
    other = open_folder(folder)
    press("N", "D")
    window.mark_cursor.confirm()
    assert list(verdicts(on_disk(folder, "ana.txt")).values())[:2] == ["confirmed", "dismissed"]
    assert under_cursor(window) == under_cursor(other) == "about"


def test_a_decision_that_cannot_be_saved_is_reported_and_saved_later(window, folder):
    (folder / SUBFOLDER).rename(folder / ".away")
    (folder / SUBFOLDER).touch()
    press("C")
    assert "not being saved" in window.notices.open["unsaved"].text
    (folder / SUBFOLDER).unlink()
    (folder / ".away").rename(folder / SUBFOLDER)
    window.notices.open["unsaved"].actions[0][1]()
    assert "unsaved" not in window.notices.open
    assert verdicts(on_disk(folder, "ana.txt"))["go"] == "confirmed"


def test_broken_files_and_damaged_reviews_are_named(folder, open_folder):
    (folder / "aaa.docx").write_bytes(b"PK\x03\x04 cut")
    (folder / SUBFOLDER / "ana.txt.review.json").write_text("{")
    window = open_folder(folder)
    said = " ".join(notice.text for notice in window.notices.open.values())
    assert "aaa.docx" in said
    assert "ana.txt.review.json.damaged-1" in said
    assert window.mark_cursor.path.name == "ana.txt"


def test_an_essay_never_looks_clean_while_the_engine_is_down(open_folder, tmp_path):
    (tmp_path / "ana.txt").write_text("He go home.")
    window = open_folder(tmp_path)
    assert window.page.heading.text() == "Not checked yet"
    assert window.status.text() == "Essays checked: 0 of 1. The checker is not running."


def test_an_empty_folder_says_so_and_no_key_breaks_it(open_folder, tmp_path):
    window = open_folder(tmp_path)
    press(*"CDNPEKMT1[]", "Return", "Ctrl+Z", "Ctrl+2")
    assert window.page.heading.text() == "There are no essays in this folder"
    assert not list(tmp_path.iterdir())


def test_the_teacher_is_told_of_an_essay_s_unchecked_footnotes(open_folder, folder):
    shutil.copy(FILES / "essay.odt", folder)
    window = open_folder(folder)
    assert not window.page.unchecked.isVisible()
    window.mark_cursor.open(folder / "essay.odt")
    window.marking.write_closing(folder / "essay.odt", "Good.")
    assert window.page.unchecked.isVisible() and "Footnotes" in window.page.unchecked.text()


INTERRUPTED = """
import signal, sys
from pathlib import Path
from redraft_gui import launch
from redraft_gui.learner.window import LearnerWindow
from redraft_gui.teacher.windows import ReviewWindows

def begin(window, path):
    window.open(path)
    [review] = window.findChild(ReviewWindows).windows

    def write_and_be_ended():
        if not review.marking.reading:
            review.page.closing.setPlainText("Nice wo")
            signal.raise_signal(signal.SIGTERM)

    review.marking.listed.connect(write_and_be_ended)

launch.EngineClient.start = lambda *_: None
LearnerWindow.begin = begin
sys.exit(launch.run(Path(sys.argv[1])))
"""


def test_a_half_typed_remark_is_kept_when_the_program_is_ended(folder):
    assert subprocess.run([sys.executable, "-c", INTERRUPTED, folder], timeout=60).returncode == 128 + 15
    assert on_disk(folder, "ana.txt").closing == "Nice wo"
