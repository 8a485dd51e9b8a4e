"""What a student is told about an essay. Word, PDF and HTML all show this, so they cannot disagree."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from redraft.classroom.codes import Code, code_for
from redraft.classroom.decisions import corrections, edit_of
from redraft.classroom.review import Mark, Review
from redraft.classroom.settings import Settings
from redraft.text.edits import Edit
from redraft.text.grouped import in_groups
from redraft.text.results import Finding
from redraft.text.spans import Span

Level = Literal["codes", "hints", "corrections"]

UNREVIEWED = "Unreviewed notes (*) come from the computer alone, not from the teacher. They may be wrong."
NOT_A_GRADE = "Automatic counts miss many errors and include some false alarms. They are not a grade."


@dataclass(frozen=True, slots=True)
class Note:
    number: int
    mark: Mark
    words: str
    code: Code | None
    """None for a remark."""
    advice: str
    """A hint or an explanation, as the level allows."""
    edit: Edit | None
    """Only at the level of corrections. No two notes' edits overlap."""

    @property
    def unreviewed(self) -> bool:
        return self.mark.verdict == "unreviewed"

    @property
    def tag(self) -> str:
        """What stands beside the words in the essay."""
        tag = f"{self.number} {self.code.short}" if self.code else str(self.number)
        return f"{tag}*" if self.unreviewed else tag

    @property
    def span(self) -> Span:
        """The words to underline, less the space that an unnecessary word takes in."""
        start = self.mark.start + self.words.index(core := self.words.strip() or self.words)
        return Span(start, start + len(core))

    @property
    def quoted(self) -> str:
        return _quoted(self.words)

    @property
    def heading(self) -> str:
        name = f"{self.code.short}: {self.code.meaning}" if self.code else "Comment"
        name = name.removesuffix(": ")
        # The underlined word is only the gap's neighbour, and a code alone would blame it.
        change = edit_of(self.words, self.mark.shifted(-self.mark.start))
        if change and change.start == change.end and not self.edit and "missing" not in name.lower():
            name += " – something is missing here"
        return name + (" (unreviewed)" if self.unreviewed else "")


@dataclass(frozen=True, slots=True)
class Piece:
    """A stretch of the marked essay that is drawn in one way."""

    text: str
    role: Literal["plain", "marked", "deleted", "inserted", "tag"]
    note: Note | None = None

    @property
    def unreviewed(self) -> bool:
        return self.note is not None and self.note.unreviewed

    @property
    def quiet(self) -> bool:
        """Whether to draw it plainly. A space that only comes or goes with a word would look like a dash."""
        if self.note is None or not self.text.isspace():
            return self.note is None
        return "".join(self.note.words.split()) != "".join((self.note.mark.correction or "").split())


@dataclass(frozen=True, slots=True)
class Feedback:
    review: Review
    notes: tuple[Note, ...]
    cautions: tuple[str, ...]
    """What the reader must know in order not to trust the marking too far."""


def feedback(review: Review, settings: Settings, level: Level, confirmed_only: bool) -> Feedback:
    wanted = ("confirmed",) if confirmed_only else ("confirmed", "unreviewed")
    marks = [mark for mark in settings.shown(review.marks) if mark.verdict in wanted]
    marks = [mark for mark in marks if mark.comment or not mark.remark]
    edits = corrections(review.text, marks) if level == "corrections" else {}
    groups = {mark.span: group for group in in_groups(marks) for mark in group}
    notes = tuple(
        Note(
            number,
            mark,
            mark.of(review.text),
            None if mark.remark else settings.code_of(mark),
            _advice(review.text, mark, groups[mark.span], settings, level, mark.span in edits),
            edits.get(mark.span),
        )
        for number, mark in enumerate(marks, 1)
    )
    cautions = [UNREVIEWED] if any(note.unreviewed for note in notes) else []
    if settings.focused:
        cautions.append(f"This marking looks mainly at: {focus_of(settings)}.")
    if review.unchecked:
        cautions.append(_unchecked(review))
    cautions.append("There may be errors that are not marked.")
    return Feedback(review, notes, tuple(cautions))


def focus_of(settings: Settings) -> str:
    return ", ".join(code.meaning or code.short for code in settings.focused)


def _unchecked(review: Review) -> str:
    if len(review.unchecked) == len(review.sentences):
        return "The computer did not check this essay."
    openings = ", ".join(_quoted(span.of(review.text)) for span in review.unchecked)
    return f"The computer did not check these sentences: {openings}"


def _quoted(words: str) -> str:
    words = " ".join(words.split())
    return f"“{words[:50]}…”" if len(words) > 50 else f"“{words}”"


def _advice(
    text: str, mark: Mark, group: list[Mark], settings: Settings, level: Level, corrected: bool
) -> str:
    if level == "codes" or mark.remark:
        return ""
    finding = engine_advice(mark, settings)
    others = ", ".join(_quoted(other.of(text)) for other in group if other != mark)
    together = others and f"Change this together with {others}."
    if level == "hints":
        return f"{finding.hint if finding else ''} {together}".strip()
    if together:
        # The explanation names the correction, so without the others it would give half of the answer.
        return f"{finding.message if finding and corrected else ''} {together}".strip()
    if not corrected and edit_of(text, mark):
        return f"Or: “{mark.correction}”" if mark.correction else "Or leave this out."
    return finding.message if finding else ""


def engine_advice(mark: Mark, settings: Settings) -> Finding | None:
    """The finding, if its hint and explanation still hold: they are about its own correction and code."""
    finding = mark.finding
    if finding is None or mark.correction != Mark.found(finding).correction:
        return None
    return finding if settings.code_of(mark) == code_for(settings.codes, finding.type) else None


def pieces(result: Feedback) -> Iterator[Piece]:
    """The essay in order. All but the inserted pieces and the tags add up to its text."""
    text = result.review.text
    starts: dict[int, list[Note]] = {}
    inserts: dict[int, list[Note]] = {}
    tags: dict[int, list[Note]] = {}
    for note in result.notes:
        span = _span(note)
        starts.setdefault(span.start, []).append(note)
        if note.edit and note.edit.replacement:
            inserts.setdefault(span.end, []).append(note)
        else:
            words = span.of(text).rstrip() or span.of(text)
            tags.setdefault(span.start + len(words), []).append(note)
    cuts = sorted({0, len(text), *starts, *inserts, *tags, *(_span(note).end for note in result.notes)})
    active: list[Note] = []
    for start, end in pairwise([*cuts, len(text)]):
        yield from (Piece(note.tag, "tag", note) for note in tags.get(start, []))
        for note in sorted(inserts.get(start, []), key=lambda note: _span(note).start):
            assert note.edit
            words = note.edit.replacement.rstrip() or note.edit.replacement
            yield Piece(words, "inserted", note)
            yield Piece(note.tag, "tag", note)
            if space := note.edit.replacement[len(words) :]:
                yield Piece(space, "inserted", note)
        active = [note for note in (*active, *starts.get(start, [])) if _span(note).end > start]
        if start < end:
            top = max(active, key=lambda note: (note.edit is not None, note.mark.start), default=None)
            yield Piece(text[start:end], "plain" if not top else "deleted" if top.edit else "marked", top)


def _span(note: Note) -> Span:
    return note.edit or note.span
