import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from msgspec import structs

from redraft import storage
from redraft.classroom.drafts import carried, following, restored
from redraft.classroom.folder import Folder
from redraft.classroom.grades import Criterion, Grading, Rubric
from redraft.classroom.joining import from_copy, merged
from redraft.classroom.review import to_check_again, with_grading
from redraft.classroom.settings import Teacher

from .essays import HOLIDAY, checked, hand_in, on_disk, unchecked

CONTENT, LANGUAGE = Criterion("c", "Content", 5, "Answers the question"), Criterion("l", "Language", 10)
RUBRIC = Rubric("Letters", (CONTENT, LANGUAGE))
GRADING = Grading("B+").with_value(CONTENT, 4).with_value(LANGUAGE, 6.5)


def graded(grading=GRADING):
    return with_grading(checked(HOLIDAY), grading)


def test_a_grade_is_work_and_outlives_a_save_and_a_new_check(tmp_path):
    assert graded(Grading("7")).has_work and not checked(HOLIDAY).has_work
    hand_in(tmp_path, "ana.txt", to_check_again(graded()))
    assert on_disk(tmp_path, "ana.txt").grading == GRADING


def test_a_new_draft_has_no_grade_until_the_teacher_gives_one():
    first = graded()
    second = unchecked(first.text.replace("we go", "we went"))
    for review in (carried(first, second), following(second, first)):
        assert (review.grading, review.earlier_grading) == (Grading(), GRADING)
    assert following(structs.replace(second, grade="A"), first).grading == Grading("A")
    assert restored(first, carried(first, second)).grading == GRADING
    assert carried(first, unchecked(first.text.replace("\n", "\r\n"))).grading == GRADING


def test_two_copies_keep_each_others_grade_and_scores():
    ours = graded(Grading().with_value(CONTENT, 4))
    theirs = graded(Grading("B+").with_value(LANGUAGE, 6.5))
    assert merged(checked(HOLIDAY), ours, theirs).grading == GRADING
    change = from_copy(ours, theirs)
    assert change.applied(ours).grading == GRADING
    assert change.reversed().applied(change.applied(ours)) == ours
    assert not from_copy(ours, checked(HOLIDAY))


def test_there_is_a_total_only_when_every_criterion_has_a_score_on_its_present_scale():
    assert GRADING.total(RUBRIC) == "10.5/15"
    assert not GRADING.with_value(CONTENT, None).total(RUBRIC)
    assert not GRADING.total(Rubric("Letters", (replace(CONTENT, out_of=10), LANGUAGE)))
    assert GRADING.total(Rubric("Letters", (replace(CONTENT, name="Ideas"),))) == "4/5"


def test_stored_grades_and_rubrics_open(tmp_path):
    stored = Path(__file__).with_name("version_2")
    folder = Folder(shutil.copytree(stored / "class", tmp_path / "class"), pytest.fail)
    review, settings = folder.open(folder.files[0]).review, folder.settings()
    assert (review.grade, review.grading.total(settings.rubric)) == ("B+", "3.5/5")
    assert (review.earlier_grading.grade, settings.explain_in) == ("C", "es")
    assert storage.load(stored / "teacher.json", Teacher).rubrics == (settings.rubric,)
