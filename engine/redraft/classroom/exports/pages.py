"""Self-contained HTML: no script, and nothing to fetch."""

from collections.abc import Sequence
from functools import cache

import jinja2

from redraft.classroom.exports.feedback import NOT_A_GRADE, Feedback, focus_of, pieces
from redraft.classroom.folder import Essay
from redraft.classroom.settings import Settings
from redraft.classroom.summary import by_code, tally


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
    return page.render(title=title, result=result, pieces=pieces(result)).encode()


def class_page(title: str, essays: Sequence[Essay], settings: Settings, skipped: Sequence[str]) -> bytes:
    counts = by_code(essays, settings)
    rows = [(essay, tally(essay.review, settings), by_code([essay], settings)) for essay in essays]
    page = _templates().get_template("class.html")
    return page.render(
        title=title,
        counts=counts,
        most=max((len(count.occurrences) for count in counts), default=1),
        rows=rows,
        highest=max((totals.rate for _, totals, _ in rows), default=0) or 1,
        focus=focus_of(settings),
        skipped=skipped,
        not_a_grade=NOT_A_GRADE,
    ).encode()
