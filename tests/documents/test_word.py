"""What Word writes and LibreOffice does not."""

from random import Random

import pytest

from redraft.documents import open_document
from redraft.documents.body import FIELD_WARNING

from .samples import retyped, texts, word_file
from .word_xml import field, paragraph, run

BY = 'w:author="T" w:id="1"'


def table(content):
    return f"<w:tbl><w:tr><w:tc>{content}</w:tc></w:tr></w:tbl>"


JOINED = paragraph(run("one "), f"<w:rPr><w:del {BY}/></w:rPr>") + paragraph(run("line"))
CONTROL = (
    f'<w:sdt><w:sdtPr><w:id w:val="5"/></w:sdtPr><w:sdtContent>{run("an answer")}</w:sdtContent></w:sdt>'
)
CASES = {
    "one line": JOINED,
    "an answer": paragraph(CONTROL),
    "to here": paragraph(
        f"<w:moveFrom {BY}>{run('from')}</w:moveFrom><w:moveTo {BY}>{run('to here')}</w:moveTo>"
    ),
    "co\u2011op\xad\nnext": "<w:p><w:r><w:t>co</w:t><w:noBreakHyphen/><w:t>op</w:t>"
    '<w:softHyphen/><w:br w:type="page"/><w:t>next</w:t></w:r></w:p>',
    "outer\n\ninner\n\n": table(paragraph(run("outer")) + table(paragraph(run("inner"))) + "<w:p/>"),
    "See Figure 1": paragraph(run("See ") + field("REF a", "Figure 1"), "<w:sectPr/>"),
    "box": paragraph(
        f"<w:r><w:pict><w:txbxContent>{paragraph(run('in'))}</w:txbxContent></w:pict></w:r>{run('box')}"
    ),
    "marked": paragraph(f'<w:bookmarkStart w:id="9" w:name="a"/>{run("marked")}<w:bookmarkEnd w:id="9"/>'),
}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "essay.docx"


@pytest.mark.parametrize("text", CASES)
def test_the_text_is_what_word_shows_with_changes_accepted(text, path):
    assert open_document(word_file(path, CASES[text])).text == text


def test_a_typed_paragraph_has_the_font_of_its_neighbour(path):
    word_file(path, paragraph(run("Mostly large. ", '<w:sz w:val="40"/>') + run("End.", "<w:b/>")))
    open_document(path).save("Mostly large. End.\n\nMore.", path)
    assert texts(path, "//w:r[w:rPr/w:sz]") == ["Mostly large. ", "More."]


def test_a_section_still_ends_where_it_did(path):
    word_file(path, paragraph(run("one two"), "<w:sectPr/>") + paragraph(run("three")))
    open_document(path).save("one\n\ntwo\n\nthree", path)
    assert texts(path, "//w:p[w:pPr/w:sectPr]") == ["two"]


def test_removing_a_page_break_is_announced(path):
    document = open_document(word_file(path, CASES["co\u2011op\xad\nnext"]))
    assert "page break" in document.losses("coop next", path)[0]


def test_editing_the_words_of_a_link_field_loses_nothing(path):
    document = open_document(word_file(path, paragraph(field("HYPERLINK x", "teh site"))))
    assert document.losses("the site", path) == []


@pytest.mark.parametrize("seed", range(40))
def test_random_edits_leave_a_valid_file(seed, path):
    random = Random(seed)
    document = open_document(word_file(path, "".join(random.sample(list(CASES.values()), len(CASES)))))
    for _ in range(3):
        text = retyped(document.text, random, random.choice([1, 4]))
        losses = document.losses(text, path)
        cell_stays = any("cells of a table" in loss for loss in losses)
        marks = 0 if FIELD_WARNING in losses else len(texts(path, "//w:fldChar"))
        document = document.save(text, path)
        assert document.text.split() == text.split() if cell_stays else document.text == text
        assert texts(path, "//w:tc[not(*[last()][self::w:p])] | //w:p/w:pPr[preceding-sibling::*]") == []
        for tag, count in {
            "fldChar": marks,
            "sectPr": 1,
            "pict": 1,
            "bookmarkStart": 1,
            "bookmarkEnd": 1,
        }.items():
            assert len(texts(path, f"//w:{tag}")) == count
