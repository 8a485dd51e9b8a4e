"""Random typing, pasting, undoing and accepting, against a plain string that knows what should happen."""

import random

import pytest
from PySide6.QtWidgets import QApplication

from redraft.text.edits import apply_edits
from redraft.text.spans import Span

START = "He go to school 🎉 every day. I have three cat.\n\nIt is a beutiful\xa0day. She have a dog."
PASTES = ["We discussed about it. ", "🎉🎉", "\r\n", "a\u2028b", " becuase ", "He go home.\n", "e\u0301"]


def random_span(chance, text):
    start = chance.randint(0, len(text))
    return Span(start, min(len(text), start + chance.choice([0, 0, 0, 1, 4])))


@pytest.mark.parametrize("seed", [1, 2])
def test_the_text_is_what_the_user_made_it_and_underlines_sit_on_their_words(learner, seed):
    chance, session = random.Random(seed), learner.session
    learner.write(START)
    expected, history, accepted, underlines = START, [START], 0, 0
    for _ in range(60):
        action = chance.choice(["type", "type", "paste", "delete", "undo", "accept", "pause"])
        span = random_span(chance, expected)
        if action in ("type", "paste", "delete"):
            learner.editor.select(span)
            inserted = {"type": chance.choice("a .\n😀"), "paste": chance.choice(PASTES), "delete": ""}[
                action
            ]
            if action != "delete":
                getattr(learner, action)(inserted)
            elif span.of(expected):
                learner.press("Delete")
            expected = expected[: span.start] + inserted.replace("\r\n", "\n") + expected[span.end :]
        elif action == "undo":
            learner.press("Ctrl+Z")
            assert learner.text in history
            expected = learner.text
        elif action == "accept" and (findings := session.findings.all()):
            learner.window.area.go_to(chance.choice(findings))
            learner.wait(
                lambda: (
                    session.sentences.complete
                    and (
                        not session.candidates.offer
                        or session.candidates.offer.candidates
                        or session.candidates.offer.final
                    )
                )
            )
            if learner.cards:
                before, expected = expected, apply_edits(expected, learner.cards[0].candidate.edits)
                learner.press("Ctrl+1")
                learner.press("Ctrl+Z")
                assert learner.text == before
                learner.editor.redo()
                accepted += 1
        elif action == "pause":
            learner.wait(lambda: session.sentences.complete and not session.findings.waiting)
        if chance.random() < 0.5:
            QApplication.processEvents()
        history.append(expected)
        assert learner.text == expected
        assert learner.editor.document().toRawText().replace("\u2029", "\n") == expected
        for finding in session.findings.all():
            assert session.essay.select(finding).selectedText().replace("\u2029", "\n") == finding.text
            underlines += 1
    assert accepted and underlines
    while learner.editor.document().isUndoAvailable():
        learner.press("Ctrl+Z")
    assert learner.text == START
