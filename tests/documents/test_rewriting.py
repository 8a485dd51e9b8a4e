"""What holds for Word and Writer files alike."""

from random import Random

import pytest

from redraft.documents import new_document, open_document

from .samples import ESSAY, FILES, RICH, essay, main_member, members, retyped, texts

pytestmark = pytest.mark.parametrize("kind", RICH)

SEA = ESSAY.split("\n\n")[1]
WEATHER = ESSAY.split("\n\n")[2]
FORMATTED = ("//w:r[w:rPr/w:b or w:rPr/w:i]", "//text:span")
HEADINGS = ("//w:p[w:pPr/w:pStyle/@w:val='Heading1']", "//text:h")
ITEMS = ("//w:p[w:pPr/w:numPr/w:ilvl][w:pPr/w:pStyle/@w:val!='Heading1']", "//text:list-item")
CELLS = ("//w:tc", "//table:table-cell")
LINKS = ("//w:hyperlink", "//text:a")
WITH_FOOTNOTE = ("//w:p[.//w:footnoteReference]", "//text:p[text:note]")
OBJECTS = (
    "//w:drawing | //w:footnoteReference | //w:commentReference | //w:delText",
    "//draw:frame | //text:note | //office:annotation | //text:change",
)


@pytest.fixture
def save(kind, tmp_path):
    def save(*changes):
        """Make each (old, new) change, and expect the file to say just that, with no loss."""
        text = ESSAY
        for old, new in changes:
            assert old in text
            text = text.replace(old, new)
        path = tmp_path / f"saved.{kind}"
        assert essay(kind).losses(text, path) == []
        essay(kind).save(text, path)
        assert open_document(path).text == text
        return path

    return save


def test_text_has_tables_and_insertions_but_no_deletions_or_footnotes(kind):
    assert (essay(kind).text, essay(kind).encoding) == (ESSAY, None)


def test_comments_have_their_spans(kind):
    (comment,) = essay(kind).comments
    assert (comment.span.of(ESSAY), comment.author, comment.text) == (
        "a old hotel",
        "Teacher",
        "Check the article.",
    )


def test_an_unchanged_save_is_the_same_bytes(kind, save):
    assert save().read_bytes() == (FILES / f"essay.{kind}").read_bytes()


def test_only_the_text_part_changes(kind, save):
    path = save(("goed", "went"))
    before, after = members(FILES / f"essay.{kind}"), members(path)
    assert list(before) == list(after)
    assert [name for name in before if before[name] != after[name]] == [main_member(path)]


def test_a_corrected_word_keeps_its_formatting(save):
    path = save(("I goed", "we travelled"), ("Treasure", "Treasures of the"))
    assert texts(path, *FORMATTED) == ["travelled", "Treasures of the Island"]


def test_a_comment_follows_its_words(save):
    saved = open_document(save(("a old", "an old"), ("Last year", "Hello.\n\nLast year")))
    assert saved.comments[0].span.of(saved.text) == "an old hotel"


def test_a_comma_typed_after_a_link_is_not_in_it(save):
    assert texts(save(("long beach", "very long beaches,")), *LINKS) == ["long beaches"]


def test_splitting_inside_a_link_makes_two(save):
    assert texts(save(("long beach", "long\n\nbeach")), *LINKS) == ["long", "beach"]


def test_joining_paragraphs_keeps_the_formatting_of_both(save):
    assert texts(save(("week.\n\nThe", "week. The")), *FORMATTED) == ["goed", "Treasure Island"]


def test_a_paragraph_typed_under_a_heading_is_no_heading(save):
    path = save(("holiday\n\n", "holidays\n\nLast of all, hello.\n\n"), ("goed", "went"))
    assert texts(path, *HEADINGS) == ["My summer holidays"]


def test_deleting_the_heading_does_not_pass_its_style_on(save):
    assert texts(save(("My summer holiday\n\n", "")), *HEADINGS) == []


def test_list_items_can_be_added_split_and_removed(save):
    path = save(("swimming every day\n\n", ""), ("eating ice cream", "eating\n\nice cream\n\nsleeping"))
    assert texts(path, *ITEMS) == ["eating", "ice cream", "sleeping"]


def test_a_moved_paragraph_takes_its_footnote_and_formatting(save):
    path = save((f"{SEA}\n\n", ""), ("again.", f"again.\n\n{SEA.replace('goed', 'went')}"))
    assert texts(path, *FORMATTED) == ["Treasure Island", "went"]
    assert texts(path, *WITH_FOOTNOTE)[0].startswith("Last year")


def test_an_empty_cell_can_be_filled_in(save):
    path = save(("Tuesday\n\n", "Tuesday\n\nWe swam.\n\nIt rained."))
    assert texts(path, *CELLS)[2:] == ["Tuesday", "We swam.It rained."]


def test_words_that_change_cells_leave_the_cells_alone(save):
    path = save(("Monday\n\nWe was tired.\n\nTuesday\n\n", "Days\n\nMonday\n\nWe was tired.\n\nTuesday"))
    assert texts(path, *CELLS) == ["Days", "Monday", "We was tired.", "Tuesday"]


def test_deleting_a_row_removes_it(save):
    assert texts(save(("Monday\n\nWe was tired.\n\n", "")), *CELLS) == ["Tuesday", ""]
    assert texts(save(("Tuesday\n\n\n\n", "")), *CELLS) == ["Monday", "We was tired."]


def test_deleting_every_row_removes_the_table(save):
    path = save(("Monday\n\nWe was tired.\n\nTuesday\n\n\n\n", ""))
    assert texts(path, "//w:tbl", "//table:table") == []


@pytest.mark.parametrize(
    ("old", "new", "warning"),
    [
        ("Monday\n\nWe", "Monday We", "cells of a table"),
        (f"{SEA}\n\n", "", "footnote"),
        (
            "Treasure Island up to page 1.\nThen\tI slept",
            "up to page 1.\nThen\tI slept on Treasure Island",
            "moved",
        ),
        ("page 1", "page 7", "filled in automatically"),
        ("sea", "s\x01ea", "control characters"),
    ],
)
def test_what_cannot_be_kept_is_said_first(kind, old, new, warning):
    (loss,) = essay(kind).losses(ESSAY.replace(old, new), FILES / f"copy.{kind}")
    assert warning in loss


@pytest.mark.parametrize("suffix", [".txt", ".md", ".docx", ".odt"])
def test_saving_in_another_format_keeps_the_text_and_warns(kind, suffix, tmp_path):
    path = tmp_path / f"copy{suffix}"
    assert bool(essay(kind).losses(ESSAY, path)) == (suffix != f".{kind}")
    assert essay(kind).save(ESSAY, path).text == open_document(path).text == ESSAY


def test_headings_items_and_cells_are_signalled_even_after_typing(kind):
    text = "Hello.\n\n" + ESSAY.replace("swimming every", "swiming each").replace("holiday", "holidays")
    heading, *items = essay(kind).markup(text)
    assert text[: heading.start].endswith("holidays")
    assert [text[item.start :].split()[0] for item in items] == [
        "swiming",
        "eating",
        "Monday",
        "We",
        "Tuesday",
    ]


def test_an_empty_file_is_a_blank_document(kind, tmp_path):
    path = tmp_path / f"new.{kind}"
    path.touch()
    assert open_document(path).save("Hello.", path).text == "Hello."


@pytest.mark.parametrize("seed", range(3))
def test_any_typing_is_saved_exactly(kind, seed, tmp_path):
    random, document, path = Random(seed), new_document(), tmp_path / f"typed.{kind}"
    for _ in range(25):
        text = retyped(document.text, random, 4)
        assert document.losses(text, path) == []
        document = document.save(text, path)
        assert open_document(path).text == text


@pytest.mark.parametrize("seed", range(30))
def test_random_edits_lose_no_word_and_no_object(kind, seed, tmp_path):
    random, document, path = Random(seed), essay(kind), tmp_path / f"edited.{kind}"
    objects = len(texts(document.path, *OBJECTS))
    for _ in range(3):
        text = retyped(document.text, random, random.choice([1, 3, 10]))
        cell_stays = any("cells of a table" in loss for loss in document.losses(text, path))
        document = document.save(text, path)
        assert document.text.split() == text.split() if cell_stays else document.text == text
        assert len(texts(path, *OBJECTS)) == objects
        assert len(document.comments) == 1
