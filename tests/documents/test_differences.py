from random import Random

from hypothesis import given
from hypothesis import strategies as st

from redraft.documents.differences import differences
from redraft.text.edits import apply_edits

DRAFTS = st.lists(st.sampled_from(["a", "b", "cat", " ", " ", ".", "\n", "\n\n"]), max_size=40).map("".join)


def changes(old, new):
    return [(edit.of(old), edit.replacement) for edit in differences(old, new)]


@given(DRAFTS, DRAFTS)
def test_the_edits_turn_old_into_new(old, new):
    assert apply_edits(old, differences(old, new)) == new


def test_word_replaces_word():
    assert changes("He go school tomorow.", "He goes to school tomorrow.") == [
        ("go", "goes to"),
        ("tomorow", "tomorrow"),
    ]


def test_a_new_paragraph_is_found_whole():
    found = changes("One dog sat.\n\nThe cat sit.", "A dog sat.\n\nThe end came.\n\nThe cat sat.")
    assert found == [("One", "A"), ("", "The end came.\n\n"), ("sit", "sat")]


def test_a_long_text_with_no_paragraphs_gets_small_edits():
    random = Random(1)
    for vocabulary in (3, 3000):
        words = [f"w{random.randrange(vocabulary)}" for _ in range(20_000)]
        edited = ["changed" if index % 500 == 0 else word for index, word in enumerate(words)]
        old, new = " ".join(words), " ".join(edited)
        edits = differences(old, new)
        assert apply_edits(old, edits) == new
        assert sum(edit.end - edit.start for edit in edits) < 400
