"""Carrying decisions from one draft of an essay to another."""

from bisect import bisect_left
from collections import defaultdict, deque
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

import regex
from msgspec import structs
from rapidfuzz import fuzz, process
from rapidfuzz.distance import Indel

from redraft.classroom.decisions import TOKEN, edit_of
from redraft.classroom.grades import Grading
from redraft.classroom.review import (
    Earlier,
    Mark,
    Review,
    in_spelling,
    not_covered,
    teachers_work,
    waiting,
    with_grading,
    with_marks,
)
from redraft.classroom.stand_ins import places_in
from redraft.text.edits import apply_edits
from redraft.text.grouped import in_groups, where_any
from redraft.text.points import Point
from redraft.text.spans import Sentence, Span, hull

_LEAST_LIKENESS = 55
"""Of 100. Below it a new sentence is another sentence, not a rewriting of the old one."""
_MOST_PARTS = 5
"""The sentences that one is split into, or that are joined into one."""
_NEIGHBOURHOOD = 100 * _MOST_PARTS
"""How many runs of changed sentences either side are compared with an old one. It keeps a thesis linear."""
_CAPITAL = regex.compile(r"[A-Z]")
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

        moved = _moved(mark, place, place, self._new.text)
        words = moved.of(self._new.text)
        return moved if words and _with_lf(words) == _with_lf(mark.of(self._old.text)) else None


def _moved(mark: Mark, start: Callable[[int], int], end: Callable[[int], int], text: str) -> Mark:
    """The mark in another text, given the new place of each start and each end."""

    def optional(old: int | None) -> int | None:
        return None if old is None else start(old)

    def span(old: Span) -> Span:
        return Span(start(old.start), max(start(old.start), end(old.end)))

    def point(old: Point | None) -> Point | None:
        return old and replace(old, causes=tuple(map(span, old.causes)))

    if finding := mark.finding:
        found, gap, group = span(finding), optional(finding.gap), optional(finding.group)
        finding = replace(finding, start=found.start, end=found.end, text=found.of(text))
        finding = replace(finding, gap=gap, group=group, point=point(finding.point))
    mark = replace(mark, finding=finding, group=optional(mark.group), point=point(mark.point))
    return replace(mark, start=start(mark.start), end=end(mark.end))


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
    if places := places_in(new.text, old.text):
        return _with_stand_ins(old, new, places)
    move = _Move(old, new)
    twins = move.twins
    unchecked = {span.start for span in old.unchecked}
    stale = {each.start for each in old.sentences if _context(twins.get(each.start, each)) != _context(each)}
    checked = {twin.start for start, twin in twins.items() if start not in unchecked and start not in stale}
    kept = {twin.start for twin in twins.values()}
    changed = [sentence for sentence in new.sentences if sentence.start not in kept]
    work = {mark.span for mark in teachers_work(old)}
    marks, earlier, again, rewriting = [], [], [], _Rewriting(old, new, twins)
    for mark in old.marks:
        if (sentence := old.sentence_at(mark.start)) and (moved := move.of(mark)):
            marks += [moved] if mark.span in work or sentence.start not in stale else []
        elif mark.verdict != "dismissed" and mark.span in work:
            fate, still = _follow(old, mark, new, rewriting)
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


def _with_stand_ins(old: Review, new: Review, places: list[int]) -> Review:
    """It is the same draft. A sentence that had a hole was misread, so it is checked again."""
    starts, ends = [*places, len(new.text)], [0, *(place + 1 for place in places)]
    moved = {mark.span: _moved(mark, starts.__getitem__, ends.__getitem__, new.text) for mark in old.marks}

    def would_remove_one(mark: Mark) -> bool:
        has_grown = moved[mark.span].of(new.text) != mark.of(old.text)
        return has_grown and mark.verdict == "confirmed" and mark.correction is not None

    for mark in where_any(old.marks, would_remove_one):
        moved[mark.span] = replace(moved[mark.span], verdict="unreviewed")
    twins, unchecked = _Move(old, new).twins, {span.start for span in old.unchecked}
    checked = {twin.start for start, twin in twins.items() if start not in unchecked}
    due = [sentence for sentence in new.sentences if sentence.start not in checked]
    work = {mark.span for mark in teachers_work(old)}
    marks = (
        mark
        for span, mark in moved.items()
        if span in work or all(part.start in checked for part in new.sentences_in(mark))
    )
    review = structs.replace(old, text=new.text, sentences=new.sentences, unchecked=waiting(due), marks=())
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


class _Rewriting:
    """Finds what a changed sentence became. It may have been split, or joined to its neighbours."""

    def __init__(self, old: Review, new: Review, twins: dict[int, Sentence]) -> None:
        self._old, self._new = old, new
        kept = {twin.start for twin in twins.values()}
        self._before = _runs(old.sentences, twins.keys())
        self._after = _runs(new.sentences, kept)
        self._found: dict[Span, tuple[Span, Span] | None] = {}

    def of(self, sentence: Span) -> tuple[Span, Span] | None:
        """The old sentences that hold this one, and the new ones that they became."""
        if sentence not in self._found:
            self._found[sentence] = self._likest(sentence)
        return self._found[sentence]

    def _likest(self, sentence: Span) -> tuple[Span, Span] | None:
        old, new = self._old.text, self._new.text
        middle = len(self._after) * sentence.start // len(old)
        near = self._after[max(0, middle - _NEIGHBOURHOOD) : middle + _NEIGHBOURHOOD]
        texts = [span.of(new) for span in near]
        first = bisect_left(self._before, sentence.start, key=lambda span: span.start)
        holders = self._before[max(0, first - _MOST_PARTS**2) : first + _MOST_PARTS]
        best: tuple[float, Span, Span] | None = None
        for span in dict.fromkeys([sentence, *(one for one in holders if hull([one, sentence]) == one)]):
            found = process.extractOne(span.of(old), texts, scorer=fuzz.ratio, score_cutoff=_LEAST_LIKENESS)
            if found is None:
                continue
            now, score, number = found
            # A sentence that was cut out must not count as joined to the one that stayed.
            without = old[span.start : sentence.start] + old[sentence.end : span.end]
            is_joined = len(self._new.sentences_in(near[number])) == 1 and score > fuzz.ratio(without, now)
            if (span == sentence or is_joined) and (best is None or score > best[0]):
                best = score, span, near[number]
        return best and best[1:]


def _runs(sentences: Sequence[Sentence], unchanged: Container[int]) -> list[Span]:
    """Each changed sentence, alone and with each number of the changed ones that follow it."""
    runs = []
    for number, first in enumerate(sentences):
        following = takewhile(
            lambda one: one.start not in unchanged, sentences[number : number + _MOST_PARTS]
        )
        runs += [Span(first.start, last.end) for last in following]
    return runs


def _follow(old: Review, mark: Mark, new: Review, rewriting: _Rewriting) -> tuple[Earlier, Mark | None]:
    """What became of a mark, and the mark again, for a second look, if its words are still there."""
    around = old.around(mark)
    fate = Earlier(around.of(old.text), mark.shifted(-around.start), "", "removed", old.draft)
    if not (spans := rewriting.of(around)):
        return fate, None
    before, now, local = spans[0].of(old.text), spans[1].of(new.text), mark.shifted(-spans[0].start)
    fate, edit = replace(fate, now=now, outcome="rewritten"), edit_of(before, local)
    # A word gains or loses its capital where a sentence is split or joined, and is as wrong as before.
    is_about_capitals = edit is None or edit.replacement.lower() == edit.of(before).lower()
    plain = str if is_about_capitals else _in_small_letters
    if (
        edit
        and _find(plain(apply_edits(before, [edit])), _in_place(edit, edit.replacement), plain(now))
        is not None
    ):
        return replace(fate, outcome="fixed"), None
    if _find(plain(before), edit or local, plain(now)) is None:
        return fate, None
    start = _find(plain(before), local, plain(now))
    still = None if start is None else _again(mark, old.text, spans[1].start + start, new.text)
    return replace(fate, outcome="unchanged"), still


def _in_small_letters(text: str) -> str:
    return _CAPITAL.sub(lambda capital: capital[0].lower(), text)


def _again(mark: Mark, old: str, start: int, new: str) -> Mark:
    """The mark in a changed sentence. Its point stays only if the words that cause it are where they were."""
    moved = replace(mark.shifted(start - mark.start), verdict="unreviewed")
    causes = zip(mark.point.causes, moved.point.causes, strict=True) if mark.point and moved.point else ()
    if any(now.start < 0 or was.of(old) != now.of(new) for was, now in causes):
        moved = replace(moved, point=None, finding=moved.finding and replace(moved.finding, point=None))
    if (words := moved.of(new)) == mark.of(old):
        return moved
    correction = moved.correction or ""
    if words[0] != mark.of(old)[0]:
        correction = (correction[:1].upper() if words[0].isupper() else correction[:1].lower()) + correction[
            1:
        ]
    return replace(moved, correction=correction, finding=None, point=None)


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
