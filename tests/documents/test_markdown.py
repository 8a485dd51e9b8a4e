from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from redraft.documents import open_document
from redraft.documents.markdown import markup
from redraft.text.edits import Edit, apply_edits
from redraft.text.reading import reading_of
from redraft.text.sentences import find_sentences


def shown(text):
    """The text with its markup in ‹ ›."""
    return apply_edits(text, [Edit(span.start, span.end, f"‹{span.of(text)}›") for span in markup(text)])


@pytest.mark.parametrize("end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "expected",
    [
        "‹# ›My day‹ #›",
        "My day‹›\n‹======›",
        "A ‹**›big‹**›, ‹_›red‹_› and ‹***›old‹***› ‹~~›cat‹~~›.",
        "2 * 3 is snake_case_name, and *not closed",
        "Run `a *b* [c][d]` now.",
        'See ‹[›the ‹*›site‹*](http://a.org/x_(y) "title")›.',
        "See ‹[›the site‹][one]›.\n\n‹[one]: http://a.org›",
        "He said [sic] it.",
        "A ‹![*dog* picture](dog.png)› and ‹*›more‹*›.",
        "Go to ‹<›https://a.org‹>› or ‹<b>›here‹</b>›, Tom ‹&amp;› me.",
        "A ‹\\›* and C:\\dir.",
        "‹- ›one\n‹  1. ›1\n‹- [x] ›done",
        "‹> ›He ‹*›go\n‹> ›home‹*›.",
        "Text.\n\n‹```py›\n‹x = teh›\n‹```›\n\n‹    code›\n\n‹---›",
        "    She go to ‹*›school‹*›.\n\n\tmy friend like it\nvery much and he come too\n\n    Dear Tom,",
        "‹    x = f(y)›\n\n    It cost $5 (too much).\n\n‹    pip install redraft›",
        "‹    for each in the list of them:›\n‹        print(each)›",
        "‹# ›Title\n    He go home.",
        "‹---›\n‹title: teh›\n‹---›\nText.",
        "‹---›\nThis is prose.\n\n‹---›",
        "‹<div>›\n‹teh›\n‹</div>›",
        "‹| ›a‹ | ›b ‹\\›| a‹ |›\n‹|---|---|›\n‹| *›a‹* | ›a‹ |›",
        "A fact‹[^1]›.\n\n‹[^1]: ›It is true.",
        "😀 ‹*›é‹*› \u2028 ‹*›b‹*›",
    ],
)
def test_syntax_is_markup_and_prose_is_not(expected, end):
    expected = expected.replace("\n", end)
    assert shown(expected.replace("‹", "").replace("›", "")) == expected


def test_only_markdown_files_have_markup(tmp_path):
    for name, count in (("a.md", 2), ("a.MARKDOWN", 2), ("a.txt", 0)):
        (tmp_path / name).write_text("plain")
        assert len(open_document(tmp_path / name).markup("*now* typed")) == count


PARTS = [*"*_`[]()<>!#|\\&~- \t\n\r\0", "\n\n", "**", "word", "```", "](x)", "|-|\n", "1. ", "===", "&amp;"]


@given(st.lists(st.sampled_from(PARTS), max_size=60).map("".join))
def test_markup_is_ordered_and_inside_any_text(text):
    spans = markup(text)
    assert all(0 <= span.start <= span.end <= len(text) for span in spans)
    assert all(first.end <= second.start for first, second in pairwise(spans))


def test_colour_codes_do_not_make_code_of_an_indented_line():
    text = "Title\n\n    \x1b[1;32mHe go home.\x1b[0m\n"
    assert reading_of(find_sentences(text, markup(text))[-1]).text == "He go home."
