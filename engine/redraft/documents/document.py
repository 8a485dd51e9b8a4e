"""An essay and the file that it came from."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from redraft import limits
from redraft.documents import plain
from redraft.documents.content import Comment, Extract
from redraft.documents.refusals import misnamed, refuse_other_formats
from redraft.errors import RedraftError
from redraft.storage import long_path, write_atomically
from redraft.text.blocks import Role
from redraft.text.results import Unchecked
from redraft.text.spans import Span

if TYPE_CHECKING:
    from redraft.documents.body import Body

WRITTEN = (".txt", ".md", ".docx", ".odt")
SUFFIXES = (*WRITTEN, ".pdf", ".rtf", ".html", ".htm")
"""Those that Redraft reads."""
ASIDES = "Footnotes, text boxes, headers, footers and inserted files are not checked."
INSERTED_FILES = (
    "Some text was put in from another file, and is not shown or checked. "
    "To check it, open the essay in Word and save it again."
)
_RICH = (".docx", ".odt")
_READ_ONLY = (".pdf", ".rtf", ".html")
_SAME_AS = {".markdown": ".md", ".htm": ".html", ".xhtml": ".html"}
_SIZES = dict.fromkeys((*_RICH, ".pdf", ".rtf"), limits.MAX_ARCHIVE_BYTES) | {".html": limits.MAX_XML_BYTES}
_STARTS = {
    ".pdf": re.compile(rb"%PDF-"),
    ".rtf": re.compile(rb"(?:\xef\xbb\xbf)?\s*+\{\\rtf"),
    ".html": re.compile(rb"(?i)(?:\xef\xbb\xbf)?\s*+<(?:!doctype html|html)\b"),
}
_NOT_WRITTEN = (".doc", ".docm", ".dotx", ".pages", ".fodt", ".ott", ".wps")
"""Text saved under one of these names would be a file that its own program cannot open."""

_ONLY_TEXT = (
    "A {suffix} copy gets only the text. Formatting, tables, pictures, footnotes and comments stay in {name}."
)
_NO_TEXT = "This file has pictures, but no text. Redraft cannot read the words in a picture."
_LEFT_OUT = "The text has invisible control characters that a {suffix} file cannot hold. They are left out."


@dataclass(frozen=True, slots=True)
class Document:
    """A file as it was when opened or saved. The text being edited lives elsewhere and is passed in."""

    text: str
    path: Path | None = None
    encoding: str | None = "utf-8"
    """None for any but a text file."""
    comments: tuple[Comment, ...] = ()
    format: str = ".txt"
    """One of `SUFFIXES`."""
    source: bytes = field(default=b"", repr=False)
    """The file's bytes. Saving changes these, not whatever is on the disk by then."""
    _marked: bool = False
    has_asides: bool = False
    """Whether it has footnotes, text boxes, headers or footers, which are kept but are not in `text`."""
    _roles: tuple[tuple[str, Role], ...] = field(default=(), repr=False)
    unread: tuple[Unchecked, ...] = ()
    """The places where the essay itself has more than `text` shows, such as a scanned page."""

    @property
    def is_read_only(self) -> bool:
        """Whether it can be saved only as another file, in one of the `WRITTEN` formats."""
        return self.format in _READ_ONLY

    @property
    def name(self) -> str:
        return self.path.name if self.path else "The essay"

    def markup(self, text: str) -> tuple[Span, ...]:
        """The spans of `text` that are syntax. An empty one starts a list item or cell, or ends a heading."""
        if self.format == ".md":
            from redraft.documents.markdown import markup

            return markup(text)
        if any(role != "paragraph" for _, role in self._roles):
            from redraft.documents.roles import role_markup

            return role_markup(self._roles, text)
        return ()

    def losses(self, text: str, path: Path) -> list[str]:
        """What saving `text` to `path` would not keep, in words for the writer."""
        target = _written_as(path)
        losses = []
        if self.format in _RICH and target != self.format:
            losses.append(_ONLY_TEXT.format(suffix=target, name=self.name))
        kept = _storable(text, target)
        if len(kept) < len(text) - text.count("\r\n") * (target in _RICH):
            losses.append(_LEFT_OUT.format(suffix=target))
        if target == self.format and target in _RICH and kept != self.text:
            from redraft.documents.rewriting import rewrite

            losses += rewrite(_body(self.source, self.name, target), kept)
        return losses

    def check_target(self, path: Path) -> None:
        """Refuse a name that this essay cannot be saved under."""
        target = _format_of(path) if self.is_read_only else _written_as(path)
        if target in _READ_ONLY or path.suffix.lower() in _NOT_WRITTEN:
            raise RedraftError(f"Cannot save {path.name}: Redraft saves only {', '.join(WRITTEN)} files.")
        if self.is_read_only and self.path and long_path(path).resolve() == long_path(self.path).resolve():
            raise RedraftError(
                f"Cannot save {path.name}: it is really a {self.format} file, which Redraft only reads. "
                "Save under another name."
            )

    def save(self, text: str, path: Path, encoding: str | None = None) -> "Document":
        """Write `text` in the format that `path` names, and return the file as it now is."""
        self.check_target(path)
        target = _written_as(path)
        text = _storable(text, target)
        if target in _RICH:
            data, lines_may_stay = self._rich_bytes(text, path.name, target)
        else:
            own = plain.Encoding(self.encoding or "utf-8", self._marked)
            wanted = plain.named_encoding(encoding, self.source) if encoding else own
            wanted = own if wanted.name == own.name and not wanted.marked else wanted
            data = plain.encode(plain.with_line_ends(text, self.text), path.name, wanted)
            encoding = wanted.name
        # Read back first: a file that would not open again, word for word, never replaces one that does.
        saved = _read(data, path.name, target, encoding, path)
        if target not in _RICH:
            plain.check_kept(text, saved.text, path.name, saved.encoding)
        elif saved.text != text and not (lines_may_stay and saved.text.split() == text.split()):
            raise RedraftError(
                f"Cannot save {path.name} without changing your text, so nothing was written. "
                "Save it as .txt."
            )
        write_atomically(path, data)
        return saved

    def _rich_bytes(self, text: str, name: str, target: str) -> tuple[bytes, bool]:
        """The file, and whether the writer was warned that empty lines stay in it."""
        from redraft.documents.paragraphs import KEPT_CELL
        from redraft.documents.rewriting import rewrite

        source = self.source if target == self.format else b""
        if source and text == self.text:
            return source, False
        body = _body(source, name, target)
        losses = rewrite(body, text)
        return body.to_bytes(), KEPT_CELL in losses


def new_document() -> Document:
    return Document("")


def open_document(path: Path, encoding: str | None = None, keep_tags: bool = False) -> Document:
    """Read an essay. A name that is not in `SUFFIXES` is plain text, and with `keep_tags` so is HTML."""
    suffix = _written_as(path) if keep_tags else _format_of(path)
    limit = _SIZES.get(suffix, limits.MAX_TEXT_BYTES)
    try:
        place = long_path(path)
        if place.is_dir():
            raise RedraftError(f"{path} is a folder. Choose an essay inside it.")
        with place.open("rb") as file:
            size = place.stat().st_size
            # A pipe has no size to go by. Of a huge file, only the bytes that tell its kind are read.
            data = file.read(100 if size > limit else -1) if place.is_file() else file.read(limit + 1)
    except FileNotFoundError:
        raise RedraftError(f"Cannot find {path}. Check its name, and that it has not been moved.") from None
    except PermissionError:
        raise RedraftError(f"You are not allowed to read {path}, or another program has it open.") from None
    except OSError as error:
        raise RedraftError(f"Cannot read {path}: {error.strerror}.") from error
    suffix = _really(data, path.name, suffix)
    limits.check_size(max(size, len(data)), limit, path.name)
    return _read(data, path.name, suffix, encoding, path)


def decode_text(data: bytes, name: str, encoding: str | None = None) -> Document:
    """Text that has no file, such as standard input."""
    suffix = _really(data, name, ".txt")
    limits.check_size(len(data), limits.MAX_TEXT_BYTES, name)
    return _read(data, name, suffix, encoding, None)


def is_web_page(path: Path) -> bool:
    return _format_of(path) == ".html"


def _really(data: bytes, name: str, suffix: str) -> str:
    """The format that the first bytes show. Many a .doc is Rich Text or HTML, and TextEdit's .txt may be."""
    # HTML in a text file or on standard input is read as it is, and given back with its tags.
    is_text = suffix in (".txt", ".md") and not name.lower().endswith(_NOT_WRITTEN)
    for kind, start in _STARTS.items():
        if start.match(data) and not (kind == ".html" and is_text):
            return kind
    refuse_other_formats(data, name, suffix)
    if suffix in (".pdf", ".rtf") and not data:
        raise RedraftError(f"{name} is empty. Get the file again.")
    if suffix == ".rtf" or (suffix == ".pdf" and b"%PDF-" not in data[:1024]):
        raise misnamed(name, suffix)
    return suffix


def _format_of(path: Path) -> str:
    suffix = _SAME_AS.get(path.suffix.lower(), path.suffix.lower())
    return suffix if suffix in SUFFIXES else ".txt"


def _written_as(path: Path) -> str:
    """A page's source is plain text, and is written as it stands."""
    return ".txt" if is_web_page(path) else _format_of(path)


def _storable(text: str, suffix: str) -> str:
    if suffix not in _RICH:
        return plain.storable(text)
    from redraft.documents.body import storable

    return storable(text)


def _read(data: bytes, name: str, suffix: str, encoding: str | None, path: Path | None) -> Document:
    if suffix in _READ_ONLY:
        read = _extract(data, name, suffix, encoding)
        limits.check_length(len(read.text), name)
        return Document(
            read.text, path, None, (), suffix, data, False, read.has_asides, read.paragraphs, read.unread
        )
    if suffix not in _RICH:
        text, found = plain.decode(data, name, encoding)
        limits.check_length(len(text), name)
        return Document(text, path, found.name, (), suffix, data, found.marked)
    body = _body(data, name, suffix)
    limits.check_length(len(body.text), name)
    comments = sorted(body.comments(), key=lambda comment: comment.span.start)
    roles = tuple((paragraph.text, paragraph.role) for paragraph in body.paragraphs)
    unread = tuple(Unchecked(place, place, INSERTED_FILES) for place in body.inserted_files())
    asides = bool(unread) or body.has_asides()
    if not asides and not body.text.strip() and body.has_pictures():
        unread = (Unchecked(0, 0, _NO_TEXT),)
    return Document(body.text, path, None, tuple(comments), suffix, data, False, asides, roles, unread)


def _extract(data: bytes, name: str, suffix: str, encoding: str | None) -> Extract:
    if suffix == ".pdf":
        from redraft.documents.pdf import read_pdf

        return read_pdf(data, name)
    if suffix == ".rtf":
        from redraft.documents.rich_text import read_rich_text

        return read_rich_text(data, name)
    from redraft.documents.web_page import read_web_page

    return read_web_page(data, name, encoding)


def _body(data: bytes, name: str, suffix: str) -> "Body":
    """No bytes make a blank document, as they do for the empty file that Windows makes with New."""
    if suffix == ".docx":
        from redraft.documents.word import WordBody

        return WordBody(data, name)
    from redraft.documents.writer import WriterBody

    return WriterBody(data, name)
