"""Turning a model's output into small edits to the sentence that it read."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from redraft.text.edits import Edit
from redraft.text.pairing import AUXILIARIES, Pair, are_alike, is_function_word, is_mark, pair_words
from redraft.text.reading import Reading, plain
from redraft.text.restyling import allowed, has_symbol, with_edges_kept, with_single_possessives
from redraft.text.spans import Span
from redraft.text.words import find_words


def align(reading: Reading, output: str) -> list[Edit]:
    """Independent edits to `reading.text`, in order. `reading.source_edit` accepts each of them.

    Together they give `output`, less the changes that would not be faithful to the writer's text.
    """
    if output == reading.text or not reading.text or not (output := plain(output)):
        return []
    output = with_single_possessives(reading, with_edges_kept(reading, output))
    old, new = _Side.of(reading.text, reading.words), _Side.of(output, find_words(output))
    changes = _changes(pair_words(old.words, new.words), old, new)
    for belong_together in (_go_with_symbol, _belong_together):
        changes = _grouped(changes, old, new, belong_together)
    return allowed(reading, list(_edits(reading, changes, old, new)))


@dataclass(frozen=True, slots=True)
class _Side:
    text: str
    words: list[str]
    gaps: list[Span]
    """`gaps[i]` lies before word `i`, and one more follows the last word. Each is a space or empty."""

    @staticmethod
    def of(text: str, words: Sequence[Span]) -> "_Side":
        edges = pairwise([Span(0, 0), *words, Span(len(text), len(text))])
        return _Side(text, [word.of(text) for word in words], [Span(a.end, b.start) for a, b in edges])

    def gap(self, index: int) -> str:
        return self.gaps[index].of(self.text)

    def span(self, start: int, end: int, with_left: bool, with_right: bool) -> Span:
        left, right = self.gaps[start], self.gaps[end]
        return Span(left.start if with_left else left.end, right.end if with_right else right.start)


def _changes(pairs: list[Pair], old: _Side, new: _Side) -> list[Pair]:
    """The pairs that differ. Wrong spacing counts as a change to the punctuation mark beside it."""
    changed = [
        old.span(pair.start, pair.end, False, False).of(old.text)
        != new.span(pair.new_start, pair.new_end, False, False).of(new.text)
        or not pair.is_two_sided
        for pair in pairs
    ]
    for index, (left, right) in enumerate(pairwise(pairs)):
        if left.is_two_sided and right.is_two_sided and old.gap(left.end) != new.gap(left.new_end):
            changed[index if _left_owns_gap(left.end, left.new_end, old, new) else index + 1] = True
    for index, pair in enumerate(pairs[1:-1], 1):
        # "well known" → "well-known" is a change to both words, not to the space between them.
        if not pair.is_two_sided and [*pair.words(old.words, new.words)[pair.start == pair.end]] == ["-"]:
            changed[index - 1 : index + 2] = [True] * 3
    return [pair for pair, differs in zip(pairs, changed, strict=True) if differs]


def _left_owns_gap(index: int, new_index: int, old: _Side, new: _Side) -> bool:
    return not (is_mark(old.words[index]) or is_mark(new.words[new_index]))


def _grouped(
    changes: list[Pair], old: _Side, new: _Side, rule: Callable[[Pair, Pair, _Side, _Side], bool]
) -> list[Pair]:
    groups: list[Pair] = []
    for change in changes:
        while groups and _are_neighbours(groups[-1], change) and rule(groups[-1], change, old, new):
            change = groups.pop().through(change)
        groups.append(change)
    return groups


def _are_neighbours(left: Pair, right: Pair) -> bool:
    return left.end == right.start and left.new_end == right.new_start


def _go_with_symbol(left: Pair, right: Pair, old: _Side, new: _Side) -> bool:
    """Words that come or go beside a changed symbol share its fate: "{two}" → "two (two)"."""
    return any(
        not words.is_two_sided and has_symbol(old.words[symbol.start : symbol.end])
        for words, symbol in ((left, right), (right, left))
    )


def _belong_together(left: Pair, right: Pair, old: _Side, new: _Side) -> bool:
    """Whether one of two neighbouring changes would read badly without the other."""
    left_old, left_new = left.words(old.words, new.words)
    right_old, right_new = right.words(old.words, new.words)
    left_words, right_words = [*left_old, *left_new], [*right_old, *right_new]
    if _moves_apostrophe(left, right, old, new):
        return True
    if not left.is_two_sided and not right.is_two_sided:
        return not _is_lone_comma(left, right, old, new)  # they would both claim the same gap
    if has_symbol(left_old) or has_symbol(right_old):
        return False
    if "-" in (*left_old[-1:], *left_new[-1:], *right_old[:1], *right_new[:1]):
        return True
    if right.is_two_sided and right_old[0][0].isupper() != right_new[0][0].isupper():
        # ", however" → ". However", and "Dog" → "The dog"
        starts_sentence = not left.is_two_sided and 0 in (left.start, left.new_start)
        if starts_sentence or {".", "!", "?"} & {*left_old[-1:], *left_new[-1:]}:
            return True
    if all(map(is_mark, left_words)) or all(map(is_mark, right_words)):
        return all(map(is_mark, left_words + right_words))
    if not left.is_two_sided:
        # "go" → "is going" and "many" → "a lot of", but not "informations" → "the information"
        helps = all(word.lower() in AUXILIARIES for word in left_words)
        return (helps and not _only_case(right_old, right_new)) or not _stands_alone(
            right_old, right_new, left_words
        )
    if not right.is_two_sided:
        shortens = ("'" in left_old[-1]) != ("'" in left_new[-1]) and (  # "do not" → "don't"
            right_words[0].lower() in AUXILIARIES - {"to", "more", "most"} or right_words[0] in ("not", "us")
        )
        return shortens or not _stands_alone(left_old, left_new, right_words)
    if left_old[-1].lower() in ("a", "an") and left_new[-1].lower() in ("a", "an"):
        return True  # the next word decides between them
    if _is_in_capitals(left_old) or _is_in_capitals(right_old):
        return False  # The models misread such names, and a guard then refuses the whole edit.
    if _is_one_word(left_old, left_new) or _is_one_word(right_old, right_new):
        return False
    return not (all(map(is_function_word, left_words)) or all(map(is_function_word, right_words)))


def _moves_apostrophe(left: Pair, right: Pair, old: _Side, new: _Side) -> bool:
    """In "mens'" → "men's" the last apostrophe counts as a mark, but it is part of the word."""
    sides = ((old, left.start, right.start, right.end), (new, left.new_start, right.new_start, right.new_end))
    return any(
        first < start < end
        and side.words[start] == "'"
        and not side.gap(start)
        and side.words[start - 1][-1] in "sS"
        for side, first, start, end in sides
    )


def _stands_alone(old: Sequence[str], new: Sequence[str], beside: Sequence[str]) -> bool:
    """ "in" → "at" needs nothing of a new "the" beside it, but "many" → "a" needs "lot of"."""
    if (
        all(map(is_function_word, [*old, *new]))
        and not _only_case(old, new)
        and not all(map(is_function_word, beside))
    ):
        return False
    return _is_one_word(old, new)


def _is_one_word(old: Sequence[str], new: Sequence[str]) -> bool:
    """Whether the change only respells, inflects, splits or reorders what is there."""
    if len(old) == len(new) == 1:
        return are_alike(old[0], new[0])
    return sorted("".join(old).lower().replace("-", "")) == sorted("".join(new).lower().replace("-", ""))


def _is_in_capitals(words: Sequence[str]) -> bool:
    return all(word.isupper() and len(word) > 1 for word in words)


def _only_case(old: Sequence[str], new: Sequence[str]) -> bool:
    return " ".join(old).lower() == " ".join(new).lower()


def _is_lone_comma(comma: Pair, after: Pair, old: _Side, new: _Side) -> bool:
    """A comma that hugs the word before it comes or goes without touching the space that follows."""
    if comma.start == comma.end == after.end:
        side, start, end, other_gap = new, comma.new_start, comma.new_end, old.gap(comma.start)
    elif comma.new_start == comma.new_end == after.new_end:
        side, start, end, other_gap = old, comma.start, comma.end, new.gap(comma.new_start)
    else:
        return False
    return side.words[start:end] == [","] and (side.gap(start), side.gap(end), other_gap) == ("", " ", " ")


def _edits(reading: Reading, groups: list[Pair], old: _Side, new: _Side) -> Iterator[Edit]:
    # Words that come or go bring their own spacing, so the gaps at their ends are not for their neighbours.
    settled = {
        place
        for pair in groups
        if not pair.is_two_sided
        for place in ((pair.start, pair.new_start), (pair.end, pair.new_end))
    }

    starts = {(pair.start, pair.new_start) for pair in groups}
    ends = {(pair.end, pair.new_end) for pair in groups}

    def takes_gap(index: int, new_index: int, on_left: bool) -> bool:
        if (index, new_index) in settled or old.gap(index) == new.gap(new_index):
            return False
        is_shared = (index, new_index) in starts and (index, new_index) in ends
        return not is_shared or _left_owns_gap(index, new_index, old, new) != on_left

    for pair in groups:
        if pair.is_two_sided:
            sides = takes_gap(pair.start, pair.new_start, True), takes_gap(pair.end, pair.new_end, False)
            yield _edit(pair, old, new, *sides)
        else:
            options = [_edit(pair, old, new, *sides) for sides in _spaces_to_take(pair, old, new)]
            yield next((edit for edit in options if reading.source_edit(edit)), options[0])


def _spaces_to_take(pair: Pair, old: _Side, new: _Side) -> list[tuple[bool, bool]]:
    """Which gaps an insertion or a deletion may take in: (left, right). The other must be right already."""
    keeps_left = old.gap(pair.start) == new.gap(pair.new_start)
    keeps_right = old.gap(pair.end) == new.gap(pair.new_end)
    return [(False, True)] * keeps_left + [(True, False)] * keeps_right or [(True, True)]


def _edit(pair: Pair, old: _Side, new: _Side, with_left: bool, with_right: bool) -> Edit:
    span = old.span(pair.start, pair.end, with_left, with_right)
    replacement = new.span(pair.new_start, pair.new_end, with_left, with_right).of(new.text)
    return Edit(span.start, span.end, replacement)
