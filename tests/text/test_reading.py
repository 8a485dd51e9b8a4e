import pytest
from hypothesis import given
from hypothesis import strategies as st

from redraft.text.edits import Edit, apply_edits
from redraft.text.protected import find_protected
from redraft.text.reading import plain, reading_of
from redraft.text.spans import Sentence, Span


def edited(source, old, new, markup=()):
    reading = reading_of(Sentence(0, source, markup))
    start = reading.text.index(old)
    edit = reading.source_edit(Edit(start, start + len(old), new))
    return edit and apply_edits(source, [edit])


@pytest.mark.parametrize(
    "span",
    [
        "https://example.org/p!Q?id=Teh",
        "https://example.org/wiki/Bat_(animal)",
        "www.example.it",
        "example.co.uk",
        "Front.Desk@example.org",
        "draft2.pdf",
        "Photo.JPG",
        r"C:\Users\ana",
        "`teh  code`",
        "my_name",
        "@ana",
        "<mask>",
        "[MASK]",
        "</s>",
        "1,250.50",
        "10:30",
        "привет мир",
        "👩‍👩‍👧",
        ":-)",
    ],
)
def test_a_protected_span_stops_short_of_the_punctuation_around_it(span):
    text = f"See {span}, or ({span} now) {span}."
    assert [found.of(text) for found in find_protected(text)] == [span] * 3


@pytest.mark.parametrize(
    "text", ["home.It was", "home.it was", "late.So we", "and/or", "I don`t, can`t", "Łódź"]
)
def test_prose_is_not_protected(text):
    assert find_protected(text) == []


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("neigh\xadbour\u200b", "neighbour"),
        ("a\r\n  b\xa0c\td  e", "a b c d e"),
        ("“It’s” don´t", "\"It's\" don't"),
        ("oﬃce cafe\u0301", "office café"),
        ("🎉 won🎉and 🎉 go 🎉", "won and go"),
        ("tea，milk", "tea,milk"),
    ],
)
def test_the_models_read_plain_characters(source, text):
    assert reading_of(Sentence(0, source)).text == plain(source) == text


def test_opaque_spans_have_stand_ins_and_numbers_stay():
    reading = reading_of(Sentence(0, "Send 2 饺子 to a@b.org now"))
    assert reading.text == "Send 2 Java to Google now"
    assert [reading.source_span(span).of(reading.sentence.text) for span in reading.protected] == [
        "2",
        "饺子",
        "a@b.org",
    ]
    assert plain("to a@b.org") == "to a@b.org"


def test_an_entity_is_read_as_its_character_and_kept():
    assert reading_of(Sentence(0, "Tom &amp; I", (Span(4, 9),))).text == "Tom & I"
    assert edited("Tom &amp; I", "&", "and", (Span(4, 9),)) is None


@pytest.mark.parametrize(
    ("source", "old", "new", "result"),
    [
        ("my neigh\xadbour", "neighbour", "neighbours", "my neigh\xadbours"),
        ("the oﬃce", "office", "offices", "the oﬃces"),
        ("the oﬃce", "office", "ofice", "the ofice"),
        ("on 1th May", "1th", "1st", "on 1st May"),
        ("It’s late, dont go", "dont", "don't", "It’s late, don’t go"),
        ("“Go” or stay", "stay", '"stay"', "“Go” or “stay”"),
        ("my neigh\xadbour", "neighbour", "friend", None),
        ("every\nday", "every day", "everyday", None),
        ("pay 1 000", "1 0", "10", None),
        ("pay 15", "15", "50", None),
        ("pay ten", "ten", "10", None),
        ("see a.pdf", "Java", "Javas", None),
    ],
)
def test_an_edit_keeps_the_writers_characters(source, old, new, result):
    assert edited(source, old, new) == result


def test_an_insertion_goes_outside_markup():
    source, markup = "**Dog** is [big](x)", (Span(0, 2), Span(5, 7), Span(11, 12), Span(15, 19))
    reading = reading_of(Sentence(0, source, markup))
    edits = [Edit(0, 0, "A "), Edit(3, 3, ","), Edit(7, 7, "so "), Edit(10, 10, ".")]
    assert apply_edits(source, map(reading.source_edit, edits)) == "A **Dog**, is so [big](x)."


@given(st.text(max_size=60))
def test_any_text_is_read_in_order(source):
    reading = reading_of(Sentence(0, source))
    spans = [reading.source_span(word) for word in reading.words]
    assert reading.text == " ".join(reading.text.split())
    assert all(0 <= span.start < span.end <= len(source) for span in spans)
    assert spans == sorted(spans, key=lambda span: span.start)
