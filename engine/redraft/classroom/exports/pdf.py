"""Printable pages: a marked essay, a worksheet and its key. They read the same without colour."""

from collections.abc import Iterable, Sequence

import regex

from redraft.classroom.exports.feedback import Feedback, Piece, pieces
from redraft.classroom.exports.typesetting import GREY, INK, Page, Run
from redraft.classroom.exports.worksheet import Exercise

RED, GREEN, AMBER = (179, 38, 30), (20, 110, 60), (140, 90, 0)
_GAP = Run("\u00a0", size=7)
"""Between a deletion and what replaces it."""


def essay_pdf(title: str, result: Feedback) -> tuple[bytes, bool]:
    """The file, and whether it had to show some characters by their numbers."""
    page = Page(title)
    _add_essay(page, title, result)
    return page.to_bytes(), page.lacks_characters


def essays_pdf(results: Iterable[tuple[str, Feedback]]) -> bytes:
    """Every essay in one file, to print in one go."""
    page = Page("Marked essays")
    for title, result in results:
        _add_essay(page, title, result)
    return page.to_bytes()


def _add_essay(page: Page, title: str, result: Feedback) -> None:
    page.begin(title)
    runs: list[Run] = []
    for piece in pieces(result):
        runs += [_GAP] if piece.role == "inserted" and runs and runs[-1].line == "through" else []
        runs.append(_run(piece))
    page.paragraph(runs, 7.6)
    if result.review.closing:
        page.heading("From your teacher")
        page.paragraph([Run(result.review.closing)], 5.8)
    page.heading("Notes" if result.notes else "Nothing marked")
    for note in result.notes:
        runs = [Run(note.heading, AMBER if note.unreviewed else INK, 9.5, bold=not note.unreviewed)]
        runs.append(Run(f"  {note.advice or note.quoted}", GREY, 9.5))
        if note.mark.comment:
            runs.append(Run(f"\n{note.mark.comment}", size=9.5))
        page.paragraph(runs, 4.9, after=0.9, label=str(note.number))
    page.end(result.cautions)


def _run(piece: Piece) -> Run:
    praise = piece.note is not None and piece.note.code is None
    colour = AMBER if piece.unreviewed else GREEN if praise or piece.role == "inserted" else RED
    if piece.quiet:
        return Run(piece.text)
    match piece.role:
        case "tag":
            return Run(piece.text, colour, 7, raised=True)
        case "deleted":
            return Run(piece.text, colour, line="through")
        case _:
            return Run(piece.text, colour, line="dotted" if piece.unreviewed else "under")


def worksheet_pdf(exercises: Sequence[Exercise]) -> bytes:
    page = Page(title := "Find the mistakes")
    page.begin(title)
    task = "These sentences come from our class. Write each one again, correctly."
    page.paragraph([Run(task, GREY)], 6, after=4)
    for number, exercise in enumerate(exercises, 1):
        page.keep_together(30)
        clue = f"  (find\u00a0{len(exercise.edits)})"
        page.paragraph([Run(_one_line(exercise.sentence)), Run(clue, GREY, 8.5)], 5.8, label=f"{number}.")
        for _ in range(1 + len(exercise.answer) // 65):
            page.keep_together(7)
            page.rule()
        page.set_y(page.y + 4)
    page.end()
    return page.to_bytes()


def key_pdf(exercises: Sequence[Exercise]) -> bytes:
    page = Page(title := "Find the mistakes: answer key")
    page.begin(title)
    page.paragraph(
        [Run("Other answers may be right too, and a sentence may hold a mistake that was not marked.", GREY)],
        6,
        after=4,
    )
    for number, exercise in enumerate(exercises, 1):
        page.keep_together(18)
        runs, position = [], 0
        for edit in exercise.edits:
            runs.append(Run(_one_line(exercise.sentence[position : edit.start])))
            runs.append(Run(_one_line(edit.of(exercise.sentence)), RED, line="through"))
            runs += [_GAP] if edit.replacement and edit.start < edit.end else []
            runs.append(Run(_one_line(edit.replacement), GREEN, line="under"))
            position = edit.end
        page.paragraph([*runs, Run(_one_line(exercise.sentence[position:]))], 5.8, label=f"{number}.")
        codes = ", ".join(f"{code.short}: {code.meaning}" for code in dict.fromkeys(exercise.codes))
        page.paragraph([Run(codes, GREY, 8.5)], 4.6, after=2.5, label=" ")
    page.end()
    return page.to_bytes()


def _one_line(text: str) -> str:
    return regex.sub(r"\s*[\r\n]\s*", " ", text)
