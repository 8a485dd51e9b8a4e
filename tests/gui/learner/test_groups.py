"""Changes that need each other, several suggestions, and what a correction leaves wrong."""

import pytest
from PySide6.QtWidgets import QComboBox

from redraft_gui.learner.dialogs.settings import SettingsDialog

AGE = "🎉 I have twenty years and a frend."
MENDED = "🎉 I am twenty years old and a frend."


def open_preview(learner):
    learner.press("Ctrl+Shift+P")
    page = learner.window.area.preview
    learner.wait(lambda: "to look at" in page.summary.text())
    return page


@pytest.mark.parametrize("words", ["have", "years"])
def test_a_click_on_either_member_mends_both_and_one_undo_takes_both_back(learner, words):
    learner.write(AGE)
    learner.click_on(words)
    assert [span.of(AGE) for span in learner.editor.pointed_at] == ["have", "years"]
    learner.click("Make both changes")
    assert learner.text == MENDED
    learner.press("Ctrl+Z")
    assert learner.text == AGE


def test_a_members_later_suggestion_is_made_alone(learner):
    learner.write(AGE)
    learner.click_on("have")
    learner.click("have lived")
    assert learner.text == AGE.replace("have", "have lived")


def test_dismissing_one_member_dismisses_the_group_in_the_candidates_too(learner):
    learner.write(AGE)
    learner.click_on("years")
    learner.click("Dismiss")
    learner.wait(lambda: learner.underlined == ["frend"] and len(learner.cards) == 1)
    assert learner.cards[0].candidate.text == AGE.replace("frend", "friend")


def test_a_group_is_one_step_and_one_line_among_the_findings(learner):
    learner.write(AGE)
    area = learner.window.area
    area.panel.tabs.setCurrentWidget(area.panel.findings)
    model = area.panel.findings.list.model()
    assert model.rowCount() == 2 and "have → am, years → years old" in model.index(0).data()
    visited = []
    for _ in range(3):
        learner.press("F8")
        visited.append(area.popup.finding.text)
    assert sorted(set(visited)) == ["frend", "have"] and visited[0] == visited[2]


def test_a_card_gives_a_group_one_button(learner):
    learner.write(AGE)
    learner.click("Why?", learner.cards[0])
    learner.click("Use only these", learner.cards[0])
    assert learner.text == MENDED


def test_learning_mode_keeps_a_groups_answer_back(learner):
    learner.session.preferences.change(learning=True)
    learner.write(AGE)
    learner.click_on("have")
    learner.click("Give me a hint")
    assert "old" not in learner.reads() and not learner.button("have lived")
    learner.click("Show the answer")
    learner.click("Make both changes")
    assert learner.text == MENDED


@pytest.mark.parametrize(("key", "text"), [("Return", MENDED), ("Delete", AGE)])
def test_the_preview_accepts_or_skips_a_group_as_one(learner, key, text):
    learner.write(AGE)
    page = open_preview(learner)
    assert page.summary.text() == "Changes to look at: 2."
    learner.press(key)
    assert learner.text == text and page.current.of(AGE) == "frend"


def test_three_suggestions_are_offered(learner):
    learner.write("The wether is bad.")
    learner.click_on("wether")
    assert learner.button("weather") and learner.button("whether")
    learner.click("wetter")
    assert learner.text == "The wetter is bad."


def test_a_sentence_with_no_underline_and_no_edit_may_still_be_unfinished(learner):
    learner.write("I run much fastly.")
    assert "may still be wrong: “much fastly”" in learner.reads()
    assert "Nothing to change" not in learner.reads()


def test_the_preview_underlines_what_is_left_even_after_everything_is_accepted(learner):
    learner.write("He go much fastly. I have twenty years and I run much fastly.")
    page = open_preview(learner)
    for act in (lambda: None, lambda: learner.click("Accept all")):
        act()
        assert [span.of(page.view.toPlainText()) for span in page.view.underlined] == ["much fastly"] * 2
        assert "may still be wrong: 2." in page.summary.text()


def test_editing_the_sentence_before_changes_the_answer_without_a_flicker(learner):
    learner.write("It was hot. We swim with a frend.")
    seen = []
    learner.session.findings.changed.connect(lambda: seen.append(learner.underlined))
    learner.select("It")
    learner.type("Yesterday")
    learner.settle()
    assert learner.underlined == ["swim", "frend"] and all("frend" in each for each in seen)


def test_the_spelling_setting_changes_underlines_and_candidates(learner):
    learner.write("A color, a colour.")
    assert not learner.underlined
    dialog = SettingsDialog(learner.window, learner.session)
    [box] = [each for each in dialog.findChildren(QComboBox) if each.findData("british") >= 0]
    box.setCurrentIndex(box.findData("british"))
    box.activated.emit(box.currentIndex())
    learner.wait(lambda: learner.underlined == ["color"] and learner.cards)
    assert learner.cards[0].candidate.text == "A colour, a colour."


def test_each_stop_has_a_name_and_a_meaning(writer):
    chooser, meanings = writer.window.area.panel.sentence.chooser, set()
    assert "Safe Correct Natural Fluent" in writer.reads(chooser)
    for degree in ("auto", 1, 2, 3, 4):
        writer.session.preferences.change(degree=degree)
        meanings.add(chooser.meaning.text())
    assert len(meanings) == 5
