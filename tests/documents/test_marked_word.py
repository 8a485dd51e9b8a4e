import time
from datetime import UTC, datetime, timedelta
from random import Random

import docx
import pytest

from redraft.documents import decode_text, open_document
from redraft.documents.marked_word import Mark, write_marked
from redraft.text.edits import Edit, apply_edits
from redraft.text.spans import Span

from .samples import ESSAY, RICH, essay, texts

REJECTED = "//w:t[not(ancestor::w:ins[@w:author='Ms Lee'])] | //w:del[@w:author='Ms Lee']//w:delText"


def mark(text, words, comment="", replacement=None):
    start = text.index(words)
    return Mark(Span(start, start + len(words)), comment, replacement)


def commented(document):
    return [(comment.span.of(document.text), comment.text) for comment in document.comments]


@pytest.fixture
def marked(tmp_path):
    def marked(document, marks, closing=""):
        write_marked(document, marks, tmp_path / "marked.docx", author="Ms Lee", closing=closing)
        return open_document(tmp_path / "marked.docx")

    return marked


def test_marks_go_into_a_copy_of_a_word_original(marked):
    marks = [mark(ESSAY, "goed", "T", "went"), mark(ESSAY, "We was", "Agr\n<b>&", "We were")]
    copy = marked(essay("docx"), marks, "Well done.")
    assert copy.text == ESSAY.replace("goed", "went").replace("We was", "We were")
    assert commented(copy) == [
        ("went", "T"),
        ("a old hotel", "Check the article."),
        ("We were", "Agr\n<b>&"),
        ("", "Well done."),
    ]
    assert texts(copy.path, "//w:del[@w:author='Ms Lee']") == ["goed", "was"]
    assert texts(copy.path, "//w:ins[w:r/w:rPr/w:b]") == ["went"]
    assert len(texts(copy.path, "//w:drawing | //w:footnoteReference")) == 2


def test_spans_in_a_text_file_count_its_line_ends(marked):
    text = "Title\r\n\r\nHe go\r\nto school\x1b tomorow."
    marks = [mark(text, "go", "Agr", "goes"), mark(text, "tomorow", "SP")]
    copy = marked(decode_text(text.encode(), "a.txt"), marks)
    assert commented(copy) == [("goes", "Agr"), ("tomorow", "SP")]
    assert [(one.author, one.text) for one in docx.Document(copy.path).comments] == [
        ("Ms Lee", "Agr"),
        ("Ms Lee", "SP"),
    ]


def test_a_replacement_that_cannot_be_tracked_is_said_in_its_comment(marked):
    text = "He go home\n\nand sleep."
    marks = [mark(text, "He go", "", "He goes"), mark(text, "go", "T", "went"), mark(text, "\n\n", "", " ")]
    copy = marked(decode_text(text.encode(), "a.txt"), marks)
    assert copy.text == "He goes home\n\nand sleep."
    assert [comment.text for comment in copy.comments] == ["T\n→ went", "→  "]


def test_a_change_inside_an_earlier_tracked_insertion_is_not_nested_in_it(marked):
    copy = marked(essay("docx"), [mark(ESSAY, "very", "", "really")])
    assert "was really nice" in copy.text
    assert texts(copy.path, "//w:ins//w:ins") == []


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="needs to change the time zone")
def test_a_comment_has_the_time_on_the_teachers_clock(marked, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "JST-9")
        time.tzset()
        copy = marked(decode_text(b"Hello.", "a.txt"), [], "Good.")
    time.tzset()
    (comment,) = docx.Document(copy.path).comments
    assert abs(comment.timestamp - datetime.now(UTC) - timedelta(hours=9)) < timedelta(minutes=5)


def test_an_empty_essay_can_have_a_closing_remark(marked):
    assert commented(marked(decode_text(b"", "a.txt"), [], "Where is it?")) == [("", "Where is it?")]


@pytest.mark.parametrize("kind", RICH)
@pytest.mark.parametrize("seed", range(15))
def test_random_marks_accept_to_the_correction_and_reject_to_the_original(kind, seed, marked):
    random = Random(seed)
    marks, end = [], 0
    while (start := end + random.choice([0, 1, 7, 20])) < len(ESSAY) - 6:
        end = start + random.choice([0, 1, 5])
        if "\n" not in ESSAY[max(start - 1, 0) : end + 1]:
            marks.append(
                Mark(Span(start, end), str(len(marks)), random.choice([None, "", "x", "new words "]))
            )
    before = "".join(texts(marked(essay(kind), []).path, REJECTED))
    copy = marked(essay(kind), marks)
    changes = [one for one in marks if one.replacement is not None]
    assert copy.text == apply_edits(ESSAY, [Edit(c.span.start, c.span.end, c.replacement) for c in changes])
    assert "".join(texts(copy.path, REJECTED)) == before
    found = {text: words for words, text in commented(copy)}
    for one in marks:
        assert found[one.comment] == (one.span.of(ESSAY) if one.replacement is None else one.replacement)
