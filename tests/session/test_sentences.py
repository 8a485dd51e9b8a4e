from hypothesis import given
from hypothesis import strategies as st

from redraft.documents import Document
from redraft.session.revisions import EssayText, difference
from redraft.session.sentences import SentenceIndex
from redraft.text.sentences import find_sentences

PIECES = ["\n\n", "\n\n", "\n", " ", "He go home. ", "My Day", "it is good", ". ", "```", "- ", "*", "# "]
LONG = "This is the first long paragraph of an essay that has a title above it."
pieces = st.lists(st.sampled_from([*PIECES, LONG, "Yours,"]), max_size=30).map("".join)
changes = st.tuples(st.floats(0, 1), st.integers(0, 15), st.sampled_from(["", *PIECES]), st.booleans())


@given(st.sampled_from([".txt", ".md"]), pieces, st.lists(changes, max_size=8))
def test_sentences_found_around_the_changes_are_those_of_the_whole_essay(suffix, text, steps):
    essay, markup = EssayText(), Document("", format=suffix).markup
    sentences = SentenceIndex(essay)
    essay.set_text(f"Going home\n\n{LONG}\n\n{text}\n\nOne.\n\n{text}\n\nSee you very soon")
    sentences.update(markup(essay.text))
    for where, length, inserted, pause in [*steps, (0, 0, "", True)]:
        start = round(where * len(essay.text))
        if change := difference(
            essay.text, essay.text[:start] + inserted + essay.text[start + length :], start
        ):
            essay.splice(change)
            sentences.follow(change)
        if pause:
            sentences.update(markup(essay.text))
            found = [sentences.numbered(number) for number in range(len(sentences.keys))]
            assert found == find_sentences(essay.text, markup(essay.text))
