"""A parsed sentence and one change to it, as the recognisers see them.

Arguments that list words, lemmas, tags or relations are strings with spaces between the items. Tags are
the Penn Treebank's, and relations are those of spaCy's English parser.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import TYPE_CHECKING

from redraft.text.spans import Span

if TYPE_CHECKING:
    from spacy.tokens import Doc

_FULL_FORMS = {
    "n't": "not",
    "ca": "can",
    "wo": "will",
    "'ll": "will",
    "'m": "am",
    "'re": "are",
    "'ve": "have",
}


@cache
def listed(items: str) -> frozenset[str]:
    """An item of several words has `_` for its spaces."""
    return frozenset(item.replace("_", " ") for item in items.split())


@dataclass(frozen=True, slots=True, eq=False)
class Word:
    """A token. Asking for one that is not there gives `NOTHING`, which is false and matches no list."""

    text: str = ""
    lower: str = ""
    """With a short form, such as "n't", in full."""
    lemma: str = ""
    tag: str = ""
    relation: str = ""
    index: int = -1
    head_index: int = -1
    span: Span = field(default=Span(0, 0))
    sentence: Sequence["Word"] = field(default=(), repr=False)

    def __bool__(self) -> bool:
        return self.index >= 0

    def among(self, words: str) -> bool:
        return self.lower in listed(words)

    def form_of(self, lemmas: str) -> bool:
        return self.lemma in listed(lemmas)

    def tagged(self, tags: str) -> bool:
        return self.tag in listed(tags)

    def serves_as(self, relations: str) -> bool:
        return self.relation in listed(relations)

    @property
    def is_noun(self) -> bool:
        return self.tag.startswith("NN")

    @property
    def is_verb(self) -> bool:
        return self.tag.startswith("VB") or self.tag == "MD"

    @property
    def is_mark(self) -> bool:
        return bool(self) and not any(map(str.isalnum, self.text))

    @property
    def previous(self) -> "Word":
        return word_at(self.sentence, self.index - 1)

    @property
    def next(self) -> "Word":
        return word_at(self.sentence, self.index + 1)

    @property
    def head(self) -> "Word":
        return word_at(self.sentence, self.head_index)

    def children(self, relations: str = "") -> list["Word"]:
        own = (word for word in self.sentence if word.head_index == self.index)
        return [word for word in own if not relations or word.serves_as(relations)]

    def child(self, relations: str, words: str = "") -> "Word":
        return next((word for word in self.children(relations) if not words or word.among(words)), NOTHING)

    @property
    def phrase(self) -> list["Word"]:
        """The word with all that depends on it, in order, less the marks at its ends."""
        words = [self] if self else []
        for word in words:
            words += word.children()
        places = [word.index for word in words if not word.is_mark]
        return list(self.sentence[min(places) : max(places) + 1]) if places else []

    @property
    def first(self) -> "Word":
        """Of its phrase."""
        return word_at(self.phrase, 0)


NOTHING = Word()


def word_at(words: Sequence[Word], index: int) -> Word:
    return words[index] if 0 <= index < len(words) else NOTHING


def words_of(parse: "Doc") -> list[Word]:
    tokens = [token for token in parse if not token.is_space]
    places = {token.i: place for place, token in enumerate(tokens)}
    words: list[Word] = []
    for place, token in enumerate(tokens):
        lower = token.lower_.replace("’", "'")
        if lower == "'s" and token.tag_ == "VBZ":
            lower = "has" if token.dep_ == "aux" and token.head.tag_ == "VBN" else "is"
        lower, head = (
            _FULL_FORMS.get(lower, lower),
            -1 if token.head == token else places.get(token.head.i, -1),
        )
        lemma = {"has": "have", "have": "have", "is": "be"}.get(lower, token.lemma_.lower())
        span = Span(token.idx, token.idx + len(token))
        words.append(Word(token.text, lower, lemma, token.tag_, token.dep_, place, head, span, words))
    return words


def as_written(words: Sequence[Word]) -> str:
    return "".join(" " * (word.span.start > word.previous.span.end) + word.text for word in words).strip()


def joined(words: Sequence[Word]) -> str:
    return " ".join(word.lower for word in words)


@dataclass(frozen=True)
class Change:
    """The words that an edit loses and gains. The `old` ones are from the writer's own sentence."""

    old: Sequence[Word]
    new: Sequence[Word]
    before: Word
    after: Word
    old_after: Word
    type: str

    @cached_property
    def was(self) -> str:
        return joined(self.old)

    @cached_property
    def now(self) -> str:
        return joined(self.new)

    @property
    def word(self) -> Word:
        """The new word, if there is only one."""
        return self.new[0] if len(self.new) == 1 else NOTHING

    @property
    def old_word(self) -> Word:
        return self.old[0] if len(self.old) == 1 else NOTHING

    @property
    def last(self) -> Word:
        """The last new word."""
        return self.new[-1] if self.new else NOTHING

    @property
    def sentence(self) -> Sequence[Word]:
        return (self.last or self.before or self.after).sentence

    def adds(self, words: str) -> bool:
        return not self.old and self.now in listed(words)

    def drops(self, words: str) -> bool:
        return not self.new and self.was in listed(words)

    def swaps(self, old: str, new: str) -> bool:
        return self.was != self.now and self.was in listed(old) and self.now in listed(new)

    @property
    def reorders(self) -> bool:
        return self.was != self.now and sorted(self.was.split()) == sorted(self.now.split())

    @property
    def marks(self) -> tuple[str, str]:
        """The old and the new marks, where nothing else changes."""
        return (self.was, self.now) if all(word.is_mark for word in (*self.old, *self.new)) else ("", "")
