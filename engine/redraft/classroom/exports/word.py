"""An essay as a Word file, with a comment for each note and a tracked change for each correction."""

from pathlib import Path

from redraft.classroom.exports.feedback import Feedback, Note
from redraft.documents import marked_word, open_document
from redraft.errors import RedraftError
from redraft.text.spans import Span


def write_word(original: Path, result: Feedback, teacher: str, path: Path) -> None:
    document = open_document(original)
    if document.text != result.review.text:
        raise RedraftError(f"{original.name} has changed since it was marked. Look for new drafts first.")
    marks = [_mark(note) for note in result.notes]
    closing = "\n".join(filter(None, (result.review.closing, *result.cautions)))
    author, again = teacher or "Teacher", result.review.draft > 1
    marked_word.write_marked(document, marks, path, author=author, closing=closing, again=again)


def _mark(note: Note) -> marked_word.Mark:
    comment = "\n".join(filter(None, (note.heading, note.advice, note.mark.comment)))
    if note.edit is None:
        return marked_word.Mark(note.span, comment)
    return marked_word.Mark(Span(note.edit.start, note.edit.end), comment, note.edit.replacement)
