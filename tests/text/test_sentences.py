import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from redraft.text.cutting import MAX_CHARACTERS, MAX_WORDS
from redraft.text.reading import reading_of
from redraft.text.sentences import find_sentences
from redraft.text.spans import Span
from redraft.text.words import count_words, find_words

PIECES = [
    *"ab I.?!,:\"'`*#|-…饺🎉\t\r\n\u2028\xa0\ufffc",
    "Mr. ",
    "The ",
    "\n\n",
    "e.g. ",
    "word " * 40,
    "x" * 300,
]
essays = st.lists(st.sampled_from(PIECES), max_size=40).map("".join)


def texts(essay, **options):
    return [sentence.text for sentence in find_sentences(essay, **options)]


def edges(essay, **options):
    return [(sentence.text, sentence.opens, sentence.closes) for sentence in find_sentences(essay, **options)]


def marked(essay):
    """The essay and its markup, which is written between ⟦ and ⟧."""
    text, markup = "", []
    for number, part in enumerate(essay.replace("⟧", "⟦").split("⟦")):
        markup += [Span(len(text), len(text) + len(part))] * (number % 2)
        text += part
    return {"essay": text, "markup": markup}


@pytest.mark.parametrize(
    "expected",
    [
        ["It rained.", "we stayed in!", "Did you?"],
        ["Mr. Okafor met Dr. Lind at 9 a.m. today."],
        ["We left at 9 p.m.", "The bus was late."],
        ["J. K. Rowling lives in the U.K. with her family."],
        ["We chose plan B.", "It worked."],
        ["Nobody knew but I.", "Tom guessed."],
        ["Bring fruit, e.g. Spanish pears, etc. in a bag."],
        ["I said no.", "Room no. 5 costs 3.50 a day."],
        ['"Why?" she asked.', '"Because."', "He left."],
        ["I waited... and waited...", "Nobody came."],
        ["I went home.It was late."],
        ["I went home .It was late ."],
        ["I went home .", "It was late"],
        ["Type `a. B` here."],
        ["我很好。", "你呢？"],
    ],
)
def test_a_paragraph_is_split_where_its_sentences_end(expected):
    assert texts(" ".join(expected)) == expected


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\u2028"])
def test_a_hard_wrap_does_not_end_a_sentence(end):
    first, second = f"The children in my street{end}  play outside.", f"We went to{end}Oslo."
    assert texts(f"{first}{end}{second}{end}{end}and so on") == [first, second, "and so on"]


def test_a_full_line_runs_on_into_a_name():
    essay = "Last summer my two cousins and their old grandmother visited\nLisbon for a week."
    assert texts(essay) == [essay]


def test_a_line_that_is_a_whole_paragraph_ends_without_a_stop():
    paragraph = "I like to swim in the sea " * 7 + "every day"
    assert edges(f"{paragraph}\nmy brother does not") == [
        (paragraph, True, True),
        ("my brother does not", True, True),
    ]


def test_headings_and_list_items_need_no_stop():
    assert edges("My Summer Holiday\nThings to pack:\n- two shirts\n2) a warm\n   coat\n• a hat") == [
        ("My Summer Holiday", True, False),
        ("Things to pack:", True, False),
        ("two shirts", False, False),
        ("a warm\n   coat", False, False),
        ("a hat", False, False),
    ]


def test_a_letter_has_a_greeting_and_a_signature():
    assert edges("Dear Mr. Lind,\nthank you for the book\n\nYours sincerely,\nAna Ruiz") == [
        ("Dear Mr. Lind,", True, False),
        ("thank you for the book", True, True),
        ("Yours sincerely,", True, False),
        ("Ana Ruiz", True, False),
    ]


def test_markup_is_not_read():
    essay = "⟦# ⟧We are here\nIt is ⟦**⟧big.⟦**⟧ Look.\n⟦```⟧\n⟦x = 1. Y⟧\n⟦```⟧\nand so on"
    sentences = find_sentences(*marked(essay).values())
    assert [reading_of(sentence).text for sentence in sentences] == [
        "We are here",
        "It is big.",
        "Look.",
        "and so on",
    ]
    assert not sentences[0].closes
    assert sentences[1].markup == (Span(6, 8), Span(12, 14))


def test_styles_and_table_cells_are_blocks_of_their_own():
    assert edges(**marked("We are here⟦⟧\n\n⟦⟧it is red\n\n⟦| ⟧one cat⟦ | ⟧two dogs⟦ |⟧")) == [
        ("We are here", True, False),
        ("it is red", False, False),
        ("one cat", False, False),
        ("two dogs", False, False),
    ]


def test_with_lines_each_line_is_one_sentence():
    long = "so on and " * 100 + "on"
    assert edges(f"- One. Two\r\n \n {long}\n", lines=True) == [
        ("- One. Two", True, True),
        (long, True, True),
    ]


def test_a_long_sentence_is_cut_between_clauses():
    pieces = find_sentences("We got up" + ", and then we walked to the old park" * 30 + ".")
    assert all(piece.text.startswith("and then") and not piece.opens for piece in pieces[1:])
    assert [piece.closes for piece in pieces] == [False] * (len(pieces) - 1) + [True]
    assert len(pieces) > 2


@pytest.mark.parametrize("length", range(400, 480, 13))
def test_every_piece_of_an_endless_link_is_protected(length):
    essay = f"See https://example.org/{'a-' * (length // 2)}teh now" + " and then" * 70
    assert not any(
        "teh" in reading_of(piece).text or "a-" in reading_of(piece).text for piece in find_sentences(essay)
    )


@pytest.mark.parametrize("unit", ["a", "a.", ".", "a ", "`a ", '"'])
def test_a_huge_run_is_cut_and_none_of_it_is_lost(unit):
    essay = unit * 100_000
    assert "".join(texts(essay)).replace(" ", "") == essay.replace(" ", "")


@given(essays)
def test_sentences_are_ordered_short_and_hold_every_letter(essay):
    position, outside = 0, ""
    for sentence in find_sentences(essay):
        assert sentence.start >= position
        assert essay[sentence.start : sentence.end] == sentence.text == sentence.text.strip() != ""
        assert len(sentence.text) <= MAX_CHARACTERS
        assert len(sentence.text.split()) <= MAX_WORDS or "`" in sentence.text
        outside += essay[position : sentence.start] + " "
        position = sentence.end
    assert re.fullmatch(r"(?:[\s*#\ufffc-]|[ab]\.)*", outside + essay[position:]), (
        "more than bullets is left out"
    )


def test_a_title_may_be_a_whole_clause():
    essay = "Shopping is not always fun\n\n" + "We wait in line for hours and hours " * 2
    assert [sentence.closes for sentence in find_sentences(essay)] == [False, True]


def test_words_keep_their_apostrophes_and_numbers_their_commas():
    text = "'Don't' pay 1,250.50, well-known"
    assert [word.of(text) for word in find_words(text)] == "' Don't ' pay 1,250.50 , well - known".split()
    assert count_words("- It's well-known — 3 cats") == 4
