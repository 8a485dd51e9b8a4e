import os
from dataclasses import replace

from msgspec import structs

from redraft.classroom.assignment import Participant
from redraft.classroom.drafts import following
from redraft.classroom.folder import Folder
from redraft.classroom.store import Store
from redraft.classroom.term import make_class, namesakes, term

from .essays import HOLIDAY, confirmed, hand_in


def assignment(home, title, day, **essays):
    handed = [hand_in(home / title, f"{name}.txt", confirmed(text)) for name, text in essays.items()]
    for essay in handed:
        os.utime(essay.path, (day * 86400, day * 86400))
    return handed


def describe(essay, **facts):
    known = Participant(essay.review.submission.student, essay.stem, **facts)
    Store(essay.path.parent, print).change_assignment(
        lambda stored: structs.replace(stored, participants=(*stored.participants, known))
    )


def writers(works):
    return [[student for student, _ in work.reviews] for work in works]


def test_a_folder_in_no_class_is_a_term_of_one_assignment(tmp_path):
    assignment(tmp_path, "Other class", 1, cem="Hello.")
    assignment(tmp_path, "Pets", 2, **{"Ana Paz - Pets": HOLIDAY, "Ben Oz - Pets": "I [has>have] a cat."})
    (work,) = term(tmp_path / "Pets", print)
    assert (work.title, [student.name for student, _ in work.reviews]) == ("Pets", ["Ana Paz", "Ben Oz"])


def test_assignments_come_in_the_order_that_they_were_written(tmp_path):
    make_class(tmp_path)
    assignment(tmp_path, "Animals", 20, ana="I [has>have] a cat.")
    assignment(tmp_path, "Zoo", 10, ana=HOLIDAY)
    for start in (tmp_path, tmp_path / "Zoo"):
        assert [work.title for work in term(start, print)] == ["Zoo", "Animals"]


def test_a_name_alone_raises_a_question_and_the_answer_joins_the_two(tmp_path):
    make_class(tmp_path)
    (first,) = assignment(tmp_path, "1", 1, **{"Zoë Paz": HOLIDAY})
    (second,) = assignment(tmp_path, "2", 2, **{"paz, zoe": "I [has>have] a cat."})
    (before,), (after,) = writers(works := term(tmp_path, print))
    assert before != after and namesakes(works, tmp_path / "2") == {after.id: before}
    describe(second, same_as=first.review.submission.student)
    assert writers(works := term(tmp_path, print)) == [[before], [before]]
    assert not namesakes(works, tmp_path / "1") and not namesakes(works, tmp_path / "2")


def test_one_account_is_one_student_and_one_name_is_not(tmp_path):
    make_class(tmp_path)
    for title, accounts in {"1": "ab", "2": "ba"}.items():
        essays = assignment(tmp_path, title, 1, wei=f"Essay {title}.", Wei_=f"Letter {title}.")
        for essay, account in zip(essays, accounts, strict=True):
            describe(essay, account=account)
    first, second = writers(term(tmp_path, print))
    assert first == second[::-1] and len(set(first)) == 2


def test_only_the_latest_of_two_drafts_side_by_side_counts(tmp_path):
    old, new = assignment(tmp_path, "1", 1, ana=HOLIDAY, later=HOLIDAY + " Bye.")
    new = Folder(tmp_path / "1", print).save(replace(new, review=following(new.review, old.review)))
    assert [review for _, review in term(tmp_path / "1", print)[0].reviews] == [new.review]
