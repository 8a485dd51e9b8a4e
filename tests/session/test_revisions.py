from hypothesis import given
from hypothesis import strategies as st

from redraft.session.offsets import Offsets
from redraft.session.revisions import Change, EssayText, after_edits, difference
from redraft.text.edits import Edit
from redraft.text.spans import Span

texts = st.text("ab .\n\xa0\u2028🎉𝒜", max_size=24)


@given(texts)
def test_offsets_agree_with_utf_16(text):
    offsets = Offsets(text)
    for offset in range(len(text) + 1):
        position = len(text[:offset].encode("utf-16-le")) // 2
        assert (offsets.to_utf16(offset), offsets.from_utf16(position)) == (position, offset)


@given(texts, texts, st.integers(0, 30))
def test_a_difference_turns_the_old_text_into_the_new(old, new, near):
    change = difference(old, new, near) or Change(0, 0, "")
    assert old[: change.start] + change.inserted + old[change.end :] == new


def test_a_change_makes_a_new_revision_with_its_own_offsets():
    essay = EssayText()
    essay.set_text("We won.")
    revision = essay.revision
    essay.splice(Change(0, 2, "🎉"))
    assert (essay.text, essay.offsets.to_utf16(1)) == ("🎉 won.", 2) and essay.revision != revision


def test_only_the_edits_before_a_span_move_it():
    assert after_edits(Span(4, 6), [Edit(0, 1, "The"), Edit(8, 9, "")]) == Span(6, 8)
