"""What the window does first, and what it puts off, in a long essay."""

import pytest

from redraft.protocol import Checked, CheckRequest
from redraft.text.results import Finding

from ..scripted_engine import EARLY, ENDLESS

LONG = "\n\n".join(f"This is sentence number {number}." for number in range(200))


@pytest.fixture
def writer(arrive):
    """Its engine never starts, so the requests wait in the order in which they would be answered."""
    writer = arrive()
    writer.session.file.new(LONG)
    writer.wait(lambda: writer.session.findings.waiting)
    return writer


def checks(writer):
    requests = (request for request, _ in writer.session.engine._pending.values())
    return sorted(
        (each for each in requests if isinstance(each, CheckRequest)), key=lambda each: each.priority
    )


def test_the_sentence_that_the_caret_moves_to_is_checked_next(writer):
    for words in ("number 3.", "number 150.", "number 151."):
        writer.select(words)
        first, second, *_ = checks(writer)
        assert words in first.sentence.text and first.priority < second.priority


def test_after_scrolling_the_visible_sentences_follow_the_carets(writer):
    bar = writer.editor.verticalScrollBar()
    bar.setValue(bar.maximum() // 2)
    at_caret, following, *_ = checks(writer)
    top = writer.editor.boxes(writer.span_of(following.sentence.text))[0].top()
    assert "number 0." in at_caret.sentence.text and -50 < top < 100


def test_a_run_of_answers_is_listed_together(writer, qtbot):
    def answer():
        request, finding = checks(writer)[0], Finding(0, 4, "This", "UNK", 1, "", ())
        with qtbot.waitSignal(writer.session.findings.changed):
            writer.session.engine._deliver(Checked(id=request.id, revision=0, findings=(finding,)))

    panel = writer.window.area.panel
    panel.tabs.setCurrentWidget(panel.findings)
    model, lengths = panel.findings.list.model(), []
    model.modelReset.connect(lambda: lengths.append(model.rowCount()))
    for _ in range(8):
        answer()
    writer.wait(lambda: lengths[-1] == 8)
    assert lengths[0] == 1 and len(lengths) < 8


def test_enter_neither_dismisses_nor_types_over_a_finding_with_no_suggestion(writer):
    finding = Finding(0, 4, "This", "UNK", 1, "", ())
    writer.session.engine._deliver(Checked(id=checks(writer)[0].id, revision=0, findings=(finding,)))
    writer.press("F8")
    assert writer.window.area.popup.isVisible()
    writer.press("Return")
    assert (writer.underlined, writer.text, writer.editor.hasFocus()) == (["This"], LONG, True)
    writer.press("F8")
    writer.press("Tab")
    writer.press("Return")
    assert writer.underlined == []


def test_a_sentence_typed_into_a_thesis_is_underlined_before_the_rest_is_checked(learner):
    paragraphs = (f"Table {number} shows why the second test {ENDLESS}. " * 5 for number in range(2250))
    learner.session.file.new("\n\n".join(paragraphs))
    assert len(learner.text.split()) > 100_000
    learner.press("Ctrl+End")
    learner.type("\nHe go to school every day. ")
    learner.wait(lambda: "go" in learner.underlined)
    assert learner.session.findings.waiting and "Checking" in learner.status


def test_an_early_underline_shows_while_the_sentence_is_checked_and_goes_if_it_was_wrong(learner):
    learner.session.file.new("")
    learner.type(f"It {EARLY} {ENDLESS} at all.")
    learner.wait(lambda: learner.underlined == [EARLY])
    learner.select(ENDLESS)
    learner.type("stops")
    learner.settle()
    assert learner.underlined == []
