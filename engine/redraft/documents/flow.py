"""Gathering the text of an HTML or Rich Text file into paragraphs, as it comes."""

import re

from redraft import limits
from redraft.documents.content import Extract
from redraft.documents.refusals import only_pictures
from redraft.text.blocks import Role
from redraft.text.protected import PICTURE

_PLACE = "\0"
"""A picture, until the words around it are known."""
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufeff]")
_PICTURES = re.compile(rf"{_PLACE}(?: *+{_PLACE})*+")
_IN_SENTENCE = re.compile(r"(?:[\w,;] |\()\Z")
_GOES_ON = re.compile(r" *+(?:[a-z.,;:!?)]|\Z)")
_BLANK_LINES = re.compile(r"\n(?:[ \t]*+\n)++")


class Flow:
    def __init__(self, name: str) -> None:
        self._name = name
        self._paragraphs: list[tuple[str, Role]] = []
        self._parts: list[str] = []
        self._length = 0
        self._has_pictures = False
        self.has_asides = False

    @property
    def wants_space(self) -> bool:
        """False at the start of a line, and after a space."""
        return bool(self._parts) and not self._parts[-1][-1].isspace()

    def add(self, text: str) -> None:
        if text := _UNPRINTABLE.sub("", text):
            self._parts.append(text)
            self._length += len(text)
            limits.check_length(self._length, self._name)

    def add_picture(self) -> None:
        self._parts.append(_PLACE)
        self._has_pictures = True

    def end_paragraph(self, role: Role = "paragraph") -> None:
        if not self._parts:
            return
        text = _PICTURES.sub(_label, "".join(self._parts))
        self._parts.clear()
        for paragraph in _BLANK_LINES.split(text):
            if paragraph.strip():
                lines = (line.rstrip(" ") for line in paragraph.strip().split("\n"))
                self._paragraphs.append(("\n".join(lines), role))
        if len(self._paragraphs) > limits.MAX_PARAGRAPHS:
            raise limits.TooLarge(self._name, f"{limits.MAX_PARAGRAPHS:,} paragraphs")

    def extract(self) -> Extract:
        self.end_paragraph()
        if self._has_pictures and not self._paragraphs and not self.has_asides:
            raise only_pictures(self._name)
        return Extract(tuple(self._paragraphs), self.has_asides)


def _label(picture: re.Match[str]) -> str:
    """A label for a picture that stands for a word, and nothing for one beside the sentences."""
    text, (start, end) = picture.string, picture.span()
    before, after = text[max(0, start - 2) : start], text[end : end + 2]
    if _IN_SENTENCE.search(before) and (_GOES_ON.match(after) or after.startswith(" ")):
        return PICTURE
    opens_sentence = not before[-1:].strip() and after.startswith(" ") and after[1:].islower()
    return PICTURE if opens_sentence else ""
