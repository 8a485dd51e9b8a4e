from PySide6.QtWidgets import QLineEdit

from redraft.classroom.folder import Folder
from redraft.classroom.grades import Grading
from redraft.classroom.review import with_grading
from redraft_gui.teacher.dialogs.rubric import RubricDialog
from redraft_gui.teacher.dialogs.scores import ScoresDialog

from ...classroom.essays import HOLIDAY, checked, hand_in, on_disk, rewrite
from .teacher import press, read_again, write


def opened(qtbot, window, kind):
    dialog = next(each for each in window.findChildren(kind) if each.isVisible())
    dialog.activateWindow()
    qtbot.waitUntil(dialog.isActiveWindow)
    return dialog


def test_a_typed_grade_is_saved_for_that_essay_alone_and_can_be_undone(window, folder):
    press("G")
    write("b+")
    press("Ctrl+PgDown")
    assert (on_disk(folder, "ana.txt").grade, on_disk(folder, "ben.txt").grade) == ("b+", "")
    assert window.page.grading.grade.text() == ""
    press("Return", "Ctrl+Z")
    assert on_disk(folder, "ana.txt").grade == ""


def test_a_rubric_is_edited_scored_and_offered_in_the_next_class(qtbot, window, folder, open_folder):
    press("Ctrl+G")
    rubric = opened(qtbot, window, RubricDialog)
    rubric.name.setText("Letters")
    for _ in range(2):
        rubric.table.setCurrentCell(2, 0)
        rubric.remove()
    rubric.table.item(1, 1).setText("many")
    rubric.ok.click()
    assert "whole number" in rubric.problem.text()
    rubric.table.item(1, 1).setText("10")
    rubric.ok.click()
    scores = opened(qtbot, window, ScoresDialog)
    write("6")
    press("Return")
    assert "from 0 to 5" in scores.problem.text()
    press("Backspace")
    write("4,5")
    press("Tab")
    write("7")
    press("Return")
    review = on_disk(folder, "ana.txt")
    assert (review.grading.total(Folder(folder, print).settings().rubric), review.grade) == ("11.5/15", "")
    assert window.page.grading.rubric.text() == "Rubric: 11.5/15"

    hand_in(folder / "other", "cem.txt", checked(HOLIDAY))
    other = open_folder(folder / "other")
    press("Ctrl+G")
    assert opened(qtbot, other, RubricDialog).name.text() == "Letters"


def test_a_new_draft_shows_the_last_grade_without_taking_it(qtbot, open_folder, tmp_path):
    hand_in(tmp_path, "ana.txt", with_grading(checked(HOLIDAY), Grading("B")))
    window = open_folder(tmp_path)
    rewrite(tmp_path / "ana.txt", "we go", "we went")
    read_again(qtbot, window)
    field = window.page.grading.grade
    assert (field.text(), field.placeholderText()) == ("", "Last draft: B")
    window.marking.names.hide(True)
    assert (field.echoMode(), field.placeholderText()) == (QLineEdit.EchoMode.Password, "Grade (G)")
