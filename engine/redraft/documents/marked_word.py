"""A Word copy of an essay that carries a teacher's marks as comments and tracked changes."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import groupby, pairwise
from pathlib import Path

from redraft.documents.archive import Element
from redraft.documents.body import Field, Paragraph, Piece, detach, parent_of, put_after, storable, text_node
from redraft.documents.differences import BREAK, differences, paragraph_starts
from redraft.documents.document import Document
from redraft.documents.fields import outermost
from redraft.documents.rewriting import rewrite
from redraft.documents.word import WordBody
from redraft.documents.word_drawn import DRAWN
from redraft.documents.word_fields import unwrap
from redraft.documents.word_package import make, w, with_comments_part
from redraft.documents.word_runs import (
    alone,
    directed_paragraph,
    spelled,
    tags,
    text_element,
    untracked,
    with_run,
)
from redraft.documents.word_shown import MATH
from redraft.errors import RedraftError
from redraft.storage import write_atomically
from redraft.text.edits import Edit, apply_edits
from redraft.text.spans import Span, hull

_CONTENT = (*tags("r hyperlink ins del moveTo fldSimple smartTag sdt customXml dir bdo"), DRAWN, *MATH)


@dataclass(frozen=True, slots=True)
class Mark:
    span: Span
    comment: str = ""
    replacement: str | None = None


@dataclass(frozen=True, slots=True)
class _Run(Span):
    """A stretch of the text that no mark begins or ends in."""

    piece: Piece


def write_marked(
    document: Document,
    marks: Iterable[Mark],
    path: Path,
    *,
    author: str,
    closing: str = "",
    again: bool = False,
) -> None:
    """Write into a copy of the original if that is a Word file, or else into a new one.

    A replacement that overlaps an earlier one, joins paragraphs or changes a field is said in its comment.
    Marking `again` takes away the author's comments on an earlier draft, which the student left in the file.
    """
    body = WordBody(document.source if document.format == ".docx" else b"", document.name)
    if document.format != ".docx":
        rewrite(body, storable(document.text))
        body = WordBody(body.to_bytes(), document.name)
    text = body.text
    fields = body.fields()
    field_of = outermost(field for field in fields if not field.is_prose)
    planned = list(_plan(text, _in_word_text(document.text, marks), _field_spans(body, field_of)))
    if closing.strip():
        planned.append((Mark(Span(len(text), len(text)), storable(closing)), []))

    spans = [span for mark, edits in planned for span in (mark.span, *edits)]
    places = sorted({place for span in spans for place in (span.start, span.end)})
    marker = _Marker(body, places, author, fields, field_of)
    marker.remove_earlier(None if again else {mark.comment for mark, _ in planned})
    for mark, edits in planned:
        marker.add(mark, edits)
    data = marker.finish()
    # Words only, since a paragraph whose words are all struck out leaves no empty line in the text.
    meant = apply_edits(text, [edit for _, edits in planned for edit in edits])
    if WordBody(data, path.name).text.split() != meant.split():
        raise RedraftError(f"Cannot write {path.name} without changing the student's words. Use PDF or HTML.")
    write_atomically(path, data)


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


def _field_spans(body: WordBody, field_of: dict[Element, Field]) -> list[Span]:
    """In order. A field of several paragraphs has a span in each."""
    spans, start = [], 0
    for paragraph in body.paragraphs:
        for field, pieces in groupby(paragraph.pieces, key=lambda piece: field_of.get(piece.node)):
            end = start + sum(len(piece.text) for piece in pieces)
            spans += [Span(start, end)] if field else []
            start = end
        start += len(BREAK)
    return spans


def _overlapping(fields: list[Span], span: Span) -> list[Span]:
    first = bisect_right(fields, span.start, key=lambda field: field.end)
    return fields[first : bisect_left(fields, span.end, key=lambda field: field.start)]


def _plan(text: str, marks: list[Mark], fields: list[Span]) -> Iterator[tuple[Mark, list[Edit]]]:
    free_from = 0
    for mark in marks:
        span = mark.span
        # Filling a field in again would erase a comment that began or ended inside it.
        ends = [span, *_overlapping(fields, span)]
        mark = replace(mark, span=hull(ends))
        if mark.replacement is None or mark.replacement == span.of(text):
            yield mark, []
            continue
        edits = [edit.shifted(span.start) for edit in differences(span.of(text), mark.replacement)]
        if span.start < free_from or any(_touches_break(text, e) or _overlapping(fields, e) for e in edits):
            said = f"→ {mark.replacement}" if mark.replacement else "→ (leave this out)"
            yield replace(mark, comment=f"{mark.comment}\n{said}".lstrip()), []
        else:
            free_from = span.end
            yield mark, edits


def _touches_break(text: str, edit: Edit) -> bool:
    return BREAK in text[max(edit.start - 1, 0) : edit.end + 1]


class _Marker:
    """Cuts the runs at every place that a mark needs, then hangs comments and changes between them."""

    def __init__(
        self,
        body: WordBody,
        places: list[int],
        author: str,
        fields: list[Field],
        field_of: dict[Element, Field],
    ) -> None:
        self._body, self._field_of = body, field_of
        self._fields = {field.element: field for field in fields}
        self._comments, self._parts = with_comments_part(body.archive, body.part)
        self._numbers = body.free_numbers(self._comments)
        # Word writes and reads the local time here, in spite of the Z.
        self._stamp = {"author": storable(author), "date": f"{datetime.now():%Y-%m-%dT%H:%M:%SZ}"}
        starts = paragraph_starts([paragraph.text for paragraph in body.paragraphs])
        self._runs = [
            run
            for start, paragraph in zip(starts, body.paragraphs, strict=False)
            for run in _cut(paragraph, start, places)
        ]
        self._starts = [run.start for run in self._runs]
        self._before: dict[int, list[Element]] = defaultdict(list)
        self._after: dict[int, list[Element]] = defaultdict(list)
        self._deleted: set[int] = set()

    def remove_earlier(self, texts: set[str] | None) -> None:
        """The author's comments that say one of these texts, or with None all of them."""
        said = {
            comment: "\n".join(
                "".join(one.text for one in self._body.pieces_in(p)) for p in comment.iter(w("p"))
            )
            for comment in self._comments
            if comment.get(w("author")) == self._stamp["author"]
        }
        old = [comment for comment, text in said.items() if texts is None or text in texts]
        numbers = {comment.get(w("id")) for comment in old}
        places = self._body.root.iter(*tags("commentRangeStart commentRangeEnd commentReference"))
        for element in [*old, *(place for place in places if place.get(w("id")) in numbers)]:
            detach(element)

    def add(self, mark: Mark, edits: list[Edit]) -> None:
        number = next(self._numbers)
        if mark.comment:
            self._beside(mark.span.start, mark.span).append(make("commentRangeStart", id=number))
        for edit in edits:
            deleted = range(bisect_left(self._starts, edit.start), bisect_left(self._starts, edit.end))
            self._deleted.update(deleted)
            if edit.replacement:
                model = self._runs[deleted[0] if deleted else self._index(edit.end, mark.span)].piece.node
                look = parent_of(model).findall(w("rPr"))
                run = make("r", *map(untracked, look), *spelled(edit.replacement))
                self._beside(edit.end, mark.span).append(self._change("ins", run))
        if mark.comment:
            reference = make("r", make("commentReference", id=number))
            self._beside(mark.span.end, mark.span).extend([make("commentRangeEnd", id=number), reference])
            lines = [directed_paragraph(line) for line in mark.comment.split("\n")]
            lines[0].insert(len(lines[0].findall(w("pPr"))), make("r", make("annotationRef")))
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
        written: list[Element] = []
        # From the end, so that each cut moves only what the previous cut left.
        for index in sorted(self._before.keys() | self._after.keys() | self._deleted, reverse=True):
            piece = self._runs[index].piece
            if after := self._after[index]:
                put_after(self._block(piece, after=True), after)
            if before := self._before[index]:
                block = self._block(piece, after=False)
                for element in before:
                    block.addprevious(element)
            written += before + after
            if index in self._deleted:
                run = alone(piece.node)
                for node in run.iter(w("t")):
                    node.tag = w("delText")
                run.addprevious(change := self._change("del"))
                change.append(run)
                written.append(change)
        # Word undoes a change in a bound control, a plain one may hold only one run, and LibreOffice drops
        # the text of one that has a comment in it. So a control with a mark inside becomes ordinary text.
        for control in dict.fromkeys(one for element in written for one in element.iterancestors(w("sdt"))):
            if control in self._fields:
                self._body.unlink(self._fields[control])
            if control.getparent() is not None:
                unwrap(control)
        return self._body.to_bytes(**self._parts if len(self._comments) else {})

    def _block(self, piece: Piece, after: bool) -> Element:
        """What to write beside: outside the field or the content control that ends here."""
        field = self._field_of.get(piece.node)
        edge = self._body.edge(field, piece, after) if field else None
        block = with_run(piece.node) if edge is None else edge
        while True:
            parent = parent_of(block)
            is_last = next(block.itersiblings(*_CONTENT, preceding=not after), None) is None
            if parent.tag in (w("ins"), w("moveTo")):  # Tracked insertions cannot nest.
                block = alone(block)
            elif parent.tag == w("sdtContent") and is_last:
                block = parent_of(parent)
            else:
                return block


def _cut(paragraph: Paragraph, start: int, places: list[int]) -> list[_Run]:
    """Each piece, or part of a piece between two places. An unmarked paragraph is left alone."""
    end = start + len(paragraph.text)
    if bisect_left(places, start) == bisect_left(places, end + len(BREAK)):
        return []
    if not paragraph.pieces:
        paragraph.element.append(make("r", node := text_node(paragraph.element, "")))
        return [_Run(start, start, Piece(node, ""))]
    runs = []
    for piece in paragraph.pieces:
        end = start + len(piece.text)
        inside = places[bisect_right(places, start) : bisect_left(places, end)]
        if inside:
            parts = [(a, b, piece.text[a - start : b - start]) for a, b in pairwise([start, *inside, end])]
            cuts = [_Run(a, b, Piece(text_element(text), text)) for a, b, text in parts]
            put_after(piece.node, [run.piece.node for run in cuts])
            detach(piece.node)
            runs += cuts
        else:
            runs.append(_Run(start, end, piece))
        start = end
    return runs
