"""An essay and the file that it came from."""

from dataclasses import dataclass
from pathlib import Path

from redraft.documents.content import Comment
from redraft.errors import RedraftError
from redraft.storage import write_atomically
from redraft.text.spans import Span

SUFFIXES = (".txt", ".md", ".docx", ".odt")


@dataclass(frozen=True, slots=True)
class Document:
    text: str
    path: Path | None = None
    encoding: str | None = "utf-8"
    comments: tuple[Comment, ...] = ()

    def markup(self, text: str) -> tuple[Span, ...]:
        return ()

    def losses(self, text: str, path: Path) -> list[str]:
        return []

    def save(self, text: str, path: Path, encoding: str | None = None) -> "Document":
        write_atomically(path, text.encode(encoding or "utf-8"))
        return Document(text, path)


def new_document() -> Document:
    return Document("")


def open_document(path: Path, encoding: str | None = None) -> Document:
    try:
        return Document(path.read_bytes().decode(encoding or "utf-8-sig"), path)
    except (OSError, UnicodeError) as error:
        raise RedraftError(f"Cannot open {path}: {error}") from error


def decode_text(data: bytes, name: str) -> Document:
    return Document(data.decode("utf-8-sig"))
