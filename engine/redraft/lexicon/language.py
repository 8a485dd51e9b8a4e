"""Telling text in another language from English, however badly that is spelt."""

from rapidfuzz.distance import OSA

from redraft.lexicon.near_words import is_same_sound, near_words
from redraft.lexicon.word_list import word_list
from redraft.text.protected import find_protected
from redraft.text.reading import Reading

_FOREIGN = frozenset(
    # Spanish, Portuguese, Italian, French, German, Dutch, Scandinavian, Polish, Turkish and Indonesian.
    "el la los las de del que y en un una es por con para se su al lo mi muy pero como yo tengo hola "
    "um uma os da em com na eu meu minha il di che e per non sono della ho mio mia ma molto "
    "le les des du et est une je ne pas pour dans sur avec nous vous au ce qui elle suis mon c'est j'ai "
    "der die das und ist ich nicht ein eine zu mit den dem auf sie wir mein meine von auch habe bin war hat "
    "het een van ik niet op te zijn och og att jag jeg det som er inte ikke "
    "nie w z jest jak ale bir ve bu ben yang dan saya ini tidak".split()
)
_ALSO_FOREIGN = frozenset("a i in no me do to is so an on was as of also will at for by we he my".split())
_COMMON = 5


def is_english(reading: Reading) -> bool:
    """True when in doubt: a beginner must not be told that their English is another language."""
    source = reading.sentence.text
    if not source.isascii():
        scripts = (span.of(source) for span in find_protected(source) if span.reason == "script")
        other = sum(sum(map(str.isalpha, run)) for run in scripts)
        if other > 2 * (sum(map(str.isalpha, source)) - other):
            return False
    stand_ins = {span.start for span in reading.stand_ins}
    words = [span.of(reading.text) for span in reading.words if span.start not in stand_ins]
    words = [word for word in words if word.replace("'", "").isalpha()]
    if not reading.text.isupper():  # Names say nothing of the language around them.
        first = words[:1] if words[1:] and words[1].islower() else []
        words = [word for word in words if word.islower() or word in first or _is_common(word.lower())]
    words = [word.lower() for word in words]
    english = sum(0.3 if word in _ALSO_FOREIGN else 1 for word in words if _is_common(word))
    others = [word for word in words if not _is_common(word)]
    if len(words) < 3 or len(others) <= english:
        return True
    foreign = sum(map(_foreignness, others[:40]))
    return foreign < max(2.0, 2 * english, 0.4 * len(words[:40]))


def _is_common(word: str) -> bool:
    words = word_list()
    return word not in _FOREIGN and words.commonness.get("I" if word == "i" else word, 0) >= _COMMON


def _foreignness(word: str) -> float:
    if word in _FOREIGN or not word.isascii():
        return 1.0
    words = word_list()
    if word in words.commonness or word in words.usual_case:
        return 0.0
    is_slip = any(
        _is_common(near) and (OSA.distance(word, near) <= len(word) // 4 or is_same_sound(word, near))
        for near in near_words(word, 2)
    )
    return 0.3 if is_slip else 0.9
