"""Files that Redraft does not read, and what to do about each."""

import re

from redraft.errors import RedraftError

_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_PICTURE = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\0|MM\0\*|....ftyp|BM....\0\0\0\0", re.DOTALL
)
_RESAVE = "Open it in Word or Writer, and save it as .docx or .odt."


def locked(name: str) -> RedraftError:
    return RedraftError(f"{name} has a password. Open it in Word or Writer, and save a copy without one.")


def damaged(name: str) -> RedraftError:
    return RedraftError(f"{name} is damaged. Open it in Word or Writer, and save it again from there.")


def refuse_other_formats(data: bytes, name: str, suffix: str) -> None:
    """Go by the first bytes, since people rename files to change their format."""
    if data.startswith(_OLD_OFFICE):
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise locked(name)
        raise RedraftError(f"{name} is an old Word file (.doc). {_RESAVE}")
    if data.startswith(b"%PDF-"):
        raise RedraftError(
            f"{name} is a PDF, which Redraft cannot change. Open the file that it was made from, "
            "or copy its text and paste it into a new essay."
        )
    if data.startswith(b"{\\rtf"):
        raise RedraftError(f"{name} is a Rich Text file (.rtf). {_RESAVE}")
    if _PICTURE.match(data):
        raise RedraftError(
            f"{name} is a picture, not text. Type the essay in, or open the file that has its text."
        )
    if not data.startswith(_ZIP):
        if data and suffix in (".docx", ".odt"):
            raise RedraftError(
                f"{name} is not really a {suffix} file. If it is plain text, rename it to end in .txt."
            )
        return
    # A zip file lists its members' names unpacked.
    is_writer = b"mimetypeapplication/vnd.oasis.opendocument.text" in data[:100]
    inside = ".odt" if is_writer else ".docx" if b"word/document" in data else None
    if inside and inside != suffix:
        raise RedraftError(f"{name} is really a {inside} file. Rename it to end in {inside}.")
    if not inside and suffix not in (".docx", ".odt"):
        raise RedraftError(
            f"{name} is not a format that Redraft reads. In the program that made it, save it as .docx."
        )
