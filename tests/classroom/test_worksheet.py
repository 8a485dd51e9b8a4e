import io

import docx
import pytest

from redraft.classroom.exports import pdf, worksheet_word
from redraft.classroom.exports.worksheet import exercises, worksheet
from redraft.classroom.review import Mark, to_check_again, with_marks
from redraft.classroom.settings import Settings
from redraft.documents.word_package import w
from redraft.documents.word_runs import directed_paragraph

from .essays import HOLIDAY, checked, confirmed, decided, essay
from .test_exports import pdf_text


def answers(review, **settings):
    return [each.answer for each in exercises([essay(review)], Settings(**settings))]


def docx_text(data):
    return "\n".join(paragraph.text for paragraph in docx.Document(io.BytesIO(data)).paragraphs)


def test_it_uses_confirmed_sentences_and_names_nobody():
    ana = confirmed("My name is Zed and I [likes>like] tea. She [go>goes] to school by bus.\n\nTuvshin")
    ben = confirmed(
        "Yesterday Ana [buy>bought] a hat. I met Tuvshin [in>on] Monday. It is a [odd] big [dogs>dog]."
    )
    chosen = exercises([essay(ana, "ana.txt"), essay(ben, "ben.txt"), essay(checked(HOLIDAY))], Settings())
    assert [(each.sentence, each.answer) for each in chosen] == [
        ("She go to school by bus.", "She goes to school by bus.")
    ]


@pytest.mark.parametrize(
    ("questions", "key", "read"),
    [
        (pdf.worksheet_pdf, pdf.key_pdf, pdf_text),
        (worksheet_word.worksheet_docx, worksheet_word.key_docx, docx_text),
    ],
)
def test_only_the_key_has_the_answers(questions, key, read):
    sheet = worksheet(exercises([essay(confirmed("She [go>goes] to <school> & back."))], Settings()), "en")
    assert "She go to <school> & back." in read(questions(sheet))
    assert "goes" not in read(questions(sheet))
    assert "goes" in read(key(sheet))


def test_a_sentence_with_any_doubt_left_is_not_used():
    review = decided(checked("She [go>goes] to [a>the 0.45] school by bus."), "go", verdict="confirmed")
    assert not answers(review)
    review = decided(review, "a", verdict="dismissed")
    assert answers(review) == ["She goes to a school by bus."]
    assert not answers(to_check_again(review))
    assert not answers(with_marks(review, [Mark(19, 25, "confirmed", comment="Reword this.", remark=True)]))


def test_a_sentence_that_the_teacher_left_out_comes_back_only_with_another_answer():
    review = confirmed("She [go>going] to school by bus.")
    left_out = tuple(each.id for each in exercises([essay(review)], Settings()))
    assert not answers(review, off_worksheet=left_out)
    assert answers(decided(review, "go", correction="goes"), off_worksheet=left_out)


def test_it_keeps_together_sentences_that_a_correction_joins():
    review = confirmed("I [buyed>bought] a hat[. Because> because] it was cold.")
    assert answers(review) == ["I bought a hat because it was cold."]


def test_it_follows_the_focus():
    assert answers(confirmed(HOLIDAY), focus=("tense",)) == ["Last summer we went to the sea."]


def test_word_is_told_which_way_each_part_of_an_arabic_line_runs():
    def directions(text):
        paragraph = directed_paragraph(text)
        runs = [
            ("".join(run.itertext()), run.find(f".//{w('rtl')}") is not None)
            for run in paragraph.iter(w("r"))
        ]
        return paragraph.find(f".//{w('bidi')}") is not None, runs

    assert directions("\u2068“go”\u2069 فعل.") == (True, [("“go”", False), (" فعل.", True)])
    assert directions("Say نعم لا now") == (False, [("Say ", False), ("نعم لا", True), (" now", False)])
