"""Underlines, candidates, learning mode and the whole essay, on the scripted engine."""

from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QTextDocumentFragment
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QLabel

from redraft.explain.wording import edit_wording, finding_wording, lesson
from redraft.session.ignored import changes_a_term
from redraft.text.edits import apply_edits
from redraft_gui.learner.dialogs.progress import ProgressDialog

GO = "He go to school every day."
THREE = f"{GO} It is a beutiful day.\n\nI have three cat."


def test_typing_gets_an_underline_a_status_and_candidates(learner):
    learner.type(GO)
    learner.settle()
    assert (learner.underlined, learner.status) == (["go"], "1 finding")
    assert "6 words" in learner.reads() and "Runs on: CPU" in learner.reads()
    assert 1 <= len(learner.cards) <= 5
    learner.click(learner.cards[0])
    assert learner.text == "He goes to school every day."
    learner.settle()
    assert "Nothing to change" in learner.reads()


def test_an_underline_is_drawn_under_its_word_after_emoji(learner):
    learner.write("We won 🎉🎉 and now he go home.")
    (finding,) = learner.session.findings.all()
    marked = learner.editor.viewport().grab().toImage()
    learner.session.dismiss(finding)
    plain = learner.editor.viewport().grab().toImage()
    cursor = learner.editor.document().find("go")
    right = learner.editor.cursorRect(cursor)
    cursor.setPosition(cursor.selectionStart())
    left, y = learner.editor.cursorRect(cursor).left(), right.bottom()
    drawn = [x for x in range(plain.width()) if marked.pixel(x, y) != plain.pixel(x, y)]
    assert abs(drawn[0] - left) < 5 and abs(drawn[-1] - right.left()) < 5


def test_underlines_follow_the_text_before_it_is_checked_again(learner):
    learner.write(THREE)
    learner.select("school")
    learner.type("the big school")
    assert not learner.session.sentences.complete
    assert learner.underlined == ["go", "beutiful", "cat"]


def test_the_word_being_typed_is_left_alone_until_the_learner_moves_on(learner):
    learner.write("It is a  day.")
    learner.select("a ")
    learner.press("Right")
    learner.type("beutiful")
    learner.session.findings._typing.stop()  # However slow this machine is, they have not paused yet.
    learner.wait(lambda: learner.session.sentences.complete and not learner.session.findings.waiting)
    assert not learner.underlined and "Nothing found" not in learner.status
    learner.press("End")
    assert learner.underlined == ["beutiful"]


def test_a_missing_word_is_marked_at_its_gap_and_can_be_clicked_there(learner):
    learner.write("I am looking forward seeing you.")
    (finding,) = learner.session.findings.all()
    assert finding.gap == learner.text.index("seeing")
    learner.select("forward ")
    point = learner.editor.cursorRect().center() - QPoint(2, -4)
    assert learner.editor.finding_at(point) == finding


def test_the_slider_changes_the_candidates_and_not_the_findings(learner):
    learner.write(GO)
    chooser, findings = learner.window.area.panel.sentence.chooser, learner.session.findings.all()
    chosen = learner.session.candidates.offer.candidates[0].degree
    assert chooser.auto.isChecked()
    assert chooser.slider.value() == chosen and chooser.meaning.text().endswith("It chose Natural.")
    QTest.mouseClick(chooser.slider, Qt.MouseButton.LeftButton, pos=QPoint(chooser.slider.width() - 9, 10))
    learner.settle()
    assert not chooser.auto.isChecked()
    assert (learner.session.settings.degree, learner.cards[0].candidate.degree) == (4, 4)
    assert learner.session.findings.all() == findings


def test_under_auto_the_knob_does_not_stay_at_the_last_sentences_stop(learner):
    learner.write(f"{GO} It is fine.")
    slider = learner.window.area.panel.sentence.chooser.slider
    assert slider.value() == 3
    learner.select("fine")
    learner.settle()
    assert slider.value() == 2 and learner.session.settings.degree == "auto"


def test_a_candidate_can_be_read_as_a_clean_sentence(learner, arrive, engine):
    def first_card(reader):
        return QTextDocumentFragment.fromHtml(reader.cards[0].findChild(QLabel).text()).toPlainText().split()

    learner.write("He go to <b>school</b>.")
    assert first_card(learner) == ["He", "go", "goes", "to", "<b>school</b>."]
    learner.click("Show what changes")
    assert first_card(learner) == ["He", "goes", "to", "<b>school</b>."]
    later = arrive(engine)
    later.write(GO)
    assert "go" not in first_card(later)
    later.press("Ctrl+Shift+K")
    assert "go" in first_card(later)


def test_the_other_degrees_are_prepared_and_then_nothing_runs(learner, engine):
    learner.write(GO)
    learner.wait(lambda: not engine._pending)
    learner.press("Ctrl+]")
    assert learner.session.candidates.offer.final and learner.session.candidates.offer.degree != "auto"
    session = learner.session
    owners = (learner.window, engine, session.sentences, session.findings, session.drafts)
    learner.wait(lambda: not any(timer.isActive() for each in owners for timer in each.findChildren(QTimer)))


def test_a_candidate_explains_its_edits_and_gives_them_one_at_a_time(learner):
    learner.write("He go to school with three friend every day.")
    card = learner.cards[0]
    first, *others = card.candidate.edits
    expected = apply_edits(learner.text, [first])
    learner.click("Why?", card)
    assert others and all(
        edit_wording(edit, edit.of(learner.text)).message in learner.reads(card)
        for edit in card.candidate.edits
    )
    learner.click("Use only this", card)
    assert learner.text == expected


def test_findings_can_be_visited_and_fixed_from_the_keyboard(learner):
    learner.write(THREE)
    visited = []
    for keys in ("F8", "F8", "F8", "F8", "Shift+F8"):
        learner.press(keys)
        visited.append(learner.window.area.popup.finding.text)
    assert visited == ["go", "beutiful", "cat", "go", "cat"]
    learner.press("Return")
    assert learner.text.endswith("three cats.")
    assert learner.editor.hasFocus()
    learner.press("F8")
    learner.press("Escape")
    assert learner.editor.hasFocus() and not learner.window.area.popup.isVisible()


def test_the_list_filters_by_kind_and_leads_to_the_finding(learner):
    learner.write(THREE)
    tab = learner.window.area.panel.findings
    learner.window.area.panel.tabs.setCurrentWidget(tab)
    assert tab.list.model().rowCount() == 3
    tab.filter.setCurrentText("Spelling")
    assert tab.list.model().rowCount() == 1
    row = tab.list.visualRect(tab.list.model().index(0)).center()
    QTest.mouseClick(tab.list.viewport(), Qt.MouseButton.LeftButton, pos=row)
    assert learner.editor.caret == learner.text.index("beutiful")
    assert learner.button("beautiful")


def test_a_word_in_the_personal_list_is_left_alone_until_it_is_removed(learner, arrive, engine):
    learner.write(THREE)
    learner.click_on("beutiful")
    learner.click("Add to my words")
    later = arrive(engine)
    later.write("What a beutiful day!")
    assert not later.underlined
    assert all("beutiful" in card.candidate.text for card in later.cards)
    later.choose("My words…")
    dialog = QApplication.activeModalWidget()
    dialog._list.selectAll()
    later.click("Remove", dialog)
    assert later.underlined == ["beutiful"]


def test_an_unknown_term_can_join_my_words_whatever_it_is_flagged_as(learner):
    learner.write("I ate two pierogi and three cat.")
    learner.click_on("cat")
    assert learner.button("Dismiss") and not learner.button("Add to my words")
    learner.click_on("pierogi")
    assert learner.window.area.popup.finding.kind == "grammar"
    learner.click("Add to my words")
    learner.wait(lambda: learner.underlined == ["cat"] and len(learner.cards) == 1)
    assert learner.cards[0].candidate.text == "I ate two pierogi and three cats."


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("pierogi", "pie", True),
        ("Tuvshin’s", "Tuvshins", True),
        ("pierogi", "a pierogi", False),
        ("pierogi", "Pierogi", False),
        ("don’t", "doesn’t", False),
        ("well-known", "famous", False),
        ("informations", "information", False),
        ("goed", "went", False),
        ("london", "Paris", False),
        ("1990s", "1990", False),
    ],
)
def test_a_term_is_a_word_that_the_list_lacks_and_that_itself_changes(old, new, expected):
    assert changes_a_term(old, new) == expected


def test_learning_mode_helps_in_steps_and_notices_the_fix(learner):
    learner.press("Ctrl+L")
    learner.write(GO)
    learner.click_on("go")
    finding, popup = learner.window.area.popup.finding, learner.window.area.popup
    assert not learner.cards and "Grammar" not in learner.reads()
    learner.click("Give me a hint")
    wording = finding_wording(finding)
    assert "Grammar" in learner.reads(popup) and wording.hint in learner.reads(popup)
    assert wording.message not in learner.reads(popup) and not learner.button("goes")
    learner.click("Show the answer")
    assert learner.button("goes")
    learner.editor.setFocus()
    learner.select("go")
    learner.press("Right")
    learner.type("es")
    learner.wait(lambda: "Well done" in learner.reads())


def test_learning_mode_does_not_praise_an_accepted_answer(learner):
    learner.press("Ctrl+L")
    learner.write(GO)
    learner.click("Show the answers")
    learner.press("Ctrl+1")
    learner.settle()
    assert "goes" in learner.text and not learner.window.area.toast.isVisible()
    assert learner.button("Show the answers")


def previewed(learner):
    learner.choose("Preview the whole essay")
    learner.wait(lambda: learner.button("Accept all").isEnabled())


def test_the_preview_takes_changes_one_by_one(learner):
    learner.write(THREE)
    previewed(learner)
    assert learner.text == THREE and "Changes to look at: 3" in learner.reads()
    for keys in ("Return", "Delete", "Return", "Escape"):
        learner.press(keys)
    assert learner.text == THREE.replace("go", "goes").replace("cat", "cats")
    assert learner.editor.hasFocus()


def test_accepting_the_whole_preview_is_one_undo_step(learner):
    learner.write(THREE)
    previewed(learner)
    learner.click("Accept all")
    assert learner.text == "He goes to school every day. It is a beautiful day.\n\nI have three cats."
    learner.press("Ctrl+Z")
    assert learner.text == THREE
    learner.wait(lambda: "Changes to look at: 3" in learner.reads())


def test_after_accept_all_the_preview_says_what_is_left(learner):
    learner.write("It is a beutiful day. He go much fastly.")
    previewed(learner)
    assert "misses about half" not in learner.reads()
    learner.press("Delete")
    learner.click("Accept all")
    learner.wait(lambda: "Underlines still in your essay: 1." in learner.reads())
    for words in ("may still be wrong: “much fastly”", "that you skipped: 1.", "misses about half"):
        assert words in learner.reads()


def test_the_previews_keys_work_after_a_click_on_the_slider_or_a_button(learner):
    learner.write(THREE)
    previewed(learner)
    area = learner.window.area
    for widget in (area.panel.sentence.chooser.slider, learner.button("Skip")):
        # Through the window, since it is there that a click moves the focus.
        middle = widget.mapTo(learner.window, widget.rect().center())
        QTest.mouseClick(learner.window.windowHandle(), Qt.MouseButton.LeftButton, pos=middle)
        learner.wait(lambda: not learner.session.engine._pending)
        area.preview.refresh()
    assert learner.session.settings.degree != "auto"
    for keys in ("Right", "Return"):
        learner.press(keys)
    assert learner.text == THREE.replace("cat", "cats")


def test_the_chart_counts_a_mistake_once_however_it_is_revised_and_can_be_erased(
    learner, tmp_path, redraft_home
):
    path = tmp_path / "essay.txt"
    path.write_text(THREE)
    learner.window.open(path)
    learner.settle()
    for keys in ("Ctrl+1", "Ctrl+Z", "Ctrl+1", "Ctrl+S"):
        learner.press(keys)
        learner.settle()
    learner.window.open(path)
    learner.settle()
    learner.choose("My common mistakes…")
    dialog = learner.window.findChild(ProgressDialog)
    assert {row.label: row.figure for row in dialog.chart.rows} == dict.fromkeys(
        [lesson("third-person-s").title, "Spelling", "Singular or plural"], f"{100 / 15:.1f}"
    )
    learner.will_answer("Erase")
    learner.click("Erase my history…", dialog)
    assert not dialog.chart.rows
    dialog.close()
    learner.window.close()
    assert not list((redraft_home / "data" / "progress").iterdir())


def test_another_language_gets_one_notice_and_no_underlines(learner):
    learner.write(
        "Hola, me llamo Ana y tengo un perro muy grande. Creo que mi casa es la mejor de la ciudad."
    )
    assert not learner.underlined
    assert learner.status == "2 sentences not checked"
    assert len(learner.session.notices.open) == 1 and "English" in learner.notices


def test_markdown_syntax_and_code_are_not_checked(learner, tmp_path):
    path = tmp_path / "essay.md"
    path.write_text(f"# My day\n\n{GO}\n\n```\nIt is a beutiful day.\n```\n")
    learner.window.open(path)
    learner.settle()
    assert learner.underlined == ["go"]


def test_the_papers_detector_and_its_threshold_can_be_chosen(learner):
    learner.write(THREE)
    learner.choose("Settings…")
    boxes = {box.accessibleName(): box for box in QApplication.activeModalWidget().findChildren(QComboBox)}
    boxes["Detector"].setCurrentIndex(1)
    assert learner.session.settings.detection.detector == "dictionary"
    assert not boxes["Underlines"].isEnabled()
    counts = []
    for tau in (1.0, 1e12):
        learner.session.preferences.change(detection=replace(learner.session.settings.detection, tau=tau))
        learner.settle()
        counts.append(len(learner.underlined))
    assert counts[0] > counts[1]
