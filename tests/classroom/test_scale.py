"""Work is counted, not timed, so a busy machine changes nothing."""

import sys

import pytest

from redraft.classroom.exports.feedback import feedback
from redraft.classroom.folder import Folder
from redraft.classroom.review import to_check_again, with_answers
from redraft.classroom.settings import Settings

from .essays import confirmed, hand_in, rename


def calls(work):
    count = 0

    def note(*_):
        nonlocal count
        count += 1

    sys.setprofile(note)
    try:
        work()
    finally:
        sys.setprofile(None)
    return count


def check_again(review):
    findings = [mark.finding for mark in review.marks]
    with_answers(to_check_again(review), findings, dict.fromkeys(part.start for part in review.sentences))


@pytest.mark.parametrize("work", [check_again, lambda review: feedback(review, Settings(), "hints", False)])
def test_four_times_the_findings_are_four_times_the_work(work):
    small, large = (confirmed("We [go>went] to [scool>school]. " * count) for count in (50, 200))
    assert calls(lambda: work(large)) < 4.8 * calls(lambda: work(small))


def test_four_times_the_essays_are_four_times_the_work_even_if_all_are_renumbered(tmp_path):
    def open_and_save(size):
        for number in range(size):
            hand_in(tmp_path / str(size), f"{number}.txt", confirmed(f"We [go>went] to room {number}."))
        rename(tmp_path / str(size), **{str(number): str(number + 1) for number in range(size)})
        folder = Folder(tmp_path / str(size), pytest.fail)
        return calls(lambda: [folder.save(essay) for essay in folder.listing().essays.values()])

    assert open_and_save(32) < 4.8 * open_and_save(8)
