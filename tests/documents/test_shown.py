"""The essay is what a reader of the page sees: no more, and with no holes."""

import pytest

from redraft.documents import open_document
from redraft.documents.body import OBJECT_WARNING
from redraft.text.reading import reading_of
from redraft.text.sentences import find_sentences

from .samples import members, texts, word_file, write_zip, writer_file
from .word_xml import (
    MATH,
    PROMPTING,
    control,
    equation,
    formula,
    paragraph,
    ruby,
    run,
    sentence_file,
    writer_ruby,
)

HIDDEN = [
    run("secret ", "<w:vanish/>"),
    '<text:span text:style-name="H">secret<text:s/></text:span>',
    '<text:hidden-text text:is-hidden="true">secret </text:hidden-text>',
]
PROMPTS = [
    control(run("Click ", '<w:rStyle w:val="PlaceholderText"/>') + run("here."), PROMPTING),
    "<text:placeholder>Click here.</text:placeholder>",
    '<x:content-control xmlns:x="urn:x" x:showing-place-holder="true">Click here.</x:content-control>',
]
HALF = "<mfrac><mn>1</mn><mn>2</mn></mfrac>"
EQUATIONS = ("//*[local-name()='oMath']", "//draw:frame")


def whole(path):
    return texts(path, "/*", "/*")[0]


@pytest.mark.parametrize("hidden", HIDDEN)
def test_hidden_text_is_kept_but_not_read(hidden, tmp_path):
    path = sentence_file(tmp_path, "He ", hidden, "go home.")
    document = open_document(path)
    assert document.text == "He go home."
    for text in "She goes home.", "":
        assert document.save(text, path).text == text
        assert "secret" in whole(path)


def test_a_style_can_hide_text_and_a_run_can_show_it_again(tmp_path):
    shy = '<w:pStyle w:val="Shy"/>'
    body = paragraph(run("secret"), shy) + paragraph("", shy)
    body += paragraph(run("secret") + run("Seen", '<w:vanish w:val="0"/>'), shy)
    body += paragraph(run("secret", '<w:rStyle w:val="Hide"/>') + run("too."))
    path = word_file(tmp_path / "essay.docx", body)
    styles = (
        b'<w:style w:styleId="Hide"><w:rPr><w:vanish/></w:rPr></w:style>'
        b'<w:style w:styleId="Shy"><w:basedOn w:val="Hide"/></w:style></w:styles>'
    )
    parts = members(path)
    write_zip(path, parts | {"word/styles.xml": parts["word/styles.xml"].replace(b"</w:styles>", styles)})
    assert open_document(path).text == "Seen\n\ntoo."


def test_writers_hidden_sections_and_paragraphs_are_not_read(tmp_path):
    body = (
        '<text:section text:display="none"><text:p>secret</text:p><text:p/></text:section>'
        '<text:p><text:hidden-paragraph text:is-hidden="true"/>secret</text:p><text:p>Seen.</text:p>'
    )
    path = writer_file(tmp_path / "essay.odt", body)
    assert open_document(path).text == "Seen."
    open_document(path).save("Typed.", path)
    assert whole(path) == "secretsecretTyped."


@pytest.mark.parametrize("prompt", PROMPTS)
def test_a_prompt_is_a_box_that_typing_fills_in(prompt, tmp_path):
    path = sentence_file(tmp_path, "I am ", prompt, ".")
    document = open_document(path)
    assert document.text == "I am ⟦…⟧."
    assert document.save("I was ⟦…⟧ then.", path).text == "I was ⟦…⟧ then."
    assert "Click here." in whole(path)
    assert document.losses("I am Ana.", path) == []
    assert document.save("I am Ana.", path).text == whole(path) == "I am Ana."
    assert texts(path, "//w:showingPlcHdr | //w:rStyle", "//text:placeholder") == []


def test_a_prompt_of_several_paragraphs_is_one_box(tmp_path):
    path = word_file(
        tmp_path / "essay.docx", control(paragraph(run("Write here.")) * 3, "<w:showingPlcHdr/>")
    )
    assert open_document(path).text == "⟦…⟧"
    open_document(path).save("My answer.", path)
    assert texts(path, "//w:sdt//w:p") == ["My answer."]


@pytest.mark.parametrize("with_guide", [ruby, writer_ruby])
def test_the_word_under_ruby_is_read_and_can_be_corrected(with_guide, tmp_path):
    path = sentence_file(tmp_path, "I like ", with_guide("suchi"), ".")
    document = open_document(path)
    assert (document.text, document.losses("We like sushi.", path)) == ("I like suchi.", [])
    document.save("We like sushi.", path)
    assert texts(path, "//w:rubyBase", "//text:ruby-base") == ["sushi"]
    assert "small letters above" in document.losses("I like.", path)[0]
    assert document.save("I like.", path).text == whole(path)


@pytest.mark.parametrize("make", [equation, formula])
def test_an_equation_is_a_word_that_no_correction_changes(make, tmp_path):
    text = open_document(sentence_file(tmp_path, "If ", make("x = 2.5"), " we stop.")).text
    assert text == "If ⟦x=2.5⟧ we stop."
    (reading,) = map(reading_of, find_sentences(text))
    assert [reading.source_span(span).of(text) for span in reading.stand_ins] == ["⟦x=2.5⟧"]


@pytest.mark.parametrize("make", [equation, formula])
@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("Here is (⟦a⟧). So it is ⟦b⟧, too.", ["a", "b"]),
        ("It is ⟦b⟧. It is ⟦a⟧.", ["b", "a"]),
        ("⟦b⟧\n\n⟦a⟧", ["b", "a"]),
        ("It is ⟦b⟧.", ["b"]),
        ("It is ⟦a⟧. It is ⟦c⟧.", ["a"]),
    ],
)
def test_an_equation_goes_where_its_label_does(make, text, left, tmp_path):
    path = sentence_file(tmp_path, "It is ", make("a"), ". It is ", make("b"), ".")
    document = open_document(path)
    assert document.losses(text, path) == [OBJECT_WARNING] * (len(left) < 2)
    assert (document.save(text, path).text, texts(path, *EQUATIONS)) == (text, left)


@pytest.mark.parametrize(
    ("part", "text"),
    [
        (f'<math xmlns="urn:x">{HALF}<annotation>1 over 2</annotation></math>', "See ⟦1/2⟧."),
        ("<chart/>", "See ."),
        ("<damaged", "See ."),
    ],
)
def test_writer_keeps_an_equation_in_a_part_of_its_own(part, text, tmp_path):
    link = '<draw:object xmlns:x="http://www.w3.org/1999/xlink" x:href="./Object 1"/>'
    path = sentence_file(tmp_path, "See ", f"<draw:frame>{link}</draw:frame>", ".")
    assert open_document(write_zip(path, members(path) | {"Object 1/content.xml": part})).text == text


def test_a_label_shows_fractions_and_is_never_long(tmp_path):
    half = "<m:f><m:num><m:r><m:t>1</m:t></m:r></m:num><m:den><m:r><m:t>2</m:t></m:r></m:den></m:f>"
    path = sentence_file(tmp_path, f'<m:oMath xmlns:m="{MATH}">{half}</m:oMath>', " ", equation("x" * 99))
    assert open_document(path).text == f"⟦1/2⟧ ⟦{'x' * 39}…⟧"


@pytest.mark.parametrize(
    ("font", "code", "shown"),
    [
        ("Symbol", "F061", "α"),
        ("Wingdings", "F04A", "☺"),
        ("Other", "F021", "⟦symbol⟧"),
        ("Symbol", "", "⟦symbol⟧"),
    ],
)
def test_a_symbol_is_read_and_stays_a_symbol(font, code, shown, tmp_path):
    path = sentence_file(
        tmp_path, "Sign ", f'<w:r><w:sym w:font="{font}" w:char="{code}"/></w:r>', " mean it."
    )
    assert open_document(path).text == f"Sign {shown} mean it."
    open_document(path).save(f"The sign ({shown}) means it.", path)
    assert texts(path, "//w:sym") == [""]


def test_an_inserted_file_is_kept_and_not_taken_for_checked(tmp_path):
    path = word_file(tmp_path / "essay.docx", paragraph(run("Hello.")) + "<w:altChunk/>")
    document = open_document(path).save("Hi.", path)
    assert document.unread and document.has_asides
    assert texts(path, "//w:altChunk") == [""]
