"""The changes that a model makes out of habit, and that are no corrections: rule 1 at the level of style."""

import unicodedata
from collections.abc import Iterable

import regex

from redraft.text.edits import Edit, apply_edits
from redraft.text.protected import OPTIONAL_ENDING
from redraft.text.reading import Reading
from redraft.text.spans import Span

_SYMBOL = regex.compile(r"""[^\p{L}\p{N} .,;:!?'"()&/-]""")
_ADDED_SYMBOL = regex.compile(r"[&/]")
_BRACKET = regex.compile(r"[()]")
_ACCENTED_WORD = regex.compile(r"\b(?=\p{L}*[^\P{L}a-zA-Z])\p{L}++")
_QUOTE = regex.compile(r"""(?<!\p{L})'|'(?!\p{L})|\"""")
_ENDING = regex.compile(r"""(?r)(?: ?[.,;:!?])*+"?[.,;:!?]*+\Z""")
_SECOND_APOSTROPHE = regex.compile(r"(?<=\p{L}'s)'s?(?!\w)")
_OPENING_QUOTE = regex.compile(r"(?<!\w)'\w")
_FIRST_LETTER = regex.compile(r"\p{L}")


def has_symbol(words: Iterable[str]) -> bool:
    """Whether there is anything here but letters, digits and everyday punctuation."""
    return any(map(_SYMBOL.search, words))


def with_edges_kept(reading: Reading, output: str) -> str:
    """The output with the writer's own first capital and last stop, where none is due."""
    if not reading.sentence.opens:
        old, new = _FIRST_LETTER.search(reading.text), _FIRST_LETTER.search(output)
        if old and new and not regex.match(r"I\b|\p{Lu}{2}", output, pos=new.start()):
            letter = new[0].upper() if old[0].isupper() else new[0].lower()
            output = output[: new.start()] + letter + output[new.end() :]
    if not reading.sentence.closes:
        old, new = _ENDING.search(reading.text), _ENDING.search(output)
        if old and new:
            output = output[: new.start()] + old[0]
    return output.strip()


def with_single_possessives(reading: Reading, output: str) -> str:
    """To a model the writer's apostrophe is a subword of its own, which it may copy after "women's"."""
    if _OPENING_QUOTE.search(output) or _SECOND_APOSTROPHE.search(reading.text):
        return output
    return _SECOND_APOSTROPHE.sub("", output)


def allowed(reading: Reading, edits: list[Edit]) -> list[Edit]:
    """The edits that change only what is the corrector's to change."""
    restyling = [edit for edit in edits if _restyles(reading, edit)]
    # Words that come or go beside a restyled symbol are part of it: "$5" → "5 dollars".
    return [
        edit
        for edit in edits
        if edit not in restyling
        and not (_is_one_sided(edit) and any(_is_near(reading, edit, other) for other in restyling))
        and not _copies_stand_in(reading, edit)
        and not _spaces_tag(reading, edit)
        and not _alters_optional_ending(reading, edit)
        and reading.source_edit(edit) is not None
    ]


def _is_one_sided(edit: Edit) -> bool:
    return edit.start == edit.end or not edit.replacement


def _is_near(reading: Reading, edit: Edit, other: Edit) -> bool:
    between = reading.text[min(edit.end, other.end) : max(edit.start, other.start)]
    return not any(map(str.isalpha, between))


def _copies_stand_in(reading: Reading, edit: Edit) -> bool:
    names = {span.of(reading.text).lower() for span in reading.stand_ins}
    old, new = edit.of(reading.text).lower(), edit.replacement.lower()
    return any(new.count(name) > old.count(name) for name in names)


def _spaces_tag(reading: Reading, edit: Edit) -> bool:
    """A model reads the tag in "late.</p>" as a word, and would put a space before it."""
    return edit.replacement == edit.of(reading.text) + " " and any(
        span.start == edit.end and reading.source_span(span).of(reading.sentence.text).startswith("<")
        for span in reading.stand_ins
    )


def _alters_optional_ending(reading: Reading, edit: Edit) -> bool:
    """The brackets must stay, so a model's "guests" for "guest(s)" would leave "guests(s)"."""
    after = apply_edits(reading.text, [edit]).lower()
    return any(
        edit.overlaps(Span(*word.span())) and word[0].lower() not in OPTIONAL_ENDING.findall(after)
        for word in OPTIONAL_ENDING.finditer(reading.text)
    )


def _restyles(reading: Reading, edit: Edit) -> bool:
    old, new = edit.of(reading.text), edit.replacement
    balanced = reading.text.count("(") == reading.text.count(")")
    return (
        old == new
        or _SYMBOL.findall(old) != _SYMBOL.findall(new)
        or (bool(_SYMBOL.search(old)) and _squeezed(old) == _squeezed(new))  # "5 €" and "5€" are both right
        or len(_ADDED_SYMBOL.findall(new)) > len(_ADDED_SYMBOL.findall(old))
        or (balanced and _BRACKET.findall(old) != _BRACKET.findall(new))
        or _restyles_quotes(old, new)
        or _restyles_dash(old, new)
        or _restyles_letters(old, new)
    )


def _squeezed(text: str) -> str:
    return text.replace(" ", "")


def _restyles_quotes(old: str, new: str) -> bool:
    """Single for double quotation marks, or a stop moved across one: both ways are right."""
    before, after = _QUOTE.findall(old), _QUOTE.findall(new)
    if not before or not after:
        return False
    old, new = _squeezed(old), _squeezed(new)
    return set(before) != set(after) or (old != new and sorted(old) == sorted(new))


def _restyles_dash(old: str, new: str) -> bool:
    return set(_squeezed(old)) == set(_squeezed(new)) == {"-"} and "--" in old + "|" + new


def _restyles_letters(old: str, new: str) -> bool:
    """The models barely know letters beyond English's. Only "fútbol" → "football" is a correction."""
    before, after = ({word.lower() for word in _ACCENTED_WORD.findall(text)} for text in (old, new))
    if after - before:
        return True
    return any(
        not word.islower() or not new.strip() or _is_stripped(word, new.lower())
        for word in _ACCENTED_WORD.findall(old)
        if word.lower() not in after
    )


def _is_stripped(word: str, new: str) -> bool:
    """Whether `new` holds the word with its accented letters made plain or left out."""
    pattern = "".join(
        letter if letter.isascii() else ".{0,2}" for letter in unicodedata.normalize("NFC", word)
    )
    return regex.search(rf"\b{pattern}\b", new) is not None
