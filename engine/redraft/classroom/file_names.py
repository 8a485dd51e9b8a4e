"""What a file's name suggests. It may raise a question or label a chart, but never settles whose it is."""

import unicodedata
from collections import Counter
from collections.abc import Iterable

import regex

_AGAIN = regex.compile(r"(?i)(?: ?\((\d{1,3})\)|(\.marked\b[^().]*?))$")
_DASH = " - "


def base_of(stem: str) -> tuple[str, tuple[int, int]]:
    """`ana.marked (1)` is `ana` again. The second value sorts a later copy after an earlier one."""
    marked = number = 0
    while (match := _AGAIN.search(stem)) and match.start():
        stem, marked, number = stem[: match.start()], marked + bool(match[2]), number or int(match[1] or 0)
    return unicodedata.normalize("NFC", stem), (marked, number)


def students_named(stems: Iterable[str]) -> tuple[dict[str, str], str]:
    """The student in each stem like `Student - Title`, and the title, if half of the stems have the same."""
    bases = {stem: base_of(stem)[0] for stem in stems}
    titles = Counter(base.partition(_DASH)[2] for base in set(bases.values()) if _DASH in base)
    for title, count in titles.most_common(1):
        if count >= 2 and 2 * count >= len(set(bases.values())):
            ending = _DASH + title
            return {stem: b.removesuffix(ending) for stem, b in bases.items() if b.endswith(ending)}, title
    return {}, ""


def folded(name: str) -> tuple[str, ...]:
    """The same for a name in any order, case, accents or punctuation."""
    letters = regex.sub(r"(?<=\p{Latin})\p{M}+|['’]", "", unicodedata.normalize("NFKD", name).casefold())
    return tuple(sorted(regex.findall(r"[\p{L}\p{M}\p{N}]+", letters)))


def natural(name: str) -> tuple[str, str]:
    """A person's order: "essay 2" before "essay 10", and "Åsa" among the As."""
    letters = regex.sub(r"(?<=\p{Latin})\p{M}+", "", unicodedata.normalize("NFD", name.casefold()))
    return regex.sub(r"\d+", lambda number: number[0].zfill(20), letters), name
