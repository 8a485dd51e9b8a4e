"""A teacher's actions on essays whose findings are already saved."""

import pytest
from msgspec import structs
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractItemView, QApplication, QComboBox, QLabel, QLineEdit

from redraft.classroom.folder import SUBFOLDER, Folder
from redraft.documents import open_document
from redraft.text.spans import Span
from redraft_gui.review.dialogs.codes import CodesDialog
from redraft_gui.review.dialogs.confident import ConfidentDialog
from redraft_gui.review.dialogs.earlier import EarlierDialog, FollowsDialog
from redraft_gui.review.dialogs.focus import FocusDialog
from redraft_gui.review.dialogs.give_back import GiveBackDialog
from redraft_gui.review.marking import SAVED_TOGETHER

from ...classroom.essays import HOLIDAY, checked, confirmed, hand_in, mark_on, on_disk, verdicts

PETS = "🎉 My pets\r\n\r\nI [has>have R:VERB:SVA 0.95] two [cat>cats R:NOUN:NUM 0.65]. They sleeps alot."


@pytest.fixture
def folder(tmp_path):
    hand_in(tmp_path, "ana.txt", checked(HOLIDAY))
    hand_in(tmp_path, "ben.txt", checked(PETS))
    return tmp_path


@pytest.fixture
def window(open_folder, folder):
    return open_folder(folder)


def press(*keys):
    for key in keys:
        combination = QKeySequence(key)[0]
        QTest.keyClick(QApplication.focusWindow(), combination.key(), combination.keyboardModifiers())


def write(text):
    for character in text:
        QTest.keyClick(QApplication.focusWindow(), character)


def under_pen(window):
    return window.pen.mark and window.pen.mark.of(window.pen.review.text).strip()


def select(window, words):
    start = window.pen.review.text.index(words)
    window.page.view.select(Span(start, start + len(words)))


def click_row(view, row):
    QTest.mouseClick(
        view.viewport(), Qt.MouseButton.LeftButton, pos=view.visualItemRect(view.item(row)).center()
    )


def read_again(qtbot, window):
    press("F5")
    qtbot.waitUntil(lambda: not window.marking.reading)


def test_one_key_confirms_dismisses_or_moves_on_and_each_is_saved_at_once(window, folder):
    press("C", "N", "D")
    assert verdicts(on_disk(folder, "ana.txt")) == verdicts(checked(HOLIDAY)) | {
        "go": "confirmed",
        "about": "dismissed",
    }
    press("Return")
    assert under_pen(window) == "recieved"
    press("Return")
    assert window.page.heading.text() == "Every finding is reviewed"
    press("Return")
    assert (window.pen.path.name, under_pen(window)) == ("ben.txt", "has")


def test_everything_can_be_undone_and_redone_across_essays(window, folder):
    press("C", "E")
    write("got")
    press("Return", "R")
    write("Nice work")
    press("Esc", "]", "D")
    marked = on_disk(folder, "ana.txt"), on_disk(folder, "ben.txt")
    assert (mark_on(marked[0], "recieved").correction, marked[0].closing) == ("got", "Nice work")
    press(*["Ctrl+Z"] * 4)
    assert (on_disk(folder, "ana.txt"), on_disk(folder, "ben.txt")) == (checked(HOLIDAY), checked(PETS))
    assert (under_pen(window), window.page.closing.toPlainText()) == ("go", "")
    press(*["Ctrl+Shift+Z"] * 4)
    assert (on_disk(folder, "ana.txt"), on_disk(folder, "ben.txt")) == marked


def test_reopening_goes_on_where_the_marking_stopped_and_changes_nothing(open_folder, folder):
    finished = structs.replace(confirmed(HOLIDAY), closing="Well done.")
    hand_in(folder, "a first.txt", finished)
    window = open_folder(folder)
    assert window.pen.path.name == "ana.txt"
    press("[")
    assert window.page.closing.toPlainText() == "Well done."
    window.close()
    assert on_disk(folder, "a first.txt") == finished


def test_the_first_essay_shown_keeps_its_closing_remark(open_folder, tmp_path):
    hand_in(tmp_path, "ana.txt", structs.replace(checked(HOLIDAY), closing="Well done."))
    open_folder(tmp_path)
    press("C")
    assert on_disk(tmp_path, "ana.txt").closing == "Well done."


def test_marking_a_missed_error_after_an_emoji_and_windows_line_ends(window, folder):
    press("]")
    select(window, " alot")
    assert window.page.view.textCursor().selectedText() == " alot"
    press("M")
    write("a lot")
    press("Return")
    write("sp")
    press("Return")
    mark = mark_on(on_disk(folder, "ben.txt"), "alot")
    assert (mark.verdict, mark.correction, mark.code) == ("confirmed", "a lot", "spelling")
    assert window.focusWidget() is window.page.view


def test_a_half_typed_comment_goes_to_its_own_mark_and_can_be_reused(
    window, folder, open_folder, tmp_path_factory
):
    press("T")
    write("Check the date")
    window.pen.step(1)
    assert [mark.comment for mark in on_disk(folder, "ana.txt").marks[:2]] == ["Check the date", ""]
    hand_in(other := tmp_path_factory.mktemp("class"), "cem.txt", checked(PETS))
    open_folder(other)
    press("T")
    write("date")
    press("Down", "Return")
    assert mark_on(on_disk(other, "cem.txt"), "has").comment == "Check the date"


def test_a_letter_typed_in_a_menu_decides_nothing(window, folder):
    press("Alt+E", "C")
    assert window.findChild(CodesDialog)
    assert on_disk(folder, "ana.txt") == checked(HOLIDAY)


def test_escape_abandons_what_is_typed(window, folder):
    press("E")
    write("nonsense")
    press("Esc")
    assert on_disk(folder, "ana.txt") == checked(HOLIDAY)
    assert window.page.inspector.correction.text() == "went"


def test_praise_is_kept_and_is_not_counted_as_an_error(window, folder):
    select(window, "Everyone was happy.")
    press("T")
    write("Good ending")
    press("Return")
    assert mark_on(on_disk(folder, "ana.txt"), "Everyone was happy.").remark
    window.page.list.refresh()
    assert window.page.list.rows[0].figure == "0/4"


def test_clicking_a_mark_puts_the_pen_on_it(window):
    view, mark = window.page.view, mark_on(window.pen.review, "seeing")
    view.select(Span(mark.start + 2, mark.start + 2))
    QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=view.cursorRect().center())
    assert under_pen(window) == "seeing"
    assert window.page.inspector.status.text() == "Unreviewed · confidence 70% · M:PREP"


def test_sensitivity_and_focus_change_what_is_shown_and_are_kept(window, folder):
    QTest.keyClick(window.sensitivity, Qt.Key.Key_Down)
    assert len(window.pen.marks) == 5
    press("Ctrl+F")
    dialog = window.findChild(FocusDialog)
    dialog.boxes["word"].click()
    dialog.ok.click()
    assert (len(window.pen.marks), under_pen(window)) == (1, "big")
    assert Folder(folder, print).settings() == window.marking.settings


def test_confirming_above_a_confidence_is_one_step(window, folder):
    press("Ctrl+Shift+C")
    dialog = window.findChild(ConfidentDialog)
    dialog.all.click()
    assert "confirm: 3." in dialog.count.text()
    dialog.ok.click()
    assert verdicts(on_disk(folder, "ben.txt")) == {"has": "confirmed", "cat": "unreviewed"}
    assert under_pen(window) == "about"
    window.pen.undo()
    assert (on_disk(folder, "ana.txt"), on_disk(folder, "ben.txt")) == (checked(HOLIDAY), checked(PETS))


def test_a_step_that_changes_many_essays_saves_them_all(qtbot, open_folder, tmp_path):
    names = [f"{number}.txt" for number in range(SAVED_TOGETHER + 2)]
    for name in names:
        hand_in(tmp_path, name, checked("He [go>goes 0.99] home."))
    window = open_folder(tmp_path)
    window.confirm_confident()
    dialog = window.findChild(ConfidentDialog)
    dialog.all.click()
    dialog.ok.click()
    qtbot.waitUntil(lambda: all(verdicts(on_disk(tmp_path, name)) == {"go": "confirmed"} for name in names))
    window.pen.undo()
    window.close()
    assert all(verdicts(on_disk(tmp_path, name)) == {"go": "unreviewed"} for name in names)


def test_the_teacher_renames_a_code_and_adds_one(window, tmp_path_factory):
    window.edit_codes()
    dialog = window.findChild(CodesDialog)
    dialog.codes.item(0, 0).setText("Spell")
    dialog.add()
    dialog.ok.click()
    assert dialog.problem.text()
    dialog.codes.item(dialog.codes.rowCount() - 1, 0).setText("Past")
    dialog.pickers["R:VERB:TENSE"].setCurrentText("Past")
    dialog.ok.click()
    for settings in (window.marking.settings, Folder(tmp_path_factory.mktemp("next"), print).settings()):
        assert [settings.code_of(mark).short for mark in window.pen.marks] == [
            "Past",
            "Spell",
            "Prep",
            "Prep",
        ]


def test_a_bar_lists_its_sentences_and_a_sentence_opens_its_essay(window):
    press("C", "Ctrl+2")
    page = window.class_page
    assert "not a grade" in page.caution.text()
    assert {row.key: row.figure for row in page.kinds.rows} == {
        "preposition": "0 + 2",
        "agreement": "0 + 1",
        "number": "0 + 1",
        "spelling": "0 + 1",
        "tense": "1 + 0",
    }
    click_row(page.essays, 2)
    assert [row.key for row in page.kinds.rows] == ["agreement", "number"]
    click_row(page.kinds, 1)
    assert page.sentences.item(0).text() == "I has two cat. (ben.txt · unreviewed)"
    click_row(page.sentences, 0)
    assert (window.tabs.currentWidget(), under_pen(window)) == (window.page, "cat")


def test_giving_back_one_essay_writes_only_its_files(qtbot, window, folder):
    press("C", "Ctrl+E")
    dialog = window.findChild(GiveBackDialog)
    dialog.formats["csv"].click()
    dialog.whose.setCurrentIndex(1)
    dialog.teacher.setText("Room 4")
    with qtbot.waitSignal(dialog.written, timeout=60_000):
        dialog.ok.click()
    assert sorted(path.name for path in (folder / "marked").iterdir()) == [
        "ana.marked.docx",
        "ana.marked.pdf",
    ]
    comments = open_document(folder / "marked" / "ana.marked.docx").comments
    assert (comments[0].author, comments[0].text) == ("Room 4", "T: Verb tense\nRead this part aloud.")


def test_an_export_that_fails_says_why_and_can_be_tried_again(qtbot, window, folder):
    press("Ctrl+E")
    dialog = window.findChild(GiveBackDialog)
    dialog.output.setText(str(folder / "ana.txt"))
    dialog.ok.click()
    qtbot.waitUntil(lambda: "Cannot make the folder" in dialog.problem.text())
    assert dialog.ok.isEnabled()


def test_a_new_draft_keeps_decisions_and_shows_what_was_fixed(qtbot, window, folder):
    press("C", "C")
    (folder / "ana.txt").write_text(window.pen.review.text.replace("we go", "we went"))
    read_again(qtbot, window)
    assert verdicts(window.pen.review)["recieved"] == "confirmed"
    assert window.page.draft.text() == "Draft 2. Fixed: 1."
    assert not window.marking.done
    window.page.show_earlier()
    assert "Now: Last summer we went to the sea." in window.findChild(EarlierDialog).page.toPlainText()


def test_a_draft_under_a_new_name_can_follow_the_old_one(open_folder, tmp_path):
    essay = hand_in(tmp_path, "b draft 1.txt", confirmed(HOLIDAY))
    (tmp_path / "a draft 2.txt").write_text(essay.review.text.replace("recieved", "received"))
    window = open_folder(tmp_path)
    window.link_draft()
    window.findChild(FollowsDialog).ok.click()
    assert verdicts(on_disk(tmp_path, "a draft 2.txt"))["go"] == "confirmed"
    assert window.page.draft.text() == "Draft 2. Fixed: 1."


def test_two_windows_on_one_folder_keep_each_others_decisions(window, folder, open_folder):
    other = open_folder(folder)
    press("N", "D")
    window.pen.confirm()
    assert list(verdicts(on_disk(folder, "ana.txt")).values())[:2] == ["confirmed", "dismissed"]
    assert under_pen(window) == under_pen(other) == "about"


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
    assert window.pen.path.name == "ana.txt"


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


def test_a_students_markup_is_shown_as_text(open_folder, tmp_path):
    hand_in(tmp_path, "&ana.txt", checked("I like [<b/tea>tea] and <i>milk</i>."))
    window = open_folder(tmp_path)
    assert "&lt;b/" in window.page.inspector.change.text()
    assert window.page.view.toPlainText() == "I like <b/tea and <i>milk</i>."
    assert all(each.textFormat() != Qt.TextFormat.AutoText for each in window.findChildren(QLabel))


def test_the_window_fits_a_small_screen_and_its_controls_have_names(window):
    assert window.minimumSizeHint().width() <= 1024
    assert window.minimumSizeHint().height() <= 560
    for kind in (QLineEdit, QComboBox, QAbstractItemView):
        assert all(each.accessibleName() for each in window.findChildren(kind) if each.window() is window)
