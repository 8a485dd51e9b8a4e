"""Text files, which keep their encoding, byte-order mark and line ends."""

from redraft.errors import RedraftError


class EncodingTooNarrow(RedraftError):
    """The text has a character that the file's encoding lacks. UTF-8 would hold it."""
