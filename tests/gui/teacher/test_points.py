"""Grammar points in the class's charts, the focus and what is given back."""

import os

import pytest

from redraft.classroom.folder import Folder
from redraft.classroom.settings import POINT
from redraft.classroom.term import make_class
from redraft.explain.wording import lesson
from redraft_gui.teacher.dialogs.answers import AnswersDialog
from redraft_gui.teacher.dialogs.focus import FocusDialog
from redraft_gui.teacher.dialogs.give_back import GiveBackDialog

from ...classroom.essays import EVERYONE, POINTED, THERE_IS, checked, confirmed, hand_in, pointed
from ...classroom.test_sheet import add_language
from .teacher import click_row, press


@pytest.fixture
def folder(tmp_path):
    make_class(tmp_path)
    for day, (week, review) in enumerate({"Town": confirmed(POINTED), "Park": checked(POINTED)}.items(), 1):
        hand_in(tmp_path / week, "Ana & Co.txt", pointed(review))
        os.utime(tmp_path / week / "Ana & Co.txt", (day * 10**6,) * 2)
    return tmp_path / "Park"


def test_the_class_is_counted_by_point_with_its_rule_or_by_code(window):
    press("Ctrl+2")
    page = window.class_page
    assert (page.kinds.rows[0].label, page.rule.text()) == (lesson(THERE_IS).title, lesson(THERE_IS).rule)
    page.grouping.setCurrentIndex(1)
    assert (page.kinds.rows[0].key, page.sentences.count()) == ("agreement", 3)


def test_a_point_can_be_the_focus(window):
    press("Ctrl+F")
    dialog = window.findChild(FocusDialog)
    dialog.boxes[POINT + EVERYONE].click()
    dialog.ok.click()
    assert [mark.correction for mark in window.mark_cursor.marks] == ["likes"]


def test_the_term_has_a_column_for_each_assignment_and_can_hide_the_names(qtbot, window):
    press("Ctrl+3")
    page = window.term_page
    qtbot.waitUntil(lambda: not page.reading)
    click_row(page.points, 1)
    assert page.chart.accessibleDescription() == "Town: 6.9; Park: 0.0 + 6.9"
    click_row(page.students, 1)
    assert "Ana & Co" in page.title.text() and "(the class: 6.9)" in page.chart.accessibleDescription()
    assert not page.grab().isNull()
    window.marking.names.hide(True)
    items = [page.students.item(number) for number in range(page.students.count())]
    shown = [page.title.text(), *(item.text() + item.toolTip() for item in items)]
    assert "Student" in page.title.text() and not any("Ana" in text for text in shown)


def test_the_language_and_the_answers_left_out_are_remembered(qtbot, open_folder, folder):
    add_language("xx", sheet={"Things to work on": "Metas"})
    window = open_folder(town := folder.with_name("Town"))
    press("Ctrl+E")
    dialog = window.findChild(GiveBackDialog)
    dialog.answers.click()
    answers = dialog.findChild(AnswersDialog)
    answers.leave_out.click()
    assert answers.answers.count() == 4
    answers.ok.click()
    dialog.language.setCurrentIndex(dialog.language.findData("xx"))
    dialog.formats["html"].click()
    with qtbot.waitSignal(dialog.written, timeout=60_000):
        dialog.ok.click()
    assert "Metas" in (town / "marked" / "Ana & Co.marked.html").read_text(encoding="utf-8")
    assert len(Folder(town, print).settings().off_worksheet) == 1
    assert Folder(folder, print).settings().explain_in == "xx"
