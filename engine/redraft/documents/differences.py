"""What a writer changed between two drafts, found in about linear time.

Any result turns the old text into the new. A good one also leaves each surviving word alone, since a word
that is left alone keeps its formatting.
"""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from itertools import accumulate

from rapidfuzz.distance import Indel, Postfix, Prefix

from redraft.text.edits import Edit
from redraft.text.protected import LABEL

BREAK = "\n\n"
"""What parts two paragraphs."""

Pair = tuple[int, int]

# Spaces are not tokens: they are so common that they would outvote the words.
_TOKEN = re.compile(rf"{LABEL}|\w+|\n\n|[^ ]")
_PHRASE = 4
"""This many tokens in a row, found once in each draft, are taken to be the same place."""
_WINDOW = 2_000
"""The most tokens aligned at a time, since alignment is quadratic."""
_BREAK_COST = 30
"""In characters. Moving a break disturbs a paragraph's style, or a table's cells."""


def differences(old: str, new: str) -> list[Edit]:
    """Edits of whole words, in order."""
    before, after = old.split(BREAK), new.split(BREAK)
    old_starts, new_starts = paragraph_starts(before), paragraph_starts(after)
    anchors = [
        (old_starts[i], new_starts[j], len(before[i]))
        for i, j in in_order(unique_pairs(before, after))
        if before[i]
    ]
    edits = []
    for start, removed, added in _gaps(old, new, anchors):
        edits += [
            edit.shifted(start) for edit in _or_paragraphwise(removed, added, _by_words(removed, added))
        ]
    return _or_paragraphwise(old, new, edits)


def paragraph_starts(paragraphs: Sequence[str]) -> list[int]:
    return list(accumulate((len(paragraph) + len(BREAK) for paragraph in paragraphs), initial=0))


def unique_pairs(old: Sequence[Hashable], new: Sequence[Hashable]) -> list[Pair]:
    """The places of the items that occur once on each side, in the old order."""
    old_counts, new_counts = Counter(old), Counter(new)
    places = {item: j for j, item in enumerate(new) if new_counts[item] == 1}
    return [(i, places[item]) for i, item in enumerate(old) if old_counts[item] == 1 and item in places]


def in_order(pairs: Sequence[Pair]) -> list[Pair]:
    """The most pairs whose second places rise as their first do: a longest increasing subsequence."""
    ends: list[int] = []
    previous = []
    for index, (_, place) in enumerate(pairs):
        length = bisect_left(ends, place, key=lambda end: pairs[end][1])
        previous.append(ends[length - 1] if length else -1)
        ends[length : length + 1] = [index]
    chain, index = [], ends[-1] if ends else -1
    while index >= 0:
        chain.append(pairs[index])
        index = previous[index]
    return chain[::-1]


def _gaps(old: str, new: str, matches: list[tuple[int, int, int]]) -> Iterator[tuple[int, str, str]]:
    """Where the texts differ between matches of (old start, new start, length), and what each has there."""
    i = j = 0
    for old_start, new_start, length in [*matches, (len(old), len(new), 0)]:
        if old[i:old_start] != new[j:new_start]:
            yield i, old[i:old_start], new[j:new_start]
        i, j = old_start + length, new_start + length


def _or_paragraphwise(old: str, new: str, edits: list[Edit]) -> list[Edit]:
    """Prefer keeping every break, as when "a | b" in a table becomes "b | c", unless that costs more."""
    before, after = old.split(BREAK), new.split(BREAK)
    if len(before) != len(after) or not any(BREAK in edit.replacement for edit in edits):
        return edits
    paragraphwise = [
        edit.shifted(start)
        for start, removed, added in zip(paragraph_starts(before), before, after, strict=False)
        if removed != added
        for edit in _by_words(removed, added)
    ]
    return min(paragraphwise, edits, key=_cost)


def _cost(edits: list[Edit]) -> int:
    return sum(edit.end - edit.start + _BREAK_COST * edit.replacement.count(BREAK) for edit in edits)


def _by_words(old: str, new: str) -> list[Edit]:
    old_starts, before = _tokens(old)
    new_starts, after = _tokens(new)
    pairs = _settled(list(_align(before, after)), before, after)
    matches = [(old_starts[i], new_starts[j], len(before[i])) for i, j in pairs]
    return [edit for gap in _gaps(old, new, matches) for edit in _around_spaces(*gap)]


def _settled(pairs: list[Pair], old: list[str], new: list[str]) -> list[Pair]:
    """Slide each change as far back as it goes, then forward until it starts a paragraph.

    Adding "B." after "A." is otherwise as likely to be found as ".¶B" before the stop of "A.".
    """
    chain = [(-1, -1), *pairs, (len(old), len(new))]
    for step, indexes in ((1, range(len(pairs), 0, -1)), (-1, range(1, len(pairs) + 1))):
        for index in indexes:
            i, j = (place - step for place in chain[index + step])
            starts_paragraph = step < 0 and (i == 0 or old[i - 1] == BREAK)
            if not starts_paragraph and old[i] == new[j] and (i == chain[index][0] or j == chain[index][1]):
                chain[index] = (i, j)
    return chain[1:-1]


def _tokens(text: str) -> tuple[list[int], list[str]]:
    return [match.start() for match in _TOKEN.finditer(text)], _TOKEN.findall(text)


def _around_spaces(start: int, old: str, new: str) -> Iterator[Edit]:
    """Leave out the spaces that both sides share, so that word replaces word where the counts agree."""
    before, after = old.split(" "), new.split(" ")
    if len(before) == len(after):
        for removed, added in zip(before, after, strict=True):
            if removed != added:
                yield Edit(start, start + len(removed), added)
            start += len(removed) + 1
        return
    head = min(len(side) - len(side.lstrip(" ")) for side in (old, new))
    tail = min(len(side[head:]) - len(side[head:].rstrip(" ")) for side in (old, new))
    yield Edit(start + head, start + len(old) - tail, new[head : len(new) - tail])


def trimmed(edit: Edit, text: str) -> Edit:
    """The same edit, less the characters at its ends that it does not change."""
    old, new = edit.of(text), edit.replacement
    head = Prefix.similarity(old, new)
    tail = Postfix.similarity(old[head:], new[head:])
    return Edit(edit.start + head, edit.end - tail, new[head : len(new) - tail])


def _align(old: list[str], new: list[str]) -> Iterator[Pair]:
    anchors = in_order(unique_pairs(phrases(old), phrases(new))) if len(old) > _WINDOW else []
    i = j = 0
    for old_at, new_at in [*anchors, (len(old), len(new))]:
        yield from _align_by_windows(old, new, range(i, old_at), range(j, new_at))
        if old_at < len(old):
            yield old_at, new_at
        i, j = old_at + 1, new_at + 1


def phrases(tokens: list[str]) -> list[str]:
    return [" ".join(tokens[at : at + _PHRASE]) for at in range(len(tokens) - _PHRASE + 1)]


def _align_by_windows(old: list[str], new: list[str], left: range, right: range) -> Iterator[Pair]:
    while left and right:
        last = max(len(left), len(right)) <= _WINDOW
        before, after = [old[i] for i in left[:_WINDOW]], [new[j] for j in right[:_WINDOW]]
        pairs = [
            (block.a + step, block.b + step)
            for block in Indel.opcodes(before, after).as_matching_blocks()
            for step in range(block.size)
        ]
        # A window's far half is aligned blind to what follows it, so it is done again with the next.
        sure = pairs if last else [pair for pair in pairs if max(pair) < _WINDOW // 2]
        yield from ((left[i], right[j]) for i, j in sure)
        if last:
            return
        i, j = (sure[-1][0] + 1, sure[-1][1] + 1) if sure else (0, 0)
        if max(i, j) < _WINDOW // 4:
            # Little in common here: skip on, but only through the side that has more left.
            skip = _WINDOW // 4
            i, j = (i + skip, j) if len(left) - i > len(right) - j else (i, j + skip)
        left, right = left[i:], right[j:]
