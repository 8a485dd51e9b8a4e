"""What people expect of any editor."""

from collections import Counter

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import (
    QAccessible,
    QAction,
    QImage,
    QInputMethod,
    QInputMethodEvent,
    QPainter,
    QStyleHints,
    QTextOption,
)
from PySide6.QtPrintSupport import QPrinter
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QFileDialog,
    QLineEdit,
    QSlider,
    QTextEdit,
)

from redraft import limits
from redraft.text.edits import Edit
from redraft.text.results import Candidate
from redraft.text.spans import Sentence, Span
from redraft_gui.learner.printing import print_on
from redraft_gui.learner.suggestions.cards import CandidateCard
from redraft_gui.shared import theme
from redraft_gui.shared.engine_client import EngineClient
from redraft_gui.shared.kinds import KINDS, draw_underline
from redraft_gui.shared.tracked import tracked_html
from redraft_gui.teacher.windows import ReviewWindows

DIALOGS = ["Settings…", "My words…", "My common mistakes…", "How Redraft works", "About Redraft"]


def test_the_sample_essay_comes_on_the_first_start_only(arrive):
    first = arrive()
    first.window.begin()
    assert "sample" in first.notices and first.text
    assert "misses some mistakes" in first.reads()
    assert first.window.close()
    second = arrive()
    second.window.begin()
    assert not second.text


def test_an_essay_pasted_over_the_sample_is_a_first_draft_of_its_own(writer):
    writer.window.begin()
    writer.press("Ctrl+A")
    writer.paste("My own essay.")
    assert (writer.session.progress.first_draft, writer.session.progress.recording) == ("My own essay.", True)
    assert "sample" not in writer.notices


def test_find_and_replace(writer):
    writer.paste("🎉 The cat, the catalogue and THE cat.")
    writer.press("Ctrl+Home")
    writer.press("Ctrl+F")
    writer.type("cat\n")
    assert writer.editor.selection.start == writer.text.index("catalogue") and "2 of 3" in writer.reads()
    writer.choose("Replace…")
    writer.button("Whole words").click()
    writer.window.area.find_bar.substitute.setText(r"\1 dog")
    writer.click("Replace all")
    assert writer.text == r"🎉 The \1 dog, the catalogue and THE \1 dog."
    writer.press("Escape")
    writer.press("Ctrl+Z")
    assert writer.text == "🎉 The cat, the catalogue and THE cat."


def test_select_all_and_copy_work_on_the_page_in_view(writer):
    writer.session.file.new("Hello there.")
    writer.select("Hello")
    writer.choose("Compare with the first draft")
    writer.press("Ctrl+A")
    writer.press("Ctrl+C")
    assert QApplication.clipboard().text() == "Hello there." and writer.window.area.comparison.isVisible()


def test_saving_takes_in_the_word_that_an_input_method_is_composing(writer, tmp_path, monkeypatch):
    def commit(_):
        event = QInputMethodEvent()
        event.setCommitString("김")
        QApplication.sendEvent(writer.editor, event)

    path = tmp_path / "essay.txt"
    path.write_text(" is my name.")
    writer.window.open(path)
    QApplication.sendEvent(writer.editor, QInputMethodEvent("김", []))
    monkeypatch.setattr(QInputMethod, "commit", commit)
    writer.choose("Save")
    assert path.read_text("utf-8") == "김 is my name."


def test_undo_and_redo_leave_the_caret_at_the_change(writer):
    writer.session.file.new("Title\n\nFirst. He go home. Last.")
    writer.session.accept([Edit(17, 19, "goes")], writer.session.essay.revision)
    for command in ("Undo", "Redo"):
        writer.press("Ctrl+End")
        writer.choose(command)
        assert 17 <= writer.editor.caret <= 21


def test_enter_on_an_empty_line_adds_a_line_with_the_same_spacing(writer):
    writer.type("a\n\n\nb")
    writer.press("Shift+Return")
    document = writer.editor.document()
    assert writer.text == "a\n\n\nb\n"
    assert document.lastBlock().blockFormat() == document.firstBlock().blockFormat()


def test_zoom_theme_and_size_are_remembered(arrive):
    first = arrive()
    normal = first.editor.document().defaultFont().pointSizeF()
    first.press("Ctrl+=")
    first.session.preferences.change(theme="dark")
    assert first.editor.document().defaultFont().pointSizeF() == pytest.approx(normal * 1.1, abs=0.5)
    first.window.resize(700, 500)
    first.window.close()
    theme.apply("light")
    second = arrive()
    assert theme.current() is theme.DARK
    assert second.editor.document().defaultFont().pointSizeF() > normal
    assert second.window.height() == 500


def test_the_window_fits_a_small_screen_with_everything_open(writer):
    writer.window.begin()
    writer.session.notices.report("A long problem. " * 12)
    writer.choose("Replace…")
    QApplication.processEvents()
    smallest = writer.window.minimumSizeHint()
    assert smallest.width() <= 1024 and smallest.height() <= 560


def test_every_control_has_an_accessible_name(writer):
    kinds = (QAbstractButton, QAbstractItemView, QAbstractSpinBox, QComboBox, QLineEdit, QSlider, QTextEdit)
    for item in DIALOGS:
        writer.choose(item)
    controls = [widget for kind in kinds for widget in writer.window.findChildren(kind)]
    for widget in controls:
        is_part = widget.objectName() or any(
            box.isAncestorOf(widget) or widget is box.view() for box in controls if isinstance(box, QComboBox)
        )
        text = widget.text() if isinstance(widget, QAbstractButton) else ""
        assert is_part or widget.accessibleName() or text, widget


def test_a_screen_reader_can_move_the_slider_but_autos_choice_is_no_move(writer):
    chooser = writer.window.area.panel.sentence.chooser
    chooser.show_degree("auto", 3)
    assert writer.session.settings.degree == "auto"
    QAccessible.queryAccessibleInterface(chooser.slider).valueInterface().setCurrentValue(4)
    assert writer.session.settings.degree == 4


def test_the_theme_follows_the_system_unless_one_is_chosen(writer, qapp, monkeypatch):
    monkeypatch.setattr(QStyleHints, "colorScheme", lambda _: Qt.ColorScheme.Dark)
    qapp.styleHints().colorSchemeChanged.emit(Qt.ColorScheme.Dark)
    assert theme.current() is theme.DARK
    writer.session.preferences.change(theme="light")
    assert theme.current() is theme.LIGHT


def test_no_shortcut_is_used_twice(writer):
    actions = writer.window.findChildren(QAction)
    keys = Counter(shortcut.toString() for action in actions for shortcut in action.shortcuts())
    assert keys.most_common(1)[0][1] == 1


def test_no_shortcut_takes_an_altgr_character(writer):
    """The offscreen platform has the keys of Windows, where AltGr is Ctrl+Alt."""
    shortcuts = (
        shortcut for action in writer.window.findChildren(QAction) for shortcut in action.shortcuts()
    )
    assert not [each for each in shortcuts if "Ctrl+Alt" in each.toString()]


def test_each_kind_has_a_line_of_its_own_shape(qapp):
    shapes = set()
    for kind in KINDS:
        picture = QImage(60, 10, QImage.Format.Format_Alpha8)
        picture.fill(0)
        with QPainter(picture) as painter:
            draw_underline(painter, kind, 2, 58, 5)
        shapes.add(bytes(picture.constBits()))
    assert len(shapes) == len(KINDS)


def test_a_candidate_says_what_it_leaves_unfixed_and_shows_markup_as_text(writer):
    sentence = Sentence(10, "<b>He go</b> to skool.")
    candidate = Candidate("", 1, 0.0, (Edit(16, 18, "<i>"),), (Span(26, 31),))
    card = CandidateCard(1, sentence, candidate)
    card.setParent(writer.window)
    card.show()
    assert "may still be wrong: “skool”" in writer.reads(card)
    assert "<b>" not in writer.reads(card) and "&lt;i&gt;" in writer.reads(card)


def test_a_change_of_spacing_alone_can_be_seen(qapp):
    assert "␣" in tracked_html("home.It", [Edit(4, 5, ". ")])


def test_a_paste_past_the_limit_is_refused(writer):
    writer.will_answer("OK")
    writer.paste("a" * (limits.MAX_CHARACTERS + 1))
    assert "too large" in writer.questions[0] and not writer.text


def test_the_text_that_a_paste_replaces_does_not_count_towards_the_limit(writer, monkeypatch):
    monkeypatch.setattr(limits, "MAX_CHARACTERS", 20)
    writer.paste("My first essay.")
    writer.press("Ctrl+A")
    writer.paste("My second essay.")
    assert writer.text == "My second essay."


def test_an_endless_word_is_wrapped_anywhere_and_the_next_essay_at_its_words(writer):
    document = writer.editor.document()
    writer.paste("a" * 20_000)
    assert document.defaultTextOption().wrapMode() == QTextOption.WrapMode.WrapAnywhere
    writer.session.file.new("Short words.")
    assert document.defaultTextOption().wrapMode() == QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere


def test_printing_makes_pages(qapp, tmp_path):
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setOutputFileName(str(tmp_path / "essay.pdf"))
    print_on(printer, "A line of my essay.\n" * 60)
    assert (tmp_path / "essay.pdf").read_bytes().count(b"/Type /Page\n") in (2, 3)


def test_the_about_box_gives_the_licences(writer):
    writer.choose("About Redraft")
    credits = QApplication.activeModalWidget().credits.toPlainText()
    assert all(words in credits for words in ("MIT", "non-commercial", "LGPL"))


def test_a_class_is_reviewed_in_its_own_window(writer, tmp_path, monkeypatch):
    (tmp_path / "essay.txt").write_text("He go home.")
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(tmp_path))
    reviews = ReviewWindows(writer.window, writer.session.engine)
    writer.window.review_wanted.connect(lambda path: reviews.open(path, writer.window))
    writer.choose("Review a class…")
    (review,) = reviews.windows
    assert review.isVisible()
    review.close()
    writer.wait(lambda: not reviews.windows)


def test_a_models_folder_with_no_models_gets_a_notice_and_a_way_to_try_again(arrive, tmp_path):
    writer = arrive(EngineClient())
    writer.session.preferences.change(models=str(tmp_path / "nowhere"))
    writer.wait(lambda: writer.button("Try again"))
    assert "nowhere" in writer.notices and "Not checked" in writer.status
