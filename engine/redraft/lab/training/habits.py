"""Learners' habits that the real pairs show too seldom, or spread over too many words, to be learnt.

Each takes a correct sentence's words from some place on, and gives how many it replaces and with what.
"""

from collections.abc import Callable, Sequence
from random import Random

from redraft.lab.training.pairs import words_of

Phrase = tuple[str, ...]
Mistake = tuple[int, Phrase]
Habit = Callable[[Sequence[str], int], Mistake | None]


def _among(words: str) -> frozenset[str]:
    return frozenset(words.split())


UNCOUNTABLE = _among(
    "information advice knowledge equipment furniture homework housework research evidence luggage "
    "baggage software vocabulary traffic pollution progress stuff feedback scenery transport fun"
)
AS_IF_COUNTED = {
    ("a", "lot", "of"): "many", ("much",): "many", ("little",): "few", ("less",): "fewer",
    ("this",): "these", ("that",): "those", ("some",): "some", ("more",): "more",
}  # fmt: skip
SUBJECTS = _among("I you he she it we they")
AUXILIARIES = _among("am is are was were can could will would should must may")
ASKING = _among("what where when why how who")
REPORTING = _among("know ask asked wonder wondering understand explain remember decide me us sure")
ADVERBS = _among("always never often usually really rarely")
PAIRS_FIRST = _among("a no in at of as each every any all some even more thank")
PAIRS_SECOND = _among("lot one front fact least course well other time thing right though over you bit kind")
HALVES = _among("every some any my your him her them our with near mean under")
SECOND_HALVES = _among("thing body where self selves out while stand")
ONE_WORD = _among(
    "everything anything something everyone anyone someone sometime anytime allover moreover atone"
)
OPENERS = _among("However Moreover Furthermore Nevertheless Unfortunately Fortunately Firstly Secondly") | {
    "For example", "For instance", "In addition", "In conclusion", "On the other hand", "First of all",
}  # fmt: skip


def other_article(words: Sequence[str], at: int) -> Mistake | None:
    """As in "an hour" → "a hour", and "a house" → "an house"."""
    other = {"a": "an", "an": "a", "A": "An", "An": "A"}.get(words[at])
    return (1, (other,)) if other and "".join(words[at + 1 : at + 2]).isalpha() else None


def counted(words: Sequence[str], at: int) -> Mistake | None:
    """As in "much information" → "many informations": both words have to be mended."""
    for amount, plural in AS_IF_COUNTED.items():
        noun = "".join(words[at + len(amount) : at + len(amount) + 1])
        if tuple(words[at : at + len(amount)]) == amount and noun in UNCOUNTABLE:
            many = noun + ("es" if noun.endswith(("ss", "ch")) else "s")
            # One sentence in three keeps the right noun, where the amount alone is then wrong.
            keeps_noun = len(words) % 3 == 0 and (plural,) != amount
            return len(amount) + 1, (plural, noun if keeps_noun else many)
    return None


def question_order(words: Sequence[str], at: int) -> Mistake | None:
    """As in "Where can I go?" → "Where I can go?", and "I know where I can go" → "I know where can I go"."""
    if not 0 < at < len(words) - 1 or words[at - 1].lower() not in ASKING:
        return None
    one, two = words[at : at + 2]
    is_direct = words[-1] == "?" and one in AUXILIARIES and two in SUBJECTS
    is_reported = at > 1 and words[at - 2] in REPORTING and one in SUBJECTS and two in AUXILIARIES
    return (2, (two, one)) if is_direct or is_reported else None


def adverb_order(words: Sequence[str], at: int) -> Mistake | None:
    """As in "I always eat fish" → "I eat always fish", and "like it very much" → "like very much it"."""
    if not 0 < at < len(words) - 2:
        return None
    before, one, two, three = words[at - 1 : at + 3]
    if one in ("it", "them", "him", "her", "this") and (two, three) == ("very", "much"):
        return 3, (two, three, one)
    is_main_verb = two.isalpha() and two not in AUXILIARIES | {"have", "has", "had", "do", "does", "did"}
    is_subject = before in SUBJECTS or before.lower() in SUBJECTS
    is_between = is_subject and one in ADVERBS and is_main_verb and three.isalpha() and words[-1] != "?"
    return (2, (two, one)) if is_between else None


def run_together(words: Sequence[str], at: int) -> Mistake | None:
    """As in "no one" → "noone"."""
    one, two = words[at], "".join(words[at + 1 : at + 2])
    is_pair = one.lower() in PAIRS_FIRST and two in PAIRS_SECOND
    return (2, (one + two,)) if is_pair and one.lower() + two not in ONE_WORD else None


def split(words: Sequence[str], at: int) -> Mistake | None:
    """As in "everything" → "every thing"."""
    word = words[at]
    for cut in range(1, len(word)):
        if word[:cut].lower() in HALVES and word[cut:] in SECOND_HALVES:
            return 1, (word[:cut], word[cut:])
    return None


def opening_comma(words: Sequence[str], at: int) -> Mistake | None:
    """As in "However, it rained" → "However it rained"."""
    is_opening = words[at] == "," and " ".join(words[:at]) in OPENERS and at + 1 < len(words)
    return (1, ()) if is_opening else None


HABITS: tuple[Habit, ...] = (
    other_article, counted, question_order, adverb_order, run_together, split, opening_comma,
)  # fmt: skip
MOST_DRAWS = 3
"""A rare habit's few places are not repeated more than this in a pass."""


def draw_habits(texts: Sequence[str], count: int, random: Random) -> list[tuple[str, tuple[int, Mistake]]]:
    """About `count` sentences, shared evenly among the habits, each with one mistake and its place."""
    sentences = [(text, words_of(text)) for text in texts]
    drawn = []
    for habit in HABITS:
        places = [
            (text, (at, mistake))
            for text, words in sentences
            for at in range(len(words))
            if (mistake := habit(words, at))
        ]
        # "an" is a tenth as common as "a", and is the one that learners forget.
        weights = [5 if mistake[1] == ("a",) else 1 for _, (_, mistake) in places]
        if places:
            drawn += random.choices(places, weights, k=min(count // len(HABITS), MOST_DRAWS * len(places)))
    return drawn
