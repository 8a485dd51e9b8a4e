"""The objects behind the window, with no widget."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtGui import QTextCursor

from redraft.text.edits import Edit, apply_edits
from redraft.text.spans import Span
from redraft_gui.learner.editor.comparison import word_edits
from redraft_gui.learner.essay.essay import Essay

pytestmark = pytest.mark.usefixtures("qapp")
texts = st.text("ab .\n\xa0\u2028🎉𝒜", max_size=24)


@given(texts, texts)
def test_word_edits_turn_one_draft_into_the_other(old, new):
    assert apply_edits(old, word_edits(old, new)) == new


@given(texts, texts)
def test_becoming_another_text_is_one_undo_step(old, new):
    essay = Essay()
    essay.load(old)
    essay.become(new)
    assert essay.text == new
    essay.document.undo()
    assert essay.text == old


def test_characters_that_qt_would_change_survive_an_edit_elsewhere():
    essay = Essay()
    essay.load("a\xa0b\u2028c\u2029d\xade\ufdd0f")
    essay.replace(Span(0, 1), "🎉")
    assert essay.text == "🎉\xa0b\u2028c\u2029d\xade\ufdd0f"


def test_an_accepted_insertion_is_its_own_undo_step_between_two_pieces_of_typing():
    essay = Essay()
    cursor = QTextCursor(essay.document)
    cursor.insertText("Hello")
    essay.apply([Edit(5, 5, ",")], essay.revision)
    cursor.insertText(" you")
    steps = []
    while essay.text:
        essay.document.undo()
        steps.append(essay.text)
    assert steps == ["Hello,", "Hello", ""]


def test_edits_for_another_revision_are_refused():
    essay = Essay()
    essay.load("He go.")
    revision = essay.revision
    essay.replace(Span(0, 0), "x")
    assert not essay.apply([Edit(3, 5, "goes")], revision)
    assert essay.text == "xHe go."
