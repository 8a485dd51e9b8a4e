"""Counting by grammar point, in one assignment and across the term."""

import io
from pathlib import Path

import openpyxl
import pytest

from redraft.classroom.exports.workbook import findings_xlsx
from redraft.classroom.exports.worksheet import exercises, worksheet
from redraft.classroom.grades import Grading
from redraft.classroom.review import with_grading
from redraft.classroom.settings import POINT, Settings
from redraft.classroom.summary import by_point
from redraft.classroom.term import Student, Work
from redraft.classroom.trends import Rate, trends
from redraft.explain.wording import lesson

from .essays import (
    EVERYONE,
    HOLIDAY,
    POINTED,
    THERE_IS,
    checked,
    confirmed,
    decided,
    essay,
    pointed,
    unchecked,
)

ANA, BEN = Student("a", "Ana"), Student("b", "Ben")


def counts(review, **settings):
    return {each.topic.key: len(each.occurrences) for each in by_point([essay(review)], Settings(**settings))}


def test_marks_are_counted_by_point_and_else_by_code():
    rest = {"spelling": 1, "preposition": 1}
    assert counts(pointed(checked(POINTED))) == {POINT + THERE_IS: 2, POINT + EVERYONE: 1, **rest}
    assert counts(checked(POINTED)) == {"agreement": 3, **rest}


def test_a_near_miss_counts_only_once_it_is_confirmed():
    assert "word" not in counts(checked(HOLIDAY))
    assert counts(decided(checked(HOLIDAY), "big", verdict="confirmed"))["word"] == 1


def test_the_focus_can_be_on_points_and_codes():
    found = counts(pointed(checked(POINTED)), focus=(POINT + EVERYONE, "spelling"))
    assert found == {POINT + EVERYONE: 1, "spelling": 1}


def test_the_worksheet_has_a_section_for_each_point_with_its_rule():
    first, *rest = worksheet(exercises([essay(pointed(confirmed(POINTED)))], Settings()), "en").sections
    assert (first.rule, [number for number, _ in first.exercises]) == (lesson(THERE_IS).rule, [1, 2])
    assert [bool(section.rule) for section in rest] == [True, False, False]


def test_the_workbook_has_points_and_grades():
    essays = [
        essay(with_grading(pointed(confirmed(POINTED)), Grading(grade)), grade)
        for grade in ("7.5", "07", "=1")
    ]
    book = openpyxl.load_workbook(io.BytesIO(findings_xlsx(essays, Settings())))
    assert [cell.value for cell in book["Findings"][2]][-2:] == [THERE_IS, lesson(THERE_IS).title]
    assert [cell.value for cell in book["Grammar points"][2]][:5] == [
        lesson(THERE_IS).title,
        THERE_IS,
        3,
        6,
        0,
    ]
    assert [(cell.value, cell.data_type) for cell in book["Grades"]["B"][1:]] == [
        (7.5, "n"),
        ("07", "s"),
        ("=1", "s"),
    ]


def test_a_trend_is_per_100_words_and_a_missing_or_unchecked_essay_is_no_zero():
    wrong, right = pointed(confirmed("There [is>are] two old parks.")), checked("There are two old parks.")
    weeks = [((ANA, wrong), (BEN, right)), ((BEN, pointed(checked("There [is>are] two old parks."))),)]
    weeks.append(((ANA, right), (BEN, unchecked(wrong.text))))
    works = [Work(f"Week {number}", Path(), reviews) for number, reviews in enumerate(weeks)]
    term = trends(works, Settings(focus=("spelling",)))
    (topic,) = term.topics(ANA)
    assert (topic.point, term.waiting) == (THERE_IS, 1)
    assert term.rates(ANA, topic) == [Rate(20, 0), None, Rate(0, 0)]
    assert term.rates(BEN, None) == [Rate(0, 0), Rate(0, 20), None]
    assert term.rates(None, topic)[0].confirmed == pytest.approx(10)
