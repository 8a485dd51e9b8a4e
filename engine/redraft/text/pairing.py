"""Pairing the words of a sentence with the words of its correction, one change to a pair."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from rapidfuzz.distance import Indel, Levenshtein

AUXILIARIES = frozenset(
    "am is are was were be been being have has had having do does did will would shall should can could may "
    "might must to more most".split()
)
_CLASSES = (
    AUXILIARIES - {"to", "more", "most"},
    "a an the this that these those some any no my your his her its our their many much few little".split(),
    "about after at before by during for from in into of off on onto out over since through to until up "
    "with".split(),
    "i me you he him she it we us they them there who whom whose which what".split(),
    "and but or so because although though if when while as than".split(),
)
_CLASS_OF = {word: number for number, words in enumerate(_CLASSES) for word in words}
_LARGEST_TABLE = 900
_LONGEST_MOVE = 8


class Pair(NamedTuple):
    """The words `old[start:end]` become `new[new_start:new_end]`."""

    start: int
    end: int
    new_start: int
    new_end: int

    @property
    def is_two_sided(self) -> bool:
        return self.start < self.end and self.new_start < self.new_end

    def through(self, last: "Pair") -> "Pair":
        return Pair(self.start, last.end, self.new_start, last.new_end)

    def words(self, old: Sequence[str], new: Sequence[str]) -> tuple[Sequence[str], Sequence[str]]:
        return old[self.start : self.end], new[self.new_start : self.new_end]


def is_mark(word: str) -> bool:
    return not word[0].isalnum()


def is_function_word(word: str) -> bool:
    return word.lower() in _CLASS_OF


def are_alike(old: str, new: str) -> bool:
    """Whether these look like two spellings or forms of one word."""
    old, new = old.lower(), new.lower()
    if is_function_word(old) and is_function_word(new):
        return _CLASS_OF[old] == _CLASS_OF[new]
    return Indel.normalized_similarity(old, new) >= 0.6 or (
        len(old) > 1 and not is_function_word(old) and new.startswith(old)
    )


def pair_words(old: Sequence[str], new: Sequence[str]) -> list[Pair]:
    """Pairs that cover both lists in order. An unchanged word is a pair of its own."""
    old, new = [word.lower() for word in old], [word.lower() for word in new]
    pairs: list[Pair] = []
    for same, group in groupby(Levenshtein.opcodes(old, new), key=lambda code: code.tag == "equal"):
        codes = list(group)
        whole = Pair(codes[0].src_start, codes[-1].src_end, codes[0].dest_start, codes[-1].dest_end)
        if same:
            shift = whole.new_start - whole.start
            pairs += [Pair(i, i + 1, i + shift, i + shift + 1) for i in range(whole.start, whole.end)]
        else:
            pairs += _cheapest(whole, old, new)
    return _with_moves_joined(pairs, old, new)


def _cheapest(whole: Pair, old: Sequence[str], new: Sequence[str]) -> list[Pair]:
    """Edit distance over a changed stretch, with costs that pair like with like."""
    if (whole.end - whole.start) * (whole.new_end - whole.new_start) > _LARGEST_TABLE:
        return [whole]
    best: dict[tuple[int, int], tuple[float, Pair]] = {(whole.start, whole.new_start): (0.0, whole)}
    for i in range(whole.start, whole.end + 1):
        for j in range(whole.new_start, whole.new_end + 1):
            steps = [
                (best[i - taken, j - given][0] + _cost(old[i - taken : i], new[j - given : j]), pair)
                for taken, given in ((1, 1), (1, 0), (0, 1), (2, 1), (1, 2), (3, 1), (1, 3))
                if (i - taken, j - given) in best
                for pair in [Pair(i - taken, i, j - given, j)]
            ]
            if steps:
                best[i, j] = min(steps, key=lambda step: step[0])
    pairs = [best[whole.end, whole.new_end][1]]
    while (pairs[-1].start, pairs[-1].new_start) != (whole.start, whole.new_start):
        pairs.append(best[pairs[-1].start, pairs[-1].new_start][1])
    return pairs[::-1]


def _cost(old: Sequence[str], new: Sequence[str]) -> float:
    if not old or not new:
        return 1.0
    if len(old) + len(new) > 2:
        return 0.5 if _is_join(*sorted((old, new), key=len)) else float("inf")
    if is_mark(old[0]) or is_mark(new[0]):
        return 0.0 if old == new else 0.8 if is_mark(old[0]) == is_mark(new[0]) else 1.95
    distance = Indel.normalized_distance(old[0], new[0])
    if are_alike(old[0], new[0]):
        return distance
    return 1.0 + 0.5 * distance + 0.4 * (is_function_word(old[0]) != is_function_word(new[0]))


def _is_join(one: Sequence[str], parts: Sequence[str]) -> bool:
    """ "alot" and "a lot", "foot bal" and "football", "e-mail" and "email"."""
    if is_mark(parts[0]) or is_mark(parts[-1]):
        return False
    likeness = Indel.normalized_similarity(one[0], "".join(filter(str.isalnum, parts)))
    best_part = max(Indel.normalized_similarity(one[0], part) for part in parts)
    return likeness == 1 or likeness >= max(0.85, best_part + 0.08)


def _with_moves_joined(pairs: list[Pair], old: Sequence[str], new: Sequence[str]) -> list[Pair]:
    """Half of a move would lose or double a word, so the stretch that it crosses becomes one pair."""
    changes = []
    for index, pair in enumerate(pairs):
        before, after = pair.words(old, new)
        if before != after:
            changes.append((index, set(before) - set(after), set(after) - set(before)))
    reach = list(range(len(pairs)))
    for number, (first, lost, gained) in enumerate(changes):
        for last, lost_later, gained_later in changes[number + 1 : number + _LONGEST_MOVE]:
            crossed = [word for pair in pairs[first + 1 : last] for word in old[pair.start : pair.end]]
            if any(
                _has_moved(word, crossed)
                for word in _shared(lost, gained_later) | _shared(lost_later, gained)
            ):
                reach[first] = last
    return list(_joined(pairs, reach))


def _shared(lost: set[str], gained: set[str]) -> set[str]:
    """The words that go in one place and come in another, perhaps with another ending."""
    return {
        old
        for old in lost
        for new in gained
        if old == new
        or (new in (f"{old}s", f"{old}es", f"{old}ed", f"{old}ing") and not is_function_word(old))
    }


def _has_moved(word: str, crossed: Sequence[str]) -> bool:
    """A comma or an article that goes here and comes there is two corrections, unless they are very near."""
    if is_mark(word):
        return len(crossed) <= 1 and all(map(is_mark, crossed))
    if word in ("a", "an", "the", "to", "of"):
        return len(crossed) <= 1
    return len(crossed) <= (4 if is_function_word(word) else _LONGEST_MOVE)


def _joined(pairs: list[Pair], reach: list[int]) -> Iterator[Pair]:
    first = last = 0
    for index in range(len(pairs)):
        last = max(last, reach[index])
        if index == last:
            yield pairs[first].through(pairs[last])
            first = index + 1
