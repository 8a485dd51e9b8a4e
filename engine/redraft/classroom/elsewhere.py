"""One error in many places of a class. A correction and a code travel between essays, and a comment never."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

import regex

from redraft.classroom import decisions
from redraft.classroom.codes import OTHER
from redraft.classroom.review import Mark, Review
from redraft.classroom.settings import Settings
from redraft.lexicon.spelling import is_word
from redraft.lexicon.tables import table
from redraft.text.grouped import in_groups
from redraft.text.kinds import category_of
from redraft.text.spans import Span, hull
from redraft.text.words import find_words

_MOST_WORDS = 4
"""A longer correction is written for one student's sentence."""
_COMMON, _FAIRLY_COMMON = 5.6, 5.0
"""Zipf frequencies. "Their" and "going" are above the first, and "stay" above the second."""

Signature = tuple[tuple[str, str | None], ...]


@dataclass(frozen=True, slots=True)
class Pattern:
    """A teacher's own mark, with the words around it that make it an error."""

    before: str
    words: str
    after: str
    correction: str | None
    code: str


def patterns(review: Review, settings: Settings) -> Iterator[Pattern]:
    text = review.text
    for mark in review.marks:
        is_own = mark.finding is None or mark.correction != Mark.found(mark.finding).correction
        is_short = max(len(mark.of(text).split()), len((mark.correction or "").split())) <= _MOST_WORDS
        stands = mark.verdict == "confirmed" and not mark.remark and mark.group is None
        if is_own and is_short and stands and (phrase := _phrase(review, mark)):
            code = settings.code_of(mark).id
            before, after = text[phrase.start : mark.start].lower(), text[mark.end : phrase.end].lower()
            yield Pattern(before, mark.of(text), after, mark.correction, "" if code == OTHER else code)


def _phrase(review: Review, mark: Mark) -> Span | None:
    """The least that is likely to be the same error elsewhere. Common words are right in too many places."""
    text, around = review.text, review.around(mark)
    changed = decisions.edit_of(text, mark) or mark
    words = [word.shifted(around.start) for word in find_words(around.of(text))]
    own = [word.of(text) for word in words if word.overlaps(mark)]
    left = [word for word in words if word.end <= changed.start][-1:]
    right = [word for word in words if word.start >= changed.end][:1]
    if any(word.isalpha() and not is_word(word) for word in changed.of(text).split()):
        return mark.span
    if len(own) > 1 and all(map(str.isalpha, own)) and _has_rarer(own, _FAIRLY_COMMON):
        return mark.span
    is_preposition = category_of(mark.type) == "PREP" and changed.start < changed.end
    if is_preposition and _has_rarer([word.of(text) for word in left], _FAIRLY_COMMON):
        return hull([mark, *left])
    phrase = hull([mark, *left, *right])
    return phrase if left and right and _has_rarer(regex.findall(r"\w+", phrase.of(text)), _COMMON) else None


def _has_rarer(words: Iterable[str], frequency: float) -> bool:
    index = table("index")
    entries = (index.get(word.lower()) or index.get(word.title(), "0.0") for word in words if word.isalpha())
    return any(float(entry[:3]) < frequency for entry in entries)


def proposals(review: Review, known: Iterable[Pattern]) -> list[Mark]:
    """Unreviewed marks where a pattern occurs and no mark is. One is stored only once it is decided."""
    text, lowered, found = review.text, review.text.lower(), list[Mark]()
    for one in known:
        if (one.before + one.words.lower() + one.after) not in lowered:
            continue
        before, words, after = map(regex.escape, (one.before, one.words, one.after))
        whole = rf"(?<![\w'’](?=\w))(?i:{before})({words})(?i:{after})(?!(?<=\w)['’]?\w)"
        for match in regex.finditer(whole, text):
            mark = Mark(*match.span(1), correction=one.correction, code=one.code)
            others = (
                other for other in (*review.marks, *found) if not other.remark or other.span == mark.span
            )
            sentence = review.sentence_at(mark.start)
            if sentence and sentence.text not in review.shared and not any(map(mark.overlaps, others)):
                found.append(mark)
    return found


def signature(text: str, group: Sequence[Mark]) -> Signature:
    """The words of each member, and the correction that it came with."""
    first = (Mark.found(mark.finding).correction if mark.finding else mark.correction for mark in group)
    return tuple((mark.of(text).strip(), one and one.strip()) for mark, one in zip(group, first, strict=True))


def alike(review: Review, wanted: set[Signature], known: Iterable[Pattern]) -> list[list[Mark]]:
    """The undecided groups with one of the signatures, among the findings and the proposals."""
    words = {one[0][0] for one in wanted}
    if not any(one in review.text for one in words):
        return []
    proposed = proposals(review, (one for one in known if one.words.strip() in words))
    groups = in_groups(mark for mark in (*review.marks, *proposed) if mark.verdict == "unreviewed")
    return [
        group
        for group in groups
        if group[0].of(review.text).strip() in words and signature(review.text, group) in wanted
    ]


def decided_like(
    review: Review, groups: Iterable[Sequence[Mark]], model: Sequence[Mark], confirmed: bool
) -> decisions.Change:
    """Dismiss the groups, or confirm them with the model's corrections and codes."""
    if not confirmed:
        return decisions.put(
            review, (replace(mark, verdict="dismissed") for group in groups for mark in group)
        )
    marks = (
        replace(mark.corrected(_spaced(review.text, mark, like.correction)), code=like.code or mark.code)
        for group in groups
        for mark, like in zip(group, model, strict=True)
    )
    return decisions.confirm(review, marks)


def _spaced(text: str, mark: Mark, correction: str | None) -> str | None:
    if correction is None or (mark.correction is not None and mark.correction.strip() == correction.strip()):
        return correction and mark.correction
    return decisions.typed_correction(mark.of(text), correction.strip())
