"""What a student is told about an essay. Word, PDF and HTML all show this, so they cannot disagree."""

from dataclasses import dataclass, replace
from typing import Literal

from redraft.classroom.codes import Code
from redraft.classroom.decisions import corrections, edit_of
from redraft.classroom.exports.phrases import Phrases, filled, phrases, translation_notices
from redraft.classroom.grades import fraction
from redraft.classroom.review import Mark, Review
from redraft.classroom.settings import Settings
from redraft.classroom.topics import Topic, code_topic, focus_of, topic_of
from redraft.explain.languages import ENGLISH, isolated
from redraft.explain.wording import Wording, edit_wording, finding_wording
from redraft.text.edits import Edit
from redraft.text.grouped import in_groups
from redraft.text.results import Finding
from redraft.text.spans import Span

Level = Literal["codes", "hints", "corrections"]

CARET = "‸"
NOT_A_GRADE = "Automatic counts miss many errors and include some false alarms. They are not a grade."


@dataclass(frozen=True, slots=True)
class Note:
    number: int
    mark: Mark
    words: str
    code: Code | None
    """None for a remark."""
    topic: Topic | None
    advice: str
    """A hint or an explanation, as the level allows."""
    edit: Edit | None
    """Only at the level of corrections. No two notes' edits overlap."""
    gap: int | None
    """Where something is missing. The marked word is then only the gap's neighbour."""
    phrases: Phrases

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
        """For plain text, which has no underlines. The caret shows on which side a word is missing."""
        if self.gap is None or self.edit:
            return _quoted(self.words, ENGLISH)
        place = self.gap - self.mark.start
        return _quoted(f"{self.words[:place]} {CARET} {self.words[place:]}", ENGLISH)

    @property
    def heading(self) -> str:
        name = f"{self.code.short}: {self.code.meaning}" if self.code else self.phrases.comment
        name = name.removesuffix(": ")
        return filled(self.phrases.unreviewed_note, name) if self.unreviewed else name


@dataclass(frozen=True, slots=True)
class RubricRow:
    name: str
    score: str
    description: str = ""


@dataclass(frozen=True, slots=True)
class Feedback:
    review: Review
    level: Level
    language: str
    phrases: Phrases
    notes: tuple[Note, ...]
    rubric: tuple[RubricRow, ...]
    cautions: tuple[str, ...]
    """What the reader must know in order not to trust the marking too far."""


def feedback(review: Review, settings: Settings, level: Level, confirmed_only: bool) -> Feedback:
    language, say = settings.explain_in, phrases(settings.explain_in)
    wanted = ("confirmed",) if confirmed_only else ("confirmed", "unreviewed")
    marks = [mark for mark in settings.shown(review.marks) if mark.verdict in wanted]
    marks = [mark for mark in marks if mark.comment or not mark.remark]
    edits = corrections(review.text, marks) if level == "corrections" else {}
    groups = {mark.span: group for group in in_groups(marks) for mark in group}

    def note(number: int, mark: Mark) -> Note:
        words, edit = mark.of(review.text), edits.get(mark.span)
        if mark.remark:
            return Note(number, mark, words, None, None, "", edit, None, say)
        code, gap = settings.code_of(mark), _gap(review.text, mark, settings)
        if level == "codes":
            return Note(number, mark, words, code, code_topic(code), "", edit, gap, say)
        advice = _advice(review.text, mark, groups[mark.span], settings, say, level, edit is not None)
        return Note(number, mark, words, code, topic_of(mark, settings, language), advice, edit, gap, say)

    notes = tuple(note(number, mark) for number, mark in enumerate(marks, 1))
    cautions = [say.unreviewed] if any(note.unreviewed for note in notes) else []
    if focus := focus_of(settings, language):
        cautions.append(filled(say.focus, focus))
    if review.unchecked:
        cautions.append(_unchecked(review, say, language))
    cautions += [say.not_all_marked, *translation_notices(language)]
    return Feedback(review, level, language, say, notes, _rubric(review, settings, say), tuple(cautions))


def _rubric(review: Review, settings: Settings, say: Phrases) -> tuple[RubricRow, ...]:
    rows = [
        RubricRow(criterion.name, fraction(value, criterion.out_of), criterion.description)
        for criterion in (settings.rubric.criteria if settings.rubric else ())
        if (value := review.grading.value_of(criterion)) is not None
    ]
    total = review.grading.total(settings.rubric)
    return (*rows, RubricRow(say.total, total)) if total and len(rows) > 1 else tuple(rows)


def _gap(text: str, mark: Mark, settings: Settings) -> int | None:
    if edit := edit_of(text, mark):
        # A new first word takes the capital letter from the old one.
        opens = edit.start < edit.end and edit.replacement.endswith(f" {edit.of(text).lower()}")
        return edit.start if edit.start == edit.end or (opens and edit.of(text).istitle()) else None
    finding = engine_advice(mark, settings)
    return finding.gap if finding else None


def _unchecked(review: Review, say: Phrases, language: str) -> str:
    if len(review.unchecked) == len(review.sentences):
        return say.essay_unchecked
    openings = ", ".join(_quoted(span.of(review.text), language) for span in review.unchecked)
    return filled(say.sentences_unchecked, openings)


def _quoted(words: str, language: str) -> str:
    words = " ".join(words.split())
    return isolated(f"“{words[:50]}…”" if len(words) > 50 else f"“{words}”", language)


def _advice(
    text: str, mark: Mark, group: list[Mark], settings: Settings, say: Phrases, level: Level, corrected: bool
) -> str:
    language = settings.explain_in
    wording = _wording(text, mark, settings) or Wording("", "", "")
    others = ", ".join(_quoted(other.of(text), language) for other in group if other != mark)
    together = others and filled(say.together, others)
    # With no correction, the explanation only says that Redraft has none.
    if level == "hints" or mark.correction is None:
        return f"{wording.hint} {together}".strip()
    if together:
        # The explanation names the correction, so without the others it would give half of the answer.
        return f"{wording.message if corrected else ''} {together}".strip()
    if not corrected and edit_of(text, mark):
        other = mark.correction and isolated(f"“{mark.correction}”", language)
        return filled(say.or_this, other) if other else say.or_leave_out
    return wording.message


def _wording(text: str, mark: Mark, settings: Settings) -> Wording | None:
    """The teacher's own correction is explained only where the engine knew a grammar point for it."""
    language = settings.explain_in
    if finding := engine_advice(mark, settings):
        # The stored English is what the teacher read and confirmed.
        stored = Wording(finding.message, finding.hint, finding.example)
        return stored if language == ENGLISH else finding_wording(finding, language)
    if mark.correction is None or not topic_of(mark, settings).lesson:
        return None
    edit = Edit(mark.start, mark.end, mark.correction, mark.type, point=mark.point)
    return edit_wording(edit, mark.of(text), language)


def engine_advice(mark: Mark, settings: Settings) -> Finding | None:
    """The finding, if its hint and explanation still hold: they are about its own correction and code."""
    finding = mark.finding
    if finding is None or mark.correction != Mark.found(finding).correction:
        return None
    return finding if settings.code_of(mark) == settings.code_of(Mark.found(finding)) else None


def without_repeats(result: Feedback) -> list[Note]:
    """The notes as they stand in a margin, where advice that was given already is only pointed to."""
    first: dict[tuple[Topic | None, str], int] = {}
    notes = []
    for note in result.notes:
        earlier = first.setdefault((note.topic, note.advice), note.number)
        repeated = note.advice and earlier != note.number
        notes.append(replace(note, advice=filled(result.phrases.as_in_note, earlier)) if repeated else note)
    return notes
