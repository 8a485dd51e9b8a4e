"""A Word copy of an essay that carries a teacher's marks as comments and tracked changes."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from itertools import pairwise
from pathlib import Path

from redraft.documents.archive import Element
from redraft.documents.body import Paragraph, detach, parent_of, put_after, split_up_to, storable
from redraft.documents.differences import BREAK, differences, paragraph_starts
from redraft.documents.document import Document
from redraft.documents.rewriting import rewrite
from redraft.documents.word import WordBody, shell, spelled, text_element, untracked
from redraft.documents.word_package import make, w, with_comments_part
from redraft.storage import write_atomically
from redraft.text.edits import Edit
from redraft.text.spans import Span


@dataclass(frozen=True, slots=True)
class Mark:
    span: Span
    comment: str = ""
    replacement: str | None = None


@dataclass(frozen=True, slots=True)
class _Run(Span):
    """A run that holds this much of the text, and nothing else."""

    element: Element


def write_marked(
    document: Document, marks: Iterable[Mark], path: Path, *, author: str, closing: str = ""
) -> None:
    """Write into a copy of the original if that is a Word file, or else into a new one.

    A replacement that overlaps an earlier one, or would join paragraphs, is said in its comment instead.
    """
    body = WordBody(document.source if document.format == ".docx" else b"", document.name)
    if document.format != ".docx":
        rewrite(body, storable(document.text))
        body = WordBody(body.to_bytes(), document.name)
    text = body.text
    planned = list(_plan(text, _in_word_text(document.text, marks)))
    if closing.strip():
        planned.append((Mark(Span(len(text), len(text)), storable(closing)), []))

    spans = [span for mark, edits in planned for span in (mark.span, *edits)]
    marker = _Marker(body, sorted({place for span in spans for place in (span.start, span.end)}), author)
    for mark, edits in planned:
        marker.add(mark, edits)
    write_atomically(path, marker.finish())


def _in_word_text(text: str, marks: Iterable[Mark]) -> list[Mark]:
    """The marks in order, moved up over the characters that a Word file does not hold."""
    dropped = [
        match.start()
        for match in re.finditer(r"\r\n|[^ -~]", text)
        if len(storable(match[0])) < len(match[0])
    ]
    return [
        Mark(
            Span(*(place - bisect_left(dropped, place) for place in (mark.span.start, mark.span.end))),
            storable(mark.comment),
            mark.replacement and storable(mark.replacement),
        )
        for mark in sorted(marks, key=lambda mark: (mark.span.start, mark.span.end))
    ]


def _plan(text: str, marks: list[Mark]) -> Iterator[tuple[Mark, list[Edit]]]:
    free_from = 0
    for mark in marks:
        span = mark.span
        if mark.replacement is None or mark.replacement == span.of(text):
            yield mark, []
            continue
        edits = [edit.shifted(span.start) for edit in differences(span.of(text), mark.replacement)]
        if span.start < free_from or any(_touches_break(text, edit) for edit in edits):
            said = f"→ {mark.replacement}" if mark.replacement else "→ (leave this out)"
            yield replace(mark, comment=f"{mark.comment}\n{said}".lstrip()), []
        else:
            free_from = span.end
            yield mark, edits


def _touches_break(text: str, edit: Edit) -> bool:
    return BREAK in text[max(edit.start - 1, 0) : edit.end + 1]


class _Marker:
    """Cuts the runs at every place that a mark needs, then hangs comments and changes between them."""

    def __init__(self, body: WordBody, places: list[int], author: str) -> None:
        self._body = body
        self._comments, self._parts = with_comments_part(body.archive, body.part)
        self._numbers = body.free_numbers(self._comments)
        self._stamp = {"author": storable(author), "date": f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}"}
        starts = paragraph_starts([paragraph.text for paragraph in body.paragraphs])
        self._runs = [
            run
            for start, paragraph in zip(starts, body.paragraphs, strict=False)
            for run in _cut(paragraph, start, places)
        ]
        self._starts = [run.start for run in self._runs]
        self._before: dict[int, list[Element]] = defaultdict(list)
        self._after: dict[int, list[Element]] = defaultdict(list)
        self._deleted: list[int] = []

    def add(self, mark: Mark, edits: list[Edit]) -> None:
        number = next(self._numbers)
        if mark.comment:
            self._beside(mark.span.start, mark.span).append(make("commentRangeStart", id=number))
        for edit in edits:
            deleted = range(bisect_left(self._starts, edit.start), bisect_left(self._starts, edit.end))
            self._deleted += deleted
            if edit.replacement:
                model = self._runs[deleted[0] if deleted else self._index(edit.end, mark.span)].element
                run = make("r", *map(untracked, model.findall(w("rPr"))), *spelled(edit.replacement))
                self._beside(edit.end, mark.span).append(self._change("ins", run))
        if mark.comment:
            reference = make("r", make("commentReference", id=number))
            self._beside(mark.span.end, mark.span).extend([make("commentRangeEnd", id=number), reference])
            lines = [make("p", make("r", *spelled(line))) for line in mark.comment.split("\n")]
            lines[0].insert(0, make("r", make("annotationRef")))
            self._comments.append(make("comment", *lines, id=number, **self._stamp))

    def _index(self, place: int, within: Span) -> int:
        """The run that a place hangs on: the one after it at the start of a mark, or else the one before."""
        after = bisect_right(self._starts, place) - 1
        ends_here = after > 0 and self._runs[after - 1].end == place
        return after - 1 if ends_here and not within.start == place < within.end else after

    def _beside(self, place: int, within: Span) -> list[Element]:
        index = self._index(place, within)
        run = self._runs[index]
        return (self._before if run.start == place < run.end else self._after)[index]

    def _change(self, kind: str, *runs: Element) -> Element:
        return make(kind, *runs, id=next(self._numbers), **self._stamp)

    def finish(self) -> bytes:
        for index in sorted(self._before.keys() | self._after.keys(), reverse=True):
            block = _apart(self._runs[index].element)
            for element in self._before[index]:
                block.addprevious(element)
            put_after(block, self._after[index])
        for index in self._deleted:
            run = self._runs[index].element
            for node in run.iter(w("t")):
                node.tag = w("delText")
            run.addprevious(change := self._change("del"))
            change.append(run)
        return self._body.to_bytes(**self._parts if len(self._comments) else {})


def _cut(paragraph: Paragraph, start: int, places: list[int]) -> list[_Run]:
    """One run for each piece, or part of a piece between two places. An unmarked paragraph is left alone."""
    end = start + len(paragraph.text)
    if bisect_left(places, start) == bisect_left(places, end + len(BREAK)):
        return []
    if not paragraph.pieces:
        paragraph.element.append(run := make("r"))
        return [_Run(start, start, run)]
    runs = []
    # From the end, so that each cut moves only what the previous cut left.
    for piece in reversed(paragraph.pieces):
        start = end - len(piece.text)
        inside = places[bisect_right(places, start) : bisect_left(places, end)]
        parts = list(pairwise([start, *inside, end]))
        nodes = [piece.node]
        if inside:
            nodes = [text_element(piece.text[a - start : b - start]) for a, b in parts]
            put_after(piece.node, nodes)
            detach(piece.node)
        for node, (a, b) in reversed(list(zip(nodes, parts, strict=True))):
            runs.append(_Run(a, b, _alone(node)))
        end = start
    return runs[::-1]


def _alone(node: Element) -> Element:
    """Cut a node's parent before and after it, and return the part that holds only the node."""
    parent = parent_of(node)
    if node.getnext() is not None:
        split_up_to(parent, node, shell)
    previous = node.getprevious()
    if previous is not None and previous.tag != w("rPr"):
        return split_up_to(parent, previous, shell)
    return parent


def _apart(run: Element) -> Element:
    """What to write beside: the run, or its share of a tracked insertion, since those cannot nest."""
    return _alone(run) if parent_of(run).tag in (w("ins"), w("moveTo")) else run
