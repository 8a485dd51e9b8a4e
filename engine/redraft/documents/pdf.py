"""PDF files: the lines of text on each page, and what else the pages show."""

import math
import re
import threading
import zlib
from collections.abc import Iterator
from contextlib import closing
from ctypes import c_double
from dataclasses import dataclass
from itertools import accumulate

import pypdfium2 as pdfium
from pypdfium2 import raw

from redraft import limits
from redraft.documents.content import Extract
from redraft.documents.pdf_layout import Line, Page, paragraphs, without_margins
from redraft.documents.pdf_words import UNKNOWN, is_garbled, mended
from redraft.documents.refusals import only_pictures
from redraft.errors import RedraftError
from redraft.text.protected import PICTURE
from redraft.text.results import Unchecked

_LOCK = threading.Lock()
"""PDFium may be used by only one thread at a time."""
_STREAM = re.compile(rb">>\s*+stream\r?\n")
_DEFLATED = re.compile(rb"/Filter\s*+\[?\s*+/FlateDecode")
_WORD = re.compile(r"[^ \t\r\n\xa0\0\x02]++\x02?")
"""PDFium gives a hyphen at the end of a line as 0x02."""
_NOTE_MARK = re.compile(r"(?:(?<=[^\W\d_]{3})|(?<=[^\W\d_][.,;:!?”’)])|(?<=[.,!?][”’\")]))\d{1,3}\Z")
_ON_TOP = (raw.FPDF_ANNOT_FREETEXT, raw.FPDF_ANNOT_INK)
_CELL_GAP = 2.5
"""In font sizes. Words that are further apart stand in different cells or columns."""
_LARGE_PICTURE = 0.25
"""The share of a page that a photograph of writing would take."""
_MANY_SHAPES = 200
"""Handwriting, and letters that were turned into outlines, are drawn as shapes."""
_CAPTION = 12
"""In words. A picture with no more beside it is all that its page says."""

_Box = tuple[float, float, float, float]
"""Left, bottom, right and top."""


@dataclass(frozen=True, slots=True)
class _Drawn:
    """What a page shows besides its lines."""

    has_picture: bool
    has_writing_on_top: bool
    is_garbled: bool


def read_pdf(data: bytes, name: str) -> Extract:
    if b"%%EOF" not in data.rstrip(b"\0")[-4096:]:
        raise _damaged(name)
    _check_streams(data, name)
    try:
        with _LOCK, closing(pdfium.PdfDocument(data)) as pdf:
            read = list(_pages(pdf, name))
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise RedraftError(f"{name} has a password. Open it, and save a copy without one.") from None
        raise _damaged(name) from error
    pages, has_asides = without_margins([page for page, _ in read])
    return _extract(pages, [drawn for _, drawn in read], has_asides, name)


def _damaged(name: str) -> RedraftError:
    return RedraftError(f"{name} is damaged. Get the file again, or open the one that it was made from.")


def _check_streams(data: bytes, name: str) -> None:
    """PDFium unpacks any amount, and takes a page that it cannot unpack for a shorter one."""
    if b"/Encrypt" in data:
        return
    total, view = 0, memoryview(data)
    for stream in _STREAM.finditer(data):
        header = data[max(0, stream.start() - 1000) : stream.start()].rpartition(b" obj")[2]
        if not _DEFLATED.search(header) or re.search(rb"/Subtype\s*+/Image", header):
            continue
        size, unpacker = 0, zlib.decompressobj()
        try:
            for start in range(stream.end(), len(data), 8192):
                size += len(unpacker.decompress(view[start : start + 8192]))
                limits.check_size(size, limits.MAX_XML_BYTES, name, "of text and formatting")
                if unpacker.eof:
                    break
        except zlib.error:
            # Only a page's own content has none of these.
            if not re.search(rb"/(?:Type|Subtype|Length1|N)\b", header):
                raise _damaged(name) from None
        total += size
        limits.check_size(total, limits.MAX_ARCHIVE_BYTES, name, "once unpacked")


def _pages(pdf: pdfium.PdfDocument, name: str) -> Iterator[tuple[Page, _Drawn]]:
    if len(pdf) > limits.MAX_PAGES:
        raise limits.TooLarge(name, f"{limits.MAX_PAGES:,} pages")
    # Counting is far quicker than placing the words, so a file that is too long is refused early.
    for length in accumulate(text.count_chars() for _, text in _opened(pdf)):
        limits.check_length(length, name)
    for page, text in _opened(pdf):
        lines = list(_lines(text.raw, page.get_bbox()))
        garbled = _lacks_letters(text.raw) and is_garbled(" ".join(line.text for line in lines))
        drawn = _Drawn(_has_picture(page, text), _has_writing_on_top(page), garbled)
        yield Page(() if garbled else tuple(lines)), drawn


def _opened(pdf: pdfium.PdfDocument) -> Iterator[tuple[pdfium.PdfPage, pdfium.PdfTextPage]]:
    for index in range(len(pdf)):
        with closing(pdf[index]) as page, closing(page.get_textpage()) as text:
            yield page, text


def _lines(text: raw.FPDF_TEXTPAGE, paper: _Box) -> Iterator[Line]:
    """In the order of the file, which word processors write as it is read."""
    codes = (raw.FPDFText_GetUnicode(text, index) for index in range(raw.FPDFText_CountChars(text)))
    characters = "".join(chr(code) if 0 < code < 0x110000 else UNKNOWN for code in codes)
    line = None
    for match in _WORD.finditer(characters):
        word = _word(text, match[0], match.start(), paper)
        if word is None:
            continue
        if line and _goes_on(line, word):
            if _is_raised(word, line) and word.text.isdecimal():
                line = line.joined(word, "", "")
            else:
                # PDFium takes a raised letter, as in "5th", for a new line.
                touches = -0.2 * line.size < word.left - line.right < 0.08 * line.size
                is_apart = not touches or characters[match.start() - 1] == " " or line.text == "•"
                line = line.joined(word, " " * is_apart, word.text)
        else:
            if line:
                yield line
            line = word
    if line:
        yield line


def _goes_on(line: Line, word: Line) -> bool:
    size = max(line.size, word.size)
    if abs(word.depth - line.depth) > 0.6 * size:
        return False
    is_bullet = len(line.text) < 4 and not line.text.isalnum()
    # Right-to-left words come in the order of reading.
    return max(word.left - line.right, line.left - word.right) < _CELL_GAP * size * (1 + is_bullet)


def _is_raised(word: Line, line: Line) -> bool:
    return word.size < 0.85 * line.size and word.depth < line.depth and not line.text[-1].isdecimal()


def _word(text: raw.FPDF_TEXTPAGE, letters: str, first: int, paper: _Box) -> Line | None:
    """None for what is not there to read: a watermark, or a scanner's hidden guesses at the words."""
    last = first + len(letters) - 1
    matrix, x, y, box = raw.FS_MATRIX(), c_double(), c_double(), raw.FS_RECTF()
    raw.FPDFText_GetMatrix(text, first, matrix)
    raw.FPDFText_GetCharOrigin(text, first, x, y)
    raw.FPDFText_GetLooseCharBox(text, last, box)
    mode = raw.FPDFTextObj_GetTextRenderMode(raw.FPDFText_GetTextObject(text, first))
    turns = math.atan2(matrix.b, matrix.a) / (math.pi / 2)
    left, bottom, right, top = paper
    is_on_paper = left - 1 <= x.value <= right and bottom <= y.value <= top
    if (
        mode == raw.FPDF_TEXTRENDERMODE_INVISIBLE
        or not abs(turns - round(turns, 0)) < 0.15
        or not is_on_paper
    ):
        return None
    size = _size(text, first)
    if (mark := _NOTE_MARK.search(letters)) and _size(text, last) < 0.85 * size:
        letters = letters[: mark.start()]
    # As complex numbers, places turn with the text so that it runs from left to right.
    turn = 1j ** -round(turns)
    start = complex(x.value, y.value) * turn
    ends = complex(box.left, box.bottom) * turn, complex(box.right, box.top) * turn
    low, high = sorted(((complex(left, bottom) * turn).imag, (complex(right, top) * turn).imag))
    width = max(end.real for end in ends) - start.real
    return Line(mended(letters), start.real, start.real + width, high - start.imag, size, width, high - low)


def _size(text: raw.FPDF_TEXTPAGE, index: int) -> float:
    matrix = raw.FS_MATRIX()
    raw.FPDFText_GetMatrix(text, index, matrix)
    return max(0.1, abs(float(raw.FPDFText_GetFontSize(text, index))) * math.hypot(matrix.a, matrix.b))


def _lacks_letters(text: raw.FPDF_TEXTPAGE) -> bool:
    """Whether many of a page's signs come from fonts that do not say which letters they are."""
    sample = range(0, raw.FPDFText_CountChars(text), 7)
    return 3 * sum(raw.FPDFText_HasUnicodeMapError(text, index) == 1 for index in sample) > len(sample)


def _has_picture(page: pdfium.PdfPage, text: pdfium.PdfTextPage) -> bool:
    """Whether there is a picture that could be of writing. A background with text on it is none."""
    covered, shapes = 0.0, 0
    for thing in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE, raw.FPDF_PAGEOBJ_PATH]):
        if thing.type == raw.FPDF_PAGEOBJ_PATH:
            shapes += 1 + raw.FPDFPath_CountSegments(thing.raw) // 20
            continue
        box, outer = thing.get_bounds(), thing.container
        while outer:
            box, outer = outer.get_matrix().on_rect(*box), outer.container
        area = (box[2] - box[0]) * (box[3] - box[1]) / max(1, math.prod(page.get_size()))
        if area < _LARGE_PICTURE or not _has_text_on(text, box):
            covered += area
    return covered >= _LARGE_PICTURE or (shapes > _MANY_SHAPES and text.count_chars() < 6 * _CAPTION)


def _has_text_on(text: pdfium.PdfTextPage, box: _Box) -> bool:
    return sum(len(line.text.split()) for line in _lines(text.raw, box)) > _CAPTION


def _has_writing_on_top(page: pdfium.PdfPage) -> bool:
    """What is typed into a form, or typed or drawn over a page, is stored apart from its text."""
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        note = raw.FPDFPage_GetAnnot(page, index)
        kind = raw.FPDFAnnot_GetSubtype(note)
        # In bytes of UTF-16. The value of a tick box is no longer.
        is_filled = kind == raw.FPDF_ANNOT_WIDGET and raw.FPDFAnnot_GetStringValue(note, b"V", None, 0) > 8
        raw.FPDFPage_CloseAnnot(note)
        if is_filled or kind in _ON_TOP:
            return True
    return False


def _extract(pages: list[Page], drawings: list[_Drawn], has_asides: bool, name: str) -> Extract:
    lost = [
        drawn.is_garbled or (drawn.has_picture and page.word_count <= _CAPTION)
        for page, drawn in zip(pages, drawings, strict=True)
    ]
    if any(lost) and all(is_lost or not page.lines for page, is_lost in zip(pages, lost, strict=True)):
        if any(drawn.is_garbled for drawn in drawings):
            raise RedraftError(
                f"{name} does not say which letters its signs are. Open the file that it was made from."
            )
        raise only_pictures(name)
    found = paragraphs([Page(page.lines, is_lost) for page, is_lost in zip(pages, lost, strict=True)])
    labels, ends, position = {}, {}, 0
    for paragraph in found:
        end = position + len(paragraph.text)
        if paragraph.text == PICTURE:
            labels[paragraph.page] = position
        ends[paragraph.page], position = end, end + 2
    unread, place = [], 0
    for index, (page, drawn) in enumerate(zip(pages, drawings, strict=True)):
        place = ends.get(index, place)
        if lost[index]:
            what = "cannot be read as letters" if drawn.is_garbled else "is a picture"
            reason = f"Page {index + 1} {what}, so its words are not shown or checked."
            unread.append(Unchecked(labels[index], labels[index] + len(PICTURE), reason))
        elif reason := _partly_read(page, drawn):
            unread.append(Unchecked(place, place, f"Page {index + 1} {reason}"))
    return Extract(tuple((one.text, one.role) for one in found), has_asides, tuple(unread))


def _partly_read(page: Page, drawn: _Drawn) -> str:
    if drawn.has_writing_on_top:
        return "has words in a form or on top of the page. They are not shown or checked."
    if drawn.has_picture:
        return "has a large picture. Any words in it are not checked."
    if any(UNKNOWN in line.text for line in page.lines):
        return f"has letters that cannot be read, shown as {UNKNOWN}. Their words are not checked."
    return ""
