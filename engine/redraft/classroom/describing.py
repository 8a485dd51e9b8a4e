"""Giving a teacher's own corrections the type and the grammar point that the engine sees in them."""

from collections.abc import Sequence
from dataclasses import replace

from redraft.classroom.decisions import corrections
from redraft.classroom.review import Mark, Review, with_marks
from redraft.text.edits import Edit
from redraft.text.spans import Sentence, Span

Question = tuple[Sentence, tuple[Edit, ...]]
"""A sentence with all its confirmed corrections, since each is read in the corrected sentence."""


def questions(review: Review) -> list[Question]:
    """One for each sentence that has a confirmed correction of no type."""
    due = (review.sentence_at(mark.start) for mark in review.marks if _is_due(mark))
    asked = ((sentence, _edits(review, sentence)) for sentence in dict.fromkeys(due) if sentence)
    return [(sentence, tuple(edits.values())) for sentence, edits in asked if edits]


def with_descriptions(
    review: Review, sentence: Sentence, asked: tuple[Edit, ...], described: Sequence[Edit]
) -> Review:
    """An answer about other words or other corrections changes nothing, and none changes a chosen code."""
    edits = _edits(review, sentence)
    if review.sentence_at(sentence.start) != sentence or tuple(edits.values()) != asked:
        return review
    answers = dict(zip(edits, described, strict=False))
    marks = (
        replace(mark, type=answer.type, point=answer.point)
        for mark in review.marks
        if _is_due(mark) and (answer := answers.get(mark.span))
    )
    return with_marks(review, marks)


def _is_due(mark: Mark) -> bool:
    return mark.type == "UNK" and mark.verdict == "confirmed" and mark.correction is not None


def _edits(review: Review, sentence: Sentence) -> dict[Span, Edit]:
    marks = [m for m in review.marks if m.verdict == "confirmed" and sentence.start <= m.start < sentence.end]
    return {
        span: Edit(max(edit.start, sentence.start), min(edit.end, sentence.end), edit.replacement)
        for span, edit in corrections(review.text, marks).items()
        if edit.start <= sentence.end
    }
