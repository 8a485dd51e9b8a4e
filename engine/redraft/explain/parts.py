"""The small changes inside an edit that mends several things at once, as "beside" to "besides," does."""

from collections.abc import Sequence

from rapidfuzz.distance import OSA

from redraft.explain.grammar import first, same_word
from redraft.explain.parsed import Change, Word, word_at

_SMALL_WORDS = "a an the to of in on at for it"
_MOST = 3


def parts_of(change: Change) -> list[Change]:
    """Words before marks. There are none if the edit rewrites, since then a part has no reason of its own."""
    parts, old, new = [], list(change.old), list(change.new)
    if not old or not new or change.reorders or len(old) + len(new) < 3:
        return []
    old_place, place, is_anchored = old[0].index, new[0].index, False
    while old or new:
        was, now = first(old), first(new)
        if _is_kin(was, now):
            lost, gained, is_anchored = 1, 1, True
        elif was.is_mark or now.is_mark:
            lost, gained = int(was.is_mark), int(now.is_mark)
        elif was.among(_SMALL_WORDS) or now.among(_SMALL_WORDS):
            lost, gained = int(was.among(_SMALL_WORDS)), int(now.among(_SMALL_WORDS))
        else:
            return []
        if was.lower != now.lower:
            parts.append(_part(change, old[:lost], new[:gained], old_place, place))
        old, new, old_place, place = old[lost:], new[gained:], old_place + lost, place + gained
    if not is_anchored or len(parts) > _MOST:
        return []
    # A word's new form may follow only from the small word that comes or goes beside it.
    small = [part for part in parts if first((*part.old, *part.new)).among(_SMALL_WORDS)]
    marks = [part for part in parts if any(part.marks)]
    return (small or [part for part in parts if part not in marks]) + marks


def _is_kin(old: Word, new: Word) -> bool:
    """The same word, in another form or spelling."""
    if not (old.lower.isalnum() and new.lower.isalnum()):
        return False
    is_near = OSA.distance(old.lower, new.lower) <= min(len(old.lower), len(new.lower)) // 4
    return is_near or same_word(old, new)


def _part(whole: Change, old: Sequence[Word], new: Sequence[Word], old_place: int, place: int) -> Change:
    is_respelt = old and new and first(old).lower.isalpha() and not same_word(old[0], new[0])
    is_respelt = is_respelt and not first(old).among(_SMALL_WORDS)
    before, after = word_at(whole.sentence, place - 1), word_at(whole.sentence, place + len(new))
    old_after = word_at(whole.old[0].sentence, old_place + len(old))
    return Change(old, new, before, after, old_after, "R:SPELL" if is_respelt else "R:OTHER")
