"""What is on a student's sheet, and where."""

from dataclasses import replace

import docx
import lxml.html
import polib
import pytest
from msgspec import structs

from redraft import cli
from redraft.classroom import export_folder
from redraft.classroom.exports import pages, phrases
from redraft.classroom.exports.feedback import CARET, feedback
from redraft.classroom.exports.pieces import pieces
from redraft.classroom.exports.sheet import sheet
from redraft.classroom.exports.targets import targets
from redraft.classroom.exports.typesetting import BOTTOM, MARGIN, WIDTH
from redraft.classroom.exports.word import write_word
from redraft.classroom.folder import Folder
from redraft.classroom.review import Mark, with_grading, with_marks
from redraft.classroom.settings import Settings
from redraft.documents import open_document
from redraft.explain.wording import lesson
from redraft.storage import config_dir
from redraft.text.points import Point
from redraft_assets import ASSETS

from .essays import EVERYONE, HOLIDAY, POINTED, THERE_IS, checked, confirmed, decided, hand_in, pointed
from .test_exports import already_checked, everything_in, told
from .test_grades import GRADING, RUBRIC


def placed(pages, words):
    """The side, left end and baseline of the first text that holds some words."""
    every = ((number, *text) for number, side in enumerate(pages.sides) for text in side.texts)
    return next((number, x, y) for number, x, y, part in every if words in part.text)


def example(target):
    return "".join(piece.text for piece in target.example)


def add_language(code, **domains):
    (folder := config_dir() / "languages" / code).mkdir(parents=True)
    for domain, translations in domains.items():
        catalogue = polib.POFile()
        catalogue.extend(polib.POEntry(msgid=english, msgstr=own) for english, own in translations.items())
        catalogue.save(str(folder / f"{domain}.po"))


def test_it_opens_with_three_points_each_with_its_rule_and_the_students_own_example():
    result = told(pointed(confirmed(POINTED)))
    first, second, third = targets(result)
    assert (first.title, first.rule, first.where) == (
        lesson(THERE_IS).title,
        lesson(THERE_IS).rule,
        "In notes 1, 3",
    )
    assert example(first) == "There isare two parks here."
    assert (second.rule, third.title, third.rule) == (lesson(EVERYONE).rule, "Spelling (SP)", "")
    printed = sheet("Ana", result)
    assert placed(printed, first.rule[:10])[2] < placed(printed, "My town")[2]


def test_with_hints_no_title_rule_or_example_holds_an_answer():
    first, second, _ = targets(told(pointed(confirmed(POINTED)), "hints"))
    assert "are" not in f"{first.title} {first.rule} {example(first)}".replace("”", " ").split()
    assert first.rule == "Read this part aloud."
    assert (second.rule, example(second)) == (lesson(EVERYONE).rule, "Everybody like them a lot.")


def test_with_codes_only_there_is_no_rule():
    found = targets(told(pointed(confirmed(POINTED)), "codes"))
    assert found[0].title == "Subject and verb agreement (Agr)"
    assert not any(target.rule for target in found)


def test_what_the_teacher_confirmed_comes_first_and_the_rest_is_labelled():
    found = targets(told(decided(pointed(checked(POINTED)), "in", verdict="confirmed")))
    assert [target.unreviewed for target in found] == [False, True, True]
    assert found[0].title == "Preposition (Prep)"


def test_a_point_is_not_taught_once_the_teacher_gives_another_code():
    review = decided(pointed(confirmed(POINTED)), "like", code="tense")
    assert lesson(EVERYONE).rule not in [target.rule for target in targets(told(review))]


@pytest.mark.parametrize(
    ("shorthand", "shown"),
    [
        ("We ran to [beach>the beach M:DET].", "We ran to‸ beach."),
        ("We ran [to>to the M:DET] beach.", "We ran to‸ beach."),
        ("[However>However, M:PUNCT] we ran.", "However‸ we ran."),
        ("[Beach>The beach M:DET] was cold.", "‸Beach was cold."),
    ],
)
def test_a_missing_word_has_a_caret_and_its_neighbour_is_not_blamed(shorthand, shown):
    result = told(confirmed(shorthand), "codes")
    parts = [piece for piece in pieces(result) if piece.role != "tag"]
    assert "".join(piece.text for piece in parts) == shown
    assert {piece.role for piece in parts} == {"plain", "caret"}
    assert placed(sheet("Ana", result), CARET)


def test_word_has_the_caret_in_its_comment_and_the_text_unchanged(tmp_path):
    hand_in(tmp_path, "ana.txt", confirmed("We ran to [beach>the beach M:DET]."))
    export_folder(tmp_path, tmp_path / "out", already_checked, level="codes")
    returned = open_document(tmp_path / "out" / "ana.marked.docx")
    assert returned.text == "We ran to beach."
    assert returned.comments[0].text.startswith("Things to work on\n1. Article")
    assert "“to ‸ beach.”" in returned.comments[1].text


def test_a_note_stands_beside_its_line():
    filler = "Nothing is wrong in this part of the essay at all. " * 60
    review = confirmed(f"{filler}We [go>went R:VERB:TENSE] home. {filler}I [eated>ate R:SPELL] it.")
    printed = sheet("Ana", told(review, "codes"))
    for tag, heading in (("1 T", "T: Verb tense"), ("2 SP", "SP: Spelling")):
        (side, x, y), (its_side, its_x, its_y) = placed(printed, tag), placed(printed, heading)
        assert side == its_side and abs(y - its_y) < 4 and x < its_x
    paragraphs = lxml.html.fromstring(pages.essay_page("Ana", told(confirmed(HOLIDAY)))).find_class(
        "paragraph"
    )
    assert [len(paragraph.findall(".//li")) for paragraph in paragraphs] == [0, 3, 2]


@pytest.mark.parametrize(("level", "sides"), [("codes", 1), ("hints", 1), ("corrections", 2)])
def test_250_words_with_25_marks_a_grade_and_a_remark_fit_one_leaf(level, sides):
    sentence = "Last summer my older brother [go>went R:VERB:TENSE] camping with friends. "
    review = confirmed("\n\n".join([sentence * 5] * 5).replace("with friends", "with his friends"))
    assert (len(review.text.split()), len(review.marks)) == (250, 25)
    why = "Try “went” instead of “go”. The story is in the past, so this verb is in the past too ({})."
    marks = tuple(replace(m, finding=replace(m.finding, message=why.format(m.start))) for m in review.marks)
    review = structs.replace(with_grading(review, GRADING), marks=marks, closing="A lively story. " * 10)
    assert len(sheet("Ana", feedback(review, Settings(rubric=RUBRIC), level, True)).sides) <= sides


def test_a_comment_longer_than_a_page_is_printed_whole_and_within_the_margins():
    review = decided(confirmed(HOLIDAY), "go", comment="Think again. " * 900)
    printed = sheet("Ana " * 60, told(structs.replace(review, grade="very good " * 4)))
    texts = [text for side in printed.sides for text in side.texts if "·" not in text[2].text]
    assert sum(part.text.count("Think") for _, _, part in texts) == 900
    assert all(x >= MARGIN - 0.1 and x + part.width < WIDTH - MARGIN + 0.5 for x, _, part in texts)
    assert all(y < BOTTOM for _, y, part in texts if "Ana" not in part.text)


def test_the_grade_and_rubric_are_in_every_form_and_in_the_spreadsheet(tmp_path):
    hand_in(tmp_path, "ana.txt", with_grading(confirmed(HOLIDAY), GRADING))
    hand_in(tmp_path, "ben.txt", structs.replace(confirmed("I [has>have] a cat."), earlier_grading=GRADING))
    Folder(tmp_path, print).save_settings(Settings(rubric=RUBRIC))
    export_folder(tmp_path, out := tmp_path / "out", already_checked)
    for suffix in (".docx", ".pdf", ".html"):
        for words in ("B+", "Content", "4/5", "Answers the question", "6.5/10", "10.5/15"):
            assert words in everything_in(out / f"ana.marked{suffix}")
        assert "B+" not in everything_in(out / f"ben.marked{suffix}")
    assert (out / "class-grades.csv").read_text(encoding="utf-8-sig").splitlines() == [
        "essay,grade,Content (out of 5),Language (out of 10),total (out of 15)",
        "ana.txt,B+,4,6.5,10.5",
        "ben.txt,,,,",
    ]


def test_a_near_miss_is_given_back_only_once_it_is_confirmed():
    assert "big" not in [note.words for note in told(checked(HOLIDAY)).notes]
    assert "big" in [note.words for note in told(decided(checked(HOLIDAY), "big", verdict="confirmed")).notes]


def test_only_redrafts_own_words_are_translated_and_they_say_so(tmp_path, capsys):
    rule, comment = lesson(THERE_IS).rule, "Things to work on"
    add_language(
        "xx", explanations={rule: "Regla uno."}, sheet={"You wrote:": "Escribiste:", comment: "Metas"}
    )
    hand_in(tmp_path, "ana.txt", decided(pointed(confirmed(POINTED)), "like", comment=comment))
    command = ["review", str(tmp_path), "-o", str(tmp_path / "out"), "--explain-in"]
    assert cli.run([*command, "qq"]) == 2 and not (tmp_path / "out").exists()
    assert "xx" in capsys.readouterr().err
    assert cli.run([*command, "xx"]) == 0
    for suffix in (".docx", ".pdf", ".html"):
        content = everything_in(tmp_path / "out" / f"ana.marked{suffix}")
        assert all(
            words in content for words in ("Regla uno.", "Escribiste:", "Metas", comment, "translation")
        )
    assert Folder(tmp_path, print).settings().explain_in == "en"


def test_a_translation_that_we_ship_is_labelled_model_translated(monkeypatch):
    add_language("xx", sheet={"Grade": "Nota"})
    monkeypatch.setattr(phrases, "ASSETS", config_dir())
    assert (
        "model-translated"
        in feedback(checked(HOLIDAY), Settings(explain_in="xx"), "hints", True).cautions[-1]
    )


def test_the_template_has_every_phrase():
    template = polib.pofile(str(ASSETS / "languages" / "sheet.pot"))
    assert tuple(entry.msgid for entry in template) == phrases.english_phrases()


def test_the_teachers_own_correction_is_explained_only_by_a_known_point():
    own = Mark(10, 14, "confirmed", "likes", "R:VERB:SVA")
    point = Point(EVERYONE, {"subject": "Everybody", "new": "likes"})
    plain, known = (
        told(with_marks(checked("Everybody like it."), [mark])) for mark in (own, replace(own, point=point))
    )
    assert not plain.notes[0].advice
    assert "“Everybody” is singular" in known.notes[0].advice


@pytest.mark.parametrize("opening", ["nothing", "empty paragraph", "table"])
def test_words_first_comment_goes_in_however_the_file_begins(tmp_path, opening):
    source = docx.Document()
    if opening == "table":
        source.add_table(1, 2).cell(0, 1).text = "Name"
    elif opening == "empty paragraph":
        source.add_paragraph()
    source.add_paragraph("Beach was cold.")
    source.save(tmp_path / "ana.docx")
    text = open_document(tmp_path / "ana.docx").text
    review = structs.replace(confirmed(text.replace("Beach", "[Beach>The beach M:DET]")), grade="B")
    write_word(tmp_path / "ana.docx", told(review), "", tmp_path / "out.docx")
    returned = open_document(tmp_path / "out.docx")
    assert returned.text.endswith("The beach was cold.")
    assert returned.comments[0].text.startswith("Grade: B\nThings to work on")
