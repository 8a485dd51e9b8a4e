import pytest

from redraft.lexicon.fixed import fixed_spans, quoted_spans
from redraft.text.reading import reading_of
from redraft.text.spans import Sentence


def texts(spans_of, text):
    reading = reading_of(Sentence(0, text))
    return [span.of(reading.text) for span in spans_of(reading)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Our neighbour cooked jollof and tteokbokki.", ["jollof", "tteokbokki"]),
        ("She rewatched the lecture twice.", ["rewatched"]),
        ("Rooms cost 40 euros excl. breakfast, i.e. approx. half.", ["excl.", "i.e.", "approx."]),
        ("Name the author(s) and their child(ren).", ["author(s)", "child(ren)"]),
        ('The phrase "more better" is wrong.', ['"more better"']),
        ('I typed "adress" instead of "address".', ['"adress"', '"address"']),
        ("I lost my umbrela. it was new.", []),
        ('Lena shouted, "We goed too far!"', []),
        ("Two NGO helped Tuvshin.", []),
        ("Come early plz.", []),
    ],
)
def test_only_what_is_meant_as_it_stands_is_fixed(text, expected):
    assert texts(fixed_spans, text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("He said, “It ain’t mine,” and left.", ['"It ain\'t mine,"']),
        ('She began, "Nobody came.', ['"Nobody came.']),
        ("We read A Tale of Two Cities in class.", ["A Tale of Two Cities"]),
        ("The girls' coach didn't see the boys' bus.", []),
        ("Last June Ana and Piotr in Oslo got married.", []),
    ],
)
def test_speech_and_titles_are_quoted(text, expected):
    assert texts(quoted_spans, text) == expected
