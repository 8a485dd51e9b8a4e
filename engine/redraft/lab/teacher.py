"""A simulated teacher, who marks an essay as its examiner did. Each action is one key, chord, click or drag.

The teacher reads in order, makes no slip, and takes an offer as soon as it is exactly the examiner's words.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import combinations, pairwise
from typing import Literal, Protocol

from redraft.classroom import decisions, fixing, keys
from redraft.classroom.codes import code_keys
from redraft.classroom.describing import questions, with_descriptions
from redraft.classroom.offers import begun, digit_picks, offers, with_next_word
from redraft.classroom.review import Mark, Review, with_marks
from redraft.classroom.settings import Settings
from redraft.errors import NotChecked
from redraft.text.edits import Edit, apply_edits
from redraft.text.grouped import in_groups
from redraft.text.spans import Sentence, Span, hull

Purpose = Literal["findings", "pointing", "fixes", "codes"]
SETTINGS = Settings()
_MOST_TOGETHER = 3
"""How many of the examiner's errors one group of findings may stand for."""


class Engine(Protocol):
    def suggest(self, sentence: Sentence, span: Span, begun: str) -> tuple[str, ...]: ...
    def describe(self, sentence: Sentence, edits: Sequence[Edit]) -> tuple[Edit, ...]: ...


@dataclass(frozen=True, slots=True)
class Error(Span):
    """One of the examiner's marks."""

    correction: str | None
    codes: tuple[str, ...] = ()
    """The ids of our codes that agree with the examiner's. Empty means any."""


@dataclass(frozen=True, slots=True)
class Action:
    purpose: Purpose
    kind: Literal["press", "type", "point", "click", "tick", "cross"]
    what: str | Span
    """The key, the character, the place, or the span of the mark that is clicked, ticked or crossed."""


def mark_essay(review: Review, errors: Sequence[Error], engine: Engine) -> tuple[list[Action], Review]:
    """First the errors that no finding has right, then the other findings, and then their codes."""
    actions: list[Action] = []

    def recode(current: Span | None) -> None:
        nonlocal review
        for sentence, edits in questions(review):
            review = with_descriptions(review, sentence, edits, engine.describe(sentence, edits))
        for mark, code in miscoded(review, errors):
            if mark.span != current:
                actions.append(Action("codes", "click", mark.span))
            actions.append(Action("codes", "press", keys.code_key(code_keys(SETTINGS.codes)[code])))
            review, current = decisions.confirm(review, [replace(mark, code=code)]).applied(review), None

    # A fix may take the place of a finding that was right about a neighbouring error.
    for error in [*errors, *errors]:
        if error not in _covered(review, errors):
            place, typed = _as_typed(review.text, error)
            actions += _fixing(review, place, typed, engine)
            change, span = fixing.fix(review, place, typed)
            review = change.applied(review)
            recode(span)
    right, shown = agreed(review, errors), SETTINGS.shown(review.marks)
    for group in in_groups(mark for mark in review.marks if mark.verdict == "unreviewed"):
        is_right = group[0].span in right
        if is_right != (group[0] in shown):
            actions.append(Action("findings", "tick" if is_right else "cross", group[0].span))
            review = (decisions.confirm(review, group) if is_right else decisions.dismiss(*group)).applied(
                review
            )
    if rest := [mark for mark in SETTINGS.shown(review.marks) if mark.verdict == "unreviewed"]:
        actions.append(Action("findings", "press", keys.CONFIRM_REST))
        review = decisions.confirm(review, rest).applied(review)
    recode(None)
    return [*actions, Action("findings", "press", keys.NEXT_ESSAY)], review


def _fixing(review: Review, place: Span, wanted: str | None, engine: Engine) -> Iterator[Action]:
    yield Action("pointing", "point", place)
    if wanted is None and place.start == place.end:
        yield Action("fixes", "press", keys.START_TYPING)
    if not wanted:
        yield Action("fixes", "press", keys.FINISH if wanted is None else keys.DELETE)
        return
    question, typed = fixing.as_corrected(review, SETTINGS.shown(review.marks), place), ""
    while typed != wanted:
        suggestions = fixing.found_suggestions(review, place)
        with suppress(NotChecked):
            suggestions += engine.suggest(*question, begun(typed)) if question else ()
        offered = offers(place.of(review.text), typed, suggestions)
        if wanted in offered and digit_picks(typed):
            yield Action("fixes", "press", str(offered.index(wanted) + 1))
            return
        if typed and offered and wanted.startswith(longer := with_next_word(typed, offered[0])):
            yield Action("fixes", "press", keys.NEXT_WORD)
            typed = longer
            continue
        character = wanted[len(typed)]
        if character.isdigit() and digit_picks(typed):
            yield Action("fixes", "press", keys.START_TYPING)
        yield Action("fixes", "type", character)
        typed += character
    yield Action("fixes", "press", keys.FINISH)


def _as_typed(text: str, error: Error) -> tuple[Span, str | None]:
    """The fewest whole words to point at, and what to type there."""
    edit = error.correction is not None and decisions.edit_of(
        text, Mark(error.start, error.end, correction=error.correction)
    )
    span = hull([edit or error])
    place = decisions.words_at(text, span) if span.of(text).strip() else Span(span.start, span.start)
    return place or span, " ".join(edit.replacement.split()) if edit else None


def keys_when_typed_in_full(review: Review, errors: Sequence[Error]) -> dict[Purpose, int]:
    """The same marking with no offers, near misses or proposed codes, and a key for each finding.

    A missed error is selected, opened with a key, typed, entered, and its code typed and entered. A missing
    word is typed with its neighbour. A finding on the right words is opened, typed, entered and left.
    """
    review = with_marks(review, drop=SETTINGS.near_misses(review.marks))
    counts: dict[Purpose, int] = {
        "findings": len(in_groups(review.marks)) + 1,
        "pointing": 0,
        "fixes": 0,
        "codes": 0,
    }
    covered = _covered(review, errors)
    for error in (error for error in errors if error not in covered):
        place, typed = _as_typed(review.text, error)
        words = decisions.words_at(review.text, place) or decisions.words_at(review.text, place.shifted(1))
        neighbour = (
            len(words.of(review.text)) + (typed or "")[:1].isalnum() if words and words != place else 0
        )
        if typed in fixing.found_suggestions(review, place):
            continue
        counts["fixes"] += 2 + (0 if typed is None else max(1, len(typed) + neighbour))
        if not any(decisions.words_at(review.text, mark) == words for mark in review.marks):
            counts["pointing"] += 1
            counts["fixes"] += _letters(error.codes[0] if error.codes else "word") + 1
    right = agreed(review, errors)
    confirmed = decisions.confirm(review, [mark for mark in review.marks if mark.span in right]).applied(
        review
    )
    counts["codes"] = sum(2 + _letters(code) for _, code in miscoded(confirmed, errors))
    return counts


def _letters(code: str) -> int:
    """How many find it in a sorted list."""
    shorts = sorted((each.short.casefold(), each.id) for each in SETTINGS.codes)
    own = next(short for short, id in shorts if id == code)
    return next(
        n for n in range(1, 9) if next(short for short, _ in shorts if short.startswith(own[:n])) == own
    )


def miscoded(review: Review, errors: Sequence[Error]) -> list[tuple[Mark, str]]:
    """The confirmed marks whose code is not the examiner's, each with the code that is."""
    right = agreed(review, errors)
    return [
        (mark, about[0].codes[0])
        for mark in review.marks
        if mark.verdict == "confirmed"
        and (about := right.get(mark.span))
        and all(error.codes and SETTINGS.code_of(mark).id not in error.codes for error in about)
    ]


def agreed(review: Review, errors: Sequence[Error]) -> dict[Span, tuple[Error, ...]]:
    """The marks that make just the examiner's corrections, each with the errors that it stands for."""
    standing = (mark for mark in review.marks if mark.verdict != "dismissed")
    groups = in_groups(standing)
    found: dict[Span, tuple[Error, ...]] = {}
    by_verdict = sorted(groups, key=lambda group: group[0].verdict != "confirmed")
    for marks in [*by_verdict, *(one + other for one, other in pairwise(groups))]:
        taken = {error for about in found.values() for error in about}
        near = [
            e
            for e in errors
            if e not in taken and any(e.touches(Span(m.start - 2, m.end + 2)) for m in marks)
        ]
        if found.keys().isdisjoint(mark.span for mark in marks) and (
            about := _made(review.text, marks, near)
        ):
            found |= {mark.span: about for mark in marks}
    return found


def _made(text: str, marks: Sequence[Mark], near: Sequence[Error]) -> tuple[Error, ...]:
    bare = (error for error in near if error.correction is None and _meets(error, marks[0]))
    if len(marks) == 1 and (error := next(bare, None)):
        return (error,)
    made = words_after(text, list(decisions.corrections(text, marks).values()))
    corrected = [error for error in near if error.correction is not None]
    choices = (some for size in range(_MOST_TOGETHER) for some in combinations(corrected, size + 1))
    return next((some for some in choices if words_after(text, as_edits(some)) == made), ())


def _meets(error: Error, mark: Mark) -> bool:
    return error.overlaps(mark) or (
        error.start == error.end and error.touches(Span(mark.start - 1, mark.end + 1))
    )


def _covered(review: Review, errors: Sequence[Error]) -> set[Error]:
    return {error for about in agreed(review, errors).values() for error in about}


def as_edits(errors: Sequence[Error]) -> list[Edit]:
    return [
        Edit(error.start, error.end, error.correction) for error in errors if error.correction is not None
    ]


def words_after(text: str, edits: Sequence[Edit]) -> list[str]:
    """Spaces are left out: the corpus has spare ones wherever a word is missing."""
    return [token for token in decisions.TOKEN.findall(apply_edits(text, edits)) if token.strip()]
