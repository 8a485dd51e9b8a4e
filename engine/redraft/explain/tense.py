"""The tense of a verb, and how a change shifts it."""

from collections.abc import Sequence
from dataclasses import dataclass

from redraft.explain import grammar
from redraft.explain.grammar import first, helpers, main_verb, tensed
from redraft.explain.parsed import NOTHING, Change, Word


@dataclass(frozen=True, slots=True)
class Shift:
    """A verb that changes only its tense. The tenses are named as `tense_of` names them."""

    verb: Word = NOTHING
    old: str = ""
    new: str = ""

    def goes(self, old: str, new: str) -> bool:
        return self.old in old.split() and self.new in new.split()


def tense_of(verb: Word) -> str:
    """Such as `past`, `present-perfect`, `present-continuous` or `would`. The voice plays no part."""
    start, group = tensed(verb), [*helpers(verb), verb]
    if not start or start.among("'d"):
        return ""
    name = start.lower if start.tagged("MD") else "past" if start.tagged("VBD") else "present"
    if any(word.form_of("have") for word in group[:-1]):
        return name + "-perfect"
    return name + "-continuous" * (verb.tagged("VBG") and not start.tagged("MD"))


def _found_from(start: Word, verb: Word) -> Word:
    """The same main verb in the other sentence, where only a helping verb comes or goes."""
    return first(word for word in start.sentence[start.index :][:3] if word.lower == verb.lower)


def shift_of(change: Change) -> Shift:
    sides = (*change.old, *change.new)
    if not all(word.is_verb or word.tagged("RB") for word in sides) or change.type in (
        "R:SPELL",
        "R:VERB:INFL",
    ):
        return Shift()
    new = main_verb(first(word for word in change.new if word.is_verb))
    old = main_verb(first(word for word in change.old if word.is_verb))
    if not change.new:
        new = _found_from(change.after, old)
    if not change.old:
        old = _found_from(change.old_after, new)
    is_same = old.lower == new.lower or grammar.same_word(old, new)
    same_voice = bool(old.child("auxpass")) == bool(new.child("auxpass"))
    was = tense_of(old) or ("present" if old.tagged("VB") and not helpers(old) else "")
    return Shift(new, was, tense_of(new)) if is_same and same_voice and was != tense_of(new) else Shift()


def clause_words(verb: Word) -> list[Word]:
    """The words of its own clause."""

    def verb_of(word: Word) -> Word:
        return word if not word or (word.is_verb and not word.serves_as("xcomp")) else verb_of(word.head)

    return [word for word in verb.sentence if verb_of(word) is verb]


def verb_above(word: Word) -> Word:
    return word.head if not word.head or tensed(word.head) else verb_above(word.head)


def past_time(verb: Word) -> Sequence[Word]:
    times = f"{grammar.PERIODS} {grammar.DAYS} {grammar.SEASONS} {grammar.MONTHS}"
    for word in clause_words(verb):
        if word.among("yesterday ago"):
            return word.phrase
        if word.among("last") and word.next.among(times) and not word.previous.among("the since my"):
            return [word, word.next]
        if word.among("in") and word.next.lower.isdecimal() and 1000 < int(word.next.lower) < 2020:
            return [word, word.next]
    return ()


def if_clause(verb: Word) -> Word:
    return first(word for word in verb.children("advcl") if word.child("mark", "if"))


def is_unreal(verb: Word) -> bool:
    return bool(verb.child("mark", "if") or verb.head.form_of("wish") or if_clause(verb))
