"""The spans of a text that no correction may change.

Every pattern is anchored at the start of a run or bounded in length, so that searching takes linear time.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

import regex

from redraft.text.spans import Span

OBJECT = "\ufffc"
"""Stands for a picture or a footnote in a document, and for each character of masked markup."""
LINE_BREAKS = "\n\r\v\f\x85\u2028\u2029"
LONG_TOKEN = 60
"""This many characters without a space are not prose."""
CODE = r"(?<![\w`])`++[^`]{1,400}+`++(?!\w)"
"""The guards tell code from a backtick that is typed for an apostrophe."""
OPTIONAL_ENDING = regex.compile(
    r"(?<![\w'])(?:\p{L}++\((?:-?(?:e?s|ies|ren|e?n|e?d|ing|e?rs?|ly|ess|al)|'s)\)|\(s\)he\b)",
    regex.IGNORECASE,
)
"""A word such as "guest(s)". The models read it, as part of the grammar, but may not change it."""
LONGEST_LABEL = 40
LABEL = rf"⟦[^\s⟦⟧]{{1,{LONGEST_LABEL}}}⟧"
"""How the text of a Word or Writer file shows an equation, or a box that is not filled in."""
PICTURE = "⟦picture⟧"
ANY_PICTURE = r"⟦picture(?:-\d{1,4})?⟧"
"""The label of a picture that may stand for words. A number tells those of one file apart."""

Reason = Literal["link", "code", "script", "emoji", "number"]

_URL_PART = r"""[^\s<>"“”‘’()\[\]\ufffc]"""
_URL_REST = rf"(?:{_URL_PART}|[(\[]{_URL_PART}{{0,200}}+[)\]])+(?<![.,;:!?'*])"
_HOST = r"(?<![\w.@-])(?:[\w-]{1,63}+\.){1,6}"
# A country's letters end a link unless they are also a word, as in "home.it was late".
_ENDING = (
    r"(?:com|org|net|edu|gov|info|biz|app|dev|(?<=\.(?:co|com|org|ac|edu|gov)\.)[a-z]{2}"
    r"|(?!a[mnst]|b[ey]|[dgnst]o|h[ei]|i[fmnst]|m[ey]|o[fhknr]|u[ps]|we)[a-z]{2})\b"
)
_EXTENSION = (
    r"(?:pdf|docx?|od[tsp]|rtf|txt|md|tex|xlsx?|pptx?|csv|json|xml|ya?ml|toml|html?|css|js|py|java|cpp|exe"
    r"|zip|rar|7z|tar|gz|jpe?g|png|gif|svg|bmp|webp|mp[34]|wav|avi|mov|mkv|epub|ini|log)"
)
_OTHER_SCRIPT = r"[[\p{L}--\p{Latin}--\p{Common}]\ufffd]"
_WIDE_MARKS = r"[\u3001-\u303f\uff01-\uff65]"
_OTHER_WORD = rf"(?=\w{{0,40}}?{_OTHER_SCRIPT})[\w{_OTHER_SCRIPT}]++"

_PATTERNS: dict[Reason, tuple[str, ...]] = {
    "link": (
        rf"\b(?i:[a-z]{{2,12}}://|www\.|mailto:){_URL_REST}",
        r"(?<![\w.+%-])[\w.+%'-]{1,64}+@[\w-]++(?:\.(?![A-Z][a-z]+\b(?<!Com|Org|Net))[\w-]++)*+",
        rf"{_HOST}(?:[a-z]{{2,6}}/{_URL_REST}|{_ENDING}(?::\d++)?/?)",
    ),
    "code": (
        CODE,
        rf"(?!{ANY_PICTURE}){LABEL}",
        r"<[\w\p{Cf}/|-]{1,24}+>|\[(?:[A-Z\p{Cf}]{3,12}+|unused\d++)\]",
        rf"(?<![\w.-])[\w./\\-]{{1,120}}\.(?![A-Z][a-z])(?i:{_EXTENSION})\b",
        rf"(?<![\w/\\])(?:[A-Z]:\\|~/|\.\.?/|/(?=[\w.-]{{1,60}}+/)){_URL_REST}",
        r"(?<!\w)(?:[@#]\p{L}\w*+|[^\W_]++_++[^\W_]\w*+|\w++\(\))",
        rf"(?<!\w)\w{{41}}\w*+|(?<!\S)[^\s{OBJECT}]{{{LONG_TOKEN}}}[^\s{OBJECT}]*+",
    ),
    "script": (
        rf"(?<!\w){_OTHER_WORD}(?:[ ,{_WIDE_MARKS}]{{1,2}}{_OTHER_WORD})*+{_WIDE_MARKS}*+|{_OTHER_SCRIPT}++",
    ),
    "emoji": (
        r"(?:[\d#*]\ufe0f?\u20e3|[\p{Extended_Pictographic}\p{Regional_Indicator}\p{Emoji_Modifier}])"
        r"[\ufe0e\ufe0f\u200d\U000e0020-\U000e007f]*+",
        r"(?<!\d)[:;]-?(?:\)++|\(++|[DP])(?!\w)",
        # These are no emoji, but the models read past them in the same way: pictures, and colour codes.
        rf"{ANY_PICTURE}|\x1b\[[\d;]{{0,30}}+m",
    ),
    "number": (r"\p{N}++(?:[.,:/–-]\p{N}++)*+",),
}
_SEARCHES = [
    (reason, regex.compile(pattern, regex.V1))
    for reason, patterns in _PATTERNS.items()
    for pattern in patterns
]
_ONLY_PROSE = regex.compile(r"(?:[A-Za-z',!?\"-]{1,40}+(?:[.;:]?+\s++|[.;:]?+\Z))*+")


@dataclass(frozen=True, slots=True)
class Protected(Span):
    reason: Reason


def find_protected(text: str) -> list[Protected]:
    """Protected spans in order. Those that overlap become one, with the reason of the first."""
    if _ONLY_PROSE.fullmatch(text):
        return []
    matches = [(*match.span(), reason) for reason, search in _SEARCHES for match in search.finditer(text)]
    found: list[Protected] = []
    for start, end, reason in sorted(matches, key=lambda match: (match[0], -match[1])):
        last = found[-1] if found else None
        if last and (start < last.end or (start == last.end and reason == last.reason)):
            first = reason if last.reason in ("number", "emoji") and end > last.end else last.reason
            found[-1] = Protected(last.start, max(last.end, end), first)
        else:
            found.append(Protected(start, end, reason))
    return found


def merged(spans: Iterable[Span]) -> list[Span]:
    """The same characters, as spans in order that neither touch nor are empty."""
    result: list[Span] = []
    for span in sorted(spans, key=lambda span: span.start):
        if result and span.start <= result[-1].end:
            result[-1] = Span(result[-1].start, max(result[-1].end, span.end))
        elif span.start < span.end:
            result.append(Span(span.start, span.end))
    return result


def masked(text: str, markup: Iterable[Span]) -> str:
    """The text with `OBJECT` for each character of markup but white space."""
    parts, position = [], 0
    for span in merged(markup):
        parts += [text[position : span.start], regex.sub(r"\S", OBJECT, span.of(text))]
        position = span.end
    return "".join([*parts, text[position:]])
