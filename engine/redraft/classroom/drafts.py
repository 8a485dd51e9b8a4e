"""Carrying decisions from one draft of an essay to another."""

from bisect import bisect_left
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from dataclasses import replace

import regex
from msgspec import structs
from rapidfuzz import fuzz, process
from rapidfuzz.distance import Indel

from redraft.classroom.decisions import TOKEN, edit_of
from redraft.classroom.grades import Grading
from redraft.classroom.review import (
    Earlier,
    Mark,
    Outcome,
    Review,
    in_spelling,
    not_covered,
    teachers_work,
    waiting,
    with_grading,
    with_marks,
)
from redraft.text.edits import apply_edits
from redraft.text.grouped import in_groups, where_any
from redraft.text.points import Point
from redraft.text.spans import Sentence, Span

_LEAST_LIKENESS = 55
"""Of 100. Below it a new sentence is another sentence, not a rewriting of the old one."""
_NEIGHBOURHOOD = 100
"""How many changed sentences either side are compared with an old one, which keeps a thesis linear."""
_CRLF = regex.compile(r"\r\n")


class _Move:
    """Where the unchanged sentences of one text are in another. A CRLF counts as one character."""

    def __init__(self, old: Review, new: Review) -> None:
        self._old, self._new = old, new
        places: dict[str, deque[Sentence]] = defaultdict(deque)
        for sentence in new.sentences:
            places[_with_lf(sentence.text)].append(sentence)
        self.twins = {
            part.start: same.popleft() for part in old.sentences if (same := places[_with_lf(part.text)])
        }
        """By their starts in the old text. Repeats pair off in order."""
        self._old_returns = [match.start() for match in _CRLF.finditer(old.text)]
        self._new_returns = [match.start() for match in _CRLF.finditer(new.text)]
        self._new_breaks = [place - before for before, place in enumerate(self._new_returns)]

    def of(self, mark: Mark) -> Mark | None:
        """The mark in the new text, if its sentence and its words are unchanged."""
        sentence = self._old.sentence_at(mark.start)
        if not sentence or not (twin := self.twins.get(sentence.start)):
            return None
        by = _less(twin.start, self._new_returns) - _less(sentence.start, self._old_returns)

        def place(old: int) -> int:
            plain = _less(old, self._old_returns) + by
            return plain + bisect_left(self._new_breaks, plain)

        def optional(old: int | None) -> int | None:
            return None if old is None else place(old)

        def moved(point: Point | None) -> Point | None:
            causes = point.causes if point else ()
            return point and replace(point, causes=tuple(Span(place(c.start), place(c.end)) for c in causes))

        span = Span(place(mark.start), place(mark.end))
        words = span.of(self._new.text)
        if not words or _with_lf(words) != _with_lf(mark.of(self._old.text)):
            return None
        if finding := mark.finding:
            found = Span(place(finding.start), place(finding.end))
            gap, group, text = optional(finding.gap), optional(finding.group), found.of(self._new.text)
            finding = replace(finding, start=found.start, end=found.end, text=text, gap=gap, group=group)
            finding = replace(finding, point=moved(finding.point))
        mark = replace(mark, point=moved(mark.point))
        return replace(mark, start=span.start, end=span.end, finding=finding, group=optional(mark.group))


def _with_lf(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _less(position: int, returns: list[int]) -> int:
    return position - bisect_left(returns, position)


def _context(sentence: Sentence) -> list[str]:
    return list(map(_with_lf, sentence.context))


def carried(old: Review, new: Review) -> Review:
    """Move a review to the text of `new`, whose own marks are ignored.

    Unchanged sentences keep their decisions wherever they moved, and their findings if their context is the
    same. The others wait to be checked, and `earlier` says what became of the marks in changed sentences.
    """
    if old.text == new.text:
        return old
    move = _Move(old, new)
    twins = move.twins
    unchecked = {span.start for span in old.unchecked}
    stale = {each.start for each in old.sentences if _context(twins.get(each.start, each)) != _context(each)}
    checked = {twin.start for start, twin in twins.items() if start not in unchecked and start not in stale}
    kept = {twin.start for twin in twins.values()}
    changed = [sentence for sentence in new.sentences if sentence.start not in kept]
    work = {mark.span for mark in teachers_work(old)}
    marks, earlier, again = [], [], []
    for mark in old.marks:
        if (sentence := old.sentence_at(mark.start)) and (moved := move.of(mark)):
            marks += [moved] if mark.span in work or sentence.start not in stale else []
        elif mark.verdict != "dismissed" and mark.span in work:
            fate, still = _follow(old, mark, new, changed)
            earlier.append(fate)
            again += [replace(still, group=mark.group)] if still else []
    marks += [mark for group in in_groups(again) for mark in _renumbered(group)]
    review = structs.replace(
        old,
        text=new.text,
        sentences=new.sentences,
        unchecked=waiting(sentence for sentence in new.sentences if sentence.start not in checked),
        marks=(),
        draft=old.draft + bool(changed or len(twins) < len(old.sentences)),
        earlier=(*old.earlier, *earlier),
    )
    if review.draft > old.draft and old.grading:
        review = structs.replace(with_grading(review, Grading()), earlier_grading=old.grading)
    return with_marks(review, marks)


def restored(draft: Review, latest: Review) -> Review:
    """An earlier draft is back. Its own sentences have their marks again, and all later marking stays."""
    draft = in_spelling(draft, latest.spelling)
    forth, back = _Move(draft, latest), _Move(latest, draft)
    own = [mark for mark in draft.marks if not forth.of(mark)]
    later = [moved for mark in teachers_work(latest) if (moved := back.of(mark))]
    found = [Mark.found(mark.finding) for mark in draft.marks if mark.finding and forth.of(mark)]
    # With no sentence in common, the later remark was about another text.
    closing = latest.closing if forth.twins else draft.closing
    review = structs.replace(draft, marks=(), closing=closing, submission=latest.submission)
    return with_marks(review, [*not_covered(review, found, later), *own, *later])


def following(review: Review, earlier: Review) -> Review:
    """The teacher says that this is the next draft of `earlier`. What was decided in it already stands."""
    own, joined = teachers_work(review), carried(earlier, review)
    spans = {mark.span for mark in own}
    joined = with_marks(joined, own, drop=where_any(joined.marks, lambda mark: mark.span in spans))
    before, now = earlier.submission, review.submission
    follows = tuple(dict.fromkeys((*now.follows, before.id, *before.follows)))
    same_draft = joined.draft == earlier.draft
    return structs.replace(
        with_grading(joined, review.grading or joined.grading),
        closing=both_texts(joined.closing if same_draft else "", review.closing) or joined.closing,
        earlier=tuple(dict.fromkeys((*joined.earlier, *review.earlier))),
        submission=replace(now, student=before.student, follows=follows),
    )


def unrelated_to(review: Review, others: Iterable[Review]) -> Review:
    """The teacher says that this is no draft of the others."""
    ids = tuple(dict.fromkeys((*review.submission.unrelated, *(other.submission.id for other in others))))
    return structs.replace(review, submission=replace(review.submission, unrelated=ids))


def both_texts(one: str, other: str, between: str = "\n") -> str:
    """Two things that a teacher wrote for one place. Neither is lost."""
    return one if other in one else other if one in other else f"{one}{between}{other}"


def _renumbered(group: list[Mark]) -> Iterator[Mark]:
    """What is left of a group in a changed sentence, where each member may have moved by its own amount."""
    number = group[0].start if len(group) > 1 else None
    for mark in group:
        yield replace(mark, group=number, finding=mark.finding and replace(mark.finding, group=number))


def _follow(old: Review, mark: Mark, new: Review, changed: list[Sentence]) -> tuple[Earlier, Mark | None]:
    """What became of a mark, and the mark again, for a second look, if its words are still there."""
    around = old.around(mark)
    before, local = around.of(old.text), mark.shifted(-around.start)
    middle = len(changed) * mark.start // len(old.text)
    near = changed[max(0, middle - _NEIGHBOURHOOD) : middle + _NEIGHBOURHOOD]
    best = process.extractOne(
        before, [sentence.text for sentence in near], scorer=fuzz.ratio, score_cutoff=_LEAST_LIKENESS
    )
    if best is None:
        return Earlier(before, local, "", "removed", old.draft), None
    now = near[best[2]]
    outcome: Outcome = "rewritten"
    still = None
    edit = edit_of(before, local)
    if edit and _find(apply_edits(before, [edit]), _in_place(edit, edit.replacement), now.text) is not None:
        outcome = "fixed"
    elif _find(before, edit or local, now.text) is not None:
        outcome = "unchanged"
        if (start := _find(before, local, now.text)) is not None:
            still = _unplaced(replace(local.shifted(now.start + start - local.start), verdict="unreviewed"))
    return Earlier(before, local, now.text, outcome, old.draft), still


def _unplaced(mark: Mark) -> Mark:
    """In a changed sentence, the words that were the reason for a correction may have moved or gone."""
    return replace(mark, point=mark.point and Point(mark.point.id, mark.point.arguments))


def _in_place(span: Span, replacement: str) -> Span:
    return Span(span.start, span.start + len(replacement))


def _find(text: str, span: Span, other: str) -> int | None:
    """Where a span's words are in a similar text. For an empty span, its two neighbours must still meet."""
    words, others = list(_words(text)), list(_words(other))
    inside = [index for index, word in enumerate(words) if word.overlaps(span)]
    if not inside:
        # The ends of the sentence are neighbours too.
        words = [Span(0, 0), *words, Span(len(text), len(text))]
        others = [Span(0, 0), *others, Span(len(other), len(other))]
        after = next(index for index, word in enumerate(words) if index and word.start >= span.end)
        inside = [after - 1, after]
    blocks = Indel.opcodes([word.of(text) for word in words], [word.of(other) for word in others])
    for block in blocks:
        if block.tag == "equal" and block.src_start <= inside[0] and inside[-1] < block.src_end:
            first = others[block.dest_start + inside[0] - block.src_start]
            start = first.start + span.start - words[inside[0]].start
            if start >= 0 and other.startswith(span.of(text), start):
                return start
    return None


def _words(text: str) -> Iterator[Span]:
    return (Span(*token.span()) for token in TOKEN.finditer(text) if not token[0].isspace())
