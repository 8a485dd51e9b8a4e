"""Where the essay's sentences are, kept true while the learner types."""

from bisect import bisect_left, bisect_right

from redraft.session.revisions import Change, EssayText
from redraft.text.cutting import CONTEXT_SENTENCES
from redraft.text.sentences import find_sentences
from redraft.text.spans import Sentence, Span


class SentenceIndex:
    """A change drops the sentences that it touched and moves the later ones.

    `update` then finds sentences afresh, but only in the paragraphs around the changes.
    """

    def __init__(self, essay: EssayText) -> None:
        self._essay = essay
        self.starts: list[int] = []
        self.keys: list[Sentence] = []
        """Each sentence at offset 0, which is how its results are filed."""
        self.complete = True
        """False from a change until the sentences are found again."""
        self.displaced: list[Sentence] = []
        """Sentences that no change touched, but that `update` found otherwise, as with a new context."""
        self._dirty: Span | None = None
        """Holds every change since the sentences were last found."""
        self._markup: tuple[Span, ...] = ()
        self._length = 0

    def update(self, markup: tuple[Span, ...] = (), everywhere: bool = False) -> None:
        text = self._essay.text
        part = None
        if self._dirty and not everywhere:
            part = self._widened(self._widened(self._dirty, 1, 1), 0, CONTEXT_SENTENCES)
        if part is None or not self._same_markup_outside(part, markup):
            part = Span(0, len(text))
        # Whether a line is a title or a signature depends on what stands around it.
        read = self._widened(self._widened(part, CONTEXT_SENTENCES, 0), 1, 1)
        found = find_sentences(read.of(text), _clipped(markup, read))
        inside = {
            read.start + each.start: each.at(0)
            for each in found
            if part.start <= read.start + each.start < part.end
        }
        old = slice(bisect_left(self.starts, part.start), bisect_right(self.starts, part.end))
        before = zip(self.starts[old], self.keys[old], strict=True)
        self.displaced = [key.at(start) for start, key in before if inside.get(start) != key]
        self.starts[old], self.keys[old] = inside.keys(), inside.values()
        self._markup, self._length, self._dirty = markup, len(text), None
        self.complete = True

    def follow(self, change: Change) -> list[Sentence]:
        """Returns the sentences that the change touched, where they were before it."""
        touched = self.touching(change)
        lost = [self.numbered(number) for number in touched]
        growth = change.growth
        self.starts[touched.start :] = [start + growth for start in self.starts[touched.stop :]]
        del self.keys[touched.start : touched.stop]
        if self.complete or self._dirty:
            dirty = self._dirty or change
            self._dirty = Span(min(dirty.start, change.start), max(dirty.end, change.end) + growth)
        self.complete = False
        return lost

    def clear(self) -> None:
        self.starts, self.keys = [], []
        self._dirty, self.complete = None, False

    def touching(self, span: Span) -> range:
        """The numbers of the sentences that touch the span."""
        first = max(0, bisect_left(self.starts, span.start) - 1)
        if first < len(self.keys) and self.starts[first] + self.keys[first].end < span.start:
            first += 1
        return range(first, bisect_right(self.starts, span.end))

    def has_its_context(self, number: int) -> bool:
        """False from a change in the sentences before it, until the sentences are found again."""
        if self._dirty is None:
            return True
        after = bisect_right(self.starts, self._dirty.end)
        return self.starts[number] < self._dirty.start or number >= after + CONTEXT_SENTENCES

    def numbered(self, number: int) -> Sentence:
        return self.keys[number].at(self.starts[number])

    def at(self, offset: int) -> Sentence | None:
        """The sentence that holds the offset, or ends just before it on the same line."""
        number = bisect_right(self.starts, offset) - 1
        if number < 0:
            return None
        sentence = self.numbered(number)
        return None if self._essay.text[sentence.end : offset].strip(" \t\xa0") else sentence

    def _widened(self, span: Span, before: int, after: int) -> Span:
        """The span's paragraphs, and those of so many sentences on either side."""
        touched = self.touching(self._paragraphs(span.start, span.end))
        first, last = touched.start - before, touched.stop + after - 1
        start, end = span.start, span.end
        if before:
            start = self.starts[first] if first >= 0 else 0
        if after:
            end = self.starts[last] if last < len(self.starts) else len(self._essay.text)
        return self._paragraphs(start, end)

    def _paragraphs(self, start: int, end: int) -> Span:
        """Out to the blank lines, which no sentence crosses."""
        text = self._essay.text
        blank = text.find("\n\n", end)
        return Span(text.rfind("\n\n", 0, start) + 1, len(text) if blank < 0 else blank)

    def _same_markup_outside(self, part: Span, markup: tuple[Span, ...]) -> bool:
        """One character, such as the last of a code fence, can change all that follows."""
        before, length = Span(0, part.start), len(self._essay.text)
        after = Span(part.end, length)
        return _clipped(markup, before) == _clipped(self._markup, before) and (
            _clipped(markup, after) == _clipped(self._markup, after.shifted(self._length - length))
        )


def _clipped(markup: tuple[Span, ...], part: Span) -> list[Span]:
    """In the coordinates of `part`."""
    return [
        Span(max(span.start, part.start) - part.start, min(span.end, part.end) - part.start)
        for span in markup
        if span.touches(part)
    ]
