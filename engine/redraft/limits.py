"""How much Redraft takes in. Each limit is well above a 100,000-word thesis."""

from redraft.errors import RedraftError

MEGABYTE = 1_000_000

MAX_CHARACTERS = 3_000_000
"""An essay's length: about half a million words."""
MAX_PARAGRAPHS = 100_000
"""In a Word or Writer file, where each cell of a table is one."""
MAX_PAGES = 2_000
"""In a PDF."""
MAX_TEXT_BYTES = 4 * MAX_CHARACTERS
"""A text file. No encoding needs more than four bytes for a character."""
MAX_ARCHIVE_BYTES = 150 * MEGABYTE
"""A Word, Writer, Rich Text or PDF file with its pictures, both packed and unpacked."""
MAX_ARCHIVE_MEMBERS = 10_000
MAX_XML_BYTES = 40 * MEGABYTE
"""The part of such a file that holds its text and formatting, unpacked. Also an HTML file."""
MAX_XML_TAGS = 2_000_000
"""A parsed tag costs far more memory than its bytes do."""
MAX_DOWNLOAD_BYTES = 1000 * MEGABYTE
"""A class's ZIP or its unpacked folder, with the ZIPs inside it, once unpacked."""
MAX_DOWNLOAD_ENTRIES = 10_000
"""Its files and folders, or the rows of a sheet."""
MAX_DOWNLOAD_DEPTH = 16
"""Folders inside folders."""


class TooLarge(RedraftError):
    """Input that is past a limit."""

    def __init__(self, name: str, limit: str) -> None:
        super().__init__(f"{name} is too large: the limit is {limit}. Split it into smaller parts.")


def check_length(characters: int, name: str = "The text") -> None:
    if characters > MAX_CHARACTERS:
        raise TooLarge(name, f"{MAX_CHARACTERS:,} characters")


def check_size(size: int, limit: int, name: str, counting: str = "") -> None:
    if size > limit:
        raise TooLarge(name, f"{limit // MEGABYTE} MB {counting}".rstrip())
