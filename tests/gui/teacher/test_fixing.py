"""Pointing at words and typing, faint marks, and decisions for the whole class."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel

from redraft.classroom.summary import tally
from redraft.lab.teacher import Error, mark_essay
from redraft_gui.teacher.dialogs.alike import AlikeDialog
from redraft_gui.teacher.dialogs.codes import CodesDialog

from ...classroom.essays import HOLIDAY, checked, hand_in, mark_on, on_disk, verdicts
from ..scripted_engine import ScriptedChecker
from .teacher import click_at, press, replay, select, settle, under_cursor, write

PHOTO = "It depends of the light. He [go>goes R:VERB:SVA] to make photo of a frend."


@pytest.fixture
def photo(open_folder, engine, tmp_path):
    hand_in(tmp_path, "ana.txt", checked(PHOTO))
    return open_folder(tmp_path, engine)


def code_on(window, words):
    return window.marking.settings.code_of(mark_on(window.mark_cursor.review, words)).short


def test_typing_over_a_word_corrects_it_and_the_engine_proposes_the_code(qtbot, photo, tmp_path):
    click_at(photo, PHOTO.index("depends") + 3)
    assert photo.page.fix.title.text() == "Instead of “depends”"
    select(photo, "frend")
    write("friend")
    press("Return")
    settle(qtbot, photo)
    assert (under_cursor(photo), code_on(photo, "frend")) == ("frend", "SP")
    assert verdicts(on_disk(tmp_path, "ana.txt")) == {"go": "unreviewed", "frend": "confirmed"}
    press("Ctrl+Z")
    assert on_disk(tmp_path, "ana.txt") == checked(PHOTO)


def test_a_late_answer_changes_neither_a_chosen_code_nor_another_correction(qtbot, photo):
    select(photo, "frend")
    write("friend")
    press("Return", "E")
    write("pal")
    press("Return")
    select(photo, "light")
    write("because")
    press("Return", "Shift+W")
    settle(qtbot, photo)
    assert (code_on(photo, "frend"), code_on(photo, "light")) == ("WW", "WW")


def test_a_missing_word_is_typed_at_the_caret_or_taken_by_its_number(qtbot, photo):
    click_at(photo, photo.mark_cursor.review.text.index("photo"))
    settle(qtbot, photo)
    assert photo.page.fix.offers == ["the", ",", "a"]
    press("Backspace", "3")
    assert [mark.correction for mark in photo.mark_cursor.marks] == ["goes", "a photo"]
    assert mark_on(photo.mark_cursor.review, "go").verdict == "unreviewed"


def test_delete_acts_on_the_selection_and_escape_gives_the_keys_back(window, folder):
    select(window, "again")
    press("Delete")
    select(window, "kite")
    write("dcn")
    press("Esc")
    review = on_disk(folder, "ana.txt")
    assert verdicts(review) == verdicts(checked(HOLIDAY)) | {"again": "confirmed"}
    assert (mark_on(review, "again").correction, under_cursor(window)) == ("", "again")


def test_a_half_typed_fix_goes_to_its_own_words(window, folder):
    select(window, "kite")
    write("ball")
    select(window, "trip")
    press("F2")
    write("2 trips")
    press("Ctrl+PgDown")
    review = on_disk(folder, "ana.txt")
    assert [mark_on(review, words).correction for words in ("kite", "trip")] == ["ball", "2 trips"]


def test_a_near_miss_is_faint_uncounted_and_confirmed_with_one_key(window):
    press("Shift+Return")
    cursor = window.mark_cursor
    assert (tally(cursor.review, window.marking.settings).total, cursor.mark) == (4, None)
    press("P")
    assert under_cursor(window) == "big"
    assert window.page.inspector.status.text().startswith("Near miss")
    press("C")
    assert (tally(cursor.review, window.marking.settings).confirmed, cursor.faint) == (5, [])


def test_one_dialog_decides_a_finding_for_the_class_and_one_undo_takes_it_back(open_folder, tmp_path):
    essays = {
        "ana.txt": checked("I met [Mirek>Mire] today."),
        "ben.txt": checked("He likes [Mirek>Mire 0.45] and [cat>cats]."),
        "cem.txt": checked("We saw [Mirek>Mire] there."),
    }
    for name, review in essays.items():
        hand_in(tmp_path, name, review)
    window = open_folder(tmp_path)
    assert "2 more" in window.page.inspector.alike.text()
    press("A")
    dialog = window.findChild(AlikeDialog)
    dialog.list.item(2).setCheckState(Qt.CheckState.Unchecked)
    dialog.dismiss.click()
    assert [verdicts(on_disk(tmp_path, name))["Mirek"] for name in essays] == ["dismissed"] * 2 + [
        "unreviewed"
    ]
    window.mark_cursor.undo()
    assert {name: on_disk(tmp_path, name) for name in essays} == essays


def test_enter_confirms_for_the_class_and_a_deletion_is_named_as_one(open_folder, tmp_path):
    for name in ("ana", "ben"):
        hand_in(tmp_path, f"{name}.txt", checked(f"We discussed [about > U:PREP]{name}."))
    window = open_folder(tmp_path)
    press("A")
    dialog = window.findChild(AlikeDialog)
    assert "Leave out “about”" in [each.text() for each in dialog.findChildren(QLabel)]
    assert dialog.list.item(1).text() == "We discussed [about] ben. – ben.txt"
    QTest.keyClick(dialog.list, Qt.Key.Key_Return)
    assert verdicts(on_disk(tmp_path, "ben.txt")) == {"about": "confirmed"}


def test_hidden_names_stay_hidden_in_tags_the_fix_panel_and_the_class_dialog(open_folder, tmp_path):
    for name in ("Mirek", "Oksana"):
        hand_in(tmp_path, f"{name}.txt", checked(f"Hi [Mirek>Mirek,] how are you? I am {name.lower()}."))
    window = open_folder(tmp_path)
    press("Ctrl+Shift+H")
    view = window.page.view
    assert view.toPlainText() == "Hi ••••• how are you? I am •••••."
    assert view.tag_of(window.mark_cursor.mark) == ("WW", "WW +,")
    select(window, "Mire")
    assert window.page.fix.title.text() == "Instead of “••••”"
    press("Esc", "A")
    dialog = window.findChild(AlikeDialog)
    lines = [each.text() for each in (*dialog.findChildren(QLabel), *map(dialog.list.item, range(2)))]
    assert "“•••••” → “•••••,”" in lines and "Mirek" not in str(lines)


def test_a_mark_of_ones_own_is_proposed_elsewhere_without_its_comment(open_folder, tmp_path):
    for name, text in {
        "ana": "I saw a hedgehogg.",
        "ben": "My hedgehogg eats.",
        "cem": "No hedgehogg came.",
    }.items():
        hand_in(tmp_path, f"{name}.txt", checked(text))
    window = open_folder(tmp_path)
    select(window, "hedgehogg")
    write("hedgehog")
    press("Return", "Shift+S", "T")
    write("Ana, see me")
    press("Return", "]", "Shift+Return")
    assert (under_cursor(window), on_disk(tmp_path, "ben.txt").marks) == ("hedgehogg", ())
    press("C", "]", "D")
    (mark,) = on_disk(tmp_path, "ben.txt").marks
    assert (mark.verdict, mark.correction, mark.code, mark.comment) == (
        "confirmed",
        "hedgehog",
        "spelling",
        "",
    )
    assert (verdicts(on_disk(tmp_path, "cem.txt")), window.mark_cursor.proposed) == (
        {"hedgehogg": "dismissed"},
        [],
    )


def test_escape_closes_the_comment_list_and_fitting_comments_come_first(
    window, open_folder, tmp_path_factory
):
    for comment in ("Which tense?", "Use a dictionary"):
        press("T")
        write(comment)
        press("Return", "N")
    hand_in(other := tmp_path_factory.mktemp("class"), "cem.txt", checked("We [see>saw R:VERB:TENSE] it."))
    comment = open_folder(other).page.inspector.comment
    press("T", "Down")
    assert comment.offers.popup().isVisible()
    assert comment.offers.model().stringList() == ["Which tense?", "Use a dictionary"]
    press("Esc")
    assert not comment.offers.popup().isVisible()


def test_a_codes_key_can_be_changed_and_works_in_the_palette(window):
    window.edit_codes()
    dialog = window.findChild(CodesDialog)
    dialog.codes.item(0, 2).setText("t")
    dialog.ok.click()
    assert "share" in dialog.problem.text()
    dialog.codes.item(0, 2).setText("d")
    dialog.ok.click()
    window.page.inspector.ask_for_code()
    QTest.keyClick(window.page.inspector.code, "d")
    assert code_on(window, "go") == "SP"


def test_no_piece_of_a_word_is_shown(window):
    named = window.page.inspector._named
    assert (named("a coffe", "##ffe"), named("a coffe", "co"), named("Go", "go")) == (
        "part of “coffe”",
        "part of “coffe”",
        "“Go”",
    )


def test_the_window_takes_the_keys_that_the_lab_counts(qtbot, open_folder, engine, tmp_path):
    review = checked(
        "It depends of the light. He [go>goes R:VERB:SVA] to make photo of [the>a] old [tree>trees 0.45]. "
        "I can come very very soon, on day 9. She [have>had R:VERB:SVA] a strange idea."
    )
    wanted = {
        "of": ("on", "preposition"),
        "go": ("goes", "agreement"),
        "make": ("take", "word"),
        "photo": ("a photo", "article"),
        "tree": ("trees", "number"),
        "can": ("will be able to", "tense"),
        "very ": ("", "extra"),
        "9": ("10", "word"),
        "have": ("has", "agreement"),
        "strange": (None, "word"),
    }
    errors = [
        Error(start := review.text.index(words), start + len(words), correction, (code,))
        for words, (correction, code) in wanted.items()
    ]
    actions, expected = mark_essay(review, errors, ScriptedChecker())
    assert {action.kind for action in actions} == {"press", "type", "point", "click", "tick", "cross"}
    hand_in(tmp_path, "ana.txt", review)
    replay(qtbot, open_folder(tmp_path, engine), actions)
    assert on_disk(tmp_path, "ana.txt") == expected
