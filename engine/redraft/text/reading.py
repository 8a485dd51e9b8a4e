"""The models' view of a sentence, and the way back from it to the writer's own characters."""

import html
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

import regex
from rapidfuzz.distance import Postfix, Prefix

from redraft.text.edits import Edit
from redraft.text.protected import LINE_BREAKS, OBJECT, Reason, find_protected, masked, merged
from redraft.text.spans import Sentence, Span
from redraft.text.words import find_words

STAND_INS: dict[Reason, str] = {"link": "Google", "code": "Java", "script": "Java"}
"""Names, because a name needs no article and is one subword to both models."""

_STRAIGHT = str.maketrans(
    dict.fromkeys("‘’‚‛ʼ′", "'")
    | dict.fromkeys("“”„‟″", '"')
    | dict.fromkeys("‐‑", "-")
    | dict(zip("，、。！？：；（）", ",,.!?:;()", strict=True))
    | {ligature: unicodedata.normalize("NFKC", ligature) for ligature in "ﬀﬁﬂﬃﬄﬅﬆĳĲ"}
)
_UNIT = regex.compile(
    rf"(?P<space>\s)|(?P<hidden>[\p{{Cf}}\p{{Cc}}\p{{Cs}}\p{{Co}}\p{{Variation_Selector}}{OBJECT}])"
    r"|(?P<apostrophe>(?<=\p{L})[´`](?=\p{L}))|.[\p{M}--\p{Variation_Selector}]{0,8}",
    regex.V1 | regex.DOTALL,
)
_MARKUP_WITH_CONTENT = regex.compile(r"[*_~\[]*+(?:`|\$|<?[a-z]+://|<[^\s>@]+@)")


@dataclass(frozen=True, slots=True)
class Reading:
    """Plain text for the models. Its spans and edits count into `text`, unless they say "source"."""

    sentence: Sentence
    text: str
    words: tuple[Span, ...]
    protected: tuple[Span, ...]
    """The numbers and the stand-ins."""
    stand_ins: tuple[Span, ...]
    _starts: tuple[int, ...] = field(repr=False)
    _ends: tuple[int, ...] = field(repr=False)
    """Character `i` was read from `sentence.text[_starts[i]:_ends[i]]`."""
    _locked: frozenset[int] = field(repr=False)
    """The source's characters that must stay: those protected or hidden, and line breaks."""

    def __hash__(self) -> int:
        """It is a key of several caches, and its places are slow to hash."""
        return hash(self.text)

    @property
    def has_letters(self) -> bool:
        """False for a line that is only a link, a number or a row of marks."""
        return any(word.of(self.text)[0].isalpha() and not self.is_protected(word) for word in self.words)

    def is_protected(self, span: Span) -> bool:
        return any(map(span.overlaps, self.protected))

    def source_span(self, span: Span) -> Span:
        """The same place in `sentence.text`."""
        if span.start < span.end:
            return Span(self._starts[span.start], self._ends[span.end - 1])
        place = self._source_place(span.start)
        return Span(place, place)

    def source_edit(self, edit: Edit) -> Edit | None:
        """The same edit to `sentence.text`, or None if it would change what must stay."""
        if not self._is_free(edit) or not self._is_spelt_plainly(edit):
            edit = self._narrowed(edit)
        if not self._is_free(edit) or self._alters_neighbour(edit):
            return None
        span = self.source_span(edit)
        return replace(edit, start=span.start, end=span.end, replacement=self._in_writers_style(edit))

    def _source_place(self, place: int) -> int:
        """Where an insertion goes: outside any markup that hugs the word beside it."""
        if place == 0:
            return len(self.sentence.text[: self._starts[0]].rstrip("*_~[`")) if self.text else 0
        if place < len(self.text):
            return self._starts[place] if self.text[place] == " " else self._ends[place - 1]
        end = self._ends[-1]
        return next((span.end for span in self.sentence.markup if span.start == end), end)

    def _is_free(self, edit: Edit) -> bool:
        span = self.source_span(edit)
        return self._locked.isdisjoint(range(span.start, span.end)) and not (
            self.is_protected(edit) or any(map(str.isnumeric, edit.replacement))
        )

    def _is_spelt_plainly(self, edit: Edit) -> bool:
        """Whether no ligature, no-break space or run of spaces is at stake."""
        span = self.source_span(edit)
        return span.end - span.start == edit.end - edit.start and "\xa0" not in span.of(self.sentence.text)

    def _narrowed(self, edit: Edit) -> Edit:
        """The edit less the characters that it keeps at either end. It never parts a ligature."""
        old, new = edit.of(self.text), edit.replacement
        head = Prefix.similarity(old, new)
        tail = Postfix.similarity(old[head:], new[head:])
        while head and self._is_inside_character(edit.start + head):
            head -= 1
        while tail and self._is_inside_character(edit.end - tail):
            tail -= 1
        return replace(
            edit, start=edit.start + head, end=edit.end - tail, replacement=new[head : len(new) - tail]
        )

    def _is_inside_character(self, place: int) -> bool:
        return 0 < place < len(self.text) and self._starts[place] == self._starts[place - 1]

    def _alters_neighbour(self, edit: Edit) -> bool:
        """Whether it would glue letters to a stand-in, or change a number without touching its digits."""
        if self._is_inside_character(edit.start) or self._is_inside_character(edit.end):
            return True
        before, after = self.text[max(0, edit.start - 1) : edit.start], self.text[edit.end : edit.end + 1]
        first, last = (edit.replacement + after)[:1], (before + edit.replacement)[-1:]
        if after.isdigit() and (last.isdigit() or last in (".", ",", "-")):
            return True
        return any(
            (span.end == edit.start and first.isalnum()) or (span.start == edit.end and last.isalnum())
            for span in self.stand_ins
        )

    def _in_writers_style(self, edit: Edit) -> str:
        source, replacement = self.sentence.text, edit.replacement
        replaced = self.source_span(edit).of(source)
        if "'" not in replaced and ("’" in source or ("'" not in source and "“" in source)):
            replacement = replacement.replace("'", "’")
        if '"' not in source and ("“" in source or "”" in source):
            before = self.text[edit.start - 1] if edit.start else " "
            replacement = regex.sub(r'(?<=[ (])"', "“", before + replacement)[1:].replace('"', "”")
        return replacement


def reading_of(sentence: Sentence) -> Reading:
    source = sentence.text
    characters: list[str] = []
    starts: list[int] = []
    ends: list[int] = []
    protected: list[Span] = []
    stand_ins: list[Span] = []
    locked = {place for place, character in enumerate(source) if character in LINE_BREAKS}
    for start, end, text, role in _units(sentence):
        if role != "prose":
            locked.update(range(start, end))
        if text == " " and characters[-1:] in ([], [" "]):
            ends[-1:] = [end] if characters else []
            continue
        place = Span(len(characters), len(characters) + len(text)) if role != "prose" else None
        if place and role in ("number", "stand-in"):
            protected.append(place)
            stand_ins += [place] if role == "stand-in" else []
        characters += text
        starts += range(start, end) if role == "number" else [start] * len(text)
        ends += range(start + 1, end + 1) if role == "number" else [end] * len(text)
    text = "".join(characters).rstrip(" ")
    return Reading(
        sentence,
        text,
        tuple(find_words(text)),
        tuple(protected),
        tuple(stand_ins),
        tuple(starts[: len(text)]),
        tuple(ends[: len(text)]),
        frozenset(locked),
    )


def plain(text: str) -> str:
    """The characters as `reading_of` gives them, but with no stand-ins."""
    emoji = [span for span in find_protected(text) if span.reason == "emoji"]
    parts, position = [], 0
    for span in [*emoji, Span(len(text), len(text))]:
        parts += [unit[2] for unit in _prose_units(text, position, span.start)] + [_for_emoji(text, span)]
        position = span.end
    return " ".join("".join(parts).split())


_Unit = tuple[int, int, str, str]
"""Source start and end, what is read there, and its role: prose, hidden, number or stand-in."""


def _units(sentence: Sentence) -> Iterator[_Unit]:
    source = sentence.text
    markup = merged(sentence.markup)
    prose = masked(source, markup)
    special = [(span.start, span.end, *_for_markup(source, span)) for span in markup]
    for span in find_protected(prose):
        if span.reason == "emoji":
            special.append((span.start, span.end, _for_emoji(prose, span), "hidden"))
        elif span.reason == "number":
            special.append((span.start, span.end, span.of(prose), "number"))
        else:
            special.append((span.start, span.end, STAND_INS[span.reason], "stand-in"))
    position = 0
    for start, end, text, role in sorted(special):
        yield from _prose_units(prose, position, start)
        # Code in backticks may hold markup, which then adds nothing to its stand-in.
        yield (start, end, text, role) if start >= position else (start, end, "", "hidden")
        position = max(position, end)
    yield from _prose_units(prose, position, len(prose))


def _prose_units(text: str, start: int, end: int) -> Iterator[_Unit]:
    stretch = text[start:end]
    if stretch.isascii() and stretch.isprintable() and "`" not in stretch:
        yield from ((place, place + 1, text[place], "prose") for place in range(start, end))
        return
    for unit in _UNIT.finditer(text, start, max(start, end)):
        if unit.lastgroup == "hidden":
            yield *unit.span(), "", "hidden"
        elif unit.lastgroup:
            yield *unit.span(), " " if unit.lastgroup == "space" else "'", "prose"
        else:
            yield *unit.span(), unicodedata.normalize("NFC", unit[0].translate(_STRAIGHT)), "prose"


def _for_markup(source: str, span: Span) -> tuple[str, str]:
    """Code and bare links are part of their sentence's grammar. Other markup is not read at all."""
    if _MARKUP_WITH_CONTENT.match(source, span.start, span.end):
        return STAND_INS["code"], "stand-in"
    syntax = span.of(source)
    if syntax.startswith("&") and len(character := html.unescape(syntax)) == 1:
        return plain(character) or " " * character.isspace(), "hidden"
    parts_words = syntax != syntax.strip() or syntax.startswith(("<br", "|"))
    return " " if parts_words else "", "hidden"


def _for_emoji(text: str, span: Span) -> str:
    """An emoji parts words as a space does."""
    return " " if text[span.end : span.end + 1].isalnum() else ""
