"""Essays in files: one module a format. A format's libraries load when it is first used."""

from redraft.documents.content import Comment
from redraft.documents.document import (
    ASIDES,
    INSERTED_FILES,
    SUFFIXES,
    WRITTEN,
    Document,
    decode_text,
    is_web_page,
    new_document,
    open_document,
)
from redraft.documents.plain import EncodingTooNarrow

__all__ = [
    "ASIDES",
    "INSERTED_FILES",
    "SUFFIXES",
    "WRITTEN",
    "Comment",
    "Document",
    "EncodingTooNarrow",
    "decode_text",
    "is_web_page",
    "new_document",
    "open_document",
]
