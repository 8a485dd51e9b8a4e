"""The objects behind the window, with no widget."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtGui import QTextCursor

from redraft.documents import Document
from redraft.text.edits import Edit, apply_edits
from redraft.text.results import Candidate, Finding
from redraft.text.sentences import find_sentences
from redraft.text.spans import Span
from redraft_gui.editor.comparison import word_edits
from redraft_gui.essay.change import Change, difference
from redraft_gui.essay.essay import Essay
from redraft_gui.essay.file import EssayFile
from redraft_gui.essay.offsets import Offsets
from redraft_gui.essay.sentences import Sentences
from redraft_gui.suggestions.ignored import Ignored
from redraft_gui.suggestions.sieve import Sieve

pytestmark = pytest.mark.usefixtures("qapp")
texts = st.text("ab .\n\xa0\u2028🎉𝒜", max_size=24)


@given(texts)
def test_offsets_agree_with_utf_16(text):
    offsets = Offsets(text)
    for offset in range(len(text) + 1):
        position = len(text[:offset].encode("utf-16-le")) // 2
        assert (offsets.to_qt(offset), offsets.from_qt(position)) == (position, offset)


@given(texts, texts, st.integers(0, 30))
def test_a_difference_turns_the_old_text_into_the_new(old, new, near):
    change = difference(old, new, near) or Change(0, 0, "")
    assert old[: change.start] + change.inserted + old[change.end :] == new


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


PIECES = ["\n\n", "\n\n", "\n", " ", "He go home. ", "My Day", "it is good", ". ", "```", "- ", "*", "# "]
LONG = "This is the first long paragraph of an essay that has a title above it."
pieces = st.lists(st.sampled_from([*PIECES, LONG, "Yours,"]), max_size=30).map("".join)
changes = st.tuples(st.floats(0, 1), st.integers(0, 15), st.sampled_from(["", *PIECES]), st.booleans())


@given(st.sampled_from([".txt", ".md"]), pieces, st.lists(changes, max_size=8))
def test_sentences_found_around_the_changes_are_those_of_the_whole_essay(suffix, text, steps):
    essay = Essay()
    file = EssayFile(essay)
    file.document = Document("", format=suffix)
    sentences = Sentences(essay, file)
    essay.load(f"Going home\n\n{LONG}\n\n{text}\n\nOne.\n\n{text}\n\nSee you very soon")
    sentences.find()
    for where, length, inserted, pause in [*steps, (0, 0, "", True)]:
        start = round(where * len(essay.text))
        essay.replace(Span(start, min(start + length, len(essay.text))), inserted)
        if pause:
            sentences.find()
            found = [sentences.numbered(number) for number in range(len(sentences.keys))]
            assert found == find_sentences(essay.text, file.document.markup(essay.text))


def offered(sieve, sentence, *edits):
    candidate = Candidate(apply_edits(sentence, edits), 1, 0.0, edits)
    return sieve.candidates(sentence, [candidate], [])[0].text


def test_only_the_reversing_edit_of_a_candidate_is_withheld_even_after_later_edits():
    sieve = Sieve(Ignored(pytest.fail))
    sieve.note_accepted("a cat sat on mat", [Edit(6, 9, "sits")])
    sieve.note_accepted("a cat sits on mat", [Edit(0, 1, "The")])
    assert (
        offered(sieve, "The cat sits on mat", Edit(8, 12, "sat"), Edit(16, 16, "a "))
        == "The cat sits on a mat"
    )


def test_a_circle_of_three_candidates_is_broken_but_undo_offers_them_again():
    sieve = Sieve(Ignored(pytest.fail))
    sieve.note_accepted("in it", [Edit(0, 2, "on")])
    sieve.note_accepted("on it", [Edit(0, 2, "at")])
    assert offered(sieve, "at it", Edit(0, 2, "in")) == "at it"
    assert offered(sieve, "in it", Edit(0, 2, "on")) == "on it"


def test_a_dismissal_survives_a_correction_on_one_side_only():
    def hidden(sentence):
        start = sentence.index("whom")
        return ignored.hides(sentence, Finding(start, start + 4, "whom", "UNK", 1, "", ()))

    ignored = Ignored(pytest.fail)
    ignored.dismiss("It is the man whom live there.", Finding(14, 18, "whom", "UNK", 1, "", ()))
    assert hidden("It is the man whom lives there.")
    assert hidden("It is a man whom live there.")
    assert not hidden("She is a girl whom likes cats.")
