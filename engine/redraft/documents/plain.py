"""Text files, which keep their encoding, byte-order mark and line ends."""

import codecs
import math
import re
from collections import Counter
from dataclasses import dataclass

from redraft.errors import RedraftError
from redraft.text.edits import Edit, apply_edits

_MARK = "\ufeff"
_LINE_END = re.compile(r"\r\n?|\n")
_LIKELY = ["utf_8", "utf_32", "utf_16", "cp1252"]
"""In order. Allowed more, charset-normalizer takes many English essays for other languages' encodings."""
_BINARY = re.compile(r"[\x00-\x06]")
_MOST_BINARY = 0.03
"""A stray control character does not stop a text being one."""


class EncodingTooNarrow(RedraftError):
    """The text has a character that the file's encoding lacks. UTF-8 would hold it."""


@dataclass(frozen=True, slots=True)
class Encoding:
    name: str = "utf-8"
    """A codec that neither adds nor drops a byte-order mark."""
    marked: bool = False


def named_encoding(name: str, data: bytes = b"") -> Encoding:
    """The encoding that a user means by `name`. `data` settles the byte order."""
    try:
        "a".encode(name)
    except (LookupError, ValueError):
        raise RedraftError(f"There is no text encoding called {name!r}. Try utf-8 or cp1252.") from None
    codec = codecs.lookup(name).name
    if codec in ("utf-16", "utf-32"):
        return Encoding(
            f"{codec}-be" if data.startswith(_MARK.encode(f"{codec}-be")) else f"{codec}-le", True
        )
    return Encoding(codec.removesuffix("-sig"), codec.endswith("-sig"))


def decode(data: bytes, name: str, encoding: str | None) -> tuple[str, Encoding]:
    if encoding is None:
        from charset_normalizer import from_bytes

        # Its own ranking reads "15€" in UTF-8 as cp1252, and its threshold refuses "don´t".
        matches = from_bytes(data, cp_isolation=_LIKELY, threshold=math.inf, preemptive_behaviour=False)
        match = min(matches, key=lambda match: _LIKELY.index(match.encoding), default=None)
        if match is None or _BINARY.subn("", str(match))[1] > len(str(match)) * _MOST_BINARY:
            raise RedraftError(
                f"{name} does not look like text. If it is, name its encoding, or save it again as UTF-8."
            )
        encoding = match.encoding
    codec = named_encoding(encoding, data).name
    try:
        text = data.decode(codec)
    except UnicodeError:
        raise RedraftError(f"{name} is not in the encoding {encoding}. Choose another encoding.") from None
    return text.removeprefix(_MARK), Encoding(codec, text.startswith(_MARK))


def encode(text: str, name: str, encoding: Encoding) -> bytes:
    try:
        return (_MARK * encoding.marked + text).encode(encoding.name)
    except UnicodeEncodeError as error:
        raise EncodingTooNarrow(
            f"{name} is in the encoding {encoding.name}, which has no {error.object[error.start]!r}. "
            "Save it as UTF-8."
        ) from None


def check_kept(meant: str, read: str, name: str, encoding: str | None) -> None:
    """Some encodings write a character that they lack as one that looks like it: Shift JIS has \\ for ¥."""
    if _LINE_END.sub("\n", meant).lstrip(_MARK) != _LINE_END.sub("\n", read).lstrip(_MARK):
        raise EncodingTooNarrow(
            f"{name} is in the encoding {encoding}, which would change your letters. Save it as UTF-8."
        )


def storable(text: str) -> str:
    """`text`, less the marks of a binary file and the half characters that no encoding holds."""
    return re.sub(r"[\ud800-\udfff]", "", _BINARY.sub("", text))


def with_line_ends(text: str, original: str) -> str:
    """Give the lines of `text` their ends in `original`, and new lines the commonest one.

    A text that has a carriage return did not come through an editor, so its line ends are meant.
    """
    if "\r" in text or "\r" not in original:
        return text
    ends = _LINE_END.findall(original)
    (usual, count), *_ = Counter(ends).most_common(1)
    if count == len(ends):
        return text.replace("\n", usual)

    from redraft.documents.differences import differences

    before = _LINE_END.sub("\n", original)
    edits = differences(before, text)
    end_at = dict(zip((match.start() for match in re.finditer("\n", before)), ends, strict=True))
    for edit in edits:
        for position in range(edit.start, edit.end):
            end_at.pop(position, None)
    changes = [Edit(edit.start, edit.end, edit.replacement.replace("\n", f"{usual}\0")) for edit in edits]
    changes += [Edit(position, position + 1, f"{end}\0") for position, end in end_at.items()]
    # A NUL closes each line end for now, since a CR and then an LF must not be read back as one.
    return re.sub("(?<=\r\0)\n", "\r\n", apply_edits(before, changes)).replace("\0", "")
