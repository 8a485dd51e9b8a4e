"""An HTML file reads as a browser shows it."""

import pytest
from lxml import etree

from redraft import limits
from redraft.documents import open_document
from redraft.errors import RedraftError
from redraft.text.protected import find_protected


@pytest.fixture
def read(tmp_path):
    def read(source, encoding=None):
        (tmp_path / "essay.html").write_bytes(source if isinstance(source, bytes) else source.encode())
        return open_document(tmp_path / "essay.html", encoding)

    return read


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("", ""),
        ("<!-- nothing -->", ""),
        ("Just\n  text", "Just text"),
        ("<p>One <b> two</b>s<p>Three<div>Four</div>five", "One twos\n\nThree\n\nFour\n\nfive"),
        ("<p>One <br> two<br><br>Three<br></p><p>&nbsp;</p>", "One\ntwo\n\nThree"),
        ("Fish&nbsp; &amp; chips&#39;re &lt;5&euro; &#146; caf&eacute", "Fish & chips're <5€ ’ café"),
        ("<title>T</title><style>p{}</style><script>a='<p>b'</script>I <!-- c -->go", "I go"),
        ("I <span hidden>a</span><i style='DISPLAY: none'><b>b</b></i> <del>c</del><ins>go</ins>", "I go"),
        ("<style>/* a */ .x, i#y {display:none}</style>I <b class='a x'>a</b><i id=y>b</i>go", "I go"),
        ("<style>@media print { .x {display:none} }</style>I <b class=x>go</b>", "I go"),
        ("<body><p>One</p></body></html><p>Two</p>", "One\n\nTwo"),
        ("I like <ruby>sushi<rp>(</rp><rt>guide</rt></ruby> <q>a lot</q>", "I like sushi “a lot”"),
        ("It is hot.<sup><a href='#n'>1</a></sup> We go.", "It is hot. We go."),
        ("So <math><mi>x</mi><mo>=</mo><mn>1</mn></math> is true.", "So ⟦x=1⟧ is true."),
        ("Press <img src='a.png'> to start.", "Press ⟦picture⟧ to start."),
        ("<img src='a.png'>It is hot. <img src='b.png'> We go.<img>", "It is hot.  We go."),
        (
            "<pre>My essay was pasted\nin here.\n\nIt is short.</pre>",
            "My essay was pasted\nin here.\n\nIt is short.",
        ),
        ("<font>" * 500 + "Deep.", "Deep."),
    ],
    ids=lambda value: value[:30],
)
def test_the_text_is_what_a_browser_shows(source, text, read):
    assert read(source).text == text


def test_headings_items_and_cells_are_known(read):
    document = read("<h1>we go</h1><ul><li><p>one</p></ul><table><tr><td>two</table><p>End.")
    assert [span.start for span in document.markup(document.text)] == [5, 7, 12]


def test_code_is_protected(read):
    code = "if teh:\n\n    print(`a` + " + "recieve " * 80 + ")"
    text = read(f"<p>Call <code>teh fn</code> now.</p><pre>{code}</pre>").text
    for span in reversed(find_protected(text)):
        text = text[: span.start] + text[span.end :]
    assert text.split() == ["Call", "now."]


@pytest.mark.parametrize(
    ("declared", "encoding", "text"),
    [
        ("<meta charset=windows-1251>", "cp1251", "Привіт"),
        ('<meta http-equiv="Content-Type" content="text/html; charset=ISO-8859-1">', "cp1252", "café’s"),
        ("<meta charset='Shift_JIS'>", "cp932", "東京①"),
        ('<?xml version="1.0" encoding="iso-8859-2"?>', "iso8859-2", "Łódź"),
        ("<meta charset=windows-1252>", "utf-8", "café"),
        ("<meta charset=utf-8>", "cp1252", "café"),
        ("<meta charset=utf-8>", "utf-16", "café"),
        ("<meta charset=utf-16>", "utf-8", "cafe!"),
        ("<meta charset=klingon>", "utf-8-sig", "café"),
        ("", "cp1252", "café"),
    ],
)
def test_the_encoding_is_the_declared_one_unless_the_bytes_deny_it(declared, encoding, text, read):
    assert read(f"{declared}<p>We like {text}</p>".encode(encoding)).text == f"We like {text}"


def test_an_encoding_can_be_named(read):
    assert read("<p>Łódź".encode("cp1250"), "cp1250").text == "Łódź"


def test_nothing_that_a_page_names_is_read(read, tmp_path):
    (other := tmp_path / "other.txt").write_text("Secret.")
    document = read(
        f'<!DOCTYPE html SYSTEM "{other.as_uri()}"><link rel=stylesheet href="other.txt">'
        f'<p>Mine.</p><iframe src="{other.as_uri()}"></iframe>'
    )
    assert document.text == "Mine." and document.has_asides


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("<h1>Unit 4: Ana</h1><div><a href='https://example.org/a'>Open the link</a></div>", "is a link"),
        (
            "<meta http-equiv='Refresh' content='0; url=https://example.org'>We are redirecting you.",
            "is a link",
        ),
        ("<p><img src='IMG_1.jpg'></p>", "only pictures"),
        pytest.param(
            "<b>" * 3000 + "Lost.",
            "damaged",
            marks=pytest.mark.skipif(etree.LIBXML_VERSION < (2, 12), reason="this parser reads any depth"),
        ),
        ("<p>" * (limits.MAX_XML_TAGS + 1), "too large"),
    ],
    ids=lambda value: value[:20],
)
def test_a_page_without_an_essay_is_refused(source, reason, read):
    with pytest.raises(RedraftError, match=rf"essay\.html.* {reason}"):
        read(source)
