"""Counting a class's marks. Confirmed and unreviewed are never added up into one unlabelled number."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from msgspec import structs

from redraft.classroom.folder import Essay
from redraft.classroom.review import Mark, Review
from redraft.classroom.settings import Settings
from redraft.classroom.topics import Topic, code_topic, topic_of
from redraft.text.spans import Span


@dataclass(frozen=True, slots=True)
class Tally:
    words: int
    confirmed: int
    unreviewed: int
    dismissed: int
    unchecked: int
    """Sentences."""

    @property
    def decided(self) -> int:
        return self.confirmed + self.dismissed

    @property
    def total(self) -> int:
        return self.decided + self.unreviewed

    def per_100_words(self, count: int) -> float:
        return 100 * count / self.words if self.words else 0.0

    @property
    def rate(self) -> float:
        """Findings per 100 words, less those dismissed."""
        return self.per_100_words(self.confirmed + self.unreviewed)


@dataclass(frozen=True, slots=True)
class Occurrence:
    """A mark, and the sentence around it in three parts."""

    essay: Essay
    mark: Mark
    before: str
    words: str
    after: str


@dataclass(frozen=True, slots=True)
class TopicCount:
    topic: Topic
    occurrences: tuple[Occurrence, ...]

    @property
    def confirmed(self) -> int:
        return sum(found.mark.verdict == "confirmed" for found in self.occurrences)

    @property
    def unreviewed(self) -> int:
        return len(self.occurrences) - self.confirmed

    @property
    def essays(self) -> int:
        return len({found.essay.path for found in self.occurrences})


def tally(review: Review, settings: Settings) -> Tally:
    verdicts = Counter(mark.verdict for mark in settings.shown(review.marks) if not mark.remark)
    return Tally(
        review.words,
        verdicts["confirmed"],
        verdicts["unreviewed"],
        verdicts["dismissed"],
        len(review.unchecked),
    )


def occurrence(essay: Essay, mark: Mark) -> Occurrence:
    text, around = essay.review.text, essay.review.around(mark)
    return Occurrence(
        essay, mark, text[around.start : mark.start], mark.of(text), text[mark.end : around.end]
    )


def standing(review: Review, settings: Settings) -> list[Mark]:
    """Every error that stands, confirmed or unreviewed."""
    return [mark for mark in settings.shown(review.marks) if mark.verdict != "dismissed" and not mark.remark]


def occurrences(essays: Iterable[Essay], settings: Settings) -> Iterator[Occurrence]:
    return (occurrence(essay, mark) for essay in essays for mark in standing(essay.review, settings))


def passages(review: Review, settings: Settings) -> list[tuple[Span, list[Mark]]]:
    """Each sentence with its errors, in focus or not. Sentences that one mark runs across are joined."""
    marks = structs.replace(settings, focus=()).shown(mark for mark in review.marks if not mark.remark)
    own = (part for part in review.sentences if part.text not in review.shared)
    items: list[tuple[Span, list[Mark]]] = [(Span(part.start, part.end), []) for part in own]
    items += [(review.around(mark), [mark]) for mark in marks]
    groups: list[tuple[Span, list[Mark]]] = []
    for span, inside in sorted(items, key=lambda item: item[0].start):
        if groups and groups[-1][0].overlaps(span):
            last, earlier = groups.pop()
            span, inside = Span(last.start, max(last.end, span.end)), earlier + inside
        groups.append((span, inside))
    return groups


def by_code(essays: Iterable[Essay], settings: Settings) -> list[TopicCount]:
    return _counted(essays, settings, lambda mark: code_topic(settings.code_of(mark)))


def by_point(essays: Iterable[Essay], settings: Settings) -> list[TopicCount]:
    """A mark that has no grammar point is counted under its code."""
    return _counted(essays, settings, lambda mark: topic_of(mark, settings))


def _counted(essays: Iterable[Essay], settings: Settings, topic: Callable[[Mark], Topic]) -> list[TopicCount]:
    """The commonest first."""
    groups = defaultdict(list)
    for found in occurrences(essays, settings):
        groups[topic(found.mark)].append(found)
    counts = [TopicCount(topic, tuple(group)) for topic, group in groups.items()]
    return sorted(counts, key=lambda count: (-len(count.occurrences), count.topic.key))
