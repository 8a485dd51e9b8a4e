"""Text that Word or Writer fills in, and would fill in again over the writer's words."""

from random import Random

import pytest

from redraft.documents import open_document
from redraft.documents.body import FIELD_WARNING
from redraft.documents.marked_word import Mark, write_marked
from redraft.documents.paragraphs import KEPT_CELL
from redraft.text.spans import Span

from .samples import retyped, texts, word_file, writer_file
from .word_xml import (
    BOUND,
    HIDDEN_STYLE,
    PROMPTING,
    control,
    equation,
    field,
    field_start,
    formula,
    mark,
    paragraph,
    ruby,
    run,
    sentence_file,
    writer_ruby,
)

FIELDS = {
    "field": field("REF city", "london"),
    "simple": f'<w:fldSimple w:instr="REF city">{run("london")}</w:fldSimple>',
    "nested": field_start("IF 1") + field("REF city", "london") + mark("end"),
    "citation": control(field("CITATION a", "london"), "<w:citation/>"),
    "choice": control(run("london"), "<w:dropDownList/>"),
    "bound": control(run("london"), BOUND),
    "writer": '<text:bookmark-ref text:ref-name="city">london</text:bookmark-ref>',
}
OPEN = (
    "count(preceding::w:fldChar[@w:fldCharType='begin']) > count(preceding::w:fldChar[@w:fldCharType='end'])"
)
FILLED = "w:sdtPr[w:dataBinding or w:citation or w:dropDownList or w:showingPlcHdr]"
IN_FIELD = f"[{OPEN} or ancestor::w:fldSimple or ancestor::w:sdt[{FILLED}]]"
TOO_FULL = "//w:sdt[w:sdtPr/w:text][count(.//w:r) > 1 or count(.//w:p) > 1]"
ANCHORS = "//*[self::w:commentRangeStart or self::w:commentRangeEnd or self::w:commentReference]"


def filled_in(path):
    return "".join(texts(path, f"//w:t{IN_FIELD}", "//text:bookmark-ref"))


def saved(path, text):
    """What saving was said to lose."""
    document = open_document(path)
    losses = document.losses(text, path)
    assert document.save(text, path).text == text
    return losses


@pytest.mark.parametrize("kind", FIELDS)
@pytest.mark.parametrize(
    ("before", "after", "text"),
    [
        ("I go ", ".", "I go to london."),
        ("I go ", ".", "I go london city."),
        ("", "", "In london, yes"),
        ("I go (", ").", "I go (to london's end)."),
        ("I go (", ").", "I go (\n\nlondon\n\nnow)."),
    ],
)
def test_words_typed_beside_a_field_stay_outside_it(kind, before, after, text, tmp_path):
    path = sentence_file(tmp_path, before, FIELDS[kind], after)
    assert (saved(path, text), filled_in(path)) == ([], "london")


@pytest.mark.parametrize("kind", FIELDS)
@pytest.mark.parametrize("text", ["I go to London.", "I go londoners.", "I go lon\n\ndon.", "I go.", ""])
def test_a_changed_field_becomes_ordinary_text_after_a_warning(kind, text, tmp_path):
    path = sentence_file(tmp_path, "I go ", FIELDS[kind], ".")
    assert (saved(path, text), filled_in(path)) == ([FIELD_WARNING], "")
    assert texts(path, "//w:fldChar | //w:instrText | //w:dataBinding", "//text:bookmark-ref") == []


@pytest.mark.parametrize("kind", FIELDS)
def test_a_space_can_be_typed_between_two_fields(kind, tmp_path):
    path = sentence_file(tmp_path, *[FIELDS[kind].replace("london", "(a)")] * 2)
    assert (saved(path, "(a) (a)"), filled_in(path)) == ([], "(a)(a)")


@pytest.mark.parametrize(
    ("text", "stays"),
    [
        ("One.\n\nTwo.\n\nSo ends it.", True),
        ("New.\n\nOne.\n\nTwo.\n\nends it.", True),
        ("One.\n\nTwo. Three.\n\nends it.", False),
        ("One.\n\nTwo. ends it.", False),
        ("One.\n\nends it.\n\nTwo.", False),
    ],
)
def test_a_field_of_several_paragraphs_takes_no_words_either(text, stays, tmp_path):
    listing = paragraph(field_start("BIBLIOGRAPHY") + run("One.")) + paragraph(run("Two."))
    path = word_file(tmp_path / "essay.docx", listing + paragraph(mark("end")) + paragraph(run("ends it.")))
    assert (saved(path, text), filled_in(path)) == (([], "One.Two.") if stays else ([FIELD_WARNING], ""))


def test_words_typed_after_a_table_of_contents_are_no_part_of_it(tmp_path):
    body = paragraph(field_start("TOC") + run("One 1")) + paragraph(mark("end") + run("go home."))
    path = word_file(tmp_path / "essay.docx", body)
    assert (saved(path, "One 1\n\nWe go home."), filled_in(path)) == ([], "One 1")


def test_a_plain_control_stays_plain_until_it_needs_more_than_one_run(tmp_path):
    path = word_file(tmp_path / "essay.docx", control(paragraph(run("He go.")), "<w:text/>"))
    assert (saved(path, "He goes."), texts(path, "//w:sdt[w:sdtPr/w:text]")) == ([], ["He goes."])
    assert (saved(path, "He goes.\n\nWe stay."), texts(path, TOO_FULL)) == ([], [])
    assert texts(path, "//w:sdt") == ["He goes.We stay."]


def test_a_paragraph_typed_after_a_bound_one_leaves_it_bound(tmp_path):
    path = word_file(tmp_path / "essay.docx", control(paragraph(run("Title")), BOUND))
    assert (saved(path, "Title\n\nText."), filled_in(path)) == ([], "Title")


def marked(path, *marks, closing=""):
    copy = path.with_name("marked.docx")
    write_marked(open_document(path), marks, copy, author="Ms Lee", closing=closing)
    assert texts(copy, f"{TOO_FULL} | {ANCHORS}[ancestor::w:sdt] | //w:sdt[.//w:ins or .//w:del]") == []
    assert texts(copy, f"{ANCHORS}{IN_FIELD} | //w:ins{IN_FIELD} | //w:del{IN_FIELD}") == []
    return open_document(copy)


@pytest.mark.parametrize("kind", ["field", "simple", "nested", "citation", "choice"])
def test_a_teachers_marks_stay_outside_a_field(kind, tmp_path):
    path = sentence_file(tmp_path, "I go ", FIELDS[kind], ".")
    copy = marked(path, Mark(Span(5, 11), "Prep", "to london"))
    assert (copy.text, filled_in(copy.path)) == ("I go to london.", "london")
    copy = marked(path, Mark(Span(5, 11), "", "London"), Mark(Span(6, 8), "Look"))
    assert (copy.text, filled_in(copy.path)) == ("I go london.", "london")
    assert {(one.span.of(copy.text), one.text) for one in copy.comments} == {
        ("london", "→ London"),
        ("london", "Look"),
    }


@pytest.mark.parametrize("properties", ["", "<w:text/>", BOUND])
@pytest.mark.parametrize("whole_paragraph", [False, True])
def test_a_control_with_a_mark_inside_becomes_ordinary_text(properties, whole_paragraph, tmp_path):
    def answer(text):
        if whole_paragraph:
            return control(paragraph(run(text)), properties)
        return paragraph(control(run(text), properties))

    path = word_file(tmp_path / "essay.docx", answer("He go home.") + answer("Fine."))
    copy = marked(path, Mark(Span(3, 5), "Agr", "goes"))
    assert (copy.text, copy.comments[0].span.of(copy.text)) == ("He goes home.\n\nFine.", "goes")
    assert texts(copy.path, "//w:sdt") == ["Fine."]


def test_a_comment_on_a_whole_control_leaves_it_a_control(tmp_path):
    copy = marked(sentence_file(tmp_path, "I go ", FIELDS["bound"], "."), Mark(Span(5, 11), "Capital"))
    assert (filled_in(copy.path), copy.comments[0].span) == ("london", Span(5, 11))


def test_a_closing_remark_does_not_make_words_of_a_prompt(tmp_path):
    path = word_file(tmp_path / "essay.docx", control(paragraph(run("Click here.")), PROMPTING))
    assert marked(path, closing="Answer it.").text == "⟦…⟧"


def mixture(kind, random, path):
    if kind == "odt":
        hidden = '<text:span text:style-name="H">secret</text:span>'
        prompt = "<text:placeholder>Click here</text:placeholder>"
        parts = [FIELDS["writer"], formula("x"), formula("y"), writer_ruby("big word"), hidden, prompt]
        lines = [f"<text:p>Line {number} has {part} in it.</text:p>" for number, part in enumerate(parts)]
        lines += [f"<text:p>{part}</text:p>" for part in parts]
        return writer_file(path, "".join(random.sample(lines, len(lines))), HIDDEN_STYLE)
    parts = [*(xml for name, xml in FIELDS.items() if name != "writer"), equation("x"), ruby("big word")]
    parts += [run("secret", "<w:vanish/>"), control(run("Click here"), PROMPTING)]
    parts += [control(run("an answer"), "<w:text/>"), '<w:r><w:sym w:font="Webdings" w:char="F021"/></w:r>']
    lines = [paragraph(run(f"Line {n} has ") + part + run(" in it.")) for n, part in enumerate(parts)]
    lines += [paragraph(part) for part in random.sample(parts, 4)]
    lines += [
        control(paragraph(run("london")), BOUND),
        control(paragraph(run("Click here")) * 2, "<w:showingPlcHdr/>"),
    ]
    return word_file(path, "".join(random.sample(lines, len(lines))))


@pytest.mark.parametrize("kind", ["docx", "odt"])
@pytest.mark.parametrize("seed", [*range(20), 74, 112, 163, 177])
def test_random_edits_put_no_word_in_a_field(kind, seed, tmp_path):
    random, path = Random(seed), tmp_path / f"essay.{kind}"
    document = open_document(mixture(kind, random, path))
    secrets = texts(path, "/*", "/*")[0].count("secret")
    for _ in range(3):
        text = retyped(document.text, random, random.choice([1, 4, 10]))
        line_stays = KEPT_CELL in document.losses(text, path)
        document = document.save(text, path)
        assert document.text.split() == text.split() if line_stays else document.text == text
        assert filled_in(path).replace("london", "").replace("Click here", "") == ""
        assert texts(path, "/*", "/*")[0].count("secret") == secrets
        broken = "//w:ruby[not(w:rt and w:rubyBase/w:r)] | //w:r//*[local-name()='oMath'] | //w:p/w:t"
        assert texts(path, f"{TOO_FULL} | {broken}", "//text:ruby[count(*) != 2]") == []
        assert (
            len({len(texts(path, f"//w:fldChar[@w:fldCharType='{end}']", "/*")) for end in ("begin", "end")})
            == 1
        )


@pytest.mark.parametrize("seed", range(15))
def test_random_marks_land_in_no_field_or_control(seed, tmp_path):
    random = Random(seed)
    path = mixture("docx", random, tmp_path / "essay.docx")
    length, marks = len(open_document(path).text), []
    for start in random.sample(range(length - 8), 25):
        span = Span(start, start + random.choice([0, 1, 8]))
        marks.append(Mark(span, "Look", random.choice([None, "", "x", "new words "])))
    assert len(marked(path, *marks, closing="Good.").comments) == 26
