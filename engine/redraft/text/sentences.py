"""Finding the sentences of an essay, as learners really write them."""

import re
from collections.abc import Iterator, Sequence

from redraft.text.blocks import find_blocks
from redraft.text.cutting import context_after, cut, markup_within
from redraft.text.protected import CODE, OBJECT, masked, merged
from redraft.text.spans import Sentence, Span

_LINE = re.compile(r"\S(?:[^\r\n]*\S)?")
_CODE = re.compile(CODE)
# A stop ends a sentence only before white space, so "home.It" stays whole and its spacing can be mended.
_STOP = re.compile(
    rf"(?<![.!?…])(?P<stop>[.!?…]++)(?P<closers>[\"'”’)\]»{OBJECT}]{{0,400}}+)\s++(?![.,;:!?…)\]”])"
    r"|[。！？]++[”」]?+\s*+"
)
_LAST_WORD = re.compile(r"(?<![\w.'’])[\w.]+\Z")
_NEXT_WORD = re.compile(rf"[\"'“‘(\[{OBJECT}]{{0,8}}+(\w{{0,20}})")
_LETTER = re.compile(r"[^\W\d_]")
_INITIALS = re.compile(r"(?:[^\W\d_]\.)++[^\W\d_]|[A-HJ-Z]|[Pp]h\.[Dd]")

_NEVER_LAST = frozenset("mr mrs ms mx dr prof rev mt e.g i.e eg ie vs cf approx p.s ps".split())
_BEFORE_NUMBERS = frozenset("no nr p pp fig vol ch art tel ca c v".split())
_ABBREVIATIONS = frozenset(
    "etc ect al st sr jr inc ltd co corp dept ave rd esp incl min max hr hrs km kg cm ft lb oz pm "
    "jan feb apr jun jul aug sep sept oct nov dec mon tue tues thu thurs fri".split()
)
_OPENERS = frozenset(
    "A After Also Although And As At Because But Finally For He Her His How However I If In It Many Most My "
    "On One Our People She So Some That The Their Then There These They This Those To We What When While Why "
    "You".split()
)


def find_sentences(text: str, markup: Sequence[Span] = (), lines: bool = False) -> list[Sentence]:
    """The sentences in order, none too long for the models. With `lines`, each line is one, however long.

    An empty span of markup says what a word processor's style says: at the start of a line, that it is a
    list item or a table's cell, and at the end, that it is a heading.

    Context crosses paragraphs, and begins afresh after a heading, a greeting or a list item. Lines have none.
    """
    styles = {span.start for span in markup if span.start == span.end}
    markup = merged(markup)
    if lines:
        spans = (Span(*match.span()) for match in _LINE.finditer(text))
        return [Sentence(span.start, span.of(text), markup_within(markup, span)) for span in spans]
    prose = masked(text, markup)
    sentences: list[Sentence] = []
    context: tuple[str, ...] = ()
    for block in find_blocks(text, prose, styles):
        for part in _split(block.of(prose)):
            span = part.shifted(block.start)
            opens = span.start > block.start or block.role != "item"
            leads_on = prose[span.end - 1] == ":" or (
                prose[span.end - 1] in ",;" and span.start == block.start
            )
            closes = span.end < block.end or (block.role == "paragraph" and not leads_on)
            own_markup = markup_within(markup, span)
            sentences += cut(Sentence(span.start, span.of(text), own_markup, opens, closes, context))
            context = context_after(sentences[-1]) if block.role == "paragraph" else ()
    return sentences


def _split(block: str) -> Iterator[Span]:
    block = _CODE.sub(lambda code: "X" * len(code[0]), block)
    start = 0
    letter = _LETTER.search(block)
    for stop in _STOP.finditer(block):
        # A number or a mark alone, such as "1." or "...", belongs with the words after it.
        if letter and letter.start() < stop.start() and stop.end() < len(block) and _ends_sentence(stop):
            letter = _LETTER.search(block, stop.end())
            if letter:
                yield Span(start, stop.start() + len(stop[0].rstrip()))
                start = stop.end()
    yield Span(start, len(block))


def _ends_sentence(stop: re.Match[str]) -> bool:
    if not stop["stop"]:
        return True
    after = _NEXT_WORD.match(stop.string, stop.end())
    following = after[1] if after else ""
    trails_off = stop["stop"].endswith(("..", "…"))
    if trails_off or stop["closers"].strip(OBJECT):
        return not following[:1].islower()  # "Why?" she asked.
    before = _LAST_WORD.search(stop.string, max(0, stop.start() - 12), stop.start())
    if stop["stop"] != "." or not before:
        return True
    word = before[0].lower()
    if word in _NEVER_LAST or (word in _BEFORE_NUMBERS and following[:1].isdigit()):
        return False
    if word in _ABBREVIATIONS or _INITIALS.fullmatch(before[0]):
        is_initial = len(following) == 1 and stop.string.startswith(".", stop.end() + 1)
        return (following in _OPENERS and not is_initial) or (word == "etc" and following.istitle())
    return True
