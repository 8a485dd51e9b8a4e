"""Words that a file holds outside the essay, which nobody should take for checked."""

import pytest

from redraft.documents import new_document, open_document
from redraft.documents.word_package import WORD

from .samples import RICH, essay, members, word_file, write_zip, writer_file

BODY = "<w:p><w:r><w:t>My essay.</w:t></w:r></w:p>"


@pytest.mark.parametrize("kind", RICH)
def test_a_footnote_is_an_aside_until_the_format_changes(kind, tmp_path):
    document = essay(kind)
    assert document.has_asides and document.save("Hello.", tmp_path / f"same.{kind}").has_asides
    assert not document.save("Hello.", tmp_path / "plain.txt").has_asides


@pytest.mark.parametrize("kind", RICH)
def test_a_file_with_only_an_essay_has_none(kind, tmp_path):
    assert not new_document().save("Hello.", tmp_path / f"new.{kind}").has_asides


def test_a_text_box_is_an_aside(tmp_path):
    box = f"<w:p><w:r><w:pict><w:txbxContent>{BODY}</w:txbxContent></w:pict></w:r></w:p>"
    assert open_document(word_file(tmp_path / "box.docx", BODY + box)).has_asides
    box = "<draw:frame><draw:text-box><text:p>Look.</text:p></draw:text-box></draw:frame>"
    assert open_document(writer_file(tmp_path / "box.odt", f"<text:p>Hello.{box}</text:p>")).has_asides


@pytest.mark.parametrize(("words", "expected"), [("My name", True), ("- 2 -", False), ("<damaged", True)])
def test_a_footer_is_an_aside_unless_it_is_a_page_number(tmp_path, words, expected):
    word = members(word_file(tmp_path / "essay.docx", BODY))
    relations = "word/_rels/document.xml.rels"
    word[relations] = word[relations].replace(b'/settings"', b'/footer"')
    word["word/settings.xml"] = f'<w:ftr xmlns:w="{WORD}"><w:p><w:r><w:t>{words}</w:t></w:r></w:p></w:ftr>'
    assert open_document(write_zip(tmp_path / "essay.docx", word)).has_asides is expected

    writer = members(new_document().save("Hello.", tmp_path / "essay.odt").path)
    page = f"<style:master-page><style:footer><text:p>{words}</text:p></style:footer></style:master-page>"
    writer["styles.xml"] = writer["styles.xml"].replace(
        b"</office:styles>", f"</office:styles>{page}".encode()
    )
    assert open_document(write_zip(tmp_path / "essay.odt", writer)).has_asides is expected
