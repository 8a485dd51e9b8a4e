"""Markdown: which characters are syntax rather than prose.

markdown-it knows the syntax but reports only line numbers, so its inline rules are wrapped to note where
they match. Whatever it does not pass on as prose is markup.
"""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import accumulate, pairwise

from markdown_it import MarkdownIt, rules_block, rules_inline
from markdown_it.parser_inline import RuleFuncInlineType
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from redraft.text.spans import Span

_LINE = re.compile(r"[^\r\n]*+(?:\r\n?|\n)|[^\r\n]++")
_FRONT_MATTER = re.compile(
    r"(?P<fence>---|\+\+\+)[ \t]*+\r?\n?(?<=[\r\n])(?=[\w\"'-]++ *+[:=]|#)"
    r".*?[\r\n](?:(?P=fence)|\.\.\.)[ \t]*+(?![^\r\n])",
    re.DOTALL,
)
_HAS_SYNTAX = re.compile(r"[*_~\[<&\\]")
_TASK_OR_NOTE = re.compile(r"\A\[[ xX]\] |^\[\^[^\s\[\]]++\]: |\[\^[^\s\[\]]++\]", re.MULTILINE)
# Which labels are defined is a fact about the whole essay, so "[text][label]" always counts as a link.
_REFERENCE = re.compile(r"(\[)[^\[\]]++(\]\[[^\[\]]*+\])")
# Some inline rules are quadratic in a paragraph's length, so a very long one is read in parts.
_PART = re.compile(r".{1,4000}(?:\s|\Z)|.{4000}", re.DOTALL)
_PAIRED = ("em_", "strong_", "s_")
_PLAIN_WORD = re.compile(r"[\"'“‘(*_\[]*+[^\W\d_]++(?:['’-][^\W\d_]++)*+[\"'”’)*_.,;:!?…]*+")
_OPENS_SENTENCE = re.compile(r"\W*+(?:[A-Z][a-z]|[AI]\b)")
_ENDS_SENTENCE = re.compile(r"[\w\"'”’)*][.!?…]++[\"'”’)*_]*+\Z")
_INVISIBLE = re.compile(r"\x1b\[[0-9;]*+m|[\u200b-\u200f\u2060\ufeff\xad]")
"""A terminal's colour codes, and marks with no width."""
_CODE_SIGN = re.compile(r"[{}=<>$\\|]|\w\(|[;:]$|^\s*+(?:#|//)", re.MULTILINE)


def markup(text: str) -> tuple[Span, ...]:
    text = text.replace("\0", "\ufffd")  # As the parser does.
    front = _FRONT_MATTER.match(text)
    skipped = front.end() if front else 0
    lines = _LINE.findall(text, skipped)
    starts = list(accumulate(map(len, lines), initial=skipped))
    prose: list[Span] = []
    headings = []
    tokens = _block_parser().parse(text[skipped:])
    for opener, token in pairwise(tokens):
        if token.type == "inline" and token.map and token.content:
            line = token.map[0]
            start = max(starts[line], prose[-1].end if prose else 0)
            prose += _prose(text, token.content, [start, *starts[line + 1 : token.map[1] + 1]], opener)
            if opener.type == "heading_open" and opener.markup in "=-":
                end = starts[token.map[1] - 1] + len(lines[token.map[1] - 1].rstrip("\r\n"))
                headings.append(Span(end, end))
    return tuple(sorted([*_between(text, prose), *headings], key=lambda span: (span.start, span.end)))


def _prose(text: str, content: str, starts: list[int], opener: Token) -> Iterator[Span]:
    """The prose of one block, whose `content` is its lines less their bullets, indents and quote marks."""
    is_cell = opener.type in ("th_open", "td_open")
    shown = list(content)
    for span in _inline_markup(content):
        shown[span.start : span.end] = "\r" * (span.end - span.start)
    position = 0
    for line, start, end in zip(content.split("\n"), starts, starts[1:], strict=False):
        # A cell's content has lost the backslash of each "\|".
        for part in re.finditer(r"\||[^|]+" if is_cell else r"\S(?:.*\S)?", line):
            found = (text.find if is_cell else text.rfind)(part[0], start, end)
            if found >= 0:
                kept = "".join(shown[position + part.start() : position + part.end()])
                yield from (Span(*match.span()).shifted(found) for match in re.finditer("[^\r]+", kept))
                start = found + len(part[0])
        position += len(line) + 1


def _between(text: str, prose: list[Span]) -> Iterator[Span]:
    """What lies between the prose, a line at a time, unless it is only white space."""
    position = 0
    for span in [*prose, Span(len(text), len(text))]:
        for match in re.finditer(r"[^\r\n]+", text[position : span.start]):
            if not match[0].isspace():
                yield Span(*match.span()).shifted(position)
        position = span.end


def _inline_markup(content: str) -> Iterator[Span]:
    for part in _PART.finditer(content):
        if _HAS_SYNTAX.search(part[0]):
            yield from (span.shifted(part.start()) for span in _parse_inline(part[0]))


@lru_cache(maxsize=4096)  # The window asks again after every pause in typing.
def _parse_inline(content: str) -> tuple[Span, ...]:
    spans = [Span(*match.span()) for match in _TASK_OR_NOTE.finditer(content)]
    spans += [Span(*match.span(side)) for match in _REFERENCE.finditer(content) for side in (1, 2)]
    parser = _inline_parser()
    tokens = parser.inline.parse(content, parser, {"spans": spans}, [])
    for token in tokens:
        if token.type.startswith(_PAIRED) and "span" in token.meta:
            spans.append(token.meta["span"])
            if token.type.startswith("strong_"):
                # Of the two stars, the inner one becomes the tag.
                spans.append(token.meta["span"].shifted(-token.nesting))
    # "`a[1][2]`" is code, whatever the patterns above made of it.
    code = [token.meta["span"] for token in tokens if token.type == "code_inline"]
    return tuple(span for span in spans if not any(inner.start <= span.start < inner.end for inner in code))


@cache
def _block_parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark").enable("table")
    parser.core.ruler.enableOnly(["normalize", "block"])
    parser.block.ruler.at("code", _indented_code)
    return parser


def _indented_code(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """To CommonMark all that is indented is code, but writers indent their paragraphs too."""
    if not state.is_code_block(start):
        return False
    blank = next((line for line in range(start, end) if state.isEmpty(line)), end)
    if reads_as_prose(state.getLines(start, blank, 0, False).strip()):
        return False
    return rules_block.code(state, start, blank, silent)


def reads_as_prose(text: str) -> bool:
    text = _INVISIBLE.sub("", text)
    chunks = [chunk for chunk in text.split() if any(map(str.isalpha, chunk))]
    words = sum(1 for chunk in chunks if _PLAIN_WORD.fullmatch(chunk))
    if not words or 3 * words < 2 * len(chunks):
        return False
    if _ENDS_SENTENCE.search(text[-20:]):
        return True
    if _OPENS_SENTENCE.match(text):
        return words > 5 or not _CODE_SIGN.search(text.rstrip(":;"))
    return words > 5 and not _CODE_SIGN.search(text)


@cache
def _inline_parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark").enable("strikethrough")
    parser.validateLink = lambda url: True  # type: ignore[method-assign]
    rules: dict[str, RuleFuncInlineType] = {
        "emphasis": rules_inline.emphasis.tokenize,
        "strikethrough": rules_inline.strikethrough.tokenize,
        "link": rules_inline.link,
        "backticks": rules_inline.backtick,
        "image": _image,
        "autolink": rules_inline.autolink,
        "html_inline": rules_inline.html_inline,
        "entity": rules_inline.entity,
        "escape": rules_inline.escape,
    }
    for name, rule in rules.items():
        parser.inline.ruler.at(name, _noting(name, rule))
    parser.inline.ruler2.disable("fragments_join")
    return parser


def _image(state: StateInline, silent: bool) -> bool:
    # The rule parses the picture's description as a text of its own, with offsets of its own.
    known = len(state.env["spans"])
    matched = rules_inline.image(state, silent)
    del state.env["spans"][known:]
    return matched


def _noting(name: str, rule: RuleFuncInlineType) -> RuleFuncInlineType:
    def noting(state: StateInline, silent: bool) -> bool:
        start = state.pos
        if not rule(state, silent):
            return False
        if not silent:
            _note(name, state, start, state.pos)
        return True

    return noting


def _note(rule: str, state: StateInline, start: int, end: int) -> None:
    spans = state.env["spans"]
    if rule in ("emphasis", "strikethrough"):
        # Each mark is now a token. Only those that later find a partner are syntax.
        for token in reversed(state.tokens):
            token.meta["span"] = Span(end - len(token.content), end)
            end -= len(token.content)
            if end <= start:
                break
    elif rule == "backticks":
        if state.tokens and state.tokens[-1].type == "code_inline":
            state.tokens[-1].meta.setdefault("span", Span(start, end))
    elif rule == "link":
        spans += [Span(start, start + 1), Span(state.md.helpers.parseLinkLabel(state, start, True), end)]
    elif rule == "autolink":
        spans += [Span(start, start + 1), Span(end - 1, end)]
    elif rule == "escape":
        if not state.src[start + 1 : end].isalnum():
            spans.append(Span(start, start + 1))
    else:
        spans.append(Span(start, end))
