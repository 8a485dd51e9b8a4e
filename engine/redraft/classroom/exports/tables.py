"""A class's marks as data: CSV for a spreadsheet, and M2 for research."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence

import regex
from msgspec import structs

from redraft.classroom.codes import code_for
from redraft.classroom.decisions import corrections
from redraft.classroom.folder import Essay
from redraft.classroom.review import Mark, Review
from redraft.classroom.settings import Settings
from redraft.classroom.summary import occurrence, passages
from redraft.text.edits import Edit, apply_edits
from redraft.text.kinds import TYPES, category_of
from redraft.text.spans import Span

COLUMNS = (
    *("essay", "status", "code", "meaning", "text", "correction", "comment", "sentence"),
    *("type", "source", "confidence", "start", "end"),
)
_FORMULA = regex.compile(r"\s*[=+\-@＝＋－＠]|[\t\r\n]")
# Contractions split as in the public corpora: "do n't", "it 's".
_M2_TOKEN = regex.compile(
    r"\w+?(?=n['’]t\b)|n['’]t\b|(?<=\w)['’](?:s|re|ve|ll|d|m)\b|\d+(?:[.,:]\d+)+|[\w\u00ad]+|(?=\S)\X",
    regex.IGNORECASE,
)


def findings_csv(essays: Iterable[Essay], settings: Settings) -> bytes:
    """A row for every mark, dismissed or out of focus too, and for every sentence that was not checked."""
    settings = structs.replace(settings, focus=())
    out = io.StringIO()
    writer = csv.DictWriter(out, COLUMNS)
    writer.writeheader()
    for essay in essays:
        writer.writerows({key: _cell(value) for key, value in row.items()} for row in _rows(essay, settings))
    # Excel reads UTF-8 only after a byte-order mark.
    return out.getvalue().encode("utf-8-sig")


def _rows(essay: Essay, settings: Settings) -> Iterator[dict[str, str | float]]:
    for mark in settings.shown(essay.review.marks):
        found, code = occurrence(essay, mark), settings.code_of(mark)
        yield {
            "essay": essay.name,
            "status": "comment" if mark.remark else mark.verdict,
            "code": "" if mark.remark else code.short,
            "meaning": "" if mark.remark else code.meaning,
            "text": found.words,
            "correction": "(delete)" if mark.correction == "" else mark.correction or "",
            "comment": mark.comment,
            "sentence": found.before + found.words + found.after,
            "type": "" if mark.remark else errant_type(mark, settings),
            "source": "Redraft" if mark.finding else "teacher",
            "confidence": round(100 * mark.finding.score) if mark.finding else "",
            "start": mark.start,
            "end": mark.end,
        }
    for span in essay.review.unchecked:
        yield {
            "essay": essay.name,
            "status": "unchecked",
            "comment": span.reason,
            "sentence": span.of(essay.review.text),
            "start": span.start,
            "end": span.end,
        }


def _cell(value: str | float) -> str | float:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first."""
    return f"'{value}" if isinstance(value, str) and _FORMULA.match(value) else value


def errant_type(mark: Mark, settings: Settings) -> str:
    """The engine's type, unless the teacher chose a code that it does not belong to."""
    code = settings.code_of(mark)
    if code == code_for(settings.codes, mark.type):
        return mark.type
    names = [name if name in TYPES else f"R:{name}" for name in code.types]
    return next((name for name in names if category_of(name) == "OTHER"), names[0] if names else "R:OTHER")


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
    tokens = [Span(*token.span()) for token in _M2_TOKEN.finditer(text, sentence.start, sentence.end)]
    lines = []
    for mark in marks:
        if mark.correction is None:
            first, last = _token_range(tokens, mark)
            lines.append((first, last, "UNK", " ".join(token.of(text) for token in tokens[first:last])))
    changes = [
        (edits[mark.span], category_of(errant_type(mark, settings))) for mark in marks if mark.span in edits
    ]
    for first, last, group, category in _by_tokens(tokens, changes):
        old = [token.of(text) for token in tokens[first:last]]
        spans = [*tokens[first:last], *group]
        whole = Span(min(span.start for span in spans), max(span.end for span in spans))
        new = _M2_TOKEN.findall(apply_edits(whole.of(text), group, whole.start))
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
