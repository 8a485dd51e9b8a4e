"""An essay as a Word file, with a comment for each note and a tracked change for each correction."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from redraft.classroom.exports.feedback import CARET, Feedback, Note
from redraft.classroom.exports.phrases import filled
from redraft.classroom.exports.pieces import Piece
from redraft.classroom.exports.targets import targets
from redraft.documents import marked_word, open_document
from redraft.errors import RedraftError
from redraft.explain.languages import isolated
from redraft.text.spans import Span


def write_word(original: Path, result: Feedback, teacher: str, path: Path) -> None:
    document = open_document(original)
    if document.text != result.review.text:
        raise RedraftError(f"{original.name} has changed since it was marked. Look for new drafts first.")
    marks = [_mark(note, result) for note in result.notes]
    if opening := _lines(_opening(result)):
        marks.append(marked_word.Mark(Span(0, 0), opening))
    scores = (f"{row.name}: {row.score}  {row.description}".strip() for row in result.rubric)
    closing = _lines([result.review.closing, *scores, *result.cautions])
    author, again = teacher or "Teacher", result.review.draft > 1
    marked_word.write_marked(document, marks, path, author=author, closing=closing, again=again)


def _opening(result: Feedback) -> Iterator[str]:
    say = result.phrases
    if result.review.grade:
        yield f"{say.grade}: {isolated(result.review.grade, result.language)}"
    if chosen := targets(result):
        yield say.to_work_on
    for number, target in enumerate(chosen, 1):
        yield from (f"{number}. {target.title}{'*' * target.unreviewed}", target.rule)
        if target.example:
            yield f"{say.you_wrote} {isolated(_as_written(target.example), result.language)}"


def _as_written(example: Iterable[Piece]) -> str:
    """A comment has no underlines, so the marked words stand in brackets."""
    shown = (each for each in example if each.role != "inserted")
    text = "".join(
        f" {CARET} " if each.role == "caret" else each.text if each.quiet else f"[{each.text}]"
        for each in shown
    )
    return " ".join(text.replace(" ]", "] ").split())


def _mark(note: Note, result: Feedback) -> marked_word.Mark:
    comment = _lines([note.heading, _place_of_gap(note, result), note.advice, note.mark.comment])
    if note.edit is None:
        return marked_word.Mark(note.span, comment)
    return marked_word.Mark(Span(note.edit.start, note.edit.end), comment, note.edit.replacement)


def _place_of_gap(note: Note, result: Feedback) -> str:
    """The student's text must not change, so the caret is in the comment."""
    if note.gap is None or note.edit:
        return ""
    text, sentence = result.review.text, result.review.around(note.mark)
    before, after = text[sentence.start : note.gap].split()[-1:], text[note.gap : sentence.end].split()[:1]
    return filled(result.phrases.caret, isolated(f"“{' '.join([*before, CARET, *after])}”", result.language))


def _lines(lines: Iterable[str]) -> str:
    return "\n".join(filter(None, lines))
