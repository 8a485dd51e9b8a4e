"""Synthetic learner errors, at the rates and in the forms that the real training pairs show."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from difflib import SequenceMatcher
from random import Random

from redraft.lab.training.habits import Mistake, Phrase
from redraft.lab.training.pairs import Pair, label_words, words_of
from redraft.text.spans import Span
from redraft.text.words import find_words

LONGEST_PHRASE = 3
VOWELS = "aeiou"
KEY_ROWS = "qwertyuiop asdfghjkl zxcvbnm"
ENDINGS = (
    ("ies", "y"), ("ies", "ys"), ("s", ""), ("ed", ""), ("ed", "e"), ("ed", "ing"), ("ing", ""), ("ing", "e"),
    ("ing", "ed"), ("ly", ""), ("ent", "ence"), ("ence", "ent"), ("ant", "ance"), ("ance", "ant"), ("al", ""),
)  # fmt: skip
SPELLING_RATE, ENDING_RATE, ORDER_RATE, SPACING_RATE, CAPITAL_RATE = 0.05, 0.02, 0.002, 0.012, 0.002


class Noise:
    """Learns how learners get each phrase and each group of letters wrong, and does the same."""

    def __init__(self, pairs: Iterable[Pair]) -> None:
        mistakes: dict[Phrase, Counter[Phrase]] = defaultdict(Counter)
        slips: dict[str, Counter[str]] = defaultdict(Counter)
        sentences = [(words_of(pair.source), words_of(pair.target)) for pair in pairs if pair.complete]
        self._known = Counter(word.lower() for _, target in sentences for word in target)
        for source, target in sentences:
            for right, wrong in _differences(source, target):
                mistakes[right][wrong] += 1
                if len(right) == len(wrong) == 1 and wrong[0].lower() not in self._known:
                    for letters, slip in _slips(right[0].lower(), wrong[0].lower()):
                        slips[letters][slip] += 1
        mistakes = {right: kept for right, wrongs in mistakes.items() if (kept := _general(right, wrongs))}
        seen = Counter(
            phrase
            for _, target in sentences
            for length in range(1, LONGEST_PHRASE + 1)
            for start in range(len(target) - length + 1)
            if (phrase := tuple(target[start : start + length])) in mistakes
        )
        # The constant keeps a phrase that was seen once, and wrong, from being wrong every time.
        self._mistakes = {
            right: (wrongs.total() / (seen[right] + 8), list(wrongs), list(wrongs.values()))
            for right, wrongs in mistakes.items()
        }
        letters_seen = Counter(
            padded[start : start + length]
            for padded in (f"^{word}$" for word in self._known)
            for length in (2, 3, 4)
            for start in range(len(padded) - length + 1)
        )
        self._slips = {
            letters: [(slip, count / (letters_seen[letters] + 20) ** 0.7) for slip, count in found.items()]
            for letters, found in slips.items()
        }

    def corrupt(self, text: str, random: Random, habit: tuple[int, Mistake] | None = None) -> Pair:
        """`habit` is a mistake to make among the others, with the number of its first word."""
        spans = find_words(text)
        words = [span.of(text) for span in spans]
        strength = random.choice((0.4, 0.7, 1.0, 1.5, 2.2))
        source, edits = "", []
        index = 0
        while index < len(words):
            space = text[spans[index - 1].end : spans[index].start] if index else ""
            if habit and habit[0] == index:
                length, wrong = habit[1]
            else:
                length, wrong = self._mistake(words, index, strength, random)
            right = tuple(words[index : index + length])
            if wrong == right:
                if index and _spacing_may_slip(words[index - 1], words[index], space, strength, random):
                    edits.append((Span(len(source), len(source) + (not space)), space))
                    space = "" if space else " "
                elif not space and source[-1:].isalnum() and words[index][0].isalnum():
                    space = " "
                source += (space if source else "") + words[index]
            else:
                source, made = _write(source, space, right, wrong)
                edits += made
            index += length
        return Pair(source, text, label_words(source, find_words(source), edits), synthetic=True)

    def _mistake(self, words: list[str], index: int, strength: float, random: Random) -> Mistake:
        """How many words to take from `index`, and what the learner writes for them."""
        for length in range(min(LONGEST_PHRASE, len(words) - index), 0, -1):
            known = self._mistakes.get(tuple(words[index : index + length]))
            if known and random.random() < min(0.5, known[0] * strength):
                return length, random.choices(known[1], known[2])[0]
        word = words[index]
        if not (word.isalpha() and word.isascii()):
            return 1, (word,)
        # Names are never misspelt: nobody could know the right spelling.
        common = word.islower() or (word.istitle() and self._known[word.lower()] > 20)
        if common and len(word) > 3 and random.random() < SPELLING_RATE * strength * min(len(word), 9) / 6:
            return 1, (self.misspell(word, random),)
        if word.islower() and len(word) > 3 and random.random() < ENDING_RATE * strength:
            forms = [word.removesuffix(old) + new for old, new in ENDINGS if word.endswith(old)]
            forms = forms or [word + "s", word.removesuffix("e") + "ed", word.removesuffix("e") + "ing"]
            return 1, (random.choice([form for form in forms if form in self._known] or [word]),)
        if (
            random.random() < ORDER_RATE * strength
            and index
            and "".join(words[index + 1 : index + 2]).isalpha()
        ):
            return 2, (words[index + 1], word)
        if random.random() < CAPITAL_RATE * strength * (1 if word.islower() else 8):
            return 1, (word[0].swapcase() + word[1:],)
        return 1, (word,)

    def misspell(self, word: str, random: Random) -> str:
        padded = f"^{word.lower()}$"
        choices = [
            (padded[:start] + slip + padded[start + length :], weight)
            for length in (2, 3, 4)
            for start in range(len(padded) - length + 1)
            for slip, weight in self._slips.get(padded[start : start + length], ())
        ]
        if choices and random.random() < 0.75:
            wrong: str = random.choices(*zip(*choices, strict=True))[0].strip("^$")
        else:
            wrong = _mistype(word.lower(), random)
        if random.random() < 0.12 and len(wrong) > 5:
            wrong = self.misspell(wrong, random)
        return wrong.title() if word.istitle() else wrong


def _differences(source: list[str], target: list[str]) -> Iterable[tuple[Phrase, Phrase]]:
    """Each change as (right, wrong). An unnecessary word is learnt with the word after it."""
    for tag, start, end, new_start, new_end in SequenceMatcher(None, source, target, False).get_opcodes():
        anchor = tag == "delete"
        right, wrong = tuple(target[new_start : new_end + anchor]), tuple(source[start : end + anchor])
        short = 0 < len(right) <= LONGEST_PHRASE and len(wrong) <= LONGEST_PHRASE
        # A lost or swapped content word cannot be recovered, and would teach the corrector to invent.
        recoverable = bool(wrong) or all(len(word) <= 5 for word in right)
        plain = all(re.fullmatch(r"[A-Za-z']+|[,.;:?!]", word) for word in right + wrong)
        if tag != "equal" and short and recoverable and plain:
            yield right, wrong


def _general(right: Phrase, wrongs: Counter[Phrase]) -> Counter[Phrase]:
    """The mistakes that are common, or small changes of form. A rare swap of words depends on its essay."""
    return Counter(
        {
            wrong: count
            for wrong, count in wrongs.items()
            if count >= 4 or SequenceMatcher(None, " ".join(right), " ".join(wrong)).ratio() >= 0.7
        }
    )


def _slips(right: str, wrong: str) -> Iterable[tuple[str, str]]:
    """Each small change of letters, with one letter on either side: "borrow" → "borow" gives "rro" → "ro"."""
    matcher = SequenceMatcher(None, right := f"^{right}$", wrong := f"^{wrong}$", False)
    if matcher.ratio() >= 0.75:
        for tag, start, end, new_start, new_end in matcher.get_opcodes():
            if tag != "equal" and end - start <= 2 and new_end - new_start <= 2:
                yield right[start - 1 : end + 1], wrong[new_start - 1 : new_end + 1]


def _mistype(word: str, random: Random) -> str:
    place = random.randrange(1, len(word) - 1)
    before, letter, after = word[:place], word[place], word[place + 1 :]
    key = KEY_ROWS.find(letter)
    neighbour = random.choice(KEY_ROWS[max(0, key - 1) : key + 2].replace(letter, "").strip() or letter)
    other = random.choice(VOWELS) if letter in VOWELS else neighbour
    return before + random.choice((after, letter * 2 + after, after[0] + letter + after[1:], other + after))


def _spacing_may_slip(before: str, word: str, space: str, strength: float, random: Random) -> bool:
    if space and before.isalpha() and word.isalpha():
        return random.random() < SPACING_RATE * strength / 20
    beside_mark = before in ",.!?;:" and word.isalpha() if space else word in ",.!?;:" and before.isalpha()
    return beside_mark and random.random() < SPACING_RATE * strength


def _write(source: str, space: str, right: Phrase, wrong: Phrase) -> tuple[str, list[tuple[Span, str]]]:
    """Append the wrong phrase, and say where it differs from the right one."""
    extra = len(wrong) - len(right) if wrong[-len(right) :] == right else 0
    edits = [] if wrong else [(Span(len(source), len(source)), " ".join(right))]
    for number, word in enumerate(wrong):
        attached = not number and not space and not source[-1:].isalnum()
        source += "" if not source or attached or not word[0].isalpha() else " "
        if not extra or number < extra:
            edits.append((Span(len(source), len(source) + len(word)), "" if extra else " ".join(right)))
        source += word
    return source, edits
