"""Essays in files: one module a format. A format's libraries load when it is first used."""

from redraft.documents.content import Comment
from redraft.documents.document import (
    ASIDES,
    INSERTED_FILES,
    SUFFIXES,
    Document,
    check_target,
    decode_text,
    new_document,
    open_document,
)
from redraft.documents.plain import EncodingTooNarrow

__all__ = [
    "ASIDES",
    "INSERTED_FILES",
    "SUFFIXES",
    "Comment",
    "Document",
    "EncodingTooNarrow",
    "check_target",
    "decode_text",
    "new_document",
    "open_document",
]
