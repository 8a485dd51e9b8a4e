"""Faults that users have reported in other checkers, each tried on the real window."""

import psutil
from PySide6.QtCore import QMimeData, QPoint, Qt
from PySide6.QtGui import QInputMethodEvent, QTextCursor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from redraft.text.edits import Edit
from redraft_gui.shared.engine_client import EngineClient, Patience

from ..scripted_engine import ENDLESS

ESSAY = "He go to school every day."


def test_one_undo_takes_back_a_suggestion_and_underlines_add_no_steps(learner):
    learner.write(ESSAY)
    assert learner.underlined == ["go"]
    assert not learner.editor.document().isUndoAvailable()
    learner.click_on("go")
    learner.click("goes")
    learner.settle()
    assert learner.text == "He goes to school every day."
    learner.press("Ctrl+Z")
    learner.settle()
    assert (learner.text, learner.underlined) == (ESSAY, ["go"])
    assert not learner.editor.document().isUndoAvailable()


def test_an_input_methods_pre_edit_is_neither_checked_nor_disturbed(learner):
    learner.paste(f"{ESSAY} ")
    revision = learner.session.essay.revision
    QApplication.sendEvent(learner.editor, QInputMethodEvent("xiexie", []))
    assert not learner.underlined
    learner.settle()
    learner.editor.viewport().repaint()
    assert learner.editor.textCursor().block().layout().preeditAreaText() == "xiexie"
    assert (learner.text, learner.session.essay.revision, learner.underlined) == (
        f"{ESSAY} ",
        revision,
        ["go"],
    )
    commit = QInputMethodEvent()
    commit.setCommitString("谢谢")
    QApplication.sendEvent(learner.editor, commit)
    assert learner.text == f"{ESSAY} 谢谢"


def test_an_underline_stays_on_its_word_when_a_pre_edit_pushes_it_along(learner):
    learner.write(ESSAY)
    before = learner.editor.boxes(learner.span_of("go"))[0]
    QApplication.sendEvent(learner.editor, QInputMethodEvent("nihao", []))
    after = learner.editor.boxes(learner.span_of("go"))[0]
    assert abs(after.left() - before.left() - learner.editor.fontMetrics().horizontalAdvance("nihao")) < 3
    assert abs(after.width() - before.width()) < 1


def test_a_killed_engine_is_reported_and_restarted_and_never_looks_like_a_clean_essay(learner, engine):
    learner.write("I like my school.")
    assert learner.status == "Nothing found"
    psutil.Process(engine.process_id).kill()
    learner.wait(lambda: engine.state.phase != "ready")
    assert "stopped" in learner.status
    assert "Nothing" not in learner.reads()
    learner.paste(f"{ESSAY} ")
    seen = set()
    learner.wait(lambda: seen.add(learner.status) or learner.underlined)
    assert not any("Nothing found" in status for status in seen)
    assert (engine.state.phase, learner.underlined) == ("ready", ["go"])


def test_a_suggestion_clicked_twice_is_applied_once(learner):
    learner.write(ESSAY)
    learner.click_on("go")
    button = learner.button("goes")
    button.click()
    button.click()
    assert learner.text == "He goes to school every day."


def test_the_second_half_of_a_double_click_does_not_apply_the_card_that_came_next(learner):
    learner.write(ESSAY)
    card = learner.cards[0]
    wanted, point = card.candidate.text, card.mapTo(learner.window, QPoint(30, 15))
    card.chosen.connect(lambda: learner.press("Ctrl+Z") or learner.settle())
    changes = []
    learner.session.essay.changed.connect(lambda: changes.append(learner.text))
    QTest.mouseDClick(learner.window.windowHandle(), Qt.MouseButton.LeftButton, pos=point)
    assert learner.cards
    assert changes == [wanted, ESSAY]


def test_a_suggestion_is_not_applied_after_its_sentence_was_edited(learner):
    learner.write(ESSAY)
    learner.click_on("go")
    button, card = learner.button("goes"), learner.cards[0]
    learner.press("Home")
    learner.type("T")
    button.click()
    card.choose()
    learner.press("Ctrl+1")
    assert learner.text == f"T{ESSAY}"


def test_the_reverse_of_an_accepted_suggestion_is_withheld(learner):
    learner.write("He goes to school every day.")
    learner.session.accept([Edit(3, 7, "go")], learner.session.essay.revision)
    learner.settle()
    assert learner.text == ESSAY
    assert learner.session.findings.unfiltered(learner.session.sentences.keys[0])
    assert not learner.underlined
    assert not any("He goes" in card.candidate.text for card in learner.cards)


def test_typing_and_saving_do_not_wait_for_a_long_check_or_lose_their_place(learner, tmp_path):
    path = tmp_path / "long.txt"
    days = "\n\n".join(f"He go to school on day {number}." for number in range(1500))
    path.write_text(f"{days}\n\nThe last one {ENDLESS}.")
    learner.window.open(path)
    learner.select("day 700")
    learner.press("Right")
    learner.type(" too")
    bar = learner.editor.verticalScrollBar()
    place = learner.editor.caret, bar.value()
    learner.press("Ctrl+S")
    assert "day 700 too." in path.read_text()
    learner.wait(lambda: len(learner.editor.visible_findings()) > 2)
    assert learner.session.findings.waiting
    assert (learner.editor.caret, bar.value()) == place
    assert bar.value() > 0


def test_a_dismissed_finding_stays_dismissed_under_a_new_paragraph_and_in_a_new_window(
    learner, arrive, engine
):
    learner.write(ESSAY)
    learner.click_on("go")
    learner.click("Dismiss")
    learner.press("Ctrl+Home")
    learner.paste("I have three cat.\n\n")
    learner.settle()
    assert learner.underlined == ["cat"]
    learner.click_on("school")
    learner.settle()
    assert not any("goes" in card.candidate.text for card in learner.cards)
    later = arrive(engine)
    later.write(f"{ESSAY} She go home by bus every day.")
    assert [finding.start for finding in later.session.findings.all()] == [later.text.rindex("go")]


def test_a_paste_from_a_web_page_arrives_as_plain_text(writer):
    data = QMimeData()
    data.setHtml('<h1 style="color:red">Big</h1><p><b>bold</b>&nbsp;<a href="x">link</a></p>')
    data.setText("Big\r\nbold\xa0link")
    QApplication.clipboard().setMimeData(data)
    writer.press("Ctrl+V")
    assert writer.text == "Big\nbold\xa0link"
    cursor = QTextCursor(writer.editor.document())
    while cursor.movePosition(QTextCursor.MoveOperation.NextCharacter):
        assert not cursor.charFormat().properties()


def test_a_sentence_that_was_set_aside_is_tried_again_by_a_fresh_start(arrive, faulty_command):
    engine = EngineClient(command=faulty_command(), patience=Patience(delays=(0, 0, 0)))
    learner = arrive(engine)
    learner.session.file.new("die always")
    engine.start()
    learner.wait(learner.session.findings.unchecked)
    engine.try_again()
    assert learner.session.findings.waiting and not learner.session.findings.unchecked()
    engine.stop()
