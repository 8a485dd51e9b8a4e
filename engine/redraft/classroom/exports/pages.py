"""Self-contained HTML: no script, and nothing to fetch."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

import jinja2
import regex

from redraft.classroom.exports.feedback import CARET, NOT_A_GRADE, Feedback, without_repeats
from redraft.classroom.exports.phrases import filled
from redraft.classroom.exports.pieces import Piece, pieces
from redraft.classroom.exports.targets import targets
from redraft.classroom.folder import Essay
from redraft.classroom.settings import Settings
from redraft.classroom.summary import by_point, tally
from redraft.classroom.topics import focus_of


@cache
def _templates() -> jinja2.Environment:
    return jinja2.Environment(
        loader=jinja2.PackageLoader("redraft_assets"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )


def essay_page(title: str, result: Feedback) -> bytes:
    page = _templates().get_template("essay.html")
    return page.render(
        title=title,
        result=result,
        say=result.phrases,
        targets=targets(result),
        paragraphs=_paragraphs(result),
        notes={note.number: note for note in without_repeats(result)},
        caret=filled(result.phrases.caret, CARET) if any(n.gap is not None for n in result.notes) else "",
    ).encode()


def _paragraphs(result: Feedback) -> list[list[Piece]]:
    """Each has its notes beside it."""
    paragraphs: list[list[Piece]] = [[]]
    for piece in pieces(result):
        first, *rest = regex.split(r"\r\n|[\r\n]", piece.text) if piece.role == "plain" else [piece.text]
        paragraphs[-1].append(replace(piece, text=first))
        paragraphs += [[replace(piece, text=text)] for text in rest]
    return [each for each in paragraphs if any(piece.text.strip() for piece in each)]


def class_page(title: str, essays: Sequence[Essay], settings: Settings, skipped: Sequence[str]) -> bytes:
    counts = by_point(essays, settings)
    rows = [(essay, tally(essay.review, settings), by_point([essay], settings)) for essay in essays]
    page = _templates().get_template("class.html")
    return page.render(
        title=title,
        counts=counts,
        most=max((len(count.occurrences) for count in counts), default=1),
        rows=rows,
        highest=max((totals.rate for _, totals, _ in rows), default=0) or 1,
        focus=focus_of(settings),
        graded=any(essay.review.grade for essay in essays),
        skipped=skipped,
        not_a_grade=NOT_A_GRADE,
    ).encode()
