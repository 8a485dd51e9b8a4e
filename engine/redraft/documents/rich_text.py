"""Rich Text files (.rtf), as Word, WordPad, Writer and TextEdit save them."""

import codecs
import re
from contextlib import suppress
from copy import copy
from dataclasses import dataclass
from typing import Literal

from redraft import limits
from redraft.documents.content import Extract
from redraft.documents.flow import Flow
from redraft.documents.labels import EQUATION, field_label, symbol_label
from redraft.documents.refusals import damaged
from redraft.text.blocks import Role

_TOKEN = re.compile(
    rb"\\(?P<word>[a-zA-Z]{1,32})(?P<number>-?\d{1,10})? ?|\\'(?P<byte>[0-9a-fA-F]{2})|\\(?P<sign>.)"
    rb"|(?P<brace>[{}])|(?P<text>[^\\{}]++)",
    re.DOTALL,
)

_Target = Literal["essay", "aside", "fonts", "instruction", "nowhere"]

_TARGETS: dict[str, _Target] = {
    **dict.fromkeys(
        "colortbl stylesheet info listtable listoverridetable revtbl filetbl annotation nonshppict shprslt "
        "listtext pntext pntxta pntxtb xe tc txe nonesttables sp".split(),
        "nowhere",
    ),
    **dict.fromkeys(
        "footnote shptxt dptxbxtext header headerl headerr headerf footer footerl footerr footerf".split(),
        "aside",
    ),
    "fonttbl": "fonts",
    "fldinst": "instruction",
}
_OBJECTS = ("pict", "shppict", "mmath")
_CHARACTERS = dict(
    zip(
        "line tab emdash endash lquote rquote ldblquote rdblquote bullet emspace enspace qmspace ~ _".split(),
        "\n\t—–‘’“”•   \xa0-",
        strict=True,
    )
)
_PARAGRAPH_ENDS = ("par", "page", "sect", "cell", "nestcell", "row", "\n", "\r")
_CODE_PAGES = {"mac": 10000, "pc": 437, "pca": 850}
_CHARSETS = {
    **{0: 1252, 77: 10000, 128: 932, 129: 949, 130: 1361, 134: 936, 136: 950, 161: 1253, 162: 1254},
    **{163: 1258, 177: 1255, 178: 1256, 186: 1257, 204: 1251, 222: 874, 238: 1250, 254: 437, 255: 850},
}
"""The code page of each kind of font."""
_SYMBOLS = 2
_DEEPEST = 1000


@dataclass(slots=True)
class _Group:
    """What holds until a closing brace."""

    target: _Target = "essay"
    font: int | None = None
    fallback: int = 1
    """How many characters follow each Unicode one, for older readers."""
    hidden: bool = False
    deleted: bool = False
    role: Role = "paragraph"


def read_rich_text(data: bytes, name: str) -> Extract:
    if sum(map(data.count, (b"\\", b"{", b"}"))) > limits.MAX_XML_TAGS:
        raise limits.TooLarge(name, f"{limits.MAX_XML_TAGS:,} formatting tags and attributes")
    return _Reader(data, name).read()


def _codec(page: int) -> str:
    with suppress(LookupError):
        return codecs.lookup({10000: "mac_roman", 65001: "utf-8"}.get(page, f"cp{page}")).name
    return "cp1252"


class _Reader:
    def __init__(self, data: bytes, name: str) -> None:
        self._data, self._name, self._flow = data, name, Flow(name)
        self._groups = [_Group()]
        self._page, self._usual_font = 1252, 0
        self._charsets: dict[int | None, int] = {}
        self._font_names: dict[int | None, str] = {}
        self._bytes = bytearray()
        """Not yet decoded, since one character may take two."""
        self._half = ""
        """The first half of a character that takes two `\\u`."""
        self._to_skip = 0
        self._is_optional = False
        self._instruction = ""

    def read(self) -> Extract:
        position = self._data.index(b"{")
        while token := _TOKEN.match(self._data, position):
            position = token.end()
            word, number, byte, sign, brace, text = token.groups()
            if text:
                self._take_text(text)
            elif byte or sign in (b"\\", b"{", b"}"):
                self._take(sign or bytes.fromhex(byte.decode()))
            elif word == b"bin":
                position += max(0, int(number or 0))
            elif not brace:
                self._flush()
                self._obey((word or sign).decode("latin-1"), int(number) if number else None)
            else:
                self._flush()
                self._to_skip = 0
                if brace == b"{":
                    self._groups.append(copy(self._groups[-1]))
                    if len(self._groups) > _DEEPEST:
                        break
                elif len(self._groups) > 2:
                    self._close()
                elif b"\\par" in self._data[position:]:
                    break  # A brace too many has ended the file early.
                else:
                    self._flow.end_paragraph(self._groups[-1].role)
                    return self._flow.extract()
        raise damaged(self._name)

    def _take_text(self, text: bytes) -> None:
        if self._groups[-1].target == "nowhere":
            return
        text = text.replace(b"\r", b"").replace(b"\n", b"")
        text, self._to_skip = text[self._to_skip :], max(0, self._to_skip - len(text))
        # Programs write letters as escapes. Bare UTF-8 comes from a script or a text editor.
        if not text.isascii() and self._bytes[-1:].isascii():
            with suppress(UnicodeError):
                decoded = text.decode()
                self._flush()
                self._write(decoded)
                return
        self._take(text)

    def _take(self, data: bytes) -> None:
        self._bytes += data[self._to_skip :]
        self._to_skip = max(0, self._to_skip - len(data))

    def _flush(self) -> None:
        if not self._bytes:
            return
        group = self._groups[-1]
        charset = self._charsets.get(self._font, -1)
        if charset == _SYMBOLS and group.target == "essay":
            self._write("".join(map(self._symbol, self._bytes)))
        else:
            self._write(self._bytes.decode(_codec(_CHARSETS.get(charset, self._page)), "replace"))
        self._bytes.clear()

    @property
    def _font(self) -> int:
        font = self._groups[-1].font
        return self._usual_font if font is None else font

    def _symbol(self, code: int) -> str:
        font = self._font_names.get(self._font, "").partition(";")[0].strip()
        return " " if code & 0xFF == ord(" ") else symbol_label(font, f"{code:x}")

    def _write(self, text: str) -> None:
        group = self._groups[-1]
        if group.target == "fonts":
            self._font_names[group.font] = (self._font_names.get(group.font, "") + text)[:100]
        elif group.target == "instruction":
            self._instruction = (self._instruction + text)[:1000]
        elif group.hidden or group.deleted:
            pass
        elif group.target == "essay":
            self._flow.add(text)
        elif group.target == "aside" and any(map(str.isalpha, text)):
            self._flow.has_asides = True

    def _close(self) -> None:
        if self._groups.pop().target == "instruction" != self._groups[-1].target:
            instruction, self._instruction = self._instruction, ""
            self._write(field_label(instruction))

    def _obey(self, word: str, number: int | None) -> None:
        group = self._groups[-1]
        is_optional, self._is_optional = self._is_optional, word == "*"
        shows = group.target == "essay" and not (group.hidden or group.deleted)
        if word in _OBJECTS:
            if word == "mmath":
                self._write(EQUATION)
            elif shows:
                self._flow.add_picture()
            group.target = "nowhere"
        elif word in _TARGETS:
            target = _TARGETS[word]
            if group.target == "essay" or target in ("aside", "nowhere"):
                group.target = target
            if word in ("listtext", "pntext"):
                self._groups[-2].role = "item" if group.role == "paragraph" else group.role
        elif is_optional:
            group.target = "nowhere"
        elif self._to_skip:
            self._to_skip -= 1
        elif word in _PARAGRAPH_ENDS:
            if shows:
                self._flow.end_paragraph("item" if word.endswith("cell") else group.role)
        elif word in _CHARACTERS:
            self._write(_CHARACTERS[word])
        elif word == "u" and number is not None:
            self._write_unicode(number & 0xFFFF)
            self._to_skip = group.fallback
        else:
            self._set(word, number)

    def _write_unicode(self, code: int) -> None:
        half, self._half = self._half, ""
        if 0xD800 <= code < 0xDC00:
            self._half = chr(code)
        elif 0xF000 <= code < 0xF100:
            self._write(self._symbol(code))
        elif code == 0x2028:
            self._write("\n")
        else:
            self._write((half + chr(code)).encode("utf-16", "surrogatepass").decode("utf-16", "ignore"))

    def _set(self, word: str, number: int | None) -> None:
        group = self._groups[-1]
        match word:
            case "f":
                group.font = number
            case "v":
                group.hidden = number != 0
            case "deleted":
                group.deleted = number != 0
            case "plain":
                group.font, group.hidden, group.deleted = None, False, False
            case "pard":
                group.role = "paragraph"
            case "outlinelevel" if (number or 0) < 9:
                group.role = "heading"
            case "ls" | "intbl" if group.role == "paragraph":
                group.role = "item"
            case "uc":
                group.fallback = max(0, number or 0)
            case "fcharset":
                self._charsets[group.font] = number or 0
            case "deff":
                self._usual_font = number or 0
            case "ansicpg" | "mac" | "pc" | "pca":
                self._page = _CODE_PAGES.get(word, number or 0)
