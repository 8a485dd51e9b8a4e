"""Cutting a sentence that is too long for the models into pieces. Nothing is left out."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from redraft.text.edits import Edit, apply_edits
from redraft.text.protected import CODE, LONG_TOKEN
from redraft.text.spans import Sentence, Span

MAX_WORDS = 70
MAX_CHARACTERS = 420
CONTEXT_SENTENCES = 2

_CONJUNCTION = r"(?:and|but|so|or|because|although|though|while|when|which|then|however)\b"
_SUBJECT = r"(?:I|i|you|he|she|it|we|they|there|then)\b"
_BOUNDARIES = [  # the cleanest first
    re.compile(pattern)
    for pattern in (
        r"(?<=[.!?;:])\s",
        rf"(?<=,)\s(?={_CONJUNCTION}|{_SUBJECT})",
        rf"\s(?={_CONJUNCTION} {_SUBJECT})",
        r"(?<=[,–—])\s",
        rf"\s(?={_CONJUNCTION})",
        r"\s",
    )
]
_CHUNK = re.compile(r"\S+")
_CODE = re.compile(CODE)
_VISIBLE = re.compile(r"\S")


def cut(sentence: Sentence) -> list[Sentence]:
    """Pieces within both limits, cut between clauses if possible, else between words, else anywhere."""
    if len(sentence.text) <= MAX_CHARACTERS and len(sentence.text.split()) <= MAX_WORDS:
        return [sentence]
    text = _CODE.sub(lambda code: "X" * len(code[0]), sentence.text)
    pieces: list[Sentence] = []
    position = 0
    while visible := _VISIBLE.search(text, position):
        start = visible.start()
        position = _end_of_piece(text, start)
        span = Span(start, start + len(text[start:position].rstrip()))
        pieces.append(
            Sentence(
                sentence.start + start,
                span.of(sentence.text),
                markup_within(sentence.markup, span),
                opens=sentence.opens and not pieces,
                closes=sentence.closes and position == len(text),
                context=context_after(pieces[-1]) if pieces else sentence.context,
            )
        )
    return pieces


def context_after(sentence: Sentence) -> tuple[str, ...]:
    """The context of the sentence that follows this one."""
    prose = apply_edits(sentence.text, (Edit(span.start, span.end, "") for span in sentence.markup))
    # A broken character cannot be sent to the engine, and must not cost the next sentences their check.
    prose = prose.strip().encode(errors="replace").decode()
    return (*sentence.context, prose)[-CONTEXT_SENTENCES:] if prose else sentence.context


def with_context_trimmed(sentence: Sentence) -> Sentence:
    """No more context than `find_sentences` gives. The nearest words are kept."""
    nearest = sentence.context[-CONTEXT_SENTENCES:]
    return replace(sentence, context=tuple(text[-MAX_CHARACTERS:] for text in nearest))


def markup_within(markup: Sequence[Span], span: Span) -> tuple[Span, ...]:
    """The parts of the ordered, disjoint `markup` that lie in `span`, counted from its start."""
    first = bisect_right(markup, span.start, key=lambda part: part.end)
    last = bisect_left(markup, span.end, key=lambda part: part.start)
    return tuple(
        Span(max(part.start, span.start) - span.start, min(part.end, span.end) - span.start)
        for part in markup[first:last]
    )


def _end_of_piece(text: str, start: int) -> int:
    limit = start + MAX_CHARACTERS
    if extra := next(islice(_CHUNK.finditer(text, start, limit), MAX_WORDS, None), None):
        limit = extra.start() - 1
    if limit >= len(text):
        return len(text)
    # Neither this piece nor the last should be a scrap, which would give the models no context.
    margin = (limit - start) // 4
    latest = min(limit, len(text) - margin)
    for boundary in _BOUNDARIES:
        places = [match.start() for match in boundary.finditer(text, start + margin, latest + 20)]
        if places := [place for place in places if place <= latest]:
            return places[-1]
    if spaces := [match.start() for match in _BOUNDARIES[-1].finditer(text, start, limit + 1)]:
        return spaces[-1]
    # Both parts of an endless token stay long enough to be protected.
    rest = _CHUNK.match(text, limit, limit + LONG_TOKEN)
    return (rest.end() if rest else limit) - LONG_TOKEN
