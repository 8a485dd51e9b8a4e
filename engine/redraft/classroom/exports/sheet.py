"""A student's printed sheet: things to work on, the essay with its notes beside it, and the teacher's words.

It reads the same without colour.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from redraft.classroom.exports.feedback import CARET, Feedback, Note, without_repeats
from redraft.classroom.exports.lines import GREY, INK, Run, starts_right_to_left
from redraft.classroom.exports.margin import GUTTER, NUMBER_WIDTH, MarginNote, note_width, set_beside
from redraft.classroom.exports.phrases import filled
from redraft.classroom.exports.pieces import Piece, pieces
from redraft.classroom.exports.targets import MOST_TARGETS, Target, targets
from redraft.classroom.exports.typesetting import BOTTOM, FULL_WIDTH, MARGIN, Pages, Row, height_of
from redraft.explain.languages import is_right_to_left, isolated

RED, GREEN, AMBER, BLUE = (179, 38, 30), (20, 110, 60), (140, 90, 0), (24, 70, 150)
GAP = Run("\u00a0", size=7)
"""Between a deletion and what replaces it."""
_GRADE_WIDTH = 50
_WIDEST_CRITERION = 60


@dataclass(frozen=True, slots=True)
class _Type:
    """Sizes in points, and the rest in millimetres."""

    essay: float
    essay_leading: float
    essay_width: float
    note: float
    note_leading: float


_TYPES = _Type(11, 6.6, 112, 8.5, 3.9), _Type(10, 5.6, 106, 8, 3.5), _Type(9.5, 5.2, 94, 7.5, 3.2)


def sheet(title: str, result: Feedback) -> Pages:
    """In the largest type, unless a smaller one saves a leaf or brings it onto one side."""
    best = None
    chosen = targets(result)
    for type in _TYPES:
        pages = _laid_out(title, result, chosen, type)
        if len(pages.sides) == 1:
            return pages
        if best is None or (len(pages.sides) + 1) // 2 < (len(best.sides) + 1) // 2:
            best = pages
    assert best
    return best


def _laid_out(title: str, result: Feedback, chosen: list[Target], type: _Type) -> Pages:
    pages = Pages(title, result.language)
    _add_name(pages, result)
    _add_targets(pages, result, chosen, type)
    essay = pages.rows(_runs(pieces(result), type.essay), type.essay_width, type.essay_leading, english=True)
    notes = {note.number: _margin_note(pages, note, type) for note in without_repeats(result)}
    set_beside(pages, essay, notes, type.essay_width)
    _add_teachers_words(pages, result, type)
    cautions = list(result.cautions)
    if any(note.gap is not None for note in result.notes):
        cautions.insert(0, filled(result.phrases.caret, isolated(CARET, result.language)))
    pages.y += 2.5
    between = "\n" if is_right_to_left(result.language) else " "
    parts = between.join(cautions).partition(CARET)
    pages.paragraph([Run(part, GREY, 11 if part == CARET else 7.5, part == CARET) for part in parts], 3.5)
    pages.finish()
    return pages


def _add_name(pages: Pages, result: Feedback) -> None:
    if grade := " ".join(result.review.grade.split()):
        runs = [Run(f"{result.phrases.grade}: ", GREY, 10), Run(f"\u2068{grade}\u2069", size=15, bold=True)]
        rows = [(replace(line, indent=0), height) for line, height in pages.rows(runs, _GRADE_WIDTH, 7)]
        width = max(sum(part.width for part in line.parts) for line, _ in rows)
    else:
        rows, width = [], 0
    name = pages.rows([Run(pages.title, size=15, bold=True)], FULL_WIDTH - width - GUTTER, 7, english=True)
    pages.place(name, MARGIN, pages.y)
    pages.flow(rows, MARGIN + FULL_WIDTH - width)
    pages.y = max(pages.y, MARGIN + height_of(name)) + 1


def _add_targets(pages: Pages, result: Feedback, chosen: list[Target], type: _Type) -> None:
    say = result.phrases
    pages.rule()
    pages.y += 1
    if chosen or not result.notes:
        pages.paragraph([Run(say.to_work_on if chosen else say.nothing_marked, size=10.5, bold=True)], 5.5)
    if not chosen:
        return
    width = (FULL_WIDTH + GUTTER) / max(len(chosen), MOST_TARGETS - 1) - GUTTER
    columns = [_target(pages, result, *each, width, type) for each in enumerate(chosen, 1)]
    tallest = max(map(height_of, columns))
    if pages.y + tallest > BOTTOM:
        pages.flow(row for column in columns for row in column)
    else:
        for number, column in enumerate(columns):
            left = number * (width + GUTTER)
            left = FULL_WIDTH - left - width if is_right_to_left(result.language) else left
            pages.place(column, MARGIN + left, pages.y)
        pages.y += tallest
    pages.y += 2
    pages.rule()
    pages.y += 1.5


def _target(
    pages: Pages, result: Feedback, number: int, target: Target, width: float, type: _Type
) -> list[Row]:
    size, leading = type.note + 0.5, type.note_leading + 0.3
    title = f"{number}. {target.title}{'*' * target.unreviewed}"
    rows = pages.rows(
        [Run(title, AMBER if target.unreviewed else INK, size, bold=True)], width, leading + 0.3
    )
    rows += pages.rows([Run(target.rule, INK, size)], width, leading)
    if target.example:
        words = (
            replace(piece, text=piece.text.replace("\r", "").replace("\n", " ")) for piece in target.example
        )
        opening = Run(f"{result.phrases.you_wrote} \u2066", GREY, size)
        rows += pages.rows([opening, *_runs(words, size), Run("\u2069")], width, leading + 0.4)
    return rows + pages.rows([Run(target.where, GREY, size - 1)], width, leading)


def _margin_note(pages: Pages, note: Note, type: _Type) -> MarginNote:
    size, colour = type.note, AMBER if note.unreviewed else RED if note.code else GREEN
    runs = [Run(" ".join(note.heading.split()) or " ?", colour, size, bold=not note.unreviewed)]
    if note.advice:
        runs.append(Run(("\n" if starts_right_to_left(note.advice) else "  ") + note.advice, INK, size))
    if note.mark.comment:
        runs.append(Run(f"\n{note.mark.comment}", BLUE, size))
    number = pages.rows([Run(str(note.number), colour, size, bold=True)], 2 * NUMBER_WIDTH, type.note_leading)
    return MarginNote(number, pages.rows(runs, note_width(type.essay_width), type.note_leading))


def _add_teachers_words(pages: Pages, result: Feedback, type: _Type) -> None:
    if not (result.review.closing or result.rubric):
        return
    size, leading = type.note + 1.5, type.note_leading + 1
    pages.y += 2
    pages.keep_together(8 + leading * min(8, len(result.rubric) + bool(result.review.closing)))
    pages.rule()
    pages.y += 1
    pages.paragraph([Run(result.phrases.from_teacher, size=10.5, bold=True)], 5.5)
    pages.paragraph([Run(result.review.closing, BLUE, size)], leading, after=0.5)
    size, leading = size - 1, leading - 0.5
    names = [
        pages.rows([Run(row.name, size=size)], _WIDEST_CRITERION, leading, True) for row in result.rubric
    ]
    widths = (sum(part.width for part in line.parts) for rows in names for line, _ in rows)
    scores = MARGIN + max(widths, default=0) + GUTTER
    for row, name in zip(result.rubric, names, strict=True):
        said = pages.rows([Run(row.description, GREY, size)], MARGIN + FULL_WIDTH - scores - 20, leading)
        pages.keep_together(height := max(leading, height_of(name), height_of(said)))
        pages.place(name, MARGIN, pages.y)
        pages.place(pages.rows([Run(row.score, size=size, bold=True)], 20, leading), scores, pages.y)
        pages.place(said, scores + 20, pages.y)
        pages.y += height


def _runs(marked: Iterable[Piece], size: float) -> list[Run]:
    runs: list[Run] = []
    for piece in marked:
        runs += [GAP] if piece.role == "inserted" and runs and runs[-1].line == "through" else []
        runs.append(_run(piece, size))
    return runs


def _run(piece: Piece, size: float) -> Run:
    if piece.note is None or piece.quiet:
        return Run(piece.text, size=size)
    praise = piece.note.code is None
    colour = AMBER if piece.unreviewed else GREEN if praise or piece.role == "inserted" else RED
    match piece.role:
        case "tag":
            return Run(piece.text, colour, max(6.5, size - 4), raised=True, anchor=piece.note.number)
        case "caret":
            return Run(piece.text, colour, 1.5 * size, bold=True)
        case "deleted":
            return Run(piece.text, colour, size, line="through")
        case _:
            return Run(piece.text, colour, size, line="dotted" if piece.unreviewed else "under")
