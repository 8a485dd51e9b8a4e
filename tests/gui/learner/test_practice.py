"""From a corrected mistake to an exercise, and through a session, on the scripted engine."""

from datetime import UTC, datetime, timedelta

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from redraft.explain.wording import lesson
from redraft_gui.learner.dialogs.progress import ProgressDialog, fading
from redraft_gui.learner.essay.progress import Record
from redraft_gui.learner.practice.dialog import PracticeDialog

GO = "He go to school every day."


def accept_all(learner, text):
    learner.write(text)
    learner.press("Ctrl+1")
    learner.settle()


def stored(learner):
    learner.settle()
    learner.session.keep_progress()
    return {exercise.sentence.text: exercise.answer for exercise in learner.session.deck.all()}


def practise(learner):
    learner.choose("My common mistakes…")
    learner.click("Practise")
    return learner.window.findChild(PracticeDialog)


def answer(learner, dialog, text):
    dialog.page.box.setPlainText(text)
    QTest.keyClick(dialog.page.box, Qt.Key.Key_Return)
    learner.wait(lambda: not dialog.page.marker.waiting)
    QApplication.processEvents()
    return learner.reads(dialog)


def test_each_correction_gives_a_sentence_with_only_that_mistake(learner):
    accept_all(learner, "🎉 He go with a frend.")
    assert stored(learner) == dict.fromkeys(
        ["🎉 He go with a friend.", "🎉 He goes with a frend."], "🎉 He goes with a friend."
    )


def test_a_group_is_one_exercise_and_a_click_on_a_suggestion_keeps_its_point(learner):
    learner.write(f"I have twenty years. {GO}")
    for words, button in (("years", "Make both changes"), ("go", "goes")):
        learner.click_on(words)
        learner.click(button)
        learner.settle()
    assert stored(learner)["I have twenty years."] == "I am twenty years old."
    assert [exercise.point for exercise in learner.session.deck.all()] == ["", "third-person-s"]


@pytest.mark.parametrize(("typed", "is_kept"), [("goes", True), ("runs", False)])
def test_the_learners_own_fix_is_kept_if_it_agrees_with_ours(learner, typed, is_kept):
    learner.write(GO)
    learner.select("go")
    learner.type(typed)
    learner.press("End")
    assert list(stored(learner)) == [GO] * is_kept


def test_what_is_undone_unfinished_or_dismissed_is_not_kept(learner):
    accept_all(learner, GO)
    learner.press("Ctrl+Z")
    assert not stored(learner)
    learner.write("He go with a frend.")
    learner.click_on("go")
    learner.click("goes")
    assert not stored(learner)
    accept_all(learner, GO)
    assert stored(learner)
    learner.press("Ctrl+Z")
    learner.settle()
    learner.click_on("go")
    learner.click("Dismiss")
    assert not stored(learner)


def test_the_sample_essay_is_not_the_learners(learner):
    learner.window.show_sample()
    learner.settle()
    learner.session.accept(
        learner.session.candidates.offer.candidates[0].edits, learner.session.essay.revision
    )
    learner.select("three new friend")
    learner.paste("three friend")
    learner.settle()
    learner.press("Ctrl+1")
    assert "three friends" in learner.text and not stored(learner)


def test_a_session_turns_down_bad_answers_takes_another_good_one_and_shows_the_rule(learner):
    accept_all(learner, GO)
    dialog = practise(learner)
    assert dialog.page.box.toPlainText() == GO and "goes" not in learner.reads(dialog)
    assert "took words out" in answer(learner, dialog, "He to school every day.")
    assert "not right yet" in answer(learner, dialog, "He go to school each day.")
    assert "new mistake" in answer(learner, dialog, "He goes to school every beutiful day.")
    said = answer(learner, dialog, "He went to school every day.")
    assert "finds no mistake" in said and lesson("third-person-s").rule in said
    learner.click("Next", dialog)
    learner.wait(lambda: "Come back in 1 day." in learner.reads(dialog))
    assert "without help: 0 of 1" in learner.reads(dialog)
    assert [row.label for row in dialog.chart.rows] == [lesson("third-person-s").title]


def test_an_answer_found_alone_comes_back_later_than_one_that_was_shown(learner):
    accept_all(learner, GO)
    stored(learner)
    accept_all(learner, "It is a beutiful day.")
    dialog = practise(learner)
    assert "Well done" in answer(learner, dialog, " He goes to  school every day. ")
    learner.click("Next", dialog)
    learner.click("Give me a hint", dialog)
    assert [light.cursor.selectedText() for light in dialog.page.box.extraSelections()] == ["beutiful"]
    assert "beautiful" not in learner.reads(dialog)
    learner.click("Show the answer", dialog)
    learner.click("Next", dialog)
    found, shown = learner.session.deck.all()
    assert datetime.now(UTC) + timedelta(hours=23) < shown.due < found.due - timedelta(hours=23)
    assert (
        dialog.chart.rows[0].label == "Spelling" and dialog.chart.rows[0].solid < dialog.chart.rows[1].solid
    )


def test_a_slow_check_blocks_nothing_and_an_unread_answer_gets_no_verdict(learner, engine):
    accept_all(learner, GO)
    dialog = practise(learner)
    dialog.page.box.setPlainText("He never finishes school every day.")
    learner.click("Check", dialog)
    assert "Checking…" in learner.reads(dialog) and dialog.page.marker.waiting
    assert "cannot be sure" in answer(learner, dialog, "Hola goes to school every day.")


def test_a_sentence_can_be_sent_away(learner):
    accept_all(learner, GO)
    learner.click("Do not ask this again", practise(learner))
    assert not stored(learner)


def test_erasing_takes_the_sentences_for_good(learner, redraft_home):
    accept_all(learner, GO)
    learner.choose("My common mistakes…")
    assert learner.button("Practise").isEnabled()
    learner.will_answer("Erase")
    learner.click("Erase my history…")
    assert not learner.button("Practise").isEnabled()
    learner.session.keep_progress()
    assert not [path for path in (redraft_home / "data").rglob("*.json") if path.parent.name != "drafts"]


def test_with_no_progress_kept_nothing_is_stored_and_the_dialog_says_why(learner, redraft_home):
    learner.session.preferences.change(keep_progress=False)
    accept_all(learner, GO)
    learner.choose("My common mistakes…")
    assert "set not to remember" in learner.reads(learner.window.findChild(ProgressDialog))
    assert not learner.button("Practise").isEnabled()
    learner.session.preferences.change(keep_progress=True)
    assert not stored(learner) and not (redraft_home / "data" / "practice.json").exists()


def test_a_point_fades_when_newer_essays_have_less_of_it():
    def essay(agreement, articles, words=200, points=True):
        mistakes = {"R:VERB:SVA a": agreement, "M:DET b": articles}
        return Record(
            words=words, mistakes=mistakes, points={"R:VERB:SVA a": "third-person-s"} if points else None
        )

    [row] = fading([essay(6, 2), essay(1, 2)])
    assert (row.label, row.figure) == (lesson("third-person-s").title, "3.0 → 0.5")
    assert not fading([essay(6, 2)]) and not fading([]) and not fading([essay(6, 2), essay(0, 0, words=10)])
    assert not fading([essay(6, 2, points=False), essay(6, 2)])
