"""The PDF files: marked essays, a worksheet and its key."""

from collections.abc import Iterable

from redraft.classroom.exports.feedback import Feedback
from redraft.classroom.exports.lines import GREY, Run
from redraft.classroom.exports.sheet import GAP, GREEN, RED, sheet
from redraft.classroom.exports.typesetting import Pages, Side, to_pdf
from redraft.classroom.exports.worksheet import KEY_CAUTION, KEY_TITLE, TITLE, Worksheet


def essay_pdf(title: str, result: Feedback) -> tuple[bytes, str]:
    """The file, and the characters that it had to show by their numbers."""
    pages = sheet(title, result)
    return to_pdf(title, pages.sides), pages.unprintable


def essays_pdf(results: Iterable[tuple[str, Feedback]]) -> tuple[bytes, str]:
    """Every essay in one file, to print on both sides. No two students share a leaf."""
    sides: list[Side] = []
    unprintable = ""
    for title, result in results:
        pages = sheet(title, result)
        sides += [Side()] * (len(sides) % 2) + pages.sides
        unprintable += pages.unprintable
    return to_pdf("Marked essays", sides), "".join(dict.fromkeys(unprintable))


def worksheet_pdf(worksheet: Worksheet) -> bytes:
    pages = _begun(TITLE, worksheet.task, worksheet.language)
    for section in worksheet.sections:
        pages.keep_together(42)
        pages.paragraph([Run(section.title, size=12, bold=True)], 6.5)
        pages.paragraph([Run(section.rule, GREY, 10)], 5, after=1.5)
        for number, exercise in section.exercises:
            pages.keep_together(14 + 7.5 * exercise.writing_lines)
            clue = Run(f"  {exercise.clue}", GREY, 8.5)
            pages.paragraph([Run(exercise.question), clue], 5.8, label=f"{number}.")
            for _ in range(exercise.writing_lines):
                pages.writing_line()
            pages.y += 3
    for notice in worksheet.notices:
        pages.paragraph([Run(notice, GREY, 7.5)], 3.5)
    pages.finish()
    return to_pdf(TITLE, pages.sides)


def key_pdf(worksheet: Worksheet) -> bytes:
    pages = _begun(KEY_TITLE, KEY_CAUTION, worksheet.language)
    for number, exercise in worksheet.exercises:
        pages.keep_together(18)
        runs = []
        for kept, old, new in exercise.changes:
            runs += [Run(kept), Run(old, RED, line="through"), *[GAP] * bool(old and new)]
            runs.append(Run(new, GREEN, line="under"))
        pages.paragraph(runs, 5.8, label=f"{number}.")
        pages.paragraph([Run(exercise.titles, GREY, 8.5)], 4.6, after=2, label=" ")
    pages.finish()
    return to_pdf(KEY_TITLE, pages.sides)


def _begun(title: str, opening: str, language: str) -> Pages:
    pages = Pages(title, language)
    pages.paragraph([Run(title, size=17, bold=True)], 8, after=1)
    pages.paragraph([Run(opening, GREY)], 6, after=3)
    return pages
