import pytest
from hypothesis import given
from hypothesis import strategies as st

from redraft.lab.scoring.sets import retokenise
from redraft.text.edits import Edit, apply_edits

PIECES = ["owl", "owls", "do", "n't", "'s", "'", '"', "(", ")", ",", ".", "-", "$", "5", "a,b", "etc.", "é"]
SOURCES = st.lists(st.sampled_from(PIECES), min_size=1, max_size=10).map(" ".join)
CONVENTIONS = st.sampled_from(["spacy", "treebank", "jfleg"])


@pytest.mark.parametrize(
    ("tokens", "text"),
    [
        ("I ca n't go , and she 's out .", "I can't go, and she's out."),
        ('He said " no " ( twice ) .', 'He said "no" (twice).'),
        ("It was $ 5 , or 10 % ...", "It was $5, or 10%..."),
        ("The owls ' nests and the bats ' caves", "The owls' nests and the bats' caves"),
        ("It is ' free ' for children ' use", "It is 'free' for children' use"),
        ("We can not - or will not", "We cannot - or will not"),
    ],
)
def test_tokens_become_natural_text(example, tokens, text):
    assert example(tokens).text == text


@pytest.mark.parametrize(
    ("convention", "source", "old", "new", "hypothesis"),
    [
        ("treebank", "He do n't go .", "do", "does", "He does n't go ."),
        ("treebank", "I ca n't go .", "'t", "", "I can go ."),
        ("treebank", "a well known owl", "l k", "l-k", "a well-known owl"),
        ("spacy", "a well known owl", "l k", "l-k", "a well - known owl"),
        ("treebank", "I saw every thing .", "y t", "yt", "I saw everything ."),
        ("treebank", "Yes,we sing .", ",", ", ", "Yes , we sing ."),
        ("spacy", "Yes,we sings .", "sings", "sing", "Yes,we sing ."),
        ("treebank", "Owls , etc . fly", ". ", "., ", "Owls , etc . , fly"),
        ("treebank", "I could go", "could", "cannot", "I can not go"),
        ("jfleg", "I can not go", "can not", "cannot", "I cannot go"),
        ("spacy", "I had n't", "had", "have", "I haven't"),
        ("spacy", "Oh", "Oh", "", ""),
    ],
)
def test_edited_text_is_cut_as_its_set_cuts_it(example, convention, source, old, new, hypothesis):
    sentence = example(source, convention=convention)
    start = sentence.text.index(old)
    assert retokenise(sentence, [Edit(start, start + len(old), new)]) == hypothesis.split()


@given(SOURCES, CONVENTIONS)
def test_an_edit_that_changes_nothing_keeps_every_token(example, source, convention):
    sentence = example(source, convention=convention)
    assert [span.of(sentence.text) for span in sentence.spans] == source.split()
    assert retokenise(sentence, [Edit(0, len(sentence.text), sentence.text)]) == source.split()


@given(SOURCES, CONVENTIONS, st.data())
def test_the_tokens_hold_exactly_the_edited_text(example, source, convention, data):
    sentence = example(source, convention=convention)
    a, b, c, d = sorted(data.draw(st.lists(st.integers(0, len(sentence.text)), min_size=4, max_size=4)))
    edits = [Edit(start, end, data.draw(st.text("ow' ,.", max_size=4))) for start, end in ((a, b), (c, d))]
    assert "".join(retokenise(sentence, edits)) == "".join(apply_edits(sentence.text, edits).split())
