"""PDF, Rich Text and HTML files are read, and never written."""

import pytest

from redraft.documents import WRITTEN, decode_text, open_document
from redraft.documents.marked_word import Mark, write_marked
from redraft.errors import RedraftError
from redraft.text.spans import Span

from .pdfs import pdf_file

TEXT = "The café is open.\n\nWe goes there."


def source(folder, kind, name=None):
    path = folder / (name or f"essay.{kind}")
    if kind == "pdf":
        return pdf_file(path, TEXT)
    rtf, html = (
        rb"{\rtf1 The caf\'e9 is open.\par We goes there.}",
        b"<html>The caf\xe9 is open.<p>We goes there.",
    )
    path.write_bytes(rtf if kind == "rtf" else html)
    return path


@pytest.mark.parametrize("kind", ["pdf", "rtf", "html", "HTM"])
def test_the_text_is_saved_and_marked_in_other_formats_only(kind, tmp_path):
    path = source(tmp_path, kind)
    before, document = path.read_bytes(), open_document(path)
    assert document.is_read_only and document.text == TEXT
    with pytest.raises(RedraftError, match="saves only"):
        document.save("Changed.", path)
    for suffix in WRITTEN:
        saved = document.save(f"{TEXT} 東", tmp_path / f"new{suffix}")
        assert saved.text == f"{TEXT} 東" and not saved.is_read_only
    write_marked(document, [Mark(Span(22, 26), "", "go")], tmp_path / "marked.docx", author="T")
    assert open_document(tmp_path / "marked.docx").text == TEXT.replace("goes", "go")
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("kind", "name"), [("pdf", "a.docx"), ("rtf", "a.txt"), ("rtf", "a.doc"), ("html", "a.doc")]
)
def test_a_file_under_another_name_is_read_and_not_replaced(kind, name, tmp_path):
    path = source(tmp_path, kind, name)
    document = open_document(path)
    assert document.text == TEXT
    with pytest.raises(RedraftError, match="Cannot save"):
        document.save("Changed.", path)


@pytest.mark.parametrize("kind", ["pdf", "rtf"])
def test_standard_input_may_be_a_pdf_or_rich_text(kind, tmp_path):
    assert decode_text(source(tmp_path, kind).read_bytes(), "standard input").text == TEXT


@pytest.mark.parametrize("name", ["essay.md", "essay.txt", "page.php"])
def test_html_in_a_text_file_or_on_standard_input_keeps_its_tags(name, tmp_path):
    data = (path := source(tmp_path, "html", name)).read_bytes()
    assert open_document(path).text == decode_text(data, "standard input").text == data.decode("cp1252")
