"""Opening, saving and never losing a word. None of it needs the models."""

import errno
import os
import shutil
import threading
from pathlib import Path

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication

from redraft.documents import new_document, open_document
from redraft.documents.marked_word import Mark, write_marked
from redraft.text.spans import Span
from redraft_gui.learner.dialogs import opening

from ...documents.pdfs import pdf_file
from ...documents.samples import word_file

OFFICE_FILES = Path(__file__).parents[2] / "documents" / "files"


@pytest.fixture
def essay(tmp_path):
    path = tmp_path / "essay.txt"
    path.write_text("My essay.")
    return path


def test_the_window_takes_typing_before_the_models_load_and_says_it_has_not_checked(writer):
    writer.type("He go.")
    writer.wait(lambda: "2 words" in writer.reads())
    assert "Not checked" in writer.status and "Nothing" not in writer.reads()


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8-sig", "utf-16"])
def test_a_text_file_keeps_its_encoding_and_line_ends(writer, essay, encoding):
    text = "The café isn’t open\xa0today.\r\n\r\nWe go home.\r\n"
    essay.write_bytes(text.encode(encoding))
    writer.window.open(essay)
    writer.type("Hi\n")
    writer.press("Ctrl+S")
    assert essay.read_bytes() == f"Hi\r\n{text}".encode(encoding)
    assert not writer.window.isWindowModified()


def test_letters_that_do_not_fit_are_saved_as_utf_8_if_the_learner_agrees(writer, essay):
    essay.write_bytes("The café isn’t open.".encode("cp1252"))
    writer.window.open(essay)
    writer.type("饺")
    writer.will_answer("Cancel", "Save as UTF-8")
    writer.press("Ctrl+S")
    assert essay.read_bytes() == "The café isn’t open.".encode("cp1252")
    writer.choose("Save")
    assert open_document(essay).text == "饺The café isn’t open."
    assert "UTF-8" in writer.reads()


def test_a_file_can_be_opened_again_in_a_named_encoding(writer, essay):
    essay.write_bytes("I live in Łódź.".encode("cp1250"))
    writer.window.open(essay)
    writer.choose("Central European")
    assert writer.text == "I live in Łódź."


@pytest.mark.parametrize("suffix", [".docx", ".odt"])
def test_a_word_or_writer_file_takes_a_new_paragraph(writer, tmp_path, suffix):
    path = Path(shutil.copy(OFFICE_FILES / f"essay{suffix}", tmp_path))
    before = open_document(path)
    writer.window.open(path)
    writer.type("New title\n")
    writer.press("Ctrl+S")
    after = open_document(path)
    assert after.text == f"New title\n\n{before.text}"
    assert len(after.comments) == len(before.comments)


def test_the_learner_is_told_that_footnotes_are_not_checked(writer, essay):
    writer.window.open(OFFICE_FILES / "essay.docx")
    assert "footnotes" in writer.notices
    writer.window.open(essay)
    assert not writer.notices


def test_the_learner_is_told_how_to_check_an_inserted_file(writer, tmp_path):
    writer.window.open(word_file(tmp_path / "export.docx", "<w:altChunk/>"))
    assert "open the essay in Word and save it again" in writer.notices


def test_a_pdf_is_read_and_saved_as_a_new_file(writer, tmp_path, save_dialog):
    path = pdf_file(tmp_path / "essay.pdf", "He go home.", None)
    before = path.read_bytes()
    writer.window.open(path)
    assert "cannot change it" in writer.notices and "Page 2 is a picture" in writer.notices
    writer.type("Hi. ")
    save_dialog(tmp_path / "essay.docx")
    writer.press("Ctrl+S")
    assert open_document(tmp_path / "essay.docx").text.startswith("Hi. He go home.")
    assert path.read_bytes() == before and "cannot change it" not in writer.notices


@pytest.mark.parametrize("is_whole", [True, False])
def test_the_window_says_that_a_long_file_is_being_read(writer, essay, tmp_path, monkeypatch, is_whole):
    writer.window.open(essay)
    path, seen, shown = pdf_file(tmp_path / "thesis.pdf", "He go home."), [], threading.Event()
    path.write_bytes(path.read_bytes()[: None if is_whole else 100])

    def look():
        if isinstance(dialog := QApplication.activeModalWidget(), opening.OpeningDialog):
            dialog.close()
            seen.append(writer.reads(dialog))
            shown.set()

    monkeypatch.setattr(opening, "LARGE_BYTES", 0)
    monkeypatch.setattr(opening, "MOMENT", 0)
    monkeypatch.setattr(opening, "open_document", lambda *file: shown.wait(60) and open_document(*file))
    QTimer(writer.window, interval=5, timeout=look).start()
    writer.will_answer("OK")
    writer.window.open(path)
    assert seen[0] == "Opening “thesis.pdf”…" and QApplication.activeModalWidget() is None
    assert (writer.text, len(writer.questions)) == (("He go home.", 0) if is_whole else ("My essay.", 1))


def test_what_a_format_cannot_keep_is_said_before_saving(writer, tmp_path, save_dialog):
    writer.window.open(Path(shutil.copy(OFFICE_FILES / "essay.docx", tmp_path)))
    save_dialog(tmp_path / "plain")
    writer.will_answer("Cancel", "Save anyway")
    writer.choose("Save as…")
    assert "only the text" in writer.questions[0] and not (tmp_path / "plain.txt").exists()
    writer.choose("Save as…")
    assert (tmp_path / "plain.txt").read_text("utf-8") == writer.text


def test_a_returned_word_file_shows_the_teachers_comments_as_text(writer, tmp_path):
    document = new_document().save("I like my skool a lot.", tmp_path / "essay.docx")
    marks = [Mark(Span(10, 15), "<b>Spelling</b> & care")]
    write_marked(document, marks, tmp_path / "marked.docx", author="Teacher")
    writer.window.open(tmp_path / "marked.docx")
    writer.type("Yes. ")
    writer.click("Show where")
    assert "<b>Spelling</b> & care" in writer.reads()
    assert writer.editor.selection.of(writer.text) == "skool"


def test_a_damaged_pdf_gets_a_message_and_the_open_essay_stays(writer, essay, tmp_path):
    (tmp_path / "scan.pdf").write_bytes(b"%PDF-1.7\n")
    writer.window.open(essay)
    writer.will_answer("OK")
    writer.window.open(tmp_path / "scan.pdf")
    assert "scan.pdf" in writer.questions[0]
    assert (writer.text, writer.session.file.path) == ("My essay.", essay)


def test_closing_asks_about_unsaved_work(writer, essay):
    writer.window.open(essay)
    writer.type("Oh. ")
    writer.will_answer("Cancel", "Save")
    assert not writer.window.close()
    assert writer.window.close()
    assert essay.read_text() == "Oh. My essay."


def test_a_full_disk_leaves_the_old_file_whole_and_the_window_open(writer, essay, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    writer.window.open(essay)
    writer.type("Oh. ")
    monkeypatch.setattr(os, "fsync", full)
    writer.will_answer("Save", "Cancel")
    assert not writer.window.close()
    assert "not saved" in writer.questions[1] and "disk" in writer.questions[1]
    assert (essay.read_text(), writer.text) == ("My essay.", "Oh. My essay.")


def test_a_file_changed_on_disk_is_noticed_and_its_new_text_can_be_undone(writer, essay):
    writer.window.open(essay)
    writer.type("Oh. ")
    essay.write_text("Their longer essay.")
    writer.wait(lambda: "Another program" in writer.notices)
    writer.will_answer("Cancel", "Replace")
    writer.click("Show the new text")
    assert writer.text == "Oh. My essay."
    writer.click("Show the new text")
    assert writer.text == "Their longer essay."
    writer.editor.undo()
    assert writer.text == "Oh. My essay." and writer.window.isWindowModified()


def test_a_named_encoding_holds_when_the_file_is_read_again(writer, essay):
    essay.write_bytes("Мир means peace.".encode("cp1251"))
    writer.window.files.open(essay, "cp1251")
    essay.write_bytes("Мир means peace or world.".encode("cp1251"))
    writer.wait(lambda: "Another program" in writer.notices)
    writer.click("Show the new text")
    assert writer.text == "Мир means peace or world."


def test_a_deleted_file_counts_as_unsaved_work(writer, essay):
    writer.window.open(essay)
    essay.unlink()
    writer.wait(writer.window.isWindowModified)
    writer.click("Save it again")
    assert essay.read_text() == "My essay."


def test_two_windows_on_one_essay_are_warned_and_neither_overwrites_the_other(arrive, essay, save_dialog):
    first, second = arrive(), arrive()
    first.window.open(essay)
    second.window.open(essay)
    assert "another Redraft window" in second.notices and not first.notices
    first.type("One. ")
    first.choose("Save")
    second.type("Second. ")
    second.will_answer("Save a copy…")
    save_dialog(essay.with_name("copy.txt"))
    second.choose("Save")
    assert essay.read_text() == "One. My essay."
    assert essay.with_name("copy.txt").read_text() == "Second. My essay."


def test_a_draft_is_private_is_not_offered_while_its_window_lives_and_goes_when_saved(arrive, essay):
    writer = arrive()
    writer.window.open(essay)
    writer.type("Oh. ")
    draft = writer.session.drafts.path
    writer.wait(draft.exists)
    assert os.name != "posix" or draft.stat().st_mode & 0o077 == 0
    assert not arrive().session.drafts.orphans
    writer.choose("Save")
    assert not draft.exists()


def test_a_dropped_file_is_opened_and_joins_the_recent_files(writer, essay):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(essay)])
    rest = Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    QApplication.sendEvent(writer.editor.viewport(), QDragEnterEvent(QPointF(40, 40), *rest))
    QApplication.sendEvent(writer.editor.viewport(), QDropEvent(QPointF(40, 40), *rest))
    writer.wait(lambda: writer.text == "My essay.")
    writer.choose("New")
    writer.window.menuBar().actions()[0].menu().aboutToShow.emit()
    writer.choose(f"essay.txt  ({essay.parent.name})")
    assert writer.session.file.path == essay


def test_this_draft_is_compared_with_the_first_even_in_a_later_run(arrive, essay):
    first = arrive()
    first.window.open(essay)
    first.select("essay")
    first.type("story")
    first.choose("Save")
    first.window.close()
    later = arrive()
    later.window.open(essay)
    later.choose("Compare with the first draft")
    assert later.window.area.comparison.view.toPlainText().split() == ["My", "essay", "story."]
    assert "first draft: 1" in later.reads()
