"""The last stage: suspects and proposals in the writer's own text, with their types and points."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from redraft.lexicon.spelling import is_misspelt
from redraft.pipeline.toolkit import Toolkit
from redraft.pipeline.values import Clues, Proposal, Suspect
from redraft.text.edits import Edit, apply_edits
from redraft.text.kinds import kind_of
from redraft.text.points import Point
from redraft.text.protected import LINE_BREAKS
from redraft.text.reading import Reading
from redraft.text.results import Finding, Operation
from redraft.text.spans import Span, hull

OPERATIONS: dict[str, Operation] = {"M": "missing", "R": "wrong", "U": "unnecessary"}


@dataclass(frozen=True, slots=True)
class DescribedCandidate:
    edits: tuple[Edit, ...]
    """Without their messages."""
    degree: int
    score: float
    unfixed: tuple[Span, ...]


def describe(toolkit: Toolkit, clues: Clues, suspects: tuple[Suspect, ...]) -> tuple[Finding, ...]:
    """The findings, without their wording."""
    least = toolkit.calibration.underline["normal"]
    reading, placed = clues.reading, _placed(clues.reading, suspects, least)
    described = _described(toolkit, reading, [edit for _, one in placed for edit in one.edits])
    # The reason for an underline must not rest on a doubtful edit that the writer is not shown.
    sure = [edit for _, one in placed if one.score >= least for edit in one.edits]
    if len(sure) < len(described):
        described |= _described(toolkit, reading, sure)
    findings = []
    for span, suspect in placed:
        starts = [place.start for place, one in placed if one.edits and one.group == suspect.group]
        findings.append(_finding(reading, span, suspect, described, starts[0] if starts[1:] else None))
    return tuple(findings)


def describe_candidate(
    toolkit: Toolkit, clues: Clues, proposal: Proposal, unfixed: tuple[Suspect, ...]
) -> DescribedCandidate:
    reading, edits = clues.reading, []
    described = _described(toolkit, reading, proposal.edits)
    for group in proposal.groups:
        sources = [made for edit in group.edits if (made := reading.source_edit(described[edit]))]
        if len(sources) == len(group.edits):
            edits += [replace(made, group=sources[0].start if sources[1:] else None) for made in sources]
    edits.sort(key=lambda edit: (edit.start, edit.end))
    spans = (span for span, _ in _placed(reading, [replace(one, group=None) for one in unfixed], 0))
    return DescribedCandidate(tuple(edits), proposal.degree, round(proposal.score, 4), tuple(spans))


def describe_edits(toolkit: Toolkit, reading: Reading, edits: Sequence[Edit]) -> tuple[Edit, ...]:
    """For a person's edits to the sentence's own text. Unlike ours, they may touch what is protected."""
    places = [reading.source_span(Span(place, place + 1)) for place in range(len(reading.text))]

    def as_read(edit: Edit) -> Edit:
        start, end = (sum(place.start < edge for place in places) for edge in (edit.start, edit.end))
        return Edit(start, end, edit.replacement.replace("’", "'"))

    described = _described(toolkit, reading, list(map(as_read, edits)))
    found = (described[as_read(edit)] for edit in edits)
    return tuple(
        replace(edit, type=one.type, point=one.point) for edit, one in zip(edits, found, strict=True)
    )


def _described(toolkit: Toolkit, reading: Reading, edits: Sequence[Edit]) -> dict[Edit, Edit]:
    """Each edit to the reading with its type, and with a point whose causes count into the source."""
    return {
        edit: replace(one, point=one.point and _in_source(reading, one.point))
        for edit, one in zip(edits, toolkit.typer.described(reading.text, edits), strict=True)
    }


def _in_source(reading: Reading, point: Point) -> Point | None:
    """None if it names a stand-in, which the writer never wrote."""
    named = " ".join(point.arguments.values()).lower()
    if any(span.of(reading.text).lower() in named for span in reading.stand_ins):
        return None
    return replace(point, causes=tuple(map(reading.source_span, point.causes)))


def _placed(reading: Reading, suspects: Sequence[Suspect], least: float) -> list[tuple[Span, Suspect]]:
    """With spans that do not overlap. A gap that borrows the word before it may meet that word's suspect.

    Then two that are sure are joined, and otherwise the less sure one goes, with the rest of its group.
    """

    def kin(*some: Suspect) -> list[Suspect]:
        groups = {one.group for one in some} - {None}
        return [one for one in suspects if one in some or one.group in groups]

    placed: list[tuple[Span, Suspect]] = []
    for suspect in suspects:
        span, lost = _span(reading, suspect), suspect
        if span and (not placed or placed[-1][0].end <= span.start):
            placed.append((span, suspect))
            continue
        if span:
            before = placed[-1][1]
            lost, kept = sorted((suspect, before), key=lambda one: one.score)
            if lost.edits and kept.edits and (lost.score >= least or lost.group == kept.group):
                words, shared = range(before.words.start, suspect.words.stop), kin(lost, kept)
                joined = Suspect(
                    words, kept.score, before.edits + suspect.edits, before.operation, (), kept.group
                )
                rest = [
                    joined
                    if one is before
                    else replace(one, score=kept.score, group=kept.group)
                    if one in shared
                    else one
                    for one in suspects
                    if one is not suspect
                ]
                return _placed(reading, rest, least)
        return _placed(reading, [one for one in suspects if one not in kin(lost)], least)
    return placed


def _span(reading: Reading, suspect: Suspect) -> Span | None:
    """The suspect's place in the sentence's own text, or None if there is nothing that may be underlined."""
    edits = [made for edit in suspect.edits if (made := reading.source_edit(edit))]
    if any(edit.start < edit.end for edit in edits):
        words = [reading.words[word] for word in suspect.words if word < len(reading.words)]
        return hull(
            [*edits, *(reading.source_span(word) for word in words if not reading.is_protected(word))]
        )
    after = suspect.words[0]
    for word in reading.words[after : after + 1] + reading.words[max(0, after - 1) : after]:
        span = hull([*edits, reading.source_span(word)])
        if not reading.is_protected(word) and set(LINE_BREAKS).isdisjoint(span.of(reading.sentence.text)):
            return span
    # Between protected spans, the underline reaches back to a word that may carry it.
    free = [word for word in reading.words[:after] if not reading.is_protected(word)]
    return hull([*edits, reading.source_span(free[-1])]) if edits and free else None


def _finding(
    reading: Reading, span: Span, suspect: Suspect, described: dict[Edit, Edit], group: int | None
) -> Finding:
    text = span.of(reading.sentence.text)
    edits = [made for edit in suspect.edits if (made := reading.source_edit(edit))]
    if edits:
        own = [described[edit] for edit in suspect.edits]
        own.sort(key=lambda edit: edit.start - edit.end)
        words_first = sorted(own, key=lambda edit: edit.type.endswith("PUNCT"))
        point = next((edit.point for edit in words_first if edit.point), None)
        type, suggestion = own[0].type, apply_edits(text, edits, span.start)
        operation, kind = OPERATIONS[type[0]], kind_of(type)
        is_before = edits[0].start <= span.start
    else:
        is_before = suspect.words[0] < len(reading.words)
        misspelt = is_before and is_misspelt(reading, reading.words[suspect.words[0]])
        type, point, suggestion = "UNK", None, None
        operation = "wrong" if misspelt else suspect.operation
        kind = "spelling" if misspelt else "grammar" if is_before and text[0].isalnum() else "punctuation"
    gap = (span.start if is_before else span.end) if operation == "missing" else None
    suggestions = () if suggestion is None else (suggestion, *_others(reading, span, suspect))
    finding = Finding(span.start, span.end, text, type, round(suspect.score, 4), "", (), kind, operation)
    return replace(finding, suggestions=tuple(dict.fromkeys(suggestions)), gap=gap, group=group, point=point)


def _others(reading: Reading, span: Span, suspect: Suspect) -> Iterator[str]:
    """The further suggestions that fit inside the first one's span."""
    for edits in suspect.others:
        made = [one for edit in edits if (one := reading.source_edit(edit))]
        if len(made) == len(edits) and hull([span, *made]) == span:
            yield apply_edits(span.of(reading.sentence.text), made, span.start)
