"""Pictures, old fields and add-ons' citations among the words of a sentence."""

import re
from random import Random

import pytest

from redraft.documents import open_document
from redraft.documents.body import FIELD_WARNING, OBJECT_WARNING
from redraft.documents.marked_word import Mark, write_marked
from redraft.text.pictures import needs_picture
from redraft.text.spans import Span

from .samples import main_member, members, retyped, texts
from .word_xml import drawn_field, old_picture, picture, reference_mark, sentence_file, writer_picture

START, END = reference_mark("start"), reference_mark("end")
ONE_RUN = (
    '<w:r><w:fldChar w:fldCharType="begin"/><w:instrText>E</w:instrText><w:instrText>Q \\r(2)</w:instrText>'
    '<w:fldChar w:fldCharType="separate"/><w:fldChar w:fldCharType="end"/></w:r>'
)


def xml(path):
    return members(path)[main_member(path)].decode()


@pytest.mark.parametrize(
    ("field", "label"),
    [
        (drawn_field(r" EQ \f(1,2) "), "⟦equation⟧"),
        (ONE_RUN, "⟦equation⟧"),
        (r'<w:fldSimple w:instr="eq \f(1,2)"/>', "⟦equation⟧"),
        (drawn_field(r'SYMBOL 97 \f "Symbol" \s 12'), "α"),
        (drawn_field(r'SYMBOL 0x22 \f "Wingdings"'), "⟦symbol⟧"),
        (drawn_field("SYMBOL 169"), "©"),
        (drawn_field(r"EQ \* jc2 \o\ad(\s\up 9(guide),sushi)"), "sushi"),
    ],
)
def test_an_old_field_leaves_no_hole_and_follows_its_label(field, label, tmp_path):
    path = sentence_file(tmp_path, "Then we get ", field, " here.")
    document, code = open_document(path), "//w:instrText | //w:fldSimple"
    before = texts(path, code)
    assert document.text == f"Then we get {label} here."
    text = f"Then we get the {label}, here."
    assert document.losses(text, path) == [] and document.save(text, path).text == text
    assert texts(path, code) == before and "redraft" not in xml(path)
    write_marked(document, [Mark(Span(12, 12 + len(label)), "Why?", "it")], path, author="T")
    assert open_document(path).text == document.text and texts(path, code) == before
    assert document.losses("Then we get here.", path) == [OBJECT_WARNING]
    document.save("Then we get here.", path)
    assert texts(path, f"{code} | //w:fldChar") == []


@pytest.mark.parametrize("make", [picture, old_picture, writer_picture])
def test_a_small_picture_has_a_label_and_moves_with_it(make, tmp_path):
    path = sentence_file(
        tmp_path, "Press ", make("one"), " first. Press ", make("two"), " next.", make("big", 200)
    )
    document = open_document(path)
    one, two = re.fullmatch(
        r"Press (⟦picture-\d+⟧) first\. Press (⟦picture-\d+⟧) next\.", document.text
    ).groups()
    swapped = f"Press {two} first. Press {one} next."
    assert document.losses(swapped, path) == [] and document.save(swapped, path).text == swapped
    assert re.findall('"(one|two|big)"', xml(path)) == ["two", "one", "big"]
    assert document.losses(f"Press {one} first.", path) == [OBJECT_WARNING]
    for text in (f"{one}\n\nPress.\n\n{two}", f"{one}\n\nPress it.\n\n{two}", f"{one} {two}", one):
        document = document.save(text, path)
        assert document.text == text and '"one"' in xml(path)


@pytest.mark.parametrize("make", [picture, writer_picture])
def test_a_file_of_only_a_photo_is_not_taken_for_a_faultless_essay(make, tmp_path):
    (unread,) = open_document(sentence_file(tmp_path, make("photo", 20))).unread
    assert "no text" in unread.reason


@pytest.mark.parametrize(
    ("sentence", "needs"),
    [
        ("I like ⟦picture-1⟧.", True),
        ("⟦picture⟧ is big.", True),
        ("⟦picture⟧", True),
        ("Press the ![key](a.png) now.", True),
        ("I go. ![me](a.png)", False),
        ("⟦picture⟧ I go.", False),
    ],
)
def test_a_sentence_needs_a_picture_that_stands_for_a_word(sentence, needs):
    assert needs_picture(sentence) is needs


@pytest.mark.parametrize(
    "cited",
    [
        f"as {START}smith (2020){END} says",
        f"as {START}<text:span>smith (2020)</text:span>{END} says",
        f"<text:span>as {START}smith</text:span> <text:span>(2020){END} says</text:span>",
    ],
)
def test_no_word_is_saved_inside_a_citation_that_an_add_on_refreshes(cited, tmp_path):
    path = sentence_file(tmp_path, f"It is {cited}.")
    document = open_document(path)
    beside = "It is as Dr smith (2020), too, says."
    assert document.losses(beside, path) == [] and document.save(beside, path).text == beside
    inside = re.search("<text:reference-mark-start.*<text:reference-mark-end[^>]*>", xml(path))[0]
    assert re.sub("<[^>]*>", "", inside) == "smith (2020)" and "redraft" not in xml(path)
    for changed in ("It is as Smith (2020) says.", "It is as smith\n\n(2020) says.", "It is."):
        assert document.losses(changed, path) == [FIELD_WARNING]
        assert document.save(changed, path).text == changed and "reference-mark" not in xml(path)


def test_the_target_of_a_cross_reference_is_ordinary_text(tmp_path):
    path = sentence_file(
        tmp_path, reference_mark("start", "intro"), "Teh start", reference_mark("end", "intro")
    )
    assert open_document(path).losses("The start", path) == []


@pytest.mark.parametrize(
    "parts",
    [
        (
            ONE_RUN,
            drawn_field('SYMBOL 97 \\f "Symbol"'),
            picture("one"),
            old_picture("two"),
            picture("big", 200),
        ),
        (
            writer_picture("one"),
            f"{START}qq{END}",
            f"<text:span>a {reference_mark('start', 'CSL_2')}</text:span>"
            f"<text:span>qq{reference_mark('end', 'CSL_2')} b</text:span>",
        ),
    ],
    ids=["docx", "odt"],
)
@pytest.mark.parametrize("seed", range(15))
def test_random_edits_are_saved_word_for_word(parts, seed, tmp_path):
    random = Random(seed)
    path = sentence_file(tmp_path, *(each for part in parts for each in ("Here we have ", part, " again. ")))
    document = open_document(path)
    for _ in range(3):
        text = retyped(document.text, random, random.choice([1, 4]))
        document = document.save(text, path)
        assert document.text == text and "redraft" not in xml(path)
        assert xml(path).count('"begin"') == xml(path).count('"end"')
        assert xml(path).count("mark-start") == xml(path).count("mark-end")
