"""From a school's download to feedback, as a teacher does it in the window."""

import shutil
import threading
from pathlib import Path

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLabel, QListWidget, QMenu, QTextEdit, QWidget

from redraft.classroom import folder as folders
from redraft.classroom.term import term
from redraft.documents import new_document
from redraft.storage import config_dir
from redraft_gui.shared.classes import ClassChooser, recent_classes
from redraft_gui.teacher.dialogs.download import DownloadDialog
from redraft_gui.teacher.dialogs.follows import FollowsDialog
from redraft_gui.teacher.dialogs.give_back import GiveBackDialog
from redraft_gui.teacher.dialogs.help import HelpDialog
from redraft_gui.teacher.dialogs.students import StudentsDialog
from redraft_gui.teacher.windows import ReviewWindows

from ...classroom.essays import HOLIDAY, checked, hand_in, on_disk, verdicts
from ...classroom.schools import ESSAYS, TASK, download, from_moodle, moodle_import, worksheet
from .teacher import click_row, press

A, B, C, D = ESSAYS
LONG = 60_000


def shown(qtbot, parent, kind):
    qtbot.waitUntil(lambda: any(each.isVisible() for each in parent.findChildren(kind)), timeout=LONG)
    return next(each for each in parent.findChildren(kind) if each.isVisible())


def settle(qtbot, window):
    qtbot.waitUntil(lambda: not window.marking.reading and not window.checking.remaining, timeout=LONG)
    window.page.list.refresh()


def drop(window, *paths):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path) for path in paths])
    held = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    window.dropEvent(QDropEvent(QPointF(5, 5), Qt.DropAction.CopyAction, data, *held))


@pytest.fixture
def reviews(qtbot, engine):
    qtbot.addWidget(learner := QWidget())
    learner.show()
    yield (reviews := ReviewWindows(learner, engine))
    reviews.end()


@pytest.fixture
def ask(qtbot, reviews, tmp_path):
    def ask(files, name="work.zip"):
        reviews.open(download(tmp_path / name, files), reviews.parent())
        dialog = shown(qtbot, reviews.parent(), DownloadDialog)
        qtbot.waitUntil(lambda: not dialog.bar.isVisible(), timeout=LONG)
        return dialog

    return ask


@pytest.fixture
def open_download(qtbot, reviews, ask, tmp_path):
    def open_download(files, name="work.zip"):
        dialog = ask(files, name)
        if not dialog.classes.currentData():
            dialog.use_folder(tmp_path / "9B")
        with qtbot.waitSignal(dialog.taken, timeout=LONG) as taken:
            dialog.ok.click()
        window = next(each for each in reviews.windows if each.marking.folder.path == taken.args[0])
        qtbot.waitUntil(window.isActiveWindow)
        settle(qtbot, window)
        return window

    return open_download


def rows(window):
    return {row.label: row.detail for row in window.page.list.rows}


@pytest.mark.any_script
def test_from_moodle_and_back_with_late_work(qtbot, open_download, reviews, tmp_path):
    window = open_download(from_moodle(("Aïcha NDiaye", 41, A), ("Ben", 42, B)))
    press("C")
    (tmp_path / "list.csv").write_bytes(worksheet(("Aïcha N'Diaye", 41), ("Ben", 42), ("王小雨", 43)))
    drop(window, tmp_path / "list.csv")
    qtbot.waitUntil(
        lambda: rows(window).get("王小雨") == "Not handed in" and "Aïcha N'Diaye.txt" in rows(window)
    )
    again = from_moodle(("Aïcha NDiaye", 41, A), ("Ben", 42, B), ("王小雨", 43, C))
    assert open_download(again, "work (1).zip") is window and len(reviews.windows) == 1
    assert list(rows(window)) == ["Aïcha N'Diaye.txt", "Ben.txt", "王小雨.txt"]
    assert verdicts(window.marking.in_order()[0].review) == {"frend": "confirmed"}
    window.give_back()
    dialog = shown(qtbot, window, GiveBackDialog)
    dialog.formats["pdf"].setChecked(False)
    with qtbot.waitSignal(dialog.written, timeout=LONG):
        dialog.ok.click()
    output = window.marking.folder.path / "marked"
    assert set(moodle_import(output / "feedback.zip", {41, 42, 43})) == {41, 42, 43}
    assert (output / "grades-for-moodle.csv").exists()


def test_canvas_asks_for_its_gradebook_and_names_a_link(open_download):
    window = open_download({"pazana_LATE_52_881_a.txt": A, "ozben_53_link.html": "<h1>Pets: Ben Oz</h1>"})
    assert "gradebook" in window.notices.open["list"].text and "Ben Oz" in window.notices.open["skipped"].text
    assert rows(window)["pazana.txt"].startswith("Late") and "link" in rows(window)["Ben Oz"]
    click_row(window.page.list, 1)
    assert window.page.list.key == window.mark_cursor.path


def test_a_download_that_is_refused_says_why_and_cannot_be_opened(ask):
    dialog = ask({"a/" * 20 + "essay.txt": A})
    assert "deep" in dialog.problem.text() and not dialog.ok.isEnabled()


def test_a_namesake_in_the_next_assignment_is_the_same_student_once_the_teacher_says(qtbot, open_download):
    first = open_download(from_moodle(("Ana", 41, A), ("Ben", 42, B)), "ENG-Unit 3-7.zip")
    window = open_download(from_moodle(("Ana", 71, C), ("Ben", 72, D)), "ENG-Unit 4-8.zip")
    qtbot.waitUntil(lambda: "students" in window.notices.open, timeout=LONG)
    window.notices.open["students"].actions[0][1]()
    dialog = shown(qtbot, window, StudentsDialog)
    (_, _, ana), (_, name, ben) = dialog.rows
    assert (ana.currentText(), ben.currentText()) == ("Ana (Unit 3)", "Ben (Unit 3)")
    ben.setCurrentIndex(0)
    name.setText("Ben Oz")
    dialog.ok.click()
    settle(qtbot, window)
    before, after = ([each for each, _ in work.reviews] for work in term(first.marking.folder.path, print))
    assert before[0] == after[0] and (before[1].name, after[1].name) == ("Ben", "Ben Oz")
    window.commands.update_menu()
    assert [action.text() for action in window.commands.assignments.actions()] == ["Unit 3", "Unit 4"]
    assert [each.assignment for each in recent_classes(pytest.fail)] == ["Unit 4"]


def test_a_dropped_draft_takes_the_marking_as_it_is_when_the_teacher_answers(
    qtbot, window, folder, tmp_path_factory
):
    draft = tmp_path_factory.mktemp("mail") / "ana.marked.docx"
    new_document().save(checked(HOLIDAY).text + " Bye.", draft)
    drop(window, draft)
    qtbot.waitUntil(lambda: "whose" in window.notices.open, timeout=LONG)
    press("C")
    window.notices.open["whose"].actions[0][1]()
    dialog = shown(qtbot, window, FollowsDialog)
    click_row(dialog.essays, 0)
    dialog.ok.click()
    review = on_disk(folder, "ana.marked.docx")
    assert (review.draft, verdicts(review)["go"]) == (2, "confirmed")


def test_the_first_essay_can_be_marked_while_another_is_still_being_read(
    qtbot, reviews, tmp_path, monkeypatch
):
    def slowly(file):
        assert file.name == "ana.txt" or go_on.wait(60)
        return read(file)

    go_on, read = threading.Event(), folders.open_document
    monkeypatch.setattr(folders, "open_document", slowly)
    for name, text in zip(("ana", "ben", "cem"), ESSAYS, strict=False):
        (tmp_path / f"{name}.txt").write_text(f"{TASK} Tell a frend why.\n\n{text}")
    reviews.open(tmp_path, reviews.parent())
    (window,) = reviews.windows
    try:
        qtbot.waitUntil(
            lambda: bool(window.mark_cursor.marks) and not window.checking.remaining, timeout=LONG
        )
        window.mark_cursor.go(window.mark_cursor.marks[-1])
        window.mark_cursor.confirm()
        assert window.marking.reading
    finally:
        go_on.set()
    settle(qtbot, window)
    review = on_disk(tmp_path, "ana.txt")
    assert [mark.verdict for mark in review.marks] == ["confirmed"] and len(review.shared) == 2
    window.commands.mark_shared.trigger()
    settle(qtbot, window)
    assert [mark.verdict for mark in on_disk(tmp_path, "ana.txt").marks] == ["unreviewed", "confirmed"]


def test_the_question_about_a_download_has_room_for_its_words(qtbot, ask):
    dialog = ask(from_moodle(("Ben", 42, B)))
    labels = [each for each in dialog.findChildren(QLabel) if each.isVisible() and each.text()]
    qtbot.waitUntil(lambda: all(each.height() >= each.heightForWidth(each.width()) for each in labels))


def words_in(window):
    """All that the window and its dialogs show, or would in a tooltip."""
    words = [window.windowTitle()]
    for each in filter(QWidget.isVisible, window.findChildren(QWidget)):
        words.append(each.toolTip())
        if isinstance(each, QLabel | QAbstractButton):
            words.append(each.text())
        elif isinstance(each, QListWidget):
            words += [each.item(n).text() + each.item(n).toolTip() for n in range(each.count())]
        elif isinstance(each, QComboBox):
            words += map(each.itemText, range(each.count()))
        elif hasattr(each, "toPlainText"):
            words.append(each.toPlainText())
    return "\n".join(words)


def test_one_switch_hides_every_name_in_every_window(qtbot, open_download, reviews, tmp_path):
    files = from_moodle(("Zoë Ødegård", 41, f"I am Zoë. {A}"), ("Kwame Adjei", 42, f"{B}\n\nKwame"))
    window = open_download(files | from_moodle(("Oksana", 43, b"\xff\xd8\xff\xe0"), file="IMG_7.jpg"))
    window.marking.write_closing(window.marking.folder.path / "Kwame Adjei.txt", "Well done, Kwame.")
    assert "Kwame" in words_in(window) and "Oksana" in words_in(window)
    press("Ctrl+Shift+H")
    seen = []
    for number in range(len(window.page.list.rows)):
        click_row(window.page.list, number)
        seen.append(words_in(window))
    for show in (window.give_back, window.page.link_draft):
        show()
    for page in range(window.tabs.count()):
        window.tabs.setCurrentIndex(page)
        qtbot.waitUntil(lambda: not window.term_page.reading, timeout=LONG)
        seen.append(words_in(window))
    assert list(rows(window)) == ["Student 1", "Student 2", "Student 3"]
    assert not [
        line
        for line in "\n".join(seen).splitlines()
        for name in ("Zoë", "Ødeg", "Kwame", "Oksana")
        if name in line
    ]
    hand_in(tmp_path / "other", "ana.txt", checked(HOLIDAY))
    reviews.open(tmp_path / "other", window)
    assert reviews.windows[1].marking.names.hidden
    reviews.windows[1].commands.hide_names.trigger()
    assert "Kwame" in words_in(window)
    assert on_disk(window.marking.folder.path, "Kwame Adjei.txt").closing == "Well done, Kwame."


def test_recent_classes_are_offered_and_can_be_cleared(qtbot):
    config_dir().mkdir()
    shutil.copy(Path(__file__).parents[2] / "classroom" / "version_2" / "classes.json", config_dir())
    qtbot.addWidget(menu := QMenu())
    chooser = ClassChooser(menu, pytest.fail)
    chooser.add_to(menu)
    chooser.list_recent()
    first, *_, clear = chooser.recent.actions()
    with qtbot.waitSignal(chooser.chosen) as chosen:
        first.trigger()
    assert (first.text(), chosen.args) == ("9B – Unit 4", [Path("/school/9B/Unit 4")])
    clear.trigger()
    assert not recent_classes(pytest.fail)


def test_help_lists_the_keys_and_the_window_fits_a_small_screen(qtbot, window):
    window.show_help()
    assert "Hide the names" in shown(qtbot, window, HelpDialog).findChild(QTextEdit).toPlainText()
    for number in range(2):
        window.notices.report(f"{number} " + "A long notice. " * 15)
    assert window.minimumSizeHint().width() <= 1300 and window.minimumSizeHint().height() <= 660
