"""A grammar point's message, its rule and its causes, wherever a change is shown."""

from PySide6.QtGui import QColor

from redraft.explain.wording import finding_wording, lesson
from redraft_gui.shared import theme

ESSAY = "We won 🎉🎉 and now he go home."


def is_lit(view, word):
    """Qt finds the word, so this is in its own UTF-16 offsets."""
    cursor = view.document().find(word)
    cursor.setPosition(cursor.selectionStart() + 1)
    box, page = view.cursorRect(cursor), view.viewport().grab().toImage()
    return page.pixelColor(box.left() + 2, box.top() + 1) == QColor(theme.current().cause)


def test_the_rule_is_one_click_from_the_message(learner):
    learner.write(ESSAY)
    learner.click_on("go")
    popup, rule = learner.window.area.popup, lesson("third-person-s")
    message = finding_wording(popup.finding).message
    assert "“he”" in message and message in learner.reads(popup) and rule.rule not in learner.reads(popup)
    learner.click("Show the rule", popup)
    for words in (rule.title, rule.rule, rule.wrong, rule.right, rule.exceptions):
        assert words in learner.reads(popup)
    assert learner.editor.rect().contains(popup.geometry())
    learner.click("goes", popup)
    assert "he goes" in learner.text


def test_with_no_point_no_reason_is_claimed(learner):
    learner.write("I am looking forward seeing you.")
    learner.click_on("seeing")
    assert "Grammar" in learner.reads() and "Prepositions" not in learner.reads()
    assert learner.button("to seeing") and not learner.button("Show the rule") and not learner.editor.causes


def test_the_cause_is_lit_only_while_its_finding_is_current_and_follows_edits(learner):
    learner.write(f"It was late. {ESSAY}")
    learner.click_on("go")
    assert is_lit(learner.editor, "he") and not is_lit(learner.editor, "now")
    learner.select("now")
    learner.paste("🎉 later")
    learner.click_on("go")
    assert not learner.editor.causes
    learner.settle()
    learner.select("late")
    learner.paste("🎉 very late")
    learner.settle()
    learner.click_on("go")
    assert [span.of(learner.text) for span in learner.editor.causes] == ["he"] and is_lit(
        learner.editor, "he"
    )
    learner.press("Escape")
    assert not is_lit(learner.editor, "he")


def test_learning_mode_lights_the_cause_with_the_hint_and_not_before(learner):
    learner.session.preferences.change(learning=True)
    learner.write(ESSAY)
    learner.click_on("go")
    assert not learner.editor.causes and not learner.button("Show the rule")
    learner.click("Give me a hint")
    assert is_lit(learner.editor, "he") and learner.button("Show the rule")
    assert "goes" not in learner.reads() and lesson("third-person-s").title not in learner.reads()


def test_a_card_and_the_preview_use_the_same_words(learner):
    learner.write(f"A beutiful day. {ESSAY}")
    learner.select("home")
    learner.settle()
    message, rule = finding_wording(learner.session.findings.all()[1]).message, lesson("third-person-s").rule
    learner.click("Why?", learner.cards[0])
    learner.click("Show the rule", learner.cards[0])
    assert message in learner.reads() and rule in learner.reads() and "he go " in learner.text
    learner.press("Ctrl+Shift+P")
    page = learner.window.area.preview
    learner.wait(lambda: learner.button("Accept all").isEnabled())
    learner.press("Return")
    assert is_lit(page.view, "he")
    learner.click("Show the rule", page)
    learner.wait(lambda: message in learner.reads(page) and rule in learner.reads(page))
