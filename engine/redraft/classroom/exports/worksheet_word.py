"""A worksheet and its key as Word files, for a teacher to change before printing."""

from collections.abc import Iterable

from redraft.classroom.exports.worksheet import KEY_CAUTION, KEY_TITLE, TITLE, Worksheet
from redraft.documents.archive import Element
from redraft.documents.body import storable
from redraft.documents.word import WordBody
from redraft.documents.word_package import make, w
from redraft.documents.word_runs import directed_paragraph, spelled

_GREY, _RED, _GREEN = "545B64", "B3261E", "146E3C"
_INDENT, _TEXT_WIDTH = "480", "9638"
"""In twentieths of a point, as are the other lengths."""


def worksheet_docx(worksheet: Worksheet) -> bytes:
    paragraphs = [_heading(TITLE, 0), directed_paragraph(storable(worksheet.task))]
    for section in worksheet.sections:
        paragraphs.append(_heading(section.title, 1))
        paragraphs += [directed_paragraph(storable(section.rule), [make("keepNext")])] if section.rule else []
        for number, exercise in section.exercises:
            paragraphs.append(_numbered(number, _run(exercise.question), _small(f"  {exercise.clue}")))
            paragraphs += [_writing_line() for _ in range(exercise.writing_lines)]
    return _document([*paragraphs, *map(directed_paragraph, map(storable, worksheet.notices))])


def key_docx(worksheet: Worksheet) -> bytes:
    paragraphs = [_heading(KEY_TITLE, 0), make("p", _run(KEY_CAUTION))]
    for number, exercise in worksheet.exercises:
        runs = []
        for kept, old, new in exercise.changes:
            runs += [_run(kept), _run(old, make("strike"), make("color", val=_RED))]
            runs += [_run(" " * bool(old and new))]
            runs += [_run(new, make("color", val=_GREEN), make("u", val="single"))]
        paragraphs.append(_numbered(number, *runs))
        paragraphs.append(make("p", make("pPr", make("ind", left=_INDENT)), _small(exercise.titles)))
    return _document(paragraphs)


def _heading(text: str, level: int) -> Element:
    size = ("34", "26")[level]
    layout = [make("keepNext"), make("spacing", before="200", after="80"), make("outlineLvl", val=str(level))]
    look = [make("b"), make("bCs"), make("sz", val=size), make("szCs", val=size)]
    return directed_paragraph(storable(text), layout, look)


def _numbered(number: int, *runs: Element) -> Element:
    layout = make("keepNext"), make("spacing", after="0"), make("ind", left=_INDENT, hanging=_INDENT)
    return make("p", make("pPr", *layout), _run(f"{number}.\t"), *runs)


def _writing_line() -> Element:
    tabs = make("tabs", make("tab", val="right", leader="underscore", pos=_TEXT_WIDTH))
    layout = make("pPr", tabs, make("spacing", before="160", after="80"), make("ind", left=_INDENT))
    return make("p", layout, _run("\t", make("color", val="A0A0A0")))


def _small(text: str) -> Element:
    return _run(text, make("color", val=_GREY), make("sz", val="18"))


def _run(text: str, *look: Element) -> Element:
    return make("r", make("rPr", *look), *spelled(storable(text)))


def _document(paragraphs: Iterable[Element]) -> bytes:
    blank = WordBody(b"", "worksheet.docx")
    margins = dict.fromkeys(("top", "right", "bottom", "left"), "1134")
    page = make("pgSz", w="11906", h="16838"), make("pgMar", **margins, header="0", footer="0", gutter="0")
    body = next(blank.root.iter(w("body")))
    body[:] = [*paragraphs, make("sectPr", *page)]
    return blank.to_bytes()
