"""A teacher's decisions. Each is a `Change`: plain data that can be applied, and reversed to undo it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import regex
from msgspec import structs

from redraft.classroom.grades import Grading
from redraft.classroom.review import Mark, Review, with_grading, with_marks
from redraft.text.edits import Edit, apply_edits
from redraft.text.grouped import where_all, where_any
from redraft.text.results import Candidate
from redraft.text.spans import Span

TOKEN = regex.compile(r"[\w\u00ad]+(?:['’]\w+)*|\s+|\X")
_WORD_AFTER = regex.compile(r"[ \t]*(?:[\w\u00ad]+(?:['’]\w+)*)")
_TOKEN_BEFORE = regex.compile(r"(?r)(?:[\w\u00ad'’]+|\S)\s*")


@dataclass(frozen=True, slots=True)
class Change:
    """It names only the marks that it changes, so findings that arrive later survive an undo."""

    before: tuple[Mark, ...] = ()
    after: tuple[Mark, ...] = ()
    closing: tuple[str, str] | None = None
    """The closing remark, before and after."""
    grading: tuple[Grading, Grading] | None = None

    def reversed(self) -> "Change":
        closing, grading = self.closing and self.closing[::-1], self.grading and self.grading[::-1]
        return Change(self.after, self.before, closing, grading)

    def applied(self, review: Review) -> Review:
        review = with_marks(review, self.after, self.before)
        review = with_grading(review, self.grading[1]) if self.grading else review
        return structs.replace(review, closing=self.closing[1]) if self.closing else review

    def meets(self, other: "Change") -> bool:
        """Whether both change one mark, the closing remark or the grade."""
        spans = {mark.span for mark in (*self.before, *self.after)}
        shared = any(mark.span in spans for mark in (*other.before, *other.after))
        return shared or bool(self.closing and other.closing) or bool(self.grading and other.grading)

    def __bool__(self) -> bool:
        return self.before != self.after or any(
            pair is not None and pair[0] != pair[1] for pair in (self.closing, self.grading)
        )


def put(review: Review, marks: Iterable[Mark]) -> Change:
    """Put marks in the review. A confirmed correction dismisses the other corrections of its words.

    A group that loses a member, to a dismissal or to a mark of the teacher's own, is dismissed whole.
    """
    now = {mark.span: mark for mark in review.marks}
    after: dict[Span, Mark] = {}
    marks = list(marks)
    crowded = _overlapping({*now, *(mark.span for mark in marks)})
    for mark in marks:
        if mark.verdict == "confirmed" and mark.span in crowded:
            others = (after.get(span) or now.get(span) for span in crowded)
            rivals = [other for other in others if other and _clash(review.text, mark, other)]
            after |= {other.span: replace(other, verdict="dismissed") for other in rivals}
        after[mark.span] = mark
    broken = {
        now[span].group
        for span, mark in after.items()
        if span in now and (mark.verdict == "dismissed" or mark.group != now[span].group)
    } - {None}
    rest = {
        span: replace(mark, verdict="dismissed")
        for span, mark in (now | after).items()
        if mark.group in broken
    }
    after = rest | after | rest
    return Change(tuple(now[span] for span in after if span in now), tuple(after.values()))


def _overlapping(spans: Iterable[Span]) -> dict[Span, None]:
    """Few marks overlap, so confirming thousands at once need not compare every pair."""
    found: dict[Span, None] = {}
    furthest = Span(0, 0)
    for span in sorted(spans, key=lambda span: (span.start, span.end)):
        if span.overlaps(furthest):
            found |= {furthest: None, span: None}
        furthest = max(furthest, span, key=lambda span: span.end)
    return found


def _clash(text: str, mark: Mark, other: Mark) -> bool:
    if other.verdict == "dismissed" or not mark.overlaps(other):
        return False
    one, another = edit_of(text, mark), edit_of(text, other)
    return one is not None and another is not None and edits_clash(one, another)


def edits_clash(one: Span, other: Span) -> bool:
    return one.overlaps(other) or (one.start, one.end) == (other.start, other.end)


def confirm(review: Review, marks: Iterable[Mark]) -> Change:
    """Confirm the marks, and the rest of their groups."""
    chosen = {mark.span: mark for mark in marks}
    groups = {mark.group for mark in chosen.values()} - {None}
    rest = [mark for mark in review.marks if mark.group in groups and mark.span not in chosen]
    return put(review, (replace(mark, verdict="confirmed") for mark in (*rest, *chosen.values())))


def choose(review: Review, mark: Mark, suggestion: str) -> Change:
    """Confirm a suggestion. A finding's first brings in its group, and a later one replaces the group."""
    finding = mark.finding
    if finding is None or finding.group is None:
        return confirm(review, [replace(mark.corrected(suggestion), remark=False)])
    if suggestion not in finding.suggestions[:1]:
        return put(review, [replace(mark.corrected(suggestion), verdict="confirmed", group=None)])
    members = (
        replace(other.corrected(Mark.found(other.finding).correction), group=finding.group, remark=False)
        for other in review.marks
        if other.finding and other.finding.group == finding.group
    )
    return confirm(review, members)


def typed_correction(words: str, typed: str) -> str | None:
    """What the teacher means by typing over some words: their spaces stay, and no change is no correction."""
    if not typed.strip():
        return typed
    before = " " if words.startswith(" ") and typed[0].isalnum() else ""
    after = " " if words.endswith(" ") and not typed.endswith(" ") else ""
    return None if words in (typed, before + typed + after) else before + typed + after


def words_at(text: str, selection: Span) -> Span | None:
    """A selection less the spaces around it, or with nothing selected the word at the caret."""
    if selection.start == selection.end:
        near = TOKEN.finditer(text, max(0, selection.start - 50), selection.end + 50)
        words = [span for word in near if word[0].strip() and (span := Span(*word.span())).touches(selection)]
        return max(words, key=lambda word: word.end - word.start, default=None)
    chosen = selection.of(text)
    if not (core := chosen.strip()):
        return selection if "\n" not in chosen else None
    start = selection.start + chosen.index(core)
    return Span(start, start + len(core))


def dismiss(*marks: Mark) -> Change:
    """Given a whole group. A finding stays, to be seen as dismissed. The teacher's own mark is taken away."""
    kept = where_any(marks, lambda mark: mark.finding is not None or mark.verdict == "dismissed")
    return Change(marks, tuple(replace(mark, verdict="dismissed") for mark in kept))


def confident(marks: Iterable[Mark], least: float) -> list[Mark]:
    """Nobody will read these, so a group is only as sure as its least sure member."""
    unreviewed = [mark for mark in marks if mark.verdict == "unreviewed"]
    return where_all(unreviewed, lambda mark: mark.finding is not None and mark.finding.score >= least)


def accept(review: Review, candidate: Candidate, sentence: Span) -> Change:
    """Confirm every edit of a candidate, and dismiss the other corrections in its sentence."""
    marks = {
        mark.span: replace(mark, verdict="dismissed")
        for mark in review.marks
        if mark.overlaps(sentence) and mark.correction is not None
    }
    proposed = {_plain(edit_of(review.text, mark)): mark for mark in marks.values()}
    anchored, taken = _anchored(review.text, candidate.edits, sentence), {}
    for (span, edits), group in zip(anchored, _group_numbers([edits for _, edits in anchored]), strict=True):
        correction = apply_edits(span.of(review.text), edits, span.start)
        wanted = Mark(span.start, span.end, correction=correction, type=edits[0].type, point=edits[0].point)
        known = proposed.get(_plain(edit_of(review.text, wanted)))
        if known is None and (there := review.mark_at(span)):
            known = replace(there, correction=correction, type=wanted.type, point=wanted.point, remark=False)
        mark = known or wanted
        taken[mark.span] = replace(mark, verdict="confirmed", group=group)
    # The candidate's groups take the place of those whose members or numbers it has taken.
    ended = {mark.group for mark in (*taken.values(), *review.marks) if mark.span in taken}
    marks = {span: replace(mark, group=None) if mark.group in ended else mark for span, mark in marks.items()}
    marks |= taken
    return Change(tuple(mark for mark in review.marks if mark.span in marks), tuple(marks.values()))


def _group_numbers(marks: Sequence[Sequence[Edit]]) -> list[int | None]:
    """A number for each mark, given its edits. Two groups that meet in one mark become one."""
    joined: list[set[int]] = []
    owns = [{edit.group for edit in edits if edit.group is not None} for edits in marks]
    for own in owns:
        met = [groups for groups in joined if groups & own]
        joined = [groups for groups in joined if not groups & own] + [own.union(*met)]
    return [next((min(groups) for groups in joined if groups & own), None) for own in owns]


def _plain(edit: Edit | None) -> Edit | None:
    return edit and replace(edit, type="UNK")


def _anchored(text: str, edits: Iterable[Edit], sentence: Span) -> list[tuple[Span, list[Edit]]]:
    """A mark needs words to underline, so an insertion takes a neighbour's, and joins any edit there."""
    groups: list[tuple[Span, list[Edit]]] = []
    for edit in sorted(edits, key=lambda edit: (edit.start, edit.end)):
        span, group = Span(edit.start, edit.end), [edit]
        if edit.start == edit.end:
            after = _WORD_AFTER.match(text, edit.end, sentence.end)
            before = _TOKEN_BEFORE.match(text, sentence.start, edit.start)
            if after and not (before and after[0][0].isspace()):
                span = Span(edit.start, after.end())
            else:
                span = Span(before.start(), edit.end) if before else Span(edit.start, edit.end + 1)
        while groups and groups[-1][0].overlaps(span):
            last, earlier = groups.pop()
            span, group = Span(min(last.start, span.start), max(last.end, span.end)), earlier + group
        groups.append((span, group))
    return groups


def edit_of(text: str, mark: Mark) -> Edit | None:
    """A mark's correction, less the whole words that it leaves alone: "seeing" → "to seeing" adds "to "."""
    if mark.correction is None or mark.correction == mark.of(text):
        return None
    old, new = TOKEN.findall(mark.of(text)), TOKEN.findall(mark.correction)
    start, end = mark.start, mark.end
    while old and new and old[-1] == new[-1]:
        end -= len(old.pop())
        new.pop()
    while old and new and old[0] == new[0]:
        start += len(old.pop(0))
        new.pop(0)
    if not new and text[start:end] == text[start:end].strip():
        # Deleting a word must not leave two spaces, or one before a full stop.
        before, after = text[max(0, start - 2) : start], text[end : end + 1]
        if after == " " and not before[-1:].strip() and not before[:1].isalnum():
            end += 1
        elif before.endswith(" ") and after in " .,;:!?\r\n":
            start -= 1
    return Edit(start, end, "".join(new), mark.type)


def corrections(text: str, marks: Sequence[Mark]) -> dict[Span, Edit]:
    """Each mark's edit, by its span. Where two clash, a confirmed one wins, and then the earlier.

    If one member of a group has no edit, none has.
    """
    chosen: list[tuple[Mark, Edit]] = []
    edits = ((mark, edit) for mark in marks if (edit := edit_of(text, mark)))
    for mark, edit in sorted(edits, key=lambda pair: (pair[1].start, pair[1].end)):
        if chosen and edits_clash(chosen[-1][1], edit):
            last, last_edit = chosen[-1]
            if (
                not edit.replacement
                and not text[edit.start : last_edit.end].strip()
                and edit.end > last_edit.end
            ):
                # Two deleted words, side by side, each claimed the space between them.
                edit = replace(edit, start=last_edit.end)
            elif mark.verdict == "confirmed" and last.verdict != "confirmed":
                chosen.pop()
            else:
                continue
        chosen.append((mark, edit))
    made = {mark.span: edit for mark, edit in chosen}
    whole = {mark.span for mark in where_all(marks, lambda mark: mark.span in made)}
    return {span: edit for span, edit in made.items() if span in whole}
