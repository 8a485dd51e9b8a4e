"""Exercises made of the class's own wrong sentences. Only a finished sentence reaches an answer key."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count, zip_longest

import regex
from msgspec import structs

from redraft.classroom.decisions import corrections
from redraft.classroom.exports.phrases import phrases, translation_notices
from redraft.classroom.folder import Essay
from redraft.classroom.review import Mark, Review
from redraft.classroom.settings import Settings
from redraft.classroom.summary import passages
from redraft.classroom.topics import Topic, topic_of
from redraft.text.edits import Edit, apply_edits
from redraft.text.spans import Span
from redraft.text.words import count_words

TITLE, KEY_TITLE = "Find the mistakes", "Find the mistakes: answer key"
KEY_CAUTION = "Other answers may be right too, and a sentence may hold a mistake that was not marked."
MOST_EXERCISES = 20
_FULL_SECTION = 5
_WORDS = range(5, 21)
_MOST_ERRORS = 3
_LETTERS_A_LINE = 65
_NAME = regex.compile(r"\p{L}{2,}")
_INTRODUCES = regex.compile(r"(?i)\bname(?:['’]s| is|:)|\S@\S")


@dataclass(frozen=True, slots=True)
class Exercise:
    sentence: str
    edits: tuple[Edit, ...]
    """Their offsets count into `sentence`."""
    topics: tuple[Topic, ...]
    taught: Topic
    """The one that it stands under."""

    @property
    def answer(self) -> str:
        return apply_edits(self.sentence, self.edits)

    @property
    def id(self) -> str:
        """Changes with the answer, so one that the teacher left out comes back once it is mended."""
        return hashlib.sha256(f"{self.sentence}\n{self.answer}".encode()).hexdigest()[:16]

    @property
    def question(self) -> str:
        return _one_line(self.sentence)

    @property
    def clue(self) -> str:
        """Edits that need each other mend one mistake."""
        return f"(find\u00a0{len({edit.start if edit.group is None else edit.group for edit in self.edits})})"

    @property
    def writing_lines(self) -> int:
        return 1 + len(self.answer) // _LETTERS_A_LINE

    @property
    def titles(self) -> str:
        return " · ".join(f"\u2068{topic.title}\u2069" for topic in dict.fromkeys(self.topics))

    @property
    def changes(self) -> Iterator[tuple[str, str, str]]:
        """The sentence in order: words that stay, then words that go, then what replaces those."""
        position = 0
        for edit in (*self.edits, Edit(len(self.sentence), len(self.sentence), "")):
            kept, old = self.sentence[position : edit.start], edit.of(self.sentence)
            yield _one_line(kept), _one_line(old), _one_line(edit.replacement)
            position = edit.end


@dataclass(frozen=True, slots=True)
class Section:
    title: str
    rule: str
    exercises: tuple[tuple[int, Exercise], ...]
    """Each with its number."""


@dataclass(frozen=True, slots=True)
class Worksheet:
    language: str
    task: str
    sections: tuple[Section, ...]
    notices: tuple[str, ...]

    @property
    def exercises(self) -> list[tuple[int, Exercise]]:
        return [each for section in self.sections for each in section.exercises]


def worksheet(chosen: Sequence[Exercise], language: str) -> Worksheet:
    numbers = count(1)
    sections = tuple(
        Section(
            topic.title,
            topic.lesson.rule if topic.lesson else "",
            tuple((next(numbers), exercise) for exercise in chosen if exercise.taught == topic),
        )
        for topic in dict.fromkeys(exercise.taught for exercise in chosen)
    )
    return Worksheet(language, phrases(language).task, sections, tuple(translation_notices(language)))


def exercises(essays: Sequence[Essay], settings: Settings) -> list[Exercise]:
    """A few for each of the commonest grammar points, and then codes, in an order that gives no author away.

    The shortest sentences come first, being the least likely to hide an error that nobody marked.
    """
    names = _names(essays)
    groups: dict[Topic, list[Exercise]] = defaultdict(list)
    distinct = {exercise.sentence: exercise for essay in essays for exercise in _usable(essay, settings)}
    for exercise in sorted(distinct.values(), key=lambda exercise: (len(exercise.sentence), exercise.id)):
        named = _names_someone(f"{exercise.sentence} {exercise.answer}", names)
        if not named and exercise.id not in settings.off_worksheet:
            groups[exercise.taught].append(exercise)
    topics: list[Topic] = []
    for topic in sorted(groups, key=lambda topic: (not topic.lesson, -len(groups[topic]), topic.key)):
        if sum(min(_FULL_SECTION, len(groups[each])) for each in topics) < MOST_EXERCISES:
            topics.append(topic)
    in_turn = [each for turn in zip_longest(*(groups[topic] for topic in topics)) for each in turn if each]
    return sorted(in_turn[:MOST_EXERCISES], key=lambda exercise: (topics.index(exercise.taught), exercise.id))


def _usable(essay: Essay, settings: Settings) -> Iterator[Exercise]:
    review = essay.review
    for span, inside in passages(review, structs.replace(settings, sensitivity="more")):
        marks = [mark for mark in inside if mark.verdict != "dismissed"]
        if not (0 < len(marks) <= _MOST_ERRORS and count_words(span.of(review.text)) in _WORDS):
            continue
        edits = corrections(review.text, marks)
        taught = [topic_of(mark, settings, settings.explain_in) for mark in marks if settings.in_focus(mark)]
        if taught and _is_finished(review, span, marks, edits):
            grouped = (replace(edits[mark.span], group=mark.group).shifted(-span.start) for mark in marks)
            yield Exercise(
                span.of(review.text),
                tuple(sorted(grouped, key=lambda edit: (edit.start, edit.end))),
                tuple(topic_of(mark, settings, settings.explain_in) for mark in marks),
                min(taught, key=lambda topic: not topic.lesson),
            )


def _is_finished(review: Review, span: Span, marks: Sequence[Mark], edits: dict[Span, Edit]) -> bool:
    """Nobody has an open doubt about it. `marks` include the near misses, and a comment may be one too."""
    groups = {mark.group for mark in marks} - {None}
    elsewhere = (mark for mark in review.marks if mark not in marks and mark.verdict != "dismissed")
    return (
        all(mark.verdict == "confirmed" and mark.span in edits for mark in marks)
        and all(span.start <= edit.start and edit.end <= span.end for edit in edits.values())
        and not any(mark.overlaps(span) or mark.group in groups for mark in elsewhere)
        and not any(each.overlaps(span) for each in review.unchecked)
    )


def _one_line(text: str) -> str:
    return regex.sub(r"\s*[\r\n]\s*", " ", text)


def _names(essays: Iterable[Essay]) -> set[str]:
    """The words in file names and signatures, less those that the class also writes in lower case."""
    names, common = set(), set()
    for essay in essays:
        lines = essay.review.text.strip().splitlines()
        signatures = [line for line in (*lines[:1], *lines[-2:]) if len(line.split()) <= 3]
        names |= {word.casefold() for word in _NAME.findall(" ".join([essay.stem, *signatures]))}
        own = {word.casefold() for word in _NAME.findall(essay.stem)}
        common |= {word for word in _NAME.findall(essay.review.text) if word.islower()} - own
    return names - common


def _names_someone(text: str, names: set[str]) -> bool:
    return bool(_INTRODUCES.search(text)) or any(word.casefold() in names for word in _NAME.findall(text))
