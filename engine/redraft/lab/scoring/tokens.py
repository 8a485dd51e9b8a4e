"""From a test set's tokens to the natural text that the models read, and back."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import pairwise
from typing import TYPE_CHECKING, Literal

from rapidfuzz.distance import Indel

from redraft.text.edits import Edit, apply_edits
from redraft.text.spans import Span

if TYPE_CHECKING:
    from spacy.tokenizer import Tokenizer

Convention = Literal["spacy", "treebank", "jfleg"]
"""spaCy's cuts `well-known` and `he/she` in three. The others keep them whole, and JFLEG's `cannot` too."""

_CLOSING = re.compile(r"[.,;:!?…]+|[)\]}%»”]")
_OPENING = re.compile(r"[(\[{$£€#«“]")
_CLITIC = re.compile(r"n['’]t|['’](s|m|d|re|ve|ll)", re.IGNORECASE)
_ONE_WORD = {("can", "not"), ("gon", "na"), ("wan", "na"), ("got", "ta")}
# The old spaCy that cut W&I and FCE split every other contraction.
_KEPT_WHOLE = {"jfleg": ("cannot", "Cannot"), "spacy": ("haven't", "Haven't", "hasn't", "Hasn't")}
_QUOTES = {'"', "'", "''"}
# M2 cannot mark wrong spacing around these, so a model that read it would be blamed for a true finding.
_ALWAYS_SPACED_BY_RULE = set(".,;:!?()")


def detokenise(
    tokens: Sequence[str], convention: Convention, typed: Sequence[bool] | None = None
) -> tuple[str, tuple[Span, ...]]:
    """The natural sentence, and each token's span in it.

    `typed` says, where that is known, whether the writer put a space before each token. Tokens alone
    cannot tell a hyphen from a dash, or `cannot` from `can not`.
    """
    text, spans = "", []
    opening = _opening_quotes(tokens)
    for index, token in enumerate(tokens):
        if index:
            before = tokens[index - 1]
            closes = token in _QUOTES and index not in opening
            if typed and _ALWAYS_SPACED_BY_RULE.isdisjoint((before, token)):
                text += " " * typed[index]
            elif not (index - 1 in opening or closes or _attached(before, token, convention)):
                text += " "
        spans.append(Span(len(text), len(text) + len(token)))
        text += token
    return text, tuple(spans)


def _attached(before: str, token: str, convention: Convention) -> bool:
    return bool(
        _CLOSING.fullmatch(token)
        or _OPENING.fullmatch(before)
        or _CLITIC.fullmatch(token)
        or (convention != "jfleg" and (before.lower(), token.lower()) in _ONE_WORD)
    )


def _opening_quotes(tokens: Sequence[str]) -> set[int]:
    """The places of the straight quotes that open a quotation. The rest close one, or end a possessive."""
    opening = set()
    for quote in _QUOTES:
        places = [index for index, token in enumerate(tokens) if token == quote]
        while places:
            place = places.pop(0)
            after_s = [at > 0 and tokens[at - 1].endswith("s") for at in (place, *places[:1])]
            if quote == "'" and place > 0 and (not places or all(after_s)):
                continue
            if place < len(tokens) - 1:
                opening.add(place)
            del places[:1]
    return opening


def tokenise(text: str, convention: Convention) -> tuple[Span, ...]:
    tokens = _tokenizer(convention)(text)
    return tuple(Span(token.idx, token.idx + len(token)) for token in tokens if not token.is_space)


@cache
def _tokenizer(convention: Convention) -> "Tokenizer":
    import spacy  # Slow to import, and most scoring does without it.

    tokenizer: Tokenizer = spacy.blank("en").tokenizer
    if convention != "spacy":
        tokenizer.infix_finditer = None
    for word in _KEPT_WHOLE.get(convention, ()):
        tokenizer.add_special_case(word, [{"ORTH": word}])
    return tokenizer


def tokenise_edited(
    text: str, spans: Sequence[Span], edits: Sequence[Edit], convention: Convention
) -> list[str]:
    """The tokens of the edited text, where `spans` are the tokens of `text`.

    A test set's tokeniser is never quite ours. Its cuts stand wherever the text is unchanged, or else
    the difference would be scored as an edit.
    """
    edited = apply_edits(text, edits)
    cuts = {place for span in tokenise(edited, convention) for place in (span.start, span.end)}
    intact = _moved(text, spans, edits)
    for (first, left), (second, right) in pairwise(zip(spans, intact, strict=True)):
        if left and right and left.end == right.start and first.end == second.start:
            cuts.add(left.end)
    for span in intact:
        if span and span.start in cuts and span.end in cuts:
            cuts.difference_update(range(span.start + 1, span.end))
    return [token for start, end in pairwise(sorted(cuts)) for token in edited[start:end].split()]


def _moved(text: str, spans: Sequence[Span], edits: Iterable[Edit]) -> list[Span | None]:
    """Where each span lies in the edited text, or None if its characters changed."""
    places: list[int | None] = []
    shift = 0
    for edit in sorted(edits, key=lambda edit: (edit.start, edit.end)):
        places += range(len(places) + shift, edit.start + shift)
        for block in Indel.opcodes(edit.of(text), edit.replacement):
            start, length = edit.start + shift + block.dest_start, block.src_end - block.src_start
            places += range(start, start + length) if block.tag == "equal" else [None] * length
        shift += len(edit.replacement) - (edit.end - edit.start)
    places += range(len(places) + shift, len(text) + shift)

    def moved(span: Span) -> Span | None:
        start = places[span.start]
        if start is None:
            return None
        end = start + span.end - span.start
        return Span(start, end) if places[span.start : span.end] == list(range(start, end)) else None

    return [moved(span) for span in spans]
