"""The last stage: suspects and proposals in the writer's own text, typed, with explanations as data."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from redraft.explain.explanation import Explanation, explain
from redraft.lexicon.spelling import is_misspelt
from redraft.pipeline.toolkit import Toolkit
from redraft.pipeline.values import Clues, Proposal, Suspect
from redraft.text.edits import Edit, apply_edits
from redraft.text.kinds import kind_of
from redraft.text.protected import LINE_BREAKS
from redraft.text.reading import Reading
from redraft.text.results import Finding, Operation
from redraft.text.spans import Span

OPERATIONS: dict[str, Operation] = {"M": "missing", "R": "wrong", "U": "unnecessary"}


@dataclass(frozen=True, slots=True)
class DescribedFinding:
    finding: Finding
    """Without its message, hint and example."""
    explanation: Explanation


@dataclass(frozen=True, slots=True)
class DescribedCandidate:
    edits: tuple[tuple[Edit, Explanation], ...]
    degree: int
    score: float
    unfixed: tuple[Span, ...]


def describe(toolkit: Toolkit, clues: Clues, suspects: tuple[Suspect, ...]) -> tuple[DescribedFinding, ...]:
    reading, edits = clues.reading, [edit for suspect in suspects for edit in suspect.edits]
    types = dict(zip(edits, toolkit.typer.types(reading.text, edits), strict=True))
    placed: list[tuple[Span, Suspect]] = []
    for suspect in suspects:
        if (span := _span(reading, suspect)) is None:
            continue
        while placed and span.start < placed[-1][0].end:
            # A gap that borrows the word before it meets that word's own finding.
            span, suspect = _joined(*placed.pop(), span, suspect, toolkit.calibration.underline["normal"])
        placed.append((span, suspect))
    return tuple(_finding(reading, span, suspect, types) for span, suspect in placed)


def describe_candidate(
    toolkit: Toolkit, clues: Clues, proposal: Proposal, unfixed: tuple[Suspect, ...]
) -> DescribedCandidate:
    reading, edits = clues.reading, []
    for edit, type in zip(proposal.edits, toolkit.typer.types(reading.text, proposal.edits), strict=True):
        if made := reading.source_edit(edit):
            # The reading's words may be stand-ins, which the writer never wrote.
            shown, text = (made, reading.sentence.text) if reading.stand_ins else (edit, reading.text)
            explanation = explain(type, shown.of(text), shown.replacement, OPERATIONS[type[0]])
            edits.append((replace(made, type=type), explanation))
    spans = (Span(one.finding.start, one.finding.end) for one in describe(toolkit, clues, unfixed))
    return DescribedCandidate(tuple(edits), proposal.degree, round(proposal.score, 4), tuple(spans))


def _span(reading: Reading, suspect: Suspect) -> Span | None:
    """The suspect's place in the sentence's own text, or None if there is nothing that may be underlined."""
    edits = [made for edit in suspect.edits if (made := reading.source_edit(edit))]
    if any(edit.start < edit.end for edit in edits):
        words = [reading.words[word] for word in suspect.words if word < len(reading.words)]
        return _hull(
            [*edits, *(reading.source_span(word) for word in words if not reading.is_protected(word))]
        )
    after = suspect.words[0]
    for word in reading.words[after : after + 1] + reading.words[max(0, after - 1) : after]:
        span = _hull([*edits, reading.source_span(word)])
        if not reading.is_protected(word) and set(LINE_BREAKS).isdisjoint(span.of(reading.sentence.text)):
            return span
    # Between protected spans, the underline reaches back to a word that may carry it.
    free = [word for word in reading.words[:after] if not reading.is_protected(word)]
    return _hull([*edits, reading.source_span(free[-1])]) if edits and free else None


def _hull(spans: Sequence[Span]) -> Span:
    return Span(min(span.start for span in spans), max(span.end for span in spans))


def _joined(before: Span, first: Suspect, after: Span, second: Suspect, least: float) -> tuple[Span, Suspect]:
    if first.edits and second.edits and min(first.score, second.score) >= least:
        return _hull([before, after]), replace(
            first, edits=first.edits + second.edits, score=max(first.score, second.score)
        )
    return (after, second) if second.score > first.score else (before, first)


def _finding(reading: Reading, span: Span, suspect: Suspect, types: dict[Edit, str]) -> DescribedFinding:
    text = span.of(reading.sentence.text)
    edits = [made for edit in suspect.edits if (made := reading.source_edit(edit))]
    if edits:
        main = max(suspect.edits, key=lambda edit: edit.end - edit.start)
        type, suggestion = types[main], apply_edits(text, edits, span.start)
        operation, kind = OPERATIONS[type[0]], kind_of(type)
        explanation = explain(type, text, suggestion, operation)
        is_before = edits[0].start <= span.start
    else:
        is_before = suspect.words[0] < len(reading.words)
        misspelt = is_before and is_misspelt(reading, reading.words[suspect.words[0]])
        type, suggestion = "UNK", None
        operation = "wrong" if misspelt else suspect.operation
        kind = "spelling" if misspelt else "grammar" if is_before and text[0].isalnum() else "punctuation"
        explanation = explain("R:SPELL" if misspelt else type, text, None, operation)
    gap = (span.start if is_before else span.end) if operation == "missing" else None
    suggestions = () if suggestion is None else (suggestion,)
    score = round(suspect.score, 4)
    finding = Finding(span.start, span.end, text, type, score, "", suggestions, kind, operation, gap=gap)
    return DescribedFinding(finding, explanation)
