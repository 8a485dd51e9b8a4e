"""Text of any script, set on PDF pages."""

import io

import pypdf
from hypothesis import given, settings
from hypothesis import strategies as st

from redraft.classroom import export_folder
from redraft.classroom.exports import pdf
from redraft.classroom.exports.lines import Run, set_lines

from .essays import HOLIDAY, checked, confirmed, decided, hand_in, remarked
from .test_exports import already_checked, half_marked, pdf_text, told


def seen(text, width=150):
    """Each line's stretches of one direction, from left to right."""
    return [
        [p.text.strip() for p in line.parts if p.text.strip()] for line in set_lines([Run(text)], width, "en")
    ]


def test_names_and_remarks_print_in_every_script_that_we_ship():
    review = decided(
        remarked("Привет, Ελλάδα, Việt. I [eat>ate] 饺子.", "よくできました 김민준"), "eat", comment="أحسنت"
    )
    data, unprintable = pdf.essay_pdf("Łódź {nb} 李明 محمد", told(review))
    assert not unprintable
    for expected in ("Łódź {nb}", "李明", "Привет, Ελλάδα, Việt.", "饺子", "よくできました", "김민준"):
        assert expected in pdf_text(data)
    assert set("محمدأحسنت") <= set(pdf_text(data))
    assert len(data) < 100_000


def test_arabic_runs_from_the_right_with_english_inside_it_in_order():
    assert seen("اكتب went home هنا.") == [[".", "هنا", "went home", "اكتب"]]
    assert seen("Write هنا الآن now")[0] == ["Write", "هنا الآن", "now"]
    first, second = set_lines([Run("واحد اثنان ثلاثة")], 18, "en")
    assert first.parts[0].text.startswith("واحد") and second.parts[0].text.endswith("ثلاثة")
    assert second.indent > 0


def test_arabic_letters_are_joined():
    data, _ = pdf.essay_pdf("لًا", told(checked("Hello.")))
    fonts = pypdf.PdfReader(io.BytesIO(data)).pages[0]["/Resources"]["/Font"].values()
    # The two letters are one glyph, even with a vowel mark between them.
    assert any(b"<0644064B0627>" in font["/ToUnicode"].get_data() for font in fonts)


def test_chinese_breaks_between_characters_but_not_before_a_full_stop():
    lines = ["".join(line) for line in seen("这是错误。" * 12, width=17)]
    assert "".join(lines) == "这是错误。" * 12
    assert len(lines) > 10 and not any(line.startswith("。") for line in lines)


def test_another_script_is_printed_in_one_of_the_computers_fonts():
    data, unprintable = pdf.essay_pdf("שרה", told(checked("Hello.")))
    assert not unprintable and set("שרה") <= set(pdf_text(data))


def test_a_character_with_no_font_is_given_by_number_and_the_teacher_is_told(tmp_path):
    hand_in(tmp_path, "ana.txt", remarked(HOLIDAY, "Good \ue123\x07."))
    (warning,) = export_folder(tmp_path, tmp_path / "out", already_checked).warnings
    assert "ana.marked.pdf" in warning and "U+E123, U+0007" in warning and "no font" in warning
    text = pdf_text((tmp_path / "out" / "ana.marked.pdf").read_bytes())
    assert "Good [U+E123][U+0007]." in text and "Unicode numbers" in text


@settings(max_examples=40)
@given(st.lists(st.text("ab W.\n(مح 字。\u2068\u2069\u200d\u0301\xa01", max_size=40), max_size=4))
def test_every_letter_is_set_once_and_within_the_line(texts):
    lines = set_lines([Run(text) for text in texts], 20, "en")
    printed = "".join(part.text for line in lines for part in line.parts)
    assert all(printed.count(letter) == "".join(texts).count(letter) for letter in "bمح字。1")
    assert all(sum(part.width for part in line.parts) < 23 for line in lines)


def test_a_pdf_keeps_an_endless_word_on_its_pages():
    data, _ = pdf.essay_pdf("Ana", told(checked("w" * 3000)))
    lengths = [len(word) for word in pdf_text(data).split() if set(word) == {"w"}]
    assert sum(lengths) == 3000
    assert max(lengths) < 55


def test_a_pdf_sets_no_spaces_beyond_its_page():
    data, _ = pdf.essay_pdf("Ana", told(checked("Before." + " " * 3000 + "After.")))
    text = pypdf.PdfReader(io.BytesIO(data)).pages[0].extract_text()
    assert "Before." in text and "After." in text and " " * 200 not in text


def test_each_student_starts_a_new_leaf_and_every_side_says_whose_it_is():
    short, long = told(half_marked()), told(confirmed("\n\n".join([HOLIDAY] * 9)))
    data, _ = pdf.essays_pdf([("Ana", short), ("Ben", long), ("Cem", short)])
    footers = [page.extract_text().splitlines()[-1:] for page in pypdf.PdfReader(io.BytesIO(data)).pages]
    assert footers == [["Ana · 1"], [], ["Ben · 1"], ["Ben · 2"], ["Cem · 1"]]
