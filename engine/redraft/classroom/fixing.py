"""What a teacher means by pointing at a place and typing. A place is some words, or an empty span: a gap."""

from collections.abc import Iterable
from dataclasses import replace

import regex

from redraft.classroom.decisions import TOKEN, Change, confirm, corrections, edit_of, put, words_at
from redraft.classroom.review import Mark, Review
from redraft.text.edits import Edit, apply_edits, new_spans
from redraft.text.spans import Sentence, Span, hull

_CLOSES = regex.compile(r"[,.;:!?)”]|['’](?:s|d|m|ll|re|ve|$)")
_OPENERS = "(“‘\"'"
_ENDING = regex.compile(r"e?[sd]|ing|ly|e?r|e?st|n|n['’]t")
_LINE_ENDS = ("", "\r", "\n")
_REACH = 60
"""Characters: how far from a place its neighbour is looked for."""


def place_at(text: str, selection: Span) -> Span | None:
    """The selected words, the word that the caret is inside, or else the gap. None in an empty line."""
    words = words_at(text, selection)
    if selection.start < selection.end or (words and words.overlaps(selection)):
        return words
    space = _space_around(text, selection.start)
    is_alone = (
        text[max(0, space.start - 1) : space.start] in _LINE_ENDS and text[space.end :][:1] in _LINE_ENDS
    )
    return None if is_alone else selection


def _space_around(text: str, position: int) -> Span:
    before, after = text[max(0, position - _REACH) : position], text[position : position + _REACH]
    blanks = " \t\xa0"
    return Span(
        position - len(before) + len(before.rstrip(blanks)), position + len(after) - len(after.lstrip(blanks))
    )


def typed_edit(text: str, place: Span, typed: str) -> Edit:
    """With the spaces that it needs. Nothing typed deletes the words."""
    typed = typed.strip() or typed
    if place.start == place.end:
        return _insertion(text, place.start, typed)
    start, words = place.start, place.of(text)
    if _CLOSES.match(typed) and text[: (hugged := _space_around(text, start).start)][-1:] not in _LINE_ENDS:
        start = hugged
    # Words in place of a punctuation mark must not run into their neighbours.
    before = typed[:1].isalnum() and not words[0].isalnum() and text[:start][-1:].isalnum()
    after = typed[-1:].isalnum() and not words[-1].isalnum() and text[place.end :][:1].isalnum()
    return Edit(start, place.end, " " * before + typed + " " * after)


def _insertion(text: str, caret: int, typed: str) -> Edit:
    space = _space_around(text, caret)
    left, right = text[: space.start][-1:], text[space.end : space.end + 3]
    follows_word = caret == space.start and left not in _LINE_ENDS
    if typed == "-":
        return Edit(space.start, space.end, typed)
    if _CLOSES.match(typed) or (follows_word and (typed == '"' or _ENDING.fullmatch(typed))):
        return Edit(
            space.start, space.start, typed + " " * (space.start == space.end and right[:1].isalnum())
        )
    if right[:1] in _LINE_ENDS or _CLOSES.match(right):
        return Edit(space.start, space.start, " " + typed)
    before = space.start == space.end and left not in (*_LINE_ENDS, *_OPENERS)
    return Edit(space.end, space.end, " " * before + typed + " " * (typed[-1] not in _OPENERS))


def fix(review: Review, place: Span, typed: str | None) -> tuple[Change, Span]:
    """Confirm a mark at the place, and give its span. None is an error with no correction.

    It takes the place of the undecided findings inside its words.
    """
    text = review.text
    if (
        typed is None
        or typed.strip() == place.of(text) != ""
        or (place.start == place.end and not typed.strip())
    ):
        span = place if place.start < place.end else _anchor(review, Edit(place.start, place.end, ""))
        there = _mark_on(review, span)
        if there and there.verdict != "dismissed":
            return confirm(review, [replace(there, remark=False)]), there.span
        mark = replace((there or Mark(span.start, span.end)).corrected(None), group=None)
    else:
        edit = typed_edit(text, place, typed)
        span = hull([edit]) if place.start < place.end else _anchor(review, edit)
        there = _mark_on(review, span)
        mark = there or Mark(span.start, span.end)
        mark = mark.corrected(apply_edits(mark.of(text), [edit], mark.start) if typed else "")
        if there and there.verdict != "confirmed" and mark != there:
            mark = replace(mark, group=None)
    inside = [
        replace(other, verdict="dismissed")
        for other in review.marks
        if other.untouched
        and other.correction is None
        and other.span != mark.span
        and hull([mark, other]) == mark.span
    ]
    change = confirm(review, [replace(mark, remark=False)])
    return put(review, [*inside, *change.after]), mark.span


def _mark_on(review: Review, words: Span) -> Mark | None:
    """A finding for an unnecessary word takes in a space beside it."""
    alike = (mark for mark in review.marks if mark.overlaps(words) and words_at(review.text, mark) == words)
    return review.mark_at(words) or next(alike, None)


def _anchor(review: Review, edit: Edit) -> Span:
    """A mark needs words to underline. It takes more of them where another mark has just those."""
    text, gap = review.text, _space_around(review.text, edit.start)
    leans_left = text[gap.end :][:1] in _LINE_ENDS or (edit.start < gap.end) or not text[gap.end].isalnum()
    leans_left &= text[: gap.start][-1:] not in _LINE_ENDS
    if leans_left:
        near = reversed(list(TOKEN.finditer(text, max(0, gap.start - _REACH), gap.start)))
    else:
        near = iter(list(TOKEN.finditer(text, gap.end, gap.end + _REACH)))
    spans = [hull([edit, Span(*token.span())]) for token in near]

    def is_free(span: Span) -> bool:
        mark = _mark_on(review, span)
        if mark is None or mark.verdict == "dismissed":
            return True
        other = edit_of(text, mark)
        return mark.untouched if other is None else other.start == other.end == edit.start

    return next(filter(is_free, spans), spans[0])


def found_suggestions(review: Review, place: Span) -> list[str]:
    """Those of the finding on these words, as a teacher would type them."""
    mark = _mark_on(review, place) if place.start < place.end else None
    return [one.strip() for one in mark.finding.suggestions if one.strip()] if mark and mark.finding else []


def as_corrected(review: Review, marks: Iterable[Mark], place: Span) -> tuple[Sentence, Span] | None:
    """The place in its sentence once the marks elsewhere are corrected, as the engine should read it."""
    sentence = review.sentence_at(place.start) or review.sentence_at(place.start - 1)
    if sentence is None or place.end > sentence.end:
        return None
    standing = [
        mark for mark in marks if mark.verdict != "dismissed" and sentence.start <= mark.start < sentence.end
    ]
    edits = [
        edit
        for edit in corrections(review.text, standing).values()
        if not (edit.overlaps(place) or hull([edit]) == place or sentence.markup)
        and sentence.start <= edit.start <= edit.end <= sentence.end
    ]
    kept = Edit(place.start, place.end, place.of(review.text))
    text = apply_edits(sentence.text, edits, sentence.start)
    return replace(sentence, start=0, text=text), new_spans([*edits, kept])[kept].shifted(-sentence.start)
