"""Carrying decisions from one version of a review to another: a new draft, or a copy saved elsewhere."""

from collections import defaultdict, deque
from collections.abc import Iterator
from dataclasses import replace

from msgspec import structs
from rapidfuzz import fuzz, process
from rapidfuzz.distance import Indel

from redraft.classroom.decisions import TOKEN, edit_of
from redraft.classroom.review import Earlier, Mark, Outcome, Review, teachers_work, waiting, with_marks
from redraft.text.edits import apply_edits
from redraft.text.grouped import in_groups, where_all, where_any
from redraft.text.spans import Sentence, Span

_LEAST_LIKENESS = 55
"""Of 100. Below it a new sentence is another sentence, not a rewriting of the old one."""
_NEIGHBOURHOOD = 100
"""How many changed sentences either side are compared with an old one, which keeps a thesis linear."""


def carried(old: Review, new: Review) -> Review:
    """Move a review to the text of `new`, whose own marks are ignored.

    Unchanged sentences keep their decisions wherever they moved, and their findings if their context is the
    same. The others wait to be checked, and `earlier` says what became of the marks in changed sentences.
    """
    if old.text == new.text:
        return old
    twins = _twins(old, new)
    unchecked = {span.start for span in old.unchecked}
    stale = {each.start for each in old.sentences if twins.get(each.start, each).context != each.context}
    checked = {twin.start for start, twin in twins.items() if start not in unchecked and start not in stale}
    kept = {twin.start for twin in twins.values()}
    changed = [sentence for sentence in new.sentences if sentence.start not in kept]
    work = {mark.span for mark in teachers_work(old)}
    marks, earlier, again = [], [], []
    for mark in old.marks:
        sentence = old.sentence_at(mark.start)
        twin = twins.get(sentence.start) if sentence else None
        moved = mark.shifted(twin.start - sentence.start) if sentence and twin else None
        if sentence and moved and moved.of(new.text) == mark.of(old.text):
            marks += [moved] if mark.span in work or sentence.start not in stale else []
        elif mark.verdict != "dismissed" and mark.span in work:
            fate, still = _follow(old, mark, new, changed)
            earlier.append(fate)
            again += [replace(still, group=mark.group)] if still else []
    marks += [mark for group in in_groups(again) for mark in _renumbered(group)]
    review = structs.replace(
        new,
        unchecked=waiting(sentence for sentence in new.sentences if sentence.start not in checked),
        marks=(),
        closing=old.closing,
        spelling=old.spelling,
        draft=old.draft + bool(changed or len(twins) < len(old.sentences)),
        earlier=(*old.earlier, *earlier),
    )
    return with_marks(review, marks)


def _renumbered(group: list[Mark]) -> Iterator[Mark]:
    """What is left of a group in a changed sentence, where each member may have moved by its own amount."""
    number = group[0].start if len(group) > 1 else None
    for mark in group:
        yield replace(mark, group=number, finding=mark.finding and replace(mark.finding, group=number))


def _twins(old: Review, new: Review) -> dict[int, Sentence]:
    """Each unchanged sentence in the new text, by its start in the old. Repeats pair off in order."""
    places: dict[str, deque[Sentence]] = defaultdict(deque)
    for sentence in new.sentences:
        places[sentence.text].append(sentence)
    return {part.start: places[part.text].popleft() for part in old.sentences if places[part.text]}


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
            still = replace(local.shifted(now.start + start - local.start), verdict="unreviewed")
    return Earlier(before, local, now.text, outcome, old.draft), still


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


def merged(base: Review, ours: Review, theirs: Review) -> Review:
    """Join what two copies of Redraft did to `base`. Where both decided one group, ours is the later."""
    latest = ours if ours.text != base.text else theirs
    base, ours, theirs = (carried(review, latest) for review in (base, ours, theirs))
    was, mine, there = ({mark.span: mark for mark in review.marks} for review in (base, ours, theirs))

    def found_by_both(mark: Mark) -> bool:
        return mark.span not in was and mark.span in there and mark.untouched

    changed = where_any(ours.marks, lambda mark: mark != was.get(mark.span))
    put = where_all(changed, lambda mark: not found_by_both(mark))
    drop = [span for span, mark in was.items() if span not in mine and there.get(span) == mark]
    due, our_due, their_due = ({span.start: span for span in r.unchecked} for r in (base, ours, theirs))
    unchecked = [
        span
        for start, span in sorted((their_due | our_due).items())
        if start not in due or (start in our_due and start in their_due)
    ]
    return structs.replace(
        with_marks(theirs, put, drop),
        unchecked=tuple(unchecked),
        closing=theirs.closing if ours.closing == base.closing else ours.closing,
        spelling=theirs.spelling if ours.spelling == base.spelling else ours.spelling,
        earlier=tuple(dict.fromkeys((*theirs.earlier, *ours.earlier))),
    )
