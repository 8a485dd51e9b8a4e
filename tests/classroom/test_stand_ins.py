"""Version 1 read a hole for each picture, equation and symbol. Its own code wrote the stored review."""

import shutil
from pathlib import Path

import pytest

from redraft.classroom.drafts import carried
from redraft.classroom.folder import Folder

from .essays import confirmed, unchecked

STORED = Path(__file__).parent / "version_1" / "objects"


def opened(path):
    listing = Folder(path, pytest.fail).listing()
    assert not listing.doubts and not listing.absent
    (essay,) = listing.essays.values()
    return essay


def test_a_version_1_review_of_a_word_file_with_a_picture_and_old_fields_opens_whole(tmp_path):
    essay = opened(shutil.copytree(STORED, path := tmp_path / "class"))
    review = essay.review
    assert "⟦picture-" in review.text
    assert (review.draft, review.earlier, review.closing) == (1, (), "Well done.")
    assert [(m.of(review.text), m.verdict, m.correction, m.code, m.comment) for m in review.marks] == [
        ("presed", "confirmed", "pressed", "", "Two letters s."),
        ("for", "confirmed", "to", "", ""),
        ("Half is ⟦equation⟧ of", "confirmed", None, "", "Good."),
        ("are", "dismissed", "is", "", ""),
        ("the α is", "unreviewed", "the angle is", "", "Which one?"),
        ("smal", "confirmed", "small", "spelling", ""),
        ("like", "unreviewed", "liked", "", ""),
    ]
    assert all(mark.finding.text == mark.of(review.text) for mark in review.marks if mark.finding)
    assert review.to_check == list(review.sentences[:-1])
    Folder(path, pytest.fail).save(essay)
    assert opened(path).review == review


@pytest.mark.parametrize(
    ("now", "draft"),
    [
        ("⟦x+1⟧\n\nIt is 2×3  alot.", 1),
        ("It is 23 ⟦picture-7⟧ alot.☺", 1),
        ("It is 23 ⟦picture-7⟧ a lot.", 2),
        ("It is 23,  alot.", 2),
        ("It is €23  alot.", 2),
        ("It is 23 ⟦picture-7⟧ alot", 2),
    ],
)
def test_any_other_change_is_a_new_draft(now, draft):
    assert carried(confirmed("It is 23  [alot>a lot]."), unchecked(now)).draft == draft
