"""A teacher's actions on essays whose findings are already saved."""

from msgspec import structs
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractItemView, QComboBox, QLabel, QLineEdit

from redraft.classroom.folder import Folder
from redraft.documents import open_document
from redraft.text.spans import Span
from redraft_gui.teacher.dialogs.codes import CodesDialog
from redraft_gui.teacher.dialogs.confident import ConfidentDialog
from redraft_gui.teacher.dialogs.focus import FocusDialog
from redraft_gui.teacher.dialogs.give_back import GiveBackDialog
from redraft_gui.teacher.marking import SAVED_TOGETHER

from ...classroom.essays import HOLIDAY, checked, confirmed, hand_in, mark_on, on_disk, verdicts
from .teacher import PETS, click_row, press, select, under_cursor, write


def test_one_key_confirms_dismisses_or_moves_on_and_each_is_saved_at_once(window, folder):
    press("C", "N", "D")
    assert verdicts(on_disk(folder, "ana.txt")) == verdicts(checked(HOLIDAY)) | {
        "go": "confirmed",
        "about": "dismissed",
    }
    press("Return")
    assert under_cursor(window) == "recieved"
    press("Return")
    assert window.page.heading.text() == "Every finding is reviewed"
    press("Return")
    assert (window.mark_cursor.path.name, under_cursor(window)) == ("ben.txt", "has")


def test_neither_the_wheel_nor_a_right_click_decides_anything(window):
    inspector = window.page.inspector
    over_code = inspector.code.mapTo(window, inspector.code.rect().center())
    QTest.wheelEvent(window.windowHandle(), over_code, QPoint(0, -120))
    inspector._offer("goes", window.mark_cursor.confirm)
    QTest.mouseClick(inspector.choices[-1], Qt.MouseButton.RightButton)
    assert not window.marking.history.done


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
    assert (under_cursor(window), window.page.closing.toPlainText()) == ("go", "")
    press(*["Ctrl+Shift+Z"] * 4)
    assert (on_disk(folder, "ana.txt"), on_disk(folder, "ben.txt")) == marked


def test_reopening_goes_on_where_the_marking_stopped_and_changes_nothing(open_folder, folder):
    finished = structs.replace(confirmed(HOLIDAY), closing="Well done.")
    hand_in(folder, "a first.txt", finished)
    window = open_folder(folder)
    assert window.mark_cursor.path.name == "ana.txt"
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
    write("a lot")
    press("Return", "Shift+S")
    mark = mark_on(on_disk(folder, "ben.txt"), "alot")
    assert (mark.verdict, mark.correction, mark.code) == ("confirmed", "a lot", "spelling")
    assert window.focusWidget() is window.page.view


def test_a_half_typed_comment_goes_to_its_own_mark_and_can_be_reused(
    window, folder, open_folder, tmp_path_factory
):
    press("T")
    write("Check the date")
    window.mark_cursor.step(1)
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
    press("Ctrl+T")
    write("Good ending")
    press("Return")
    assert mark_on(on_disk(folder, "ana.txt"), "Everyone was happy.").remark
    window.page.list.refresh()
    assert window.page.list.rows[0].figure == "0/4"


def test_clicking_a_mark_puts_the_cursor_on_it(window):
    view, mark = window.page.view, mark_on(window.mark_cursor.review, "seeing")
    view.select(Span(mark.start + 2, mark.start + 2))
    QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=view.cursorRect().center())
    assert under_cursor(window) == "seeing"
    assert window.page.inspector.status.text() == "Unreviewed · confidence 70% · M:PREP"


def test_sensitivity_and_focus_change_what_is_shown_and_are_kept(window, folder):
    QTest.keyClick(window.sensitivity, Qt.Key.Key_Down)
    assert len(window.mark_cursor.marks) == 5
    press("Ctrl+F")
    dialog = window.findChild(FocusDialog)
    dialog.boxes["word"].click()
    dialog.ok.click()
    assert (len(window.mark_cursor.marks), under_cursor(window)) == (1, "big")
    assert Folder(folder, print).settings() == window.marking.settings


def test_confirming_above_a_confidence_is_one_step(window, folder):
    press("Ctrl+Shift+C")
    dialog = window.findChild(ConfidentDialog)
    dialog.all.click()
    assert "confirm: 3." in dialog.count.text()
    dialog.ok.click()
    assert verdicts(on_disk(folder, "ben.txt")) == {"has": "confirmed", "cat": "unreviewed"}
    assert under_cursor(window) == "about"
    window.mark_cursor.undo()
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
    window.mark_cursor.undo()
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
        assert [settings.code_of(mark).short for mark in window.mark_cursor.marks] == [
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
    assert (window.tabs.currentWidget(), under_cursor(window)) == (window.page, "cat")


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
    assert (comments[1].author, comments[1].text) == ("Room 4", "T: Verb tense\nRead this part aloud.")


def test_an_export_that_fails_says_why_and_can_be_tried_again(qtbot, window, folder):
    press("Ctrl+E")
    dialog = window.findChild(GiveBackDialog)
    dialog.output.setText(str(folder / "ana.txt"))
    dialog.ok.click()
    qtbot.waitUntil(lambda: "Cannot make the folder" in dialog.problem.text())
    assert dialog.ok.isEnabled()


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


def test_an_export_that_is_open_elsewhere_is_named_and_the_rest_are_written(qtbot, window, folder):
    (folder / "marked").mkdir()
    (folder / "marked" / "ana.marked.html").touch(0o444)
    press("Ctrl+E")
    dialog = window.findChild(GiveBackDialog)
    for name in ("word", "pdf", "html", "xlsx"):
        dialog.formats[name].click()
    with qtbot.waitSignal(dialog.written, timeout=60_000) as signal:
        dialog.ok.click()
    assert [path.name for path in signal.args[0].written] == ["ben.marked.html", "class-findings.xlsx"]
    assert "ana.marked.html" in window.notices.open["written"].text
