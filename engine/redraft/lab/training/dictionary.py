"""Builds the probability dictionary from the scores of correct text."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from random import Random

import numpy as np
from spacy.language import Language

from redraft.models.bert import Bert
from redraft.models.subwords import Vocabulary
from redraft.progress import Progress

BERT_VOCABULARY = 28_996
LONGEST = 24
"""Masking a subword costs a pass over its sentence, so short sentences give the most scores for the time."""
LEAST_TAGGED = 5
"""A subword gets a baseline of its own for a part of speech once it has been seen as that so often."""


def build_dictionary(
    bert: Bert, nlp: Language, correct: Iterable[str], limit: int | None, path: Path, progress: Progress
) -> None:
    """Mask every subword of a fixed random sample of `correct`. A larger sample holds a smaller one."""
    sentences = list(dict.fromkeys(correct))
    Random(0).shuffle(sentences)
    sentences = [text for text in sentences if _is_usable(text, bert.vocabulary)][:limit]
    subwords, scores = list[int](), list[float]()
    for done, text in enumerate(sentences, 1):
        ids = bert.vocabulary.encode(text).ids
        subwords += ids
        scores += bert.masked_scores(ids, range(len(ids)))
        progress("Masking sentences", done, len(sentences))
    write_dictionary(subwords, scores, _parts_of_speech(nlp, bert.vocabulary, sentences), path)


def _is_usable(sentence: str, vocabulary: Vocabulary) -> bool:
    """The paper leaves out sentences with a URL or an e-mail address. Its 30 numbers cannot fit here."""
    return len(vocabulary.encode(sentence).ids) <= LONGEST and not re.search(r"://|www\.|\w@\w", sentence)


def _parts_of_speech(nlp: Language, vocabulary: Vocabulary, sentences: Sequence[str]) -> list[str]:
    """Each subword's coarse part of speech, in the order of the text."""
    parts = []
    for parse in nlp.pipe(sentences, disable=["parser", "lemmatizer"]):
        ends = np.array([token.idx + len(token) for token in parse])
        starts = [start for start, _ in vocabulary.encode(parse.text).offsets]
        parts += [parse[place].pos_ for place in np.searchsorted(ends, starts, side="right").tolist()]
    return parts


def write_dictionary(
    subwords: Sequence[int], scores: Sequence[float], parts: Sequence[str], path: Path
) -> None:
    """The three sequences have one item for each occurrence of a subword."""
    plain, tagged = defaultdict[int, list[float]](list), defaultdict[tuple[int, str], list[float]](list)
    for subword, score, part in zip(subwords, scores, parts, strict=True):
        plain[subword].append(score)
        tagged[subword, part].append(score)
    seen = [plain.get(subword, []) for subword in range(BERT_VOCABULARY)]
    keys = sorted(key for key, found in tagged.items() if LEAST_TAGGED <= len(found) < len(plain[key[0]]))
    np.savez_compressed(
        path,
        count=np.array([len(found) for found in seen], dtype=np.int32),
        mean=np.array([np.mean(found or [0]) for found in seen], dtype=np.float32),
        median=np.array([np.median(found or [0]) for found in seen], dtype=np.float32),
        tagged_subword=np.array([subword for subword, _ in keys], dtype=np.int32),
        tagged_part=np.array([part for _, part in keys], dtype=np.str_),
        tagged_mean=np.array([np.mean(tagged[key]) for key in keys], dtype=np.float32),
    )
