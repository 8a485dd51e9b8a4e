"""The parts of `redraft lab evaluate`, and how their tables are printed."""

from collections.abc import Callable, Iterator

from redraft.lab.evaluation import correction, detection, diversity, explanations, finishing, marking
from redraft.lab.evaluation.bench import Bench, Table
from redraft.lab.fitting.fusion import signals

PARTS: dict[str, Callable[[Bench], Iterator[Table]]] = {
    "scorers": correction.scorers,
    "finished": finishing.finished,
    "exact": finishing.exact,
    "cases": finishing.cases,
    "degrees": correction.degrees,
    "learners": correction.learners,
    "clean": correction.clean,
    "panel": correction.panel,
    "estimator": correction.estimator,
    "explanations": explanations.explanations,
    "explained-cases": explanations.cases,
    "fused": detection.fused,
    "elsewhere": detection.elsewhere,
    "story": detection.story,
    "dictionary": detection.dictionary,
    "signals": signals,
    "plot": detection.plot,
    "marking": marking.keys,
    "searches": diversity.searches,
    "long-lists": diversity.long_lists,
    "strengths": diversity.strengths,
}
DEFAULT_PARTS = [name for name in PARTS if name not in ("strengths", "cases", "explained-cases", "marking")]
"""The first is only for choosing λ, the cases have no tuning set, and the last counts whole essays."""


def markdown(table: Table) -> str:
    title, columns, rows = table
    cells = [[f"{cell:.2f}" if isinstance(cell, float) else str(cell) for cell in row] for row in rows]
    lines = ("| " + " | ".join(row) + " |" for row in (columns, ["---"] * len(columns), *cells))
    return "\n".join([f"### {title}", "", *lines, ""])
