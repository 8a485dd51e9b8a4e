"""A PDF reads as the essay that was printed into it."""

import zlib
from random import Random

import pypdf
import pytest

from redraft import limits
from redraft.documents import decode_text, open_document
from redraft.errors import RedraftError
from redraft.text.sentences import find_sentences

from .pdfs import add_lines, add_photo, new_pdf, pdf_file, saved
from .samples import long_essay

START = "Last summer my cousins and I spent three weeks by the sea, and it was"
PAGE = f"{START}\nthe best holiday that we ever had."
READ = PAGE.replace("\n", " ")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "essay.pdf"


def sentences(document):
    return [one.text for one in find_sentences(document.text, document.markup(document.text))]


@pytest.mark.parametrize("seed", range(12))
def test_a_printed_essay_has_the_sentences_that_were_written(seed, path):
    random, pdf = Random(seed), new_pdf()
    essay = long_essay(random)
    size, spacing, align = random.choice([10, 12, 14]), random.choice([1.15, 1.5, 2]), random.choice("LJ")
    pdf.header = lambda: pdf.text(72, 45, f"Okafor, Unit 4, page {pdf.page_no()}")
    pdf.footer = lambda: pdf.text(290, 800, f"- {pdf.page_no()} -")
    pdf.set_font_size(size)
    pdf.add_page()
    is_indented = seed % 2
    with pdf.text_columns(ncols=2 if seed % 3 == 0 else 1, gutter=30, line_height=spacing) as columns:
        for text in essay.split("\n\n"):
            style = {"first_line_indent": 24} if is_indented else {"bottom_margin": 10}
            with columns.paragraph(text_align=align, **style) as paragraph:
                paragraph.write(text)
    document = open_document(saved(pdf, path))
    assert pdf.pages_count > 1 and document.has_asides and not document.unread
    assert sentences(document) == sentences(decode_text(essay.encode(), "essay.txt"))
    # Where a paragraph ends with a full line at the foot of a column, nothing shows it.
    assert 0 <= essay.count("\n\n") - document.text.count("\n\n") <= 1


@pytest.mark.parametrize(
    ("lines", "read"),
    [
        ("unfor-\ngettable", "unforgettable"),
        ("some-\nthing", "something"),
        ("beauti-\nfull", "beautifull"),
        ("in-\nformations", "informations"),
        ("well-\nknown", "well-known"),
        ("e-\nmail", "e-mail"),
        ("anti-\nAmerican", "anti-American"),
        ("COVID-\n19", "COVID-19"),
        ("make-\nup, real make-up", "make-up, real make-up"),
        ("pre-\nand post-war", "pre- and post-war"),
        ("good—\nvery good", "good—very good"),
        ("good -\nvery good", "good - very good"),
        ("at https://example.org/my-\nplace", "at https://example.org/my-place"),
        ("at https://example.org/\nmy/place", "at https://example.org/my/place"),
        ("a diﬃcult\nﬁnal", "a difficult final"),
        ("a staƟon in\nŌsaka", "a station in Ōsaka"),
    ],
)
def test_words_are_whole_again(lines, read, path):
    pdf_file(path, f"{START} {lines} to us.", unicode=not lines.isascii())
    assert open_document(path).text == f"{START} {read} to us."


def test_a_word_is_joined_across_a_page_number_and_a_footnote(path):
    pdf = new_pdf()
    pdf.add_page()
    add_lines(pdf, f"{START}\nhot.", top=680)
    pdf.set_font_size(7)
    pdf.text(72 + 18.5, 690, "1")
    pdf.set_font_size(11)
    add_lines(pdf, "We swam every single morning before breakfast, which was unfor-", left=98, top=694)
    pdf.text(290, 800, "Page 1 of 2")
    pdf.set_font_size(9)
    pdf.text(72, 750, "1 It was thirty degrees.")
    pdf.set_font_size(11)
    pdf.add_page()
    add_lines(pdf, "gettable.\n\nThen we went home.")
    assert open_document(saved(pdf, path)).text.split("\n\n") == [
        f"{START} hot. We swam every single morning before breakfast, which was unforgettable.",
        "1 It was thirty degrees.",
        "Then we went home.",
    ]


def test_a_letter_keeps_its_short_lines_and_a_list_its_items(path):
    pdf_file(path, f"Dear Tom,\n{PAGE}\n1. swimming\n2. eating\nBest wishes,\nAna")
    found = sentences(open_document(path))
    assert found == ["Dear Tom,", READ, "swimming", "eating", "Best wishes,", "Ana"]


def test_a_turned_page_is_read_and_a_watermark_is_not(path):
    pdf = new_pdf()
    pdf.add_page()
    with pdf.rotation(90, 300, 400):
        add_lines(pdf, PAGE, top=300)
    with pdf.rotation(45, 300, 400):
        pdf.text(200, 400, "DRAFT")
    assert open_document(saved(pdf, path)).text == READ


def test_a_scanned_page_among_typed_ones_is_named(path):
    document = open_document(pdf_file(path, PAGE, None, "", PAGE))
    (scan,) = document.unread
    assert document.text == f"{READ}\n\n⟦picture⟧\n\n{READ}"
    assert scan.of(document.text) == "⟦picture⟧" and scan.reason.startswith("Page 2 is a picture")


@pytest.mark.parametrize(
    ("top", "height", "is_named"), [(200, 500, True), (200, 60, False), (40, 700, False)]
)
def test_a_photo_under_a_typed_task_is_named_but_not_a_background(top, height, is_named, path):
    pdf = new_pdf()
    pdf.add_page()
    add_photo(pdf, top, height)
    add_lines(pdf, PAGE)
    document = open_document(saved(pdf, path))
    assert document.text == READ
    assert ["large picture" in span.reason for span in document.unread] == [True] * is_named


def test_words_typed_on_top_of_a_page_are_named(path):
    pdf = new_pdf()
    pdf.add_page()
    add_lines(pdf, PAGE)
    pdf.free_text_annotation("My answer is here.", 72, 300, 200, 40)
    assert "on top of the page" in open_document(saved(pdf, path)).unread[0].reason


@pytest.mark.parametrize("text", ["nothing", "a scanner's name", "a scanner's guesses"])
def test_a_scan_is_refused(text, path):
    pdf = new_pdf()
    pdf.add_page()
    add_photo(pdf)
    if text == "a scanner's name":
        pdf.text(400, 820, "Scanned with a phone")
    elif text == "a scanner's guesses":
        pdf.text_mode = "INVISIBLE"
        add_lines(pdf, PAGE, top=200)
    with pytest.raises(RedraftError, match=r"essay\.pdf has only pictures"):
        open_document(saved(pdf, path))


def test_fonts_that_do_not_name_their_letters_are_refused(path):
    writer = pypdf.PdfWriter(clone_from=pdf_file(path, PAGE, unicode=True))
    for font in writer.pages[0]["/Resources"]["/Font"].values():
        del font.get_object()["/ToUnicode"]
    writer.write(path)
    with pytest.raises(RedraftError, match="which letters"):
        open_document(path)


def test_a_password_is_named_only_if_one_is_needed_to_read(path):
    for password in ("", "secret"):
        writer = pypdf.PdfWriter(clone_from=pdf_file(path, PAGE))
        writer.encrypt(password, "owner", algorithm="RC4-128")
        writer.write(path)
        if not password:
            assert open_document(path).text == READ
    with pytest.raises(RedraftError, match=r"essay\.pdf has a password"):
        open_document(path)


def test_a_damaged_file_is_refused_and_never_read_in_part(path):
    data = pdf_file(path, PAGE, PAGE).read_bytes()
    content = data.index(b"stream\n") + 30
    for broken in (data[:-200], data[:content] + b"????" + data[content + 4 :], b"%PDF-1.7\n%%EOF"):
        path.write_bytes(broken)
        with pytest.raises(RedraftError, match=r"essay\.pdf is damaged"):
            open_document(path)


def test_damaged_bytes_open_or_are_refused(path):
    random, whole, refused = Random(0), pdf_file(path, PAGE, None).read_bytes(), 0
    for _ in range(150):
        data = bytearray(whole)
        data[random.randrange(len(data))] = random.randrange(256)
        path.write_bytes(data)
        try:
            open_document(path)
        except RedraftError as error:
            assert path.name in str(error)
            refused += 1
    assert 0 < refused < 150


def test_too_many_pages_and_too_much_unpacked_are_refused(path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_PAGES", 2)
    with pytest.raises(limits.TooLarge, match="2 pages"):
        open_document(pdf_file(path, "a", "b", "c"))
    monkeypatch.setattr(limits, "MAX_CHARACTERS", 50)
    with pytest.raises(limits.TooLarge, match="50 characters"):
        open_document(pdf_file(path, PAGE))
    packed = zlib.compress(b" " * (limits.MAX_XML_BYTES + 1), 1)
    path.write_bytes(b"%PDF-1.7\n1 0 obj\n<</Filter /FlateDecode>>\nstream\n" + packed + b"\n%%EOF")
    with pytest.raises(limits.TooLarge, match="40 MB"):
        open_document(path)
