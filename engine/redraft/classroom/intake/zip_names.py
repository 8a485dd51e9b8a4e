"""The names in a ZIP. Many programs write them in a code page, or in UTF-8, without saying so."""

import locale
import struct
import unicodedata
import zlib
from collections.abc import Sequence
from contextlib import suppress
from zipfile import ZipInfo

import regex

_UTF_8_FLAG = 0x800
_UNICODE_PATH = 0x7075
_LATIN = r"\p{Lu}?\p{Ll}+|\p{Lu}+"
_CODE_PAGES = {
    "cp850": rf"(?=.*[A-Za-z])(?!.*[ªºµƒ])(?:{_LATIN})+",
    "cp866": r"[А-ЯЁЄЇЎ]?[а-яёєїўi]{2,}|[А-ЯЁЄЇЎ]{3,}",
    "cp852": rf"(?=.*[A-Za-z])(?:{_LATIN})+",
    "cp857": rf"(?=.*[A-Za-z])(?:{_LATIN})+",
    "cp737": r"(?=\p{Greek}+$)\p{Lu}?\p{Ll}{2,}",
    "euc_kr": r"\p{Hangul}+",
    "gb2312": r"\p{Han}+",
    "big5": r"\p{Han}+",
    "cp932": r"[\p{Han}ぁ-ヿ]+",
    "gbk": r"\p{Han}+",
    "cp862": r"\p{Hebrew}+",
    "cp720": r"\p{Arabic}+",
    "cp874": r"\p{Thai}+",
}
"""What Windows writes, each with the look of a word in it. Of two that fit equally, the first is taken."""
_OF_WINDOWS = {
    **{"cp1250": "cp852", "cp1251": "cp866", "cp1253": "cp737", "cp1254": "cp857", "cp1255": "cp862"},
    **{"cp1256": "cp720", "cp874": "cp874", "cp932": "cp932", "cp936": "gbk", "cp949": "euc_kr"},
    "cp950": "big5",
}
"""The code page that goes with this computer's own encoding. It goes before the others."""
_FOREIGN_WORD = regex.compile(r"[A-Za-z]*+[^\x00-\x7f][A-Za-z\x80-\U0010ffff]*+")
_ENOUGH = 4000
"""Bytes of names, to tell the code page by."""


def member_names(members: Sequence[ZipInfo]) -> list[str]:
    names = [_declared(member) for member in members]
    raw = [name for name in names if isinstance(name, bytes)]
    page = _likeliest(b"\n".join(raw[:50])[:_ENOUGH]) if raw else ""
    return [
        unicodedata.normalize("NFC", name if isinstance(name, str) else name.decode(page, "replace"))
        for name in names
    ]


def _declared(member: ZipInfo) -> str | bytes:
    if member.flag_bits & _UTF_8_FLAG:
        return member.orig_filename
    raw, extra = member.orig_filename.encode("cp437"), member.extra
    while len(extra) >= 4:
        kind, size = struct.unpack_from("<HH", extra)
        if kind == _UNICODE_PATH and extra[5:9] == struct.pack("<L", zlib.crc32(raw)):
            return extra[9 : 4 + size].decode(errors="replace")
        extra = extra[4 + size :]
    with suppress(UnicodeDecodeError):
        return raw.decode()
    return raw


def _likeliest(names: bytes) -> str:
    def fit(page: str) -> float:
        words = _FOREIGN_WORD.findall(names.decode(page, "replace"))
        return sum(bool(regex.fullmatch(_CODE_PAGES[page], word)) for word in words) / max(1, len(words))

    own = _OF_WINDOWS.get(locale.getencoding().lower())
    return max([*filter(None, [own]), *_CODE_PAGES], key=fit)
