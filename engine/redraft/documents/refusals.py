"""Files that Redraft does not read, and what to do about each."""

import re

from redraft.errors import RedraftError

_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_PICTURE = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\0|MM\0\*|....ftyp|BM....\0\0\0\0", re.DOTALL
)
_RESAVE = "Open it in Word or Writer, and save it as .docx or .odt."
_TYPE_IT = "Type the essay in, or open the file that has its text."
_LINKS = (".url", ".webloc", ".website", ".desktop", ".lnk", ".gdoc", ".gsheet", ".gslides")


def locked(name: str) -> RedraftError:
    return RedraftError(f"{name} has a password. Open it in Word or Writer, and save a copy without one.")


def damaged(name: str) -> RedraftError:
    return RedraftError(f"{name} is damaged. Open it in Word or Writer, and save it again from there.")


def only_pictures(name: str) -> RedraftError:
    return RedraftError(f"{name} has only pictures, such as a scan or a photo, and no text. {_TYPE_IT}")


def only_a_link(name: str) -> RedraftError:
    return RedraftError(
        f"{name} is a link, not the essay itself. Open it in a browser, and download the essay as .docx."
    )


def misnamed(name: str, suffix: str) -> RedraftError:
    return RedraftError(
        f"{name} is not really a {suffix} file. If it is plain text, rename it to end in .txt."
    )


def refuse_other_formats(data: bytes, name: str, suffix: str) -> None:
    """Go by the first bytes, since people rename files to change their format."""
    if data.startswith(_OLD_OFFICE):
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise locked(name)
        raise RedraftError(f"{name} is an old Word file (.doc). {_RESAVE}")
    if _PICTURE.match(data) or name.lower().endswith(".svg"):
        raise RedraftError(f"{name} is a picture, not text. {_TYPE_IT}")
    if name.lower().endswith(_LINKS) or data.startswith(b"[InternetShortcut]"):
        raise only_a_link(name)
    if not data.startswith(_ZIP):
        if data and suffix in (".docx", ".odt"):
            raise misnamed(name, suffix)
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
