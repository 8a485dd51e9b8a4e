"""A class's confirmed marks in M2, the format of the research corpora."""

from collections.abc import Iterable, Iterator, Sequence

import regex

from redraft.classroom.decisions import corrections
from redraft.classroom.folder import Essay
from redraft.classroom.review import Mark, Review
from redraft.classroom.settings import Settings
from redraft.classroom.summary import passages
from redraft.text.edits import Edit, apply_edits
from redraft.text.kinds import category_of
from redraft.text.spans import Span, hull

# Contractions split as in the public corpora: "do n't", "it 's".
_TOKEN = regex.compile(
    r"\w+?(?=n['’]t\b)|n['’]t\b|(?<=\w)['’](?:s|re|ve|ll|d|m)\b|\d+(?:[.,:]\d+)+|[\w\u00ad]+|(?=\S)\X",
    regex.IGNORECASE,
)


def confirmed_m2(essays: Iterable[Essay], settings: Settings) -> bytes:
    """The sentences whose marking is settled. With a finding left open, one would pass for correct."""
    blocks = [block for essay in essays for block in _blocks(essay.review, settings)]
    return "".join(f"{block}\n\n" for block in blocks).encode()


def _blocks(review: Review, settings: Settings) -> Iterator[str]:
    found = passages(review, settings)
    verdicts = {mark.verdict for _, marks in found for mark in marks}
    # A sentence with no mark counts as read only if the teacher went through the whole essay.
    finished = bool(verdicts) and "unreviewed" not in verdicts and not review.unchecked
    for span, marks in found:
        if (marks or finished) and all(mark.verdict != "unreviewed" for mark in marks):
            yield _block(review.text, span, [mark for mark in marks if mark.verdict == "confirmed"], settings)


def _block(text: str, sentence: Span, marks: Sequence[Mark], settings: Settings) -> str:
    edits = corrections(text, marks)
    tokens = [Span(*token.span()) for token in _TOKEN.finditer(text, sentence.start, sentence.end)]
    lines = []
    for mark in marks:
        if mark.correction is None or (mark.group is not None and mark.span not in edits):
            first, last = _token_range(tokens, mark)
            lines.append((first, last, "UNK", " ".join(token.of(text) for token in tokens[first:last])))
    changes = [
        (edits[mark.span], category_of(settings.type_of(mark))) for mark in marks if mark.span in edits
    ]
    for first, last, group, category in _by_tokens(tokens, changes):
        old = [token.of(text) for token in tokens[first:last]]
        spans = [*tokens[first:last], *group]
        whole = hull(spans)
        new = _TOKEN.findall(apply_edits(whole.of(text), group, whole.start))
        while old and new and old[-1] == new[-1]:
            old.pop(), new.pop()
        while old and new and old[0] == new[0]:
            first, old, new = first + 1, old[1:], new[1:]
        # A change of spacing alone may leave the tokens as they were.
        if old or new:
            operation = "M" if not old else "R" if new else "U"
            name = f"{operation}:{'OTHER' if category == 'UNK' else category}"
            lines.append((first, first + len(old), name, " ".join(new)))
    return "\n".join(
        [
            "S " + " ".join(token.of(text) for token in tokens),
            *(
                # A bar at the end of a correction would run into the separator.
                f"A {first} {last}|||{name}|||{new}{' ' * new.endswith('|')}|||REQUIRED|||-NONE-|||0"
                for first, last, name, new in sorted(lines) or [(-1, -1, "noop", "-NONE-")]
            ),
        ]
    )


def _token_range(tokens: Sequence[Span], span: Span) -> tuple[int, int]:
    return sum(token.end <= span.start for token in tokens), sum(token.start < span.end for token in tokens)


def _by_tokens(
    tokens: Sequence[Span], changes: Iterable[tuple[Edit, str]]
) -> list[tuple[int, int, list[Edit], str]]:
    """Each edit with the tokens that it can affect. Edits that share a token become one."""
    groups: list[tuple[int, int, list[Edit], str]] = []
    for edit, category in sorted(changes, key=lambda change: (change[0].start, change[0].end)):
        first, last = _token_range(tokens, edit)
        # An edit can join its neighbours into one word: "can not" → "cannot", "cat" → "cats".
        joins_left = not edit.replacement or edit.replacement[0].isalnum()
        joins_right = not edit.replacement or edit.replacement[-1].isalnum()
        first -= first > 0 and tokens[first - 1].end == edit.start and joins_left
        last += last < len(tokens) and tokens[last].start == edit.end and joins_right
        if groups and first < groups[-1][1]:
            first, end, earlier, category = groups.pop()
            groups.append((first, max(end, last), [*earlier, edit], category))
        else:
            groups.append((first, last, [edit], category))
    return groups
