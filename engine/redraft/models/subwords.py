"""From text to each base model's subwords. Training and inference share this, so they cannot drift apart."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from tokenizers import Tokenizer

from redraft.text.spans import Span

MAX_SUBWORDS = 250
CORRECTOR_CONTEXT = 40
"""The corrector reads this many subwords of the context: the last ones."""

BART_BEGIN, BART_PAD, BART_END = 0, 1, 2
BART_VOCABULARY = 50265
DECODER_START = (BART_END, BART_BEGIN)
BERT_PAD, BERT_CLS, BERT_SEP, BERT_MASK = 0, 101, 102, 103


@dataclass(frozen=True, slots=True)
class Subwords:
    ids: tuple[int, ...]
    offsets: tuple[tuple[int, int], ...]

    def of_words(self, words: Sequence[Span]) -> list[range]:
        """For each word, the positions of the subwords that spell it."""
        ends = [end for _, end in self.offsets]
        ranges = []
        for word in words:
            first = last = bisect_right(ends, word.start)
            while last < len(ends) and self.offsets[last][0] < word.end:
                last += 1
            ranges.append(range(first, last))
        return ranges


class Vocabulary:
    def __init__(self, path: Path, prefix: str = "") -> None:
        self._tokenizer = Tokenizer.from_file(str(path))
        self._tokenizer.encode_special_tokens = True
        self._prefix = prefix

    def encode(self, text: str) -> Subwords:
        encoding = self._tokenizer.encode(self._prefix + text, add_special_tokens=False)
        shift = len(self._prefix)
        offsets = tuple((max(0, start - shift), max(0, end - shift)) for start, end in encoding.offsets)
        return Subwords(tuple(encoding.ids), offsets)

    def decode(self, ids: Sequence[int]) -> str:
        return str(self._tokenizer.decode(list(ids))).removeprefix(self._prefix)

    def subword(self, id: int) -> str:
        return str(self._tokenizer.id_to_token(id))


def bart_vocabulary(path: Path) -> Vocabulary:
    # With a space in front, the first word has the subwords that it would have anywhere else.
    return Vocabulary(path, prefix=" ")


def encoder_input(ids: Sequence[int], degree: int | None, context: Sequence[int] = ()) -> list[int]:
    """The source behind its degree token. With no token the corrector gives its own, unbiased opinion.

    The context comes last, so that the source has the same positions with it and without.
    """
    token = [] if degree is None else [BART_VOCABULARY + degree - 1]
    after = [*context[-CORRECTOR_CONTEXT:], BART_END] if context else []
    return [BART_BEGIN, *token, *ids, BART_END, *after]


def tagger_input(subwords: Subwords, words: Sequence[Span]) -> tuple[list[int], list[int]]:
    """BERT's input, and where each word's label is read: at its first subword, and at [SEP] for the end."""
    places = [positions.start + 1 for positions in subwords.of_words(words)]
    return [BERT_CLS, *subwords.ids, BERT_SEP], [*places, len(subwords.ids) + 1]


def judge_input(subwords: Subwords, words: Sequence[Span]) -> tuple[list[int], list[int]]:
    """RoBERTa's input, which has BART's subwords. Its places are as the tagger's."""
    return [BART_BEGIN, *subwords.ids, BART_END], tagger_input(subwords, words)[1]
