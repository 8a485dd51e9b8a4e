"""A class that is shared with another window or a sync client, or that cannot be saved."""

from contextlib import contextmanager

import pytest
from msgspec import structs

from redraft import storage
from redraft.classroom.codes import Code
from redraft.classroom.folder import Folder
from redraft.classroom.settings import Settings
from redraft.classroom.store import SUBFOLDER
from redraft_gui.teacher import window as window_module

from ...classroom.essays import (
    HOLIDAY,
    checked,
    conflict_copy,
    decided,
    mark_on,
    on_disk,
    rename,
    rewrite,
    verdicts,
)
from .teacher import press, read_again

COPY = "ana.txt.review (conflicted copy).json"


@contextmanager
def read_only(folder):
    storage.store(folder / SUBFOLDER / "settings.json", Settings())
    for path in (files := list((folder / SUBFOLDER).glob("*.json"))):
        path.chmod(0o444)
    yield
    for path in files:
        path.chmod(0o644)


@pytest.fixture
def questions(monkeypatch):
    """Each is answered with its safe default."""
    asked = []
    monkeypatch.setattr(window_module, "ask", lambda _, *words: asked.append(words[0]) or words[2][0])
    return asked


def answer(window, words):
    [notice] = window.notices.open.values()
    dict(notice.actions)[words]()


@pytest.mark.parametrize(
    "then",
    [
        lambda folder: None,
        lambda folder: rewrite(folder / "ana.txt", "Everyone", "Everybody"),
        lambda folder: rename(folder, ana="ben", ben="ana"),
        lambda folder: (folder / "ana.txt").unlink(),
    ],
    ids=["nothing", "new draft", "swap", "removal"],
)
def test_closing_asks_while_a_decision_is_unsaved_whatever_became_of_its_essay(
    qtbot, window, folder, questions, then
):
    with read_only(folder):
        press("C")
        then(folder)
        read_again(qtbot, window)
        assert not window.close() and questions == ["Some of your marking could not be saved."]
    assert window.close()
    listing = Folder(folder, pytest.fail).listing()
    reviews = [*listing.absent, *(essay.review for essay in listing.essays.values())]
    assert [verdicts(review)["go"] for review in reviews if review.has_work] == ["confirmed"]


def test_closing_asks_while_the_codes_are_unsaved(window, folder, questions):
    with read_only(folder):
        window.marking.configure(codes=(*window.marking.settings.codes, Code("a", "A", "Ours")))
        assert "not being saved" in window.notices.open["unsaved"].text
        assert not window.close()
    assert window.close() and Folder(folder, print).settings().codes[-1].id == "a"


def test_closing_asks_nothing_when_the_unsaved_decision_was_undone(window, folder, questions):
    with read_only(folder):
        press("C", "Ctrl+Z")
        assert window.close() and not questions


def test_two_windows_keep_each_others_codes_and_comments(window, folder, open_folder):
    other = open_folder(folder)
    for each, word in ((window, "One"), (other, "Two")):
        each.marking.configure(codes=(*each.marking.settings.codes, Code(word, word, word)))
        each.mark_cursor.comment(f"{word}.")
        each.marking.write_closing(folder / "ben.txt", f"{word}.")
    window.marking.read()
    saved = Folder(folder, print)
    for kept in (saved.settings(), saved.teacher(), window.marking.settings, other.marking.settings):
        assert {"One", "Two"} <= {code.id for code in kept.codes}
    assert {"One.", "Two."} <= set(saved.teacher().comments) & set(window.marking.comments)
    assert mark_on(on_disk(folder, "ana.txt"), "go").comment == "One. Two."
    assert on_disk(folder, "ben.txt").closing == "One.\nTwo."


def test_undo_takes_back_none_of_the_other_windows_work(window, folder, open_folder):
    window.marking.configure(sensitivity="more")
    press("C")
    other = open_folder(folder)
    other.mark_cursor.go(mark_on(other.mark_cursor.review, "go"))
    other.mark_cursor.comment("When?")
    other.marking.configure(teacher="Room 4")
    window.marking.read()
    while window.marking.history.done:
        window.mark_cursor.undo()
    assert mark_on(on_disk(folder, "ana.txt"), "go").comment == "When?"
    assert Folder(folder, print).settings() == Settings(teacher="Room 4")


@pytest.mark.parametrize(("words", "verdict"), [("Add them", "dismissed"), ("Leave it out", "unreviewed")])
def test_the_teacher_says_what_becomes_of_a_conflict_copy(qtbot, window, folder, words, verdict):
    press("C")
    theirs = decided(checked(HOLIDAY), "about", verdict="dismissed")
    conflict_copy(window.marking.essays[folder / "ana.txt"], COPY, theirs)
    read_again(qtbot, window)
    answer(window, words)
    decisions = verdicts(on_disk(folder, "ana.txt"))
    assert (decisions["go"], decisions["about"]) == ("confirmed", verdict)
    assert (folder / SUBFOLDER / "conflicts" / COPY).exists() and not window.notices.open


def test_a_conflict_copy_stays_until_what_it_adds_is_saved(qtbot, window, folder):
    theirs = structs.replace(checked(HOLIDAY), closing="From home.")
    conflict_copy(window.marking.essays[folder / "ana.txt"], COPY, theirs)
    read_again(qtbot, window)
    with read_only(folder):
        answer(window, "Add them")
    assert (folder / SUBFOLDER / COPY).exists()


def test_a_conflict_copy_of_the_settings_can_be_used_without_losing_a_code(qtbot, window, folder):
    usual = window.marking.settings.codes
    window.marking.configure(codes=(*usual, Code("a", "A", "Ours")))
    storage.store(
        folder / SUBFOLDER / "settings-LAPTOP.json", Settings(codes=(*usual, Code("b", "B", "Theirs")))
    )
    read_again(qtbot, window)
    answer(window, "Use it")
    assert [code.id for code in Folder(folder, print).settings().codes[-2:]] == ["b", "a"]
